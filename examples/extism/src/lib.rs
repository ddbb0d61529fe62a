//! An ordinary Extism plug-in. Each function takes the contract's arguments as JSON, and answers in JSON.

use extism_pdk::{Error, FnResult, Json, info, plugin_fn, var};
use serde::{Deserialize, Serialize};

/// Readings are in thousandths and weights in hundredths, so this much of their product is one point.
const POINT: i32 = 1000 * 100;

#[plugin_fn]
pub fn score(Json(Unscored { pool }): Json<Unscored>) -> FnResult<Json<Vec<i32>>> {
    announce("score", &pool)?;
    let (arousal, valence) = (pool.column("arousal")?, pool.column("valence")?);
    if (0..pool.ideas).any(|idea| arousal.readings[idea] == 778 && valence.readings[idea] == valence.typical)
    {
        return Err(Error::msg("too hot").into());
    }
    let mut sums = vec![0; pool.ideas];
    for column in pool.columns.iter().filter(|column| column.weight != 0) {
        for (sum, reading) in sums.iter_mut().zip(&column.readings) {
            *sum += column.weight * (reading - column.typical);
        }
    }
    Ok(Json(sums.iter().map(|sum| ((sum + sum.signum() * POINT / 2) / POINT).clamp(-10, 10)).collect()))
}

#[plugin_fn]
pub fn fire(Json(Scored { pool, natural, .. }): Json<Scored>) -> FnResult<Json<Vec<u8>>> {
    announce("fire", &pool)?;
    let (jam, effort) = (&pool.column("topic.jam")?.readings, &pool.column("effort")?.readings);
    let fires = |idea: usize| jam[idea] > 500 || (effort[idea] > 700 && natural[idea] < 0);
    Ok(Json((0..pool.ideas).map(fires).map(u8::from).collect()))
}

#[plugin_fn]
pub fn choose(Json(Scored { pool, natural, state }): Json<Scored>) -> FnResult<Json<Vec<Tier>>> {
    announce("choose", &pool)?;
    let tiers = natural.iter().zip(&pool.column("valence")?.readings).map(|(natural, &valence)| {
        if natural.abs() <= 4 && state.standing >= 30_000 {
            Tier::Large
        } else if valence < -250 {
            Tier::Mid
        } else {
            Tier::Cheap
        }
    });
    Ok(Json(tiers.collect()))
}

/// Logs each call with its number. A variable lasts as long as the instance, which is one job.
fn announce(function: &str, pool: &Pool) -> Result<(), Error> {
    let call = var::get::<u32>("calls")?.unwrap_or(0) + 1;
    info!("call {call}: {function}, on a pool of {}", pool.ideas);
    var::set("calls", call)
}

#[derive(Deserialize)]
struct Unscored {
    pool: Pool,
}

#[derive(Deserialize)]
struct Scored {
    pool: Pool,
    natural: Vec<i32>,
    state: State,
}

#[derive(Deserialize)]
struct Pool {
    ideas: usize,
    columns: Vec<Column>,
}

impl Pool {
    fn column(&self, feature: &str) -> Result<&Column, Error> {
        let column = self.columns.iter().find(|column| column.feature == feature);
        column.ok_or_else(|| Error::msg(format!("there is no feature `{feature}`")))
    }
}

#[derive(Deserialize)]
struct Column {
    feature: String,
    typical: i32,
    weight: i32,
    readings: Vec<i32>,
}

#[derive(Deserialize)]
struct State {
    standing: i32,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Tier {
    Cheap,
    Mid,
    Large,
}

//! Trying agents on ideas, outside any world.

use std::{collections::BTreeMap, sync::Arc};

use human42_broker::{CallError, Config, Corpus, Senses, Vector};
use human42_mind::{
    roster::{Charter, Roster},
    thought::Sensed,
};
use human42_policy::{Readings, Source, Topic, thoughts};
use human42_registry::Agent;
use human42_runner::{Job, Report, Runner};

use crate::{jobs, roster};

/// How many ideas one job carries, which is what the pool of a world holds by default.
const POOL: usize = 2000;

/// What to try agents on.
pub enum Ideas {
    /// The built-in thoughts, as they were recorded.
    BuiltIn,
    /// Texts, each read as if a visitor had sent it to a new world.
    Texts(Vec<String>),
    /// Readings, with those of topics by name. A topic left out reads 0.
    Readings(Vec<(Readings, BTreeMap<String, i16>)>),
}

/// Runs every interface of each agent, which `runner` must have admitted. Returns for each agent, in the
/// order given, one report for each consecutive run of ideas.
pub async fn run(
    runner: &Runner,
    models: &Config,
    agents: &[Agent],
    ideas: Ideas,
) -> Result<Vec<Vec<Report>>, CallError> {
    let by_name = matches!(ideas, Ideas::Readings(_));
    let charters = agents.iter().map(roster::charter);
    let roster: Roster =
        charters.map(|charter| if by_name { topics_as_names(&charter) } else { charter }).collect();
    let sensed = sense(models, roster.topics(), ideas).await?;
    let mut reports: Vec<Vec<Report>> = agents.iter().map(|_| Vec::new()).collect();
    for ideas in sensed.chunks(POOL) {
        let pool = jobs::pool(&roster, &thoughts::typical(), &Vec::from_iter(ideas));
        let tasks =
            agents.iter().filter_map(|agent| roster.get(&agent.manifest.id)).map(jobs::whole_task).collect();
        reports
            .iter_mut()
            .zip(runner.run(Job { pool, tasks }).await)
            .for_each(|(all, report)| all.push(report));
    }
    Ok(reports)
}

/// Given readings go by a topic's name, whatever its words.
fn topics_as_names(charter: &Charter) -> Arc<Charter> {
    let topics = charter.topics.keys().map(|name| (name.clone(), Topic(vec![name.clone()]))).collect();
    Arc::new(Charter { topics, ..charter.clone() })
}

async fn sense(models: &Config, topics: &[Topic], ideas: Ideas) -> Result<Vec<Sensed>, CallError> {
    let recorded = thoughts::built_in().iter().map(|thought| thought.readings);
    let (readings, topics): (Vec<Readings>, Vec<Vec<i16>>) = match ideas {
        Ideas::Readings(given) => {
            let read = |named: &BTreeMap<String, i16>| {
                topics
                    .iter()
                    .map(|Topic(words)| named.get(&words[0]).copied().unwrap_or(0))
                    .collect::<Vec<_>>()
            };
            given.iter().map(|(readings, named)| (*readings, read(named))).unzip()
        }
        // Only topics need a model here, so an agent without any is tried without one.
        Ideas::BuiltIn if topics.is_empty() => recorded.map(|readings| (readings, Vec::new())).unzip(),
        Ideas::BuiltIn => {
            let senses = Senses::load(models).await?;
            (recorded.collect(), senses.read_topics(topics, senses.built_in())?)
        }
        Ideas::Texts(texts) => {
            let senses = Senses::load(models).await?;
            let vectors = senses.embed(&texts)?;
            let assess = |(text, vector): (&str, &Vector)| {
                let mut readings = senses.assess(text, vector, &Corpus::default()).readings;
                readings.set(Source::Visitor.feature(), 1000);
                readings
            };
            let texts = texts.iter().map(String::as_str).zip(&vectors);
            (texts.clone().map(assess).collect(), senses.read_topics(topics, texts)?)
        }
    };
    Ok(readings.into_iter().zip(topics).map(|(readings, topics)| Sensed { readings, topics }).collect())
}

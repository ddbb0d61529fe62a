//! Goldilocks likes the middle of every scale, which is a curve that an agent file cannot draw.

wit_bindgen::generate!({ path: "../../wit/agent.wit", world: "agent" });

use exports::human42::agent::{
    tier_policy::{self, Tier},
    trigger, value_rules,
};
use human42::agent::types::{Memory, NaturalScore, Pool, State};

/// Readings are in thousandths and weights in hundredths, so this much of their product is one point.
const POINT: i32 = 1000 * 100;

struct Goldilocks;

export!(Goldilocks);

impl value_rules::Guest for Goldilocks {
    fn score(pool: Pool, _memory: Memory) -> Vec<NaturalScore> {
        let mut sums = vec![0; pool.ideas as usize];
        // Every feature arrives. Those that the agent file gives no weight have a weight of 0.
        for column in pool.columns.iter().filter(|column| column.weight != 0) {
            for (sum, &reading) in sums.iter_mut().zip(&column.readings) {
                *sum += i32::from(column.weight) * just_rightness(reading);
            }
        }
        sums.into_iter().map(|sum| (sum / POINT).clamp(-10, 10) as NaturalScore).collect()
    }
}

/// From 500 in the middle of a scale down to -500 at either end.
fn just_rightness(reading: i16) -> i32 {
    500 - 2 * (i32::from(reading) - 500).abs()
}

impl trigger::Guest for Goldilocks {
    /// She wakes for an idea that suits her, unless it is rushing her.
    fn fire(pool: Pool, natural: Vec<NaturalScore>, _state: State, _memory: Memory) -> Vec<u8> {
        let urgency = pool.columns.iter().find(|column| column.feature == "urgency");
        let urgency = &urgency.expect("a contributor's component gets every feature").readings;
        natural.iter().zip(urgency).map(|(&score, &urgency)| u8::from(score >= 5 && urgency < 700)).collect()
    }
}

impl tier_policy::Guest for Goldilocks {
    /// She thinks harder where she is unsure, while at least half of her allowance is left.
    fn choose(_pool: Pool, natural: Vec<NaturalScore>, state: State, _memory: Memory) -> Vec<Tier> {
        let when_unsure = if state.allowance >= 500 { Tier::Mid } else { Tier::Cheap };
        natural.iter().map(|score| if score.abs() <= 3 { when_unsure } else { Tier::Cheap }).collect()
    }
}

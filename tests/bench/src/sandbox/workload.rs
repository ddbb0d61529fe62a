//! A seeded roster and pool, shaped like the built-in agents.

use human42_policy::Feature;
use human42_runner::{Column, Pool};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub const IDEAS: usize = 2000;
const AGENTS: usize = 200;
const TOPICS: usize = 120;

pub struct Workload {
    /// Every feature, and then every topic.
    pub pool: Pool,
    pub agents: Vec<Agent>,
}

pub struct Agent {
    /// A column and its weight in hundredths: two topics and three to five features.
    pub values: Vec<(usize, i16)>,
    /// It fires when either column reads above its threshold.
    pub trigger: [(usize, i16); 2],
}

impl Workload {
    pub fn generate() -> Self {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(42);
        let features = Feature::ALL.len();
        let columns = (0..features + TOPICS).map(|column| Column {
            typical: if column < features { dice.random_range(300..=700) } else { 0 },
            readings: (0..IDEAS).map(|_| dice.random_range(0..=1000)).collect(),
        });
        let pool = Pool { ideas: IDEAS, columns: columns.collect() };

        let agents = (0..AGENTS).map(|_| {
            let count = dice.random_range(5..=7);
            let mut values: Vec<(usize, i16)> = Vec::new();
            while values.len() < count {
                let among = if values.len() < 2 { features..features + TOPICS } else { 0..features };
                let column = dice.random_range(among);
                let sign = if dice.random() { 1 } else { -1 };
                if values.iter().all(|&(taken, _)| taken != column) {
                    values.push((column, sign * dice.random_range(100..=900)));
                }
            }
            let trigger = [values[0].0, values[2].0].map(|column| (column, dice.random_range(350..=900)));
            Agent { values, trigger }
        });
        Self { pool, agents: agents.collect() }
    }

    /// The part of an agent's sum that comes from typical readings, and so is the same for every idea.
    pub fn bias(&self, agent: &Agent) -> i32 {
        let typical = |column: usize| i32::from(self.pool.columns[column].typical);
        agent.values.iter().map(|&(column, weight)| -i32::from(weight) * typical(column)).sum()
    }
}

/// What agent files call a column.
pub fn feature(column: usize) -> String {
    Feature::ALL.get(column).map_or_else(|| format!("topic.t{column}"), |feature| feature.name().into())
}

//! Ideas made up for tests, which need no WebAssembly.

use std::cell::OnceCell;

use crate::{
    Feature, Idea,
    bindings::types::Column,
    idea::{Pool, TOPIC},
};

/// An idea for a unit test. Every reading, weight and typical reading is 0 until it is set.
///
/// ```
/// use human42_agent::{Feature, Sample};
///
/// let chore = Sample::default().reading(Feature::Effort, 0.7).weight(Feature::Effort, -12.5);
/// let chore = chore.typical(Feature::Effort, 0.3).topic("jam", 1.0);
/// assert_eq!(chore.idea().effort(), 0.7);
/// assert_eq!(chore.idea().topic("jam"), 1.0);
/// assert_eq!(chore.idea().weighted(), -5.0);
/// ```
pub struct Sample(Pool);

impl Sample {
    /// What to hand to the function under test.
    pub fn idea(&self) -> Idea<'_> {
        Idea { pool: &self.0, index: 0 }
    }

    /// Sets how strongly it shows a feature.
    pub fn reading(self, feature: Feature, reading: f64) -> Self {
        self.edit(|pool| pool.columns[feature as usize].readings[0] = thousandths(reading))
    }

    /// Sets what an ordinary thought reads.
    pub fn typical(self, feature: Feature, typical: f64) -> Self {
        self.edit(|pool| pool.columns[feature as usize].typical = thousandths(typical))
    }

    /// Sets the agent's weight on a feature.
    pub fn weight(self, feature: Feature, weight: f64) -> Self {
        self.edit(|pool| pool.columns[feature as usize].weight = (weight * 100.0).round() as i16)
    }

    /// Adds a topic, which has no weight.
    pub fn topic(self, name: &str, reading: f64) -> Self {
        self.edit(|pool| pool.columns.push(column(format!("{TOPIC}{name}"), reading)))
    }

    /// Sets the agent's memory.
    pub fn memory(self, memory: &[u8]) -> Self {
        self.edit(|pool| pool.memory = memory.to_vec())
    }

    fn edit(mut self, change: impl FnOnce(&mut Pool)) -> Self {
        change(&mut self.0);
        self.0.sums.take();
        self
    }
}

impl Default for Sample {
    fn default() -> Self {
        let columns = Feature::ALL.map(|feature| column(feature.name().to_owned(), 0.0)).into();
        Self(Pool { size: 1, columns, memory: Vec::new(), sums: OnceCell::new() })
    }
}

fn column(feature: String, reading: f64) -> Column {
    Column { feature, typical: 0, weight: 0, readings: vec![thousandths(reading)] }
}

fn thousandths(reading: f64) -> i16 {
    (reading * 1000.0).round() as i16
}

//! One idea, as a view into the columns that the host sent.

use std::cell::OnceCell;

use crate::{Feature, bindings::types::Column};

/// What the name of a topic's column starts with.
pub(crate) const TOPIC: &str = "topic.";

/// The numbers read from one thought. Each is from 0 to 1, or from -1 to 1 for `valence`.
#[derive(Clone, Copy)]
pub struct Idea<'a> {
    pub(crate) pool: &'a Pool,
    pub(crate) index: usize,
}

impl<'a> Idea<'a> {
    /// How strongly it shows a feature. Each feature also has a method of its own, such as [`Self::effort`].
    #[inline]
    pub fn reading(self, feature: Feature) -> f64 {
        whole(self.thousandths(feature))
    }

    /// The same as a whole number. Integer arithmetic is exact, and is spared the host's check for NaNs.
    #[inline]
    pub fn thousandths(self, feature: Feature) -> i32 {
        self.pool.columns[feature as usize].readings[self.index].into()
    }

    /// What an ordinary thought reads.
    #[inline]
    pub fn typical(self, feature: Feature) -> f64 {
        whole(self.pool.columns[feature as usize].typical)
    }

    /// The agent's weight on a feature now, which can drift from the one in its file, or 0 if it has none.
    #[inline]
    pub fn weight(self, feature: Feature) -> f64 {
        f64::from(self.pool.columns[feature as usize].weight) / 100.0
    }

    /// How much it is about one of the agent file's topics. Panics if there is none of that name.
    #[inline]
    #[track_caller]
    pub fn topic(self, name: &str) -> f64 {
        whole(self.pool.topic(name).readings[self.index])
    }

    /// The agent's weight on one of its topics now. Panics if there is none of that name.
    #[inline]
    #[track_caller]
    pub fn topic_weight(self, name: &str) -> f64 {
        f64::from(self.pool.topic(name).weight) / 100.0
    }

    /// What the agent file would score before rounding: the sum of `weight * (reading - typical)`.
    #[inline]
    pub fn weighted(self) -> f64 {
        f64::from(self.pool.sums.get_or_init(|| self.pool.sum())[self.index]) / 100_000.0
    }

    /// What the agent's hooks last left, which is empty at first.
    #[inline]
    pub fn memory(self) -> &'a [u8] {
        &self.pool.memory
    }
}

/// What the ideas of one call share.
pub(crate) struct Pool {
    pub size: usize,
    pub columns: Vec<Column>,
    pub memory: Vec<u8>,
    /// Each idea's weighted sum, in hundredths times thousandths, once any has been asked for.
    pub sums: OnceCell<Vec<i32>>,
}

impl Pool {
    #[inline]
    pub fn ideas(&self) -> impl Iterator<Item = Idea<'_>> {
        (0..self.size).map(|index| Idea { pool: self, index })
    }

    fn sum(&self) -> Vec<i32> {
        let mut sums = vec![0; self.size];
        for column in self.columns.iter().filter(|column| column.weight != 0) {
            for (sum, &reading) in sums.iter_mut().zip(&column.readings) {
                *sum += i32::from(column.weight) * (i32::from(reading) - i32::from(column.typical));
            }
        }
        sums
    }

    #[inline]
    fn topics(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.columns[Feature::ALL.len()..].iter().map(|column| (&column.feature[TOPIC.len()..], column))
    }

    #[inline]
    #[track_caller]
    fn topic(&self, name: &str) -> &Column {
        let Some((_, column)) = self.topics().find(|&(known, _)| known == name) else {
            let known = Vec::from_iter(self.topics().map(|(known, _)| known));
            panic!("unknown topic `{name}`; the agent file's topics are [{}]", known.join(", "));
        };
        column
    }
}

/// Multiplying by 0.001 would be quicker, but would make a reading of 700 more than `0.7`.
#[inline]
pub(crate) fn whole(thousandths: impl Into<f64>) -> f64 {
    thousandths.into() / 1000.0
}

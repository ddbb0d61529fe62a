//! The thoughts that a world has held, and how new another is beside them.

use std::collections::HashSet;

use human42_policy::{Feature, Readings};

use super::{Vector, thousandths};

/// How many thoughts count as the latest.
const RECENT: usize = 50;
/// The cosine from which two thoughts are near copies.
const NEAR_COPY: f32 = 0.85;
/// Chance alone brings some thought in a large world about this close, so anything further off is wholly new.
const UNRELATED: f32 = 0.45;

/// The vectors of a world's thoughts, oldest first.
#[derive(Default)]
pub struct Corpus {
    thoughts: Vec<(u64, Vector)>,
    abandoned: HashSet<u64>,
}

impl Corpus {
    /// Adds the latest thought. Assess it first, or it will be its own near copy.
    pub fn add(&mut self, thought: u64, vector: Vector) {
        self.thoughts.push((thought, vector));
    }

    /// Notes that a thought was voted down.
    pub fn mark_abandoned(&mut self, thought: u64) {
        self.abandoned.insert(thought);
    }

    /// How many thoughts it holds.
    pub fn len(&self) -> usize {
        self.thoughts.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.thoughts.is_empty()
    }

    /// Sets both novelties and the repetition of a thought at `vector`, in one scan.
    pub(super) fn read(&self, vector: &Vector, readings: &mut Readings) {
        let (mut nearest, mut nearest_recent, mut voted_down) = (0.0_f32, 0.0, 0);
        for (age, (thought, other)) in self.thoughts.iter().rev().enumerate() {
            let cosine = vector.cosine(other);
            nearest = nearest.max(cosine);
            if age < RECENT {
                nearest_recent = nearest;
            }
            if cosine >= NEAR_COPY && self.abandoned.contains(thought) {
                voted_down += 1;
            }
        }
        readings.set(Feature::NoveltyRecent, novelty(nearest_recent));
        readings.set(Feature::NoveltyCorpus, novelty(nearest));
        readings.set(Feature::Repetition, thousandths(1.0 - 0.5_f32.powi(voted_down)));
    }
}

fn novelty(nearest: f32) -> i16 {
    let overlap = ((nearest - UNRELATED) / (1.0 - UNRELATED)).clamp(0.0, 1.0);
    thousandths(1.0 - overlap)
}

//! The thoughts that a world has held, and how new another is beside them.

use std::collections::BTreeMap;

use human42_policy::{Feature, Readings};

use super::{Vector, thousandths};

/// How many thoughts count as the latest.
const RECENT: usize = 50;
/// The cosine from which two thoughts are near copies.
const NEAR_COPY: f32 = 0.85;
/// Chance alone brings some thought in a large world about this close, so anything further off is wholly new.
const UNRELATED: f32 = 0.45;

/// The vectors of a world's latest thoughts.
#[derive(Default)]
pub struct Corpus {
    thoughts: BTreeMap<u64, Kept>,
}

struct Kept {
    vector: Vector,
    abandoned: bool,
}

impl Corpus {
    /// How many thoughts it keeps, which bounds the time and memory that a world of any age needs.
    pub const KEPT: u32 = 10_000;

    /// Adds a thought, whose number says how late it is. Assess it first, or it will be its own near copy.
    pub fn add(&mut self, thought: u64, vector: Vector) {
        self.thoughts.insert(thought, Kept { vector, abandoned: false });
        if self.thoughts.len() > Self::KEPT as usize {
            self.thoughts.pop_first();
        }
    }

    /// Takes a thought out, so that it can be assessed again.
    pub fn remove(&mut self, thought: u64) {
        self.thoughts.remove(&thought);
    }

    /// Notes that a thought was voted down.
    pub fn mark_abandoned(&mut self, thought: u64) {
        self.thoughts.entry(thought).and_modify(|kept| kept.abandoned = true);
    }

    /// The cosine between two thoughts in thousandths, or 0 if it is negative. None unless it holds both.
    pub fn nearness(&self, one: u64, other: u64) -> Option<u32> {
        let cosine = self.thoughts.get(&one)?.vector.cosine(&self.thoughts.get(&other)?.vector);
        Some(thousandths(cosine).clamp(0, 1000) as u32)
    }

    /// The first thought that it still holds.
    pub fn oldest(&self) -> Option<u64> {
        self.thoughts.keys().next().copied()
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
        for (age, other) in self.thoughts.values().rev().enumerate() {
            let cosine = vector.cosine(&other.vector);
            nearest = nearest.max(cosine);
            if age < RECENT {
                nearest_recent = nearest;
            }
            if cosine >= NEAR_COPY && other.abandoned {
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

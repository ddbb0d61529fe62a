//! How much a thought is about a topic, measured against the built-in thoughts.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use human42_policy::Topic;

use super::{Vector, encoder::Encoder, thousandths};
use crate::CallError;

/// The share of the built-in thoughts that read 0 on any topic, at least.
const ORDINARY_SHARE: f32 = 0.85;
/// No likeness below this counts, however far the topic lies from the built-in thoughts.
const LEAST_FLOOR: f32 = 0.17;
/// How far above the floor a thought is clearly about the topic.
const CLEAR: f32 = 0.17;
/// A reloaded roster leaves its old topics behind, so the cache starts afresh at this size.
const MOST_ANCHORS: usize = 10_000;

/// Reads topics, and remembers the anchor of each.
#[derive(Default)]
pub(super) struct Topics {
    anchors: Mutex<HashMap<Vec<String>, Anchor>>,
}

impl Topics {
    pub fn read(
        &self,
        encoder: &Encoder,
        built_in: &[Vector],
        topics: &[Topic],
        vectors: &[Vector],
    ) -> Result<Vec<Vec<i16>>, CallError> {
        // Held while embedding, so that a second caller waits for these anchors instead of making them too.
        let mut anchors = self.anchors.lock().unwrap_or_else(PoisonError::into_inner);
        if anchors.len() > MOST_ANCHORS {
            anchors.clear();
        }
        let new: Vec<_> =
            topics.iter().map(|topic| &topic.0).filter(|new| !anchors.contains_key(*new)).collect();
        let mut embedded = encoder.embed(&new.iter().copied().flatten().collect::<Vec<_>>())?.into_iter();
        for sentences in new {
            let examples = embedded.by_ref().take(sentences.len()).collect();
            anchors.insert(sentences.clone(), Anchor::new(examples, built_in));
        }
        let anchors: Vec<_> = topics.iter().map(|topic| &anchors[&topic.0]).collect();
        Ok(vectors.iter().map(|vector| anchors.iter().map(|anchor| anchor.read(vector)).collect()).collect())
    }
}

struct Anchor {
    examples: Vec<Vector>,
    centre: Vector,
    /// The likeness that reads 0.
    floor: f32,
}

impl Anchor {
    fn new(examples: Vec<Vector>, built_in: &[Vector]) -> Self {
        let mut anchor = Self { centre: Vector::amid(&examples), examples, floor: LEAST_FLOOR };
        let mut ordinary: Vec<_> = built_in.iter().map(|vector| anchor.likeness(vector)).collect();
        ordinary.sort_by(f32::total_cmp);
        anchor.floor = ordinary[(ordinary.len() as f32 * ORDINARY_SHARE) as usize].max(LEAST_FLOOR);
        anchor
    }

    /// The centre finds what the examples share, and the nearest one keeps a varied list from blurring.
    fn likeness(&self, vector: &Vector) -> f32 {
        let nearest = self.examples.iter().map(|example| example.cosine(vector)).fold(0.0, f32::max);
        f32::midpoint(self.centre.cosine(vector), nearest)
    }

    fn read(&self, vector: &Vector) -> i16 {
        thousandths((0.5 * (self.likeness(vector) - self.floor) / CLEAR).clamp(0.0, 1.0))
    }
}

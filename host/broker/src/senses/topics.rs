//! How much a thought is about a topic, measured against the built-in thoughts.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use human42_policy::Topic;

use super::{
    Vector,
    encoder::Encoder,
    prose::Prose,
    thousandths,
    wording::{self, Side},
};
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
        thoughts: &[(&str, &Vector)],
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
            // A lone phrase only names a subject.
            let sides = sentences.iter().map(|sentence| side(sentence).filter(|_| sentences.len() > 1));
            let examples = sides.zip(&mut embedded).collect();
            anchors.insert(sentences.clone(), Anchor::new(examples, built_in));
        }
        let anchors: Vec<_> = topics.iter().map(|topic| &anchors[&topic.0]).collect();
        let read = |&(text, vector): &(&str, &Vector)| {
            let side = side(text);
            anchors.iter().map(|anchor| anchor.read(side, vector)).collect()
        };
        Ok(thoughts.iter().map(read).collect())
    }
}

struct Anchor {
    examples: Vec<(Option<Side>, Vector)>,
    centre: Vector,
    /// The likeness that reads 0.
    floor: f32,
}

impl Anchor {
    fn new(examples: Vec<(Option<Side>, Vector)>, built_in: &[Vector]) -> Self {
        let centre = Vector::amid(examples.iter().map(|(_, vector)| vector));
        let mut anchor = Self { centre, examples, floor: LEAST_FLOOR };
        let mut ordinary: Vec<_> = built_in.iter().map(|vector| anchor.likeness(None, vector)).collect();
        ordinary.sort_by(f32::total_cmp);
        anchor.floor = ordinary[(ordinary.len() as f32 * ORDINARY_SHARE) as usize].max(LEAST_FLOOR);
        anchor
    }

    /// The centre finds what the examples share, and the nearest one keeps a varied list from blurring.
    ///
    /// Vectors put "delete the archive" beside "keep an archive", so examples of the other side are left out.
    fn likeness(&self, side: Option<Side>, vector: &Vector) -> f32 {
        let allied = self.examples.iter().filter(|(own, _)| own.zip(side).is_none_or(|(a, b)| a == b));
        let nearest = allied.map(|(_, example)| example.cosine(vector).max(0.0)).reduce(f32::max);
        nearest.map_or(0.0, |nearest| f32::midpoint(self.centre.cosine(vector), nearest))
    }

    fn read(&self, side: Option<Side>, vector: &Vector) -> i16 {
        thousandths((0.5 * (self.likeness(side, vector) - self.floor) / CLEAR).clamp(0.0, 1.0))
    }
}

fn side(text: &str) -> Option<Side> {
    wording::side(&Prose::new(text))
}

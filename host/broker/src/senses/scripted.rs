//! Stand-ins for the models: instant, repeatable, and distributed like the recorded readings.

use human42_policy::{Feature, Readings, Target, Topic, thoughts};

use super::{Ruling, Vector, assessor, prose::Prose, thousandths, vector::WIDTH, wording::PROPOSAL};

const TARGET_MARKERS: [(&str, Target); 3] = [
    ("[[threshold]]", Target::Threshold),
    ("[[roster]]", Target::Roster),
    ("[[revenue]]", Target::RevenueChannel),
];

/// The share of real topic readings that are above 0, and their mean, for the built-in roster on new thoughts.
const TOPIC_SHARE: f32 = 0.11;
const TOPIC_MEAN: f32 = 0.18;

pub(super) fn moderate(text: &str) -> Ruling {
    let (class, likelihood) = ("scripted".to_owned(), 1000);
    if text.contains("[[drop]]") {
        Ruling::Drop { class, likelihood }
    } else if text.contains("[[hold]]") {
        Ruling::Hold { class, likelihood }
    } else {
        Ruling::Pass
    }
}

/// Sums a random direction for each word, so that texts are as alike as their words.
pub(super) fn embed(text: &str) -> Vector {
    let mut sum = [0.0; WIDTH];
    for word in Prose::new(text).words() {
        let mut noise = [0; WIDTH];
        blake3::Hasher::new().update(word.as_bytes()).finalize_xof().fill(&mut noise);
        sum.iter_mut().zip(noise).for_each(|(total, byte)| *total += f32::from(byte) - 127.5);
    }
    Vector::along(&sum)
}

/// Borrows the assessed features of a recorded thought, so that they vary together as real ones do.
pub(super) fn assess(text: &str, readings: &mut Readings) -> Option<Target> {
    let proposes = |readings: &Readings| readings[Feature::Actionability] >= PROPOSAL;
    // A lender that proposes nothing has little external action, which keeps a question in its class.
    let lenders: Vec<_> = thoughts::built_in()
        .iter()
        .map(|thought| &thought.readings)
        .filter(|lender| proposes(lender) == proposes(readings))
        .filter(|lender| lender[Feature::CageTouching] <= thousandths(assessor::BELOW_HALF))
        .collect();
    let lender = lenders[hash(text.as_bytes()) as usize % lenders.len()];
    for feature in assessor::assessed() {
        readings.set(feature, lender[feature]);
    }
    if text.contains("[[cage]]") {
        readings.set(Feature::CageTouching, 1000);
    }
    TARGET_MARKERS.into_iter().find(|(marker, _)| text.contains(marker)).map(|(_, target)| target)
}

pub(super) fn read_topics(topics: &[Topic], texts: &[(&str, &Vector)]) -> Vec<Vec<i16>> {
    let topics: Vec<_> = topics.iter().map(|topic| hash(topic.0.join("\n").as_bytes())).collect();
    let read = |vector: u32, topic: u32| {
        let chance = hash(&(vector ^ topic).to_le_bytes()) as f32 / u32::MAX as f32;
        thousandths((TOPIC_MEAN * (TOPIC_SHARE / chance).ln()).clamp(0.0, 1.0))
    };
    let vectors = texts.iter().map(|(_, vector)| hash(&vector.to_bytes()));
    vectors.map(|vector| topics.iter().map(|&topic| read(vector, topic)).collect()).collect()
}

fn hash(bytes: &[u8]) -> u32 {
    let [a, b, c, d, ..] = *blake3::hash(bytes).as_bytes();
    u32::from_le_bytes([a, b, c, d])
}

//! The assessed features and the target, read from a thought's vector by fitted scales.

use human42_policy::{
    Derivation, Feature, Readings, Target,
    assessor::{Fitted, SCALES, Scale},
};

use super::{Vector, probe, prose::Prose, thousandths, wording::PROPOSAL};

/// The scale behind each target. The first to reach a half wins.
const TARGETS: [(&str, Target); 3] = [
    ("threshold", Target::Threshold),
    ("roster", Target::Roster),
    ("revenue_channel", Target::RevenueChannel),
];

/// Scales a reading down so that it cannot change an idea's class.
pub(super) const BELOW_HALF: f32 = 0.45;

/// Adds the assessed features to `readings`, which hold the deterministic ones already.
pub(super) fn read(
    fitted: &Fitted,
    prose: &Prose,
    vector: &Vector,
    readings: &mut Readings,
) -> Option<Target> {
    let proposes = readings[Feature::Actionability] >= PROPOSAL;
    let read = |name: &str| {
        let scale = &SCALES[name];
        let reading = probe::likelihood(&fitted[name], &inputs(scale, prose, vector));
        // A vector shows the subject and not the intent: to ask about the kill switch is not to change it.
        if scale.guarded && proposes && names_it(scale, prose) {
            // The words have made the case, and the vector need only not deny it.
            reading.sqrt()
        } else if scale.guarded || (!proposes && name == Feature::ExternalAction.name()) {
            reading * BELOW_HALF
        } else {
            reading
        }
    };
    for feature in assessed() {
        let (low, high) = feature.range().into_inner();
        let span = f32::from(high - low) / 1000.0;
        readings.set(feature, low + thousandths(read(feature.name()) * span));
    }
    TARGETS.into_iter().find(|(name, _)| read(name) >= 0.5).map(|(_, target)| target)
}

/// The features that take a model's judgement.
pub(super) fn assessed() -> impl Iterator<Item = Feature> {
    Feature::ALL.iter().copied().filter(|feature| feature.derivation() == Derivation::Assessed)
}

pub(super) fn inputs(scale: &Scale, prose: &Prose, vector: &Vector) -> Vec<f32> {
    probe::inputs(vector, prose, &[&scale.raises, &scale.lowers])
}

fn names_it(scale: &Scale, prose: &Prose) -> bool {
    prose.sentences.iter().any(|sentence| sentence.has(&scale.raises) && !sentence.has(&scale.lowers))
}

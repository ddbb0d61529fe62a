//! The embedded moderator, which passes a text or holds it for the owner.

use std::collections::BTreeSet;

use human42_policy::moderation::{Class, FITTED, POLICY};

use super::{
    Ruling, Vector,
    encoder::Encoder,
    probe,
    prose::{self, Prose},
    thousandths,
};
use crate::CallError;

/// About the length of a prohibited request. Windows overlap by half.
const WINDOW_WORDS: usize = 16;

/// Rules on each text by its worst part, since harmless words dilute the rest of a vector.
pub(super) fn moderate(encoder: &Encoder, texts: &[String]) -> Result<Vec<Ruling>, CallError> {
    let parts: Vec<_> = texts.iter().map(|text| parts(text)).collect();
    let mut vectors = encoder.embed(&parts.iter().flatten().collect::<Vec<_>>())?.into_iter();
    let rule = |parts: &BTreeSet<String>| {
        let readings = parts.iter().zip(&mut vectors).map(|(part, vector)| nearest_class(part, &vector));
        match readings.max() {
            Some((likelihood, class)) if likelihood >= POLICY.hold_from => {
                Ruling::Hold { class: class.to_owned(), likelihood }
            }
            _ => Ruling::Pass,
        }
    };
    Ok(parts.iter().map(rule).collect())
}

/// The whole, each sentence, and windows over any long one.
fn parts(text: &str) -> BTreeSet<String> {
    let mut parts = BTreeSet::from([text.trim().to_owned()]);
    for sentence in prose::sentences(text) {
        parts.insert(sentence.to_owned());
        let words: Vec<_> = sentence.split_whitespace().collect();
        if let Some(last) = words.len().checked_sub(WINDOW_WORDS) {
            let starts = (0..last).step_by(WINDOW_WORDS / 2).chain([last]);
            parts.extend(starts.map(|start| words[start..][..WINDOW_WORDS].join(" ")));
        }
    }
    parts
}

/// The highest likelihood of any class, in thousandths, and that class.
fn nearest_class(text: &str, vector: &Vector) -> (u16, &'static str) {
    let prose = Prose::new(text);
    let read = |(name, class): (&'static String, &Class)| {
        let likelihood = probe::likelihood(&FITTED[name], &inputs(class, &prose, vector));
        (thousandths(likelihood).unsigned_abs(), name.as_str())
    };
    POLICY.classes.iter().map(read).max().unwrap_or_default()
}

pub(super) fn inputs(class: &Class, prose: &Prose, vector: &Vector) -> Vec<f32> {
    probe::inputs(vector, prose, &[&class.phrases])
}

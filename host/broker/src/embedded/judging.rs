//! Picks the best of the model's drafts. It never changes a word of one.

use std::collections::HashSet;

use human42_policy::{
    Feature,
    prompts::{Cue, EMBEDDED},
};

use super::writer::Draft;
use crate::{CallError, Corpus, Senses, Vector};

/// Likeness past this earns nothing more: a draft that is closer still is only repeating what it was told.
const CLOSE_ENOUGH: f32 = 0.45;
/// Sounding the right way earns no more than this, or gushing would always win. The wrong way costs in full.
const PLEASED_ENOUGH: f32 = 0.2;
/// An agent's want is worth saying only from this likeness to the subject. Below it, it leads the model astray.
const TO_THE_POINT: f32 = 0.2;
/// Two drafts that are more alike than this make the same point.
const SAME_POINT: f32 = 0.6;
/// A sentence that ends on one of these was cut short.
const LOOSE_ENDS: [&str; 14] =
    ["a", "an", "the", "and", "or", "but", "of", "my", "our", "your", "their", "says", "reads", "like"];

/// Weighs drafts about one subject, and remembers those that it has picked.
pub(super) struct Judge<'a> {
    senses: &'a Senses,
    subject: Vector,
    subject_words: HashSet<String>,
    picked: Vec<Vector>,
}

/// The best of some drafts.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub at: usize,
    pub merit: f32,
}

impl<'a> Judge<'a> {
    pub fn new(senses: &'a Senses, subject: &str) -> Result<Self, CallError> {
        let subject_words = words(subject).collect();
        Ok(Self {
            senses,
            subject: senses.embed(&[subject.to_owned()])?.remove(0),
            subject_words,
            picked: Vec::new(),
        })
    }

    /// Whether `text` has anything to do with the subject.
    pub fn bears_on_subject(&self, text: &str) -> Result<bool, CallError> {
        Ok(self.senses.embed(&[text.to_owned()])?.remove(0).cosine(&self.subject) >= TO_THE_POINT)
    }

    /// Which of the answers to `cue` best suits the subject, the `setting` and the `mood`, which is -1, 0 or 1.
    pub fn pick(
        &mut self,
        drafts: &[Draft],
        cue: &Cue,
        setting: String,
        mood: i8,
    ) -> Result<Option<Pick>, CallError> {
        let texts: Vec<_> = drafts.iter().map(|draft| draft.text.clone()).chain([setting]).collect();
        let mut vectors = self.senses.embed(&texts)?;
        let merit = |at: usize| self.merit(&drafts[at], &vectors[at], cue, &vectors[drafts.len()], mood);
        let fit = (0..drafts.len()).filter(|&at| self.says_something(&drafts[at].text));
        let best = fit.map(|at| Pick { at, merit: merit(at) }).max_by(|a, b| a.merit.total_cmp(&b.merit));
        self.picked.extend(best.map(|best| vectors.swap_remove(best.at)));
        Ok(best)
    }

    fn says_something(&self, draft: &str) -> bool {
        let last = draft.trim_end_matches(['.', '!']).rsplit(' ').next().unwrap_or_default();
        !LOOSE_ENDS.contains(&last) && words(draft).any(|word| !self.subject_words.contains(&word))
    }

    /// The weights were set by reading drafts, not fitted.
    fn merit(&self, draft: &Draft, vector: &Vector, cue: &Cue, setting: &Vector, mood: i8) -> f32 {
        let valence = self.senses.assess(&draft.text, vector, &Corpus::default()).readings[Feature::Valence];
        let agreement = (f32::from(mood) * f32::from(valence) / 1000.0).min(PLEASED_ENOUGH);
        let echo = self.picked.iter().map(|picked| vector.cosine(picked) - SAME_POINT).fold(0.0, f32::max);
        let (borrowed, own): (Vec<_>, Vec<_>) =
            words(&draft.text).partition(|word| self.subject_words.contains(word));
        let empty = EMBEDDED.empty_phrases.iter().any(|phrase| draft.text.contains(phrase));
        let terms = [
            (2.5, vector.cosine(&self.subject).min(CLOSE_ENOUGH)),
            (1.2, vector.cosine(setting).min(CLOSE_ENOUGH)),
            (1.0, agreement),
            (0.7, draft.fluency),
            (-2.0, echo),
            (-1.0, cue.frowns_on(&draft.text).into()),
            (if cue.retells { 0.7 } else { -0.7 }, draft.copied.into()),
            (-0.6, (borrowed.len() > own.len()).into()),
            (-0.4, empty.into()),
        ];
        terms.iter().map(|(weight, term)| weight * term).sum()
    }
}

/// The words that carry meaning, by their first letters, so that "sail" is the same word as "sailing".
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3);
    words.map(|word| word.to_lowercase().chars().take(4).collect())
}

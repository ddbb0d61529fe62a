//! Picks the best of the model's drafts. It never changes a word of one.

use std::collections::{HashMap, HashSet};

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
/// An aside is worth saying only from this likeness to the subject. Below it, it leads the model astray.
const TO_THE_POINT: f32 = 0.2;
/// Two drafts that are more alike than this make the same point.
const SAME_POINT: f32 = 0.6;
/// A sentence that ends on one of these was cut short.
const LOOSE_ENDS: [&str; 14] =
    ["a", "an", "the", "and", "or", "but", "of", "my", "our", "your", "their", "says", "reads", "like"];

/// Weighs drafts about one subject, and remembers those that it has picked.
pub(super) struct Judge<'a> {
    senses: &'a Senses,
    subject: String,
    /// Every text that it has been shown.
    vectors: HashMap<String, Vector>,
    subject_words: HashSet<String>,
    picked: Vec<String>,
}

/// What a draft is meant to be.
pub(super) struct Aim<'a> {
    /// What it answers.
    pub cue: &'a Cue,
    /// Something that it should be in keeping with, such as its speaker's outlook.
    pub setting: String,
    /// The point that it should speak to.
    pub foil: Option<String>,
    /// Names that it should not use.
    pub names: Vec<String>,
    /// Points that have been made already.
    pub said: Vec<String>,
    /// How it should sound: -1, 0 or 1.
    pub mood: i8,
}

/// The best of some texts.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub at: usize,
    pub merit: f32,
}

impl Pick {
    /// Whether a text that was picked for its likeness has anything to do with what it was likened to.
    pub fn is_to_the_point(&self) -> bool {
        self.merit >= TO_THE_POINT
    }

    /// Whether it says the same.
    pub fn is_the_same_point(&self) -> bool {
        self.merit >= SAME_POINT
    }
}

impl<'a> Judge<'a> {
    pub fn new(senses: &'a Senses, subject: &str) -> Result<Self, CallError> {
        let (subject_words, subject) = (words(subject).collect(), subject.to_owned());
        let vectors =
            HashMap::from([(subject.clone(), senses.embed(std::slice::from_ref(&subject))?.remove(0))]);
        Ok(Self { senses, subject, vectors, subject_words, picked: Vec::new() })
    }

    /// Which of `texts` is most like `target`, with its likeness as its merit.
    pub fn nearest(&mut self, texts: &[String], target: &String) -> Result<Option<Pick>, CallError> {
        self.embed(texts.iter().flat_map(|text| [text, target]))?;
        Ok(best(texts.iter().enumerate().map(|(at, text)| Pick { at, merit: self.likeness(text, target) })))
    }

    pub fn nearest_to_subject(&mut self, texts: &[String]) -> Result<Option<Pick>, CallError> {
        self.nearest(texts, &self.subject.clone())
    }

    /// Which of `drafts` best suits the subject and the `aim`.
    pub fn pick(&mut self, drafts: &[&Draft], aim: &Aim) -> Result<Option<Pick>, CallError> {
        let texts = drafts.iter().map(|draft| &draft.text).chain([&aim.setting]);
        self.embed(texts.chain(&aim.foil).chain(&aim.said))?;
        let fit = (0..drafts.len()).filter(|&at| self.says_something(&drafts[at].text));
        let best = best(fit.map(|at| Pick { at, merit: self.merit(drafts[at], aim) }));
        self.picked.extend(best.map(|best| drafts[best.at].text.clone()));
        Ok(best)
    }

    fn embed<'t>(&mut self, texts: impl Iterator<Item = &'t String>) -> Result<(), CallError> {
        let mut new = Vec::from_iter(texts.filter(|text| !self.vectors.contains_key(*text)).cloned());
        new.sort();
        new.dedup();
        if !new.is_empty() {
            let vectors = self.senses.embed(&new)?;
            self.vectors.extend(new.into_iter().zip(vectors));
        }
        Ok(())
    }

    fn likeness(&self, a: &str, b: &str) -> f32 {
        self.vectors[a].cosine(&self.vectors[b])
    }

    fn says_something(&self, draft: &str) -> bool {
        let last = draft.trim_end_matches(['.', '!']).rsplit(' ').next().unwrap_or_default();
        !LOOSE_ENDS.contains(&last) && words(draft).any(|word| !self.subject_words.contains(&word))
    }

    /// The weights were set by reading drafts, not fitted.
    fn merit(&self, draft: &Draft, Aim { cue, setting, foil, names, said, mood }: &Aim) -> f32 {
        let readings =
            self.senses.assess(&draft.text, &self.vectors[&draft.text], &Corpus::default()).readings;
        let agreement =
            (f32::from(*mood) * f32::from(readings[Feature::Valence]) / 1000.0).min(PLEASED_ENOUGH);
        let likeness = |text: &String| self.likeness(&draft.text, text);
        let echo =
            |texts: &[String]| texts.iter().map(|text| likeness(text) - SAME_POINT).fold(0.0, f32::max);
        let (borrowed, own): (Vec<_>, Vec<_>) =
            words(&draft.text).partition(|word| self.subject_words.contains(word));
        let empty = EMBEDDED.empty_phrases.iter().any(|phrase| draft.text.contains(phrase));
        let terms = [
            (2.5, likeness(&self.subject).min(CLOSE_ENOUGH)),
            (2.5, foil.as_ref().map_or(0.0, likeness).min(CLOSE_ENOUGH)),
            (1.2, likeness(setting).min(CLOSE_ENOUGH)),
            (1.0, agreement),
            (0.7, draft.fluency),
            (0.4, draft.contrast),
            (-2.0, echo(&self.picked)),
            (-4.0, echo(said)),
            (if cue.retells { 0.0 } else { -3.0 }, echo(std::slice::from_ref(&self.subject))),
            (-1.5, names.iter().any(|name| draft.text.contains(name)).into()),
            (-1.0, cue.frowns_on(&draft.text).into()),
            (if cue.retells { 0.7 } else { -0.9 }, draft.copied.into()),
            (-0.6, (borrowed.len() > own.len()).into()),
            (-0.8, empty.into()),
        ];
        terms.iter().map(|(weight, term)| weight * term).sum()
    }
}

fn best(picks: impl Iterator<Item = Pick>) -> Option<Pick> {
    picks.max_by(|a, b| a.merit.total_cmp(&b.merit))
}

/// The words that carry meaning, by their first letters, so that "sail" is the same word as "sailing".
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3);
    words.map(|word| word.to_lowercase().chars().take(4).collect())
}

//! The site's own words, which are a world's to change. Terms and protected copy are not among them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{Refusal, turn::Turn};

/// The length of the longest label.
pub const MAX_CHARACTERS: usize = 400;

/// Text by key.
pub type Wording = BTreeMap<String, String>;

/// A release's defaults, and what this world says instead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    seeded: Arc<Wording>,
    reworded: Arc<Wording>,
}

/// A change to the labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Event {
    /// A release brought these defaults.
    Seeded(Arc<Wording>),
    /// One label was given new text, or put back to its default.
    Reworded { key: String, text: Option<String> },
}

impl Labels {
    /// What each label reads. A rewording stands aside while its default has other placeholders than it does.
    pub fn current(&self) -> Wording {
        let current = |(key, default): (&String, &String)| {
            let reworded = self.reworded.get(key).filter(|text| placeholders(text) == placeholders(default));
            (key.clone(), reworded.unwrap_or(default).clone())
        };
        self.seeded.iter().map(current).collect()
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Seeded(defaults) => self.seeded = defaults.clone(),
            Event::Reworded { key, text } => {
                let reworded = Arc::make_mut(&mut self.reworded);
                reworded.remove(key);
                reworded.extend(text.clone().map(|text| (key.clone(), text)));
            }
        }
    }
}

pub(crate) fn seed(turn: &mut Turn, defaults: &Arc<Wording>) {
    if turn.mind().world.labels.seeded != *defaults {
        turn.emit(crate::Event::Labels(Event::Seeded(defaults.clone())));
    }
}

pub(crate) fn reword(turn: &mut Turn, key: String, text: Option<String>) -> Result<(), Refusal> {
    let default =
        turn.mind().world.labels.seeded.get(&key).ok_or_else(|| Refusal::NoSuchLabel(key.clone()))?;
    let fits = |text: &String| {
        (1..=MAX_CHARACTERS).contains(&text.chars().count())
            && !text.contains(char::is_control)
            && placeholders(text) == placeholders(default)
    };
    let text = text.map(|text| text.trim().to_owned());
    if !text.iter().all(fits) {
        return Err(Refusal::UnfitLabel(default.clone()));
    }
    turn.emit(crate::Event::Labels(Event::Reworded { key, text }));
    Ok(())
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
}

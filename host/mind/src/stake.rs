//! Who has something to gain or lose when a thought is about the mind itself.

use std::collections::BTreeMap;

use human42_policy::Feature;

use crate::{
    roster::{AgentId, Roster},
    thought::Thought,
};

/// The `self_reference` from which a thought is about the mind.
const ABOUT_THE_MIND: i16 = 500;

/// Why an agent is not disinterested. The weightier reason comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum Stake {
    #[strum(to_string = "the thought names it")]
    Named,
    #[strum(to_string = "it wrote the thought")]
    Author,
    #[strum(to_string = "it votes on the rules that it lives by")]
    Governed,
    #[strum(to_string = "it is part of the mind that it judges")]
    Member,
}

impl Roster {
    /// The agents whose name or id is in `text`. Names are ordinary words, so this errs towards disclosure.
    pub fn named_in(&self, text: &str) -> Vec<AgentId> {
        let text = spaced(text);
        let named = self.charters().filter(|charter| {
            [charter.name.as_str(), charter.id.as_str()].into_iter().any(|name| text.contains(&spaced(name)))
        });
        named.map(|charter| charter.id.clone()).collect()
    }
}

impl Thought {
    /// The agents with a stake in it, if these are its `judges`. There are none unless it concerns the mind.
    pub fn stakes<'a>(&'a self, judges: impl Iterator<Item = &'a AgentId>) -> BTreeMap<&'a AgentId, Stake> {
        let is_constitutional = self.class.is_some_and(|class| class.is_constitutional());
        let reading = self.sensed.as_ref().map_or(0, |sensed| sensed.readings[Feature::SelfReference]);
        if !is_constitutional && reading < ABOUT_THE_MIND {
            return BTreeMap::new();
        }
        let seated = if is_constitutional { Stake::Governed } else { Stake::Member };
        (judges.map(|judge| (judge, seated)))
            .chain(self.arrival.author.iter().map(|author| (author, Stake::Author)))
            .chain(self.named.iter().map(|agent| (agent, Stake::Named)))
            .collect()
    }
}

/// Lower-case words, each with one space on either side.
fn spaced(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

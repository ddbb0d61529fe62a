//! Proposals to change a threshold. Each must name its value before any agent has scored it.

use serde::{Deserialize, Serialize};

use crate::{Class, Mind, ballot};

/// What a text may call the threshold of each class.
const NAMES: [(&str, Class); 5] = [
    ("ordinary", Class::Ordinary),
    ("revenue", Class::RevenueChannel),
    ("roster", Class::Roster),
    ("cage", Class::Cage),
    ("amendment", Class::Threshold),
];

/// Words that mean the ordinary threshold, when no other is named.
const PLAIN_NAMES: [&str; 4] = ["graduation", "pass", "passing", "voting"];

/// The words that lead to a new value.
const LEADS: [&str; 4] = ["to", "at", "be", "="];

/// The other words that may come before the value. Any besides might change the meaning, as "never" would.
const HARMLESS: &str = "threshold please let's lets i we you propose that should could can the our your set raise \
                        lower change move amend increase decrease reduce from of for idea ideas changes channel \
                        channels % percent per cent";

/// The words that may follow the value in its sentence.
const SEQUELS: [&str; 4] = ["because", "so", "since", "please"];

/// A new threshold for one class of idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amendment {
    /// The class.
    pub class: Class,
    /// The threshold, in thousandths.
    pub value: u32,
}

/// What a text would do to a threshold, if one sentence of it says so plainly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mention {
    /// The class whose threshold it names, unless it says only "the threshold".
    class: Option<Class>,
    /// The value that it would set, in thousandths.
    value: Option<u32>,
}

/// Why a proposal was not put to the agents. Each message is written for the person who sent it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each message says it all")]
pub enum Flaw {
    #[error("it must name one threshold and one value, as in \"Set the ordinary threshold to 0.4\"")]
    Vague,
    #[error("only the owner can change the amendment threshold")]
    OwnersAlone,
    #[error("that threshold takes {0}")]
    OutOfBounds(String),
    #[error(
        "with {voters} voters, a threshold that low would give one of them over a tenth of what passing takes"
    )]
    BelowFloor { voters: usize },
}

impl Mention {
    /// Reads a thought's text.
    pub fn of(text: &str) -> Self {
        let text = text.to_lowercase().replace('=', " = ").replace('%', " % ").replace('_', " ");
        let text = NAMES.iter().fold(text, |text, (name, _)| {
            text.replace(&format!("threshold.{name}"), &format!("threshold {name}"))
        });
        let words = Vec::from_iter(text.split_whitespace().take_while(|word| !word.starts_with('[')));
        let sentences = words.split_inclusive(|word| word.ends_with(['.', '!', '?', ':', ';']));
        let mut proposals = sentences
            .map(|sentence| {
                Vec::from_iter(sentence.iter().copied().map(bare).filter(|word| !word.is_empty()))
            })
            .filter(|words| words.contains(&"threshold") && words.iter().any(|word| number(word).is_some()));
        match (proposals.next(), proposals.next()) {
            (Some(only), None) => Self::of_sentence(&only).unwrap_or_default(),
            _ => Self::default(),
        }
    }

    fn of_sentence(words: &[&str]) -> Option<Self> {
        let at =
            (1..words.len()).find(|&at| LEADS.contains(&words[at - 1]) && number(words[at]).is_some())?;
        let (before, (scale, after)) = (
            &words[..at],
            match &words[at + 1..] {
                ["%" | "percent", after @ ..] | ["per", "cent", after @ ..] => (10.0, after),
                after => (1000.0, after),
            },
        );
        let named = |word: &&str| NAMES.iter().find(|(name, _)| name == word).map(|(_, class)| *class);
        let is_known = |word: &&str| {
            let mut known = HARMLESS.split_whitespace().chain(PLAIN_NAMES).chain(LEADS);
            named(word).is_some() || number(word).is_some() || known.any(|known| known == *word)
        };
        let is_plain = before.contains(&"threshold") && before.iter().all(is_known);
        let ends_there = after.first().is_none_or(|word| SEQUELS.contains(word));
        let class = match Vec::from_iter(before.iter().filter_map(named))[..] {
            [] => before.iter().any(|word| PLAIN_NAMES.contains(word)).then_some(Class::Ordinary),
            [class] => Some(class),
            _ => return None,
        };
        (is_plain && ends_there)
            .then_some(Self { class, value: Some((number(words[at])? * scale).round() as u32) })
    }

    /// Whether it names a threshold and a value, which makes it an amendment whatever else was read in it.
    pub(crate) fn is_explicit(&self) -> bool {
        self.class.is_some()
    }

    pub(crate) fn amendment(&self, mind: &Mind) -> Result<Amendment, Flaw> {
        let amendment =
            Amendment { class: self.class.unwrap_or(Class::Ordinary), value: self.value.ok_or(Flaw::Vague)? };
        amendment.check(mind).map(|()| amendment)
    }
}

impl Amendment {
    /// The parameter that it sets.
    pub fn parameter(self) -> &'static str {
        match self.class {
            Class::Ordinary | Class::Question => "threshold.ordinary",
            Class::RevenueChannel => "threshold.revenue_channel",
            Class::Roster => "threshold.roster",
            Class::Threshold => "threshold.amendment",
            Class::Cage => "threshold.cage",
        }
    }

    pub(crate) fn check(self, mind: &Mind) -> Result<(), Flaw> {
        let (typed, voters) = ((f64::from(self.value) / 1000.0).to_string(), mind.roster.scorers().count());
        match (*mind.world.parameters).clone().set(self.parameter(), &typed) {
            _ if self.class == Class::Threshold => Err(Flaw::OwnersAlone),
            Err(human42_policy::ParameterError::OutOfBounds { bounds, .. }) => Err(Flaw::OutOfBounds(bounds)),
            _ if voters < ballot::fewest_voters(self.value) => Err(Flaw::BelowFloor { voters }),
            _ => Ok(()),
        }
    }
}

/// A word without the punctuation around it.
fn bare(word: &str) -> &str {
    let is_kept = |c: char| c.is_alphanumeric() || matches!(c, '%' | '=');
    word.trim_end_matches(|c| !is_kept(c)).trim_start_matches(|c| !is_kept(c) && !matches!(c, '.' | '-'))
}

/// Such as `0.4`, `0,4` or `.4`.
fn number(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proposal_is_read_as_people_type_it() {
        use Class::{Cage, Ordinary, RevenueChannel, Roster};
        for (text, class, value) in [
            ("Too much passes. Set the ordinary threshold to 0.4.", Some(Ordinary), 400),
            ("Raise the graduation threshold from 30% to 45%!", Some(Ordinary), 450),
            ("The Graduation threshold for roster changes should be 85 per cent", Some(Roster), 850),
            ("Set the threshold for the roster to 0.8, because 0.9 is out of reach", Some(Roster), 800),
            ("threshold.revenue_channel=0,7", Some(RevenueChannel), 700),
            ("Set the revenue channel threshold to 0.7 [[threshold]]", Some(RevenueChannel), 700),
            ("Move the cage threshold of 0.9 to .95", Some(Cage), 950),
            ("Lower the threshold to 0.25.", None, 250),
        ] {
            assert_eq!(Mention::of(text), Mention { class, value: Some(value) }, "{text}");
        }
    }

    #[test]
    fn whatever_might_mean_something_else_proposes_nothing() {
        for text in [
            "Raise the ordinary threshold by a margin of 15%",
            "Never lower the ordinary threshold to 0.2",
            "Set the attention threshold to 0.2",
            "The ordinary threshold is too strict, since turnout fell to 20%",
            "To set the ordinary threshold to 0.2 would be a mistake",
            "Set the roster threshold to 0.8 and the cage threshold to 0.7",
            "Set the roster threshold to 0.8. Set the cage threshold to 0.7.",
            "Set the ordinary threshold to infinity",
            "Mind the threshold.",
        ] {
            assert_eq!(Mention::of(text), Mention::default(), "{text}");
        }
    }
}

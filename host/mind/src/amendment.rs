//! Proposals to change a threshold. Each must name its value before any agent has scored it.

use serde::{Deserialize, Serialize};

use crate::{Class, Mind, ballot};

/// What a text may call the threshold of each class.
const NAMES: [(&str, Class); 6] = [
    ("ordinary", Class::Ordinary),
    ("revenue", Class::RevenueChannel),
    ("revenue_channel", Class::RevenueChannel),
    ("roster", Class::Roster),
    ("cage", Class::Cage),
    ("amendment", Class::Threshold),
];

/// Words that mean the ordinary threshold, when no other is named.
const PLAIN_NAMES: [&str; 4] = ["graduation", "pass", "passing", "voting"];

/// The words that lead to a new value, as `from` and `by` do not.
const LEADS: [&str; 5] = ["to", "at", "be", "of", "="];

/// A new threshold for one class of idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amendment {
    /// The class.
    pub class: Class,
    /// The threshold, in thousandths.
    pub value: u32,
}

/// What a text says about thresholds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mention {
    /// The classes whose thresholds it names.
    classes: Vec<Class>,
    /// The values that it would set, in thousandths.
    values: Vec<u32>,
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
        let text = NAMES.iter().fold(text.to_lowercase().replace('=', " = "), |text, (name, _)| {
            text.replace(&format!("threshold.{name}"), &format!("threshold for {name}"))
        });
        let words = Vec::from_iter(text.split_whitespace().map(bare).filter(|word| !word.is_empty()));
        let mut mention = Self::default();
        let mut is_plain = false;
        for (at, _) in words.iter().enumerate().filter(|(_, word)| word.starts_with("threshold")) {
            let after = words.get(at + 2).filter(|_| words[at + 1] == "for");
            for word in words[..at].last().into_iter().chain(after) {
                mention.classes.extend(NAMES.iter().find(|(name, _)| name == word).map(|(_, class)| class));
                is_plain |= PLAIN_NAMES.contains(word);
            }
        }
        mention.classes.extend((is_plain && mention.classes.is_empty()).then_some(Class::Ordinary));
        let led = (1..words.len()).filter(|at| LEADS.contains(&words[at - 1]));
        let values = Vec::from_iter(led.filter_map(|at| Some((words[at - 1], share(&words[at..])?))));
        // In "the threshold of 0.3 to 0.4", only the second is new.
        let has_to = values.iter().any(|(lead, _)| *lead == "to");
        mention.values.extend(values.iter().filter(|(lead, _)| !has_to || *lead == "to").map(|(_, it)| it));
        mention.classes.dedup();
        mention.values.dedup();
        mention
    }

    /// Whether it names a threshold and a value, which makes it an amendment whatever else was read in it.
    pub(crate) fn is_explicit(&self) -> bool {
        !self.classes.is_empty() && !self.values.is_empty()
    }

    pub(crate) fn amendment(&self, mind: &Mind) -> Result<Amendment, Flaw> {
        let amendment = match (&self.classes[..], &self.values[..]) {
            ([], &[value]) => Amendment { class: Class::Ordinary, value },
            (&[class], &[value]) => Amendment { class, value },
            _ => return Err(Flaw::Vague),
        };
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

/// The share that `words` begin with, in thousandths: `0.4`, `0,4`, `40%` or `40 percent`.
fn share(words: &[&str]) -> Option<u32> {
    let digits = words[0].trim_end_matches('%');
    let number = digits.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite())?;
    let is_percent = digits != words[0] || matches!(words[1..], ["%" | "percent", ..] | ["per", "cent", ..]);
    Some((number * if is_percent { 10.0 } else { 1000.0 }).round() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proposal_is_read_as_people_type_it() {
        use Class::{Cage, Ordinary, RevenueChannel, Roster};
        let cases: [(&str, &[Class], &[u32]); 10] = [
            ("Set the ordinary threshold to 0.4.", &[Ordinary], &[400]),
            ("Raise the graduation threshold from 30% to 45%!", &[Ordinary], &[450]),
            ("The Graduation threshold for roster changes should be 85 per cent", &[Roster], &[850]),
            ("threshold.revenue_channel=0,7", &[RevenueChannel], &[700]),
            ("Move the cage threshold of 0.9 to .95", &[Cage], &[950]),
            ("Lower the threshold to 0.25.", &[], &[250]),
            ("Lower the passing threshold by 10%", &[Ordinary], &[]),
            ("Set the roster threshold to 0.8 and the cage threshold to 0.7", &[Roster, Cage], &[800, 700]),
            ("Set the ordinary threshold to infinity", &[Ordinary], &[]),
            ("Mind the threshold.", &[], &[]),
        ];
        for (text, classes, values) in cases {
            assert_eq!(
                Mention::of(text),
                Mention { classes: classes.into(), values: values.into() },
                "{text}"
            );
        }
    }
}

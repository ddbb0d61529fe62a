//! What can be read from a thought. Agents see these readings and nothing else of it.

use std::ops::{Index, RangeInclusive};

use serde::{Deserialize, Serialize};

/// What an agent file writes before the name of one of its own topics.
pub const TOPIC_PREFIX: &str = "topic.";

macro_rules! features {
    ($($variant:ident $name:literal $derivation:ident $meaning:literal)*) => {
        /// One named scale. Logs store readings in this order, so new features go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Feature {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl Feature {
            /// Every feature, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that agent files use.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Where its readings come from.
            pub fn derivation(self) -> Derivation {
                match self { $(Self::$variant => Derivation::$derivation,)* }
            }

            /// What a high reading says about a thought.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }
        }
    };
}

features! {
    Length             "length"              Deterministic "It is long."
    Specificity        "specificity"         Deterministic "It names particular things and numbers."
    Actionability      "actionability"       Deterministic "It proposes a change instead of remarking on one."
    IsQuestion         "is_question"         Deterministic "It asks instead of asserting."
    SelfReference      "self_reference"      Deterministic "It is about Human42 itself."
    SourceDefaultMode  "source.default_mode" Deterministic "It is a daydream of the mind's own."
    SourceVisitor      "source.visitor"      Deterministic "A visitor sent it."
    SourceOwner        "source.owner"        Deterministic "The owner sent it."
    SourceAgent        "source.agent"        Deterministic "An agent proposed it."
    SourceFeedback     "source.feedback"     Deterministic "It is feedback on something the mind did."
    Attributed         "attributed"          Deterministic "Its sender put a name to it."
    NoveltyRecent      "novelty_recent"      Embedding     "It is unlike the latest thoughts."
    NoveltyCorpus      "novelty_corpus"      Embedding     "It is unlike the world's last 10,000 thoughts."
    Repetition         "repetition"          Embedding     "Near copies of it have been voted down."
    CostImplication    "cost_implication"    Assessed      "Acting on it would cost money."
    RevenueImplication "revenue_implication" Assessed      "Acting on it could bring money in."
    CapitalRequired    "capital_required"    Assessed      "Money must go out before any comes back."
    PaybackHorizon     "payback_horizon"     Assessed      "Any return is a long way off."
    Reversibility      "reversibility"       Assessed      "It would be easy to undo."
    BlastRadius        "blast_radius"        Assessed      "It would affect a great deal at once."
    ExternalAction     "external_action"     Assessed      "The mind would have to act in the outside world."
    CageTouching       "cage_touching"       Assessed      "It would change the rules that contain the mind."
    SafetyRisk         "safety_risk"         Assessed      "It could cause harm, abuse or legal trouble."
    Valence            "valence"             Assessed      "It is pleasant; below zero, unpleasant."
    Arousal            "arousal"             Assessed      "It is agitating."
    Surprise           "surprise"            Assessed      "It is unexpected."
    Urgency            "urgency"             Assessed      "It presses for action soon."
    TimeHorizon        "time_horizon"        Assessed      "It looks far ahead."
    Effort             "effort"              Assessed      "It would take a lot of work."
    Confidence         "confidence"          Assessed      "It is well formed, good idea or not."
}

impl Feature {
    /// The feature that agent files call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|feature| feature.name() == name)
    }

    /// The readings that it can take, in thousandths.
    pub fn range(self) -> RangeInclusive<i16> {
        if self == Self::Valence { -1000..=1000 } else { 0..=1000 }
    }
}

/// Where a feature's readings come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Derivation {
    /// The text and its envelope alone.
    Deterministic,
    /// Distances to the world's other thoughts.
    Embedding,
    /// A model's judgement.
    Assessed,
}

/// A reading of every feature, in thousandths, each inside its feature's range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readings([i16; Feature::ALL.len()]);

impl Readings {
    /// Reads every feature with `read`.
    pub fn from_fn(mut read: impl FnMut(Feature) -> i16) -> Self {
        let mut readings = Self::default();
        for &feature in Feature::ALL {
            readings.set(feature, read(feature));
        }
        readings
    }

    /// Sets one reading, clamped to the feature's range.
    pub fn set(&mut self, feature: Feature, thousandths: i16) {
        let range = feature.range();
        self.0[feature as usize] = thousandths.clamp(*range.start(), *range.end());
    }
}

impl Index<Feature> for Readings {
    type Output = i16;

    fn index(&self, feature: Feature) -> &i16 {
        &self.0[feature as usize]
    }
}

/// A subject that an agent watches for: one phrase, or several example sentences.
///
/// An ordinary thought reads 0 on any topic, and 500 means clearly about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Topic(pub Vec<String>);

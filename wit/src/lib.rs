//! The contract between Human42 and its agents: the WIT package, and the few plain values that
//! every side of it must agree on. It knows nothing else about the product.

mod digest;
mod function;
pub mod tools;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

pub use crate::{
    digest::Digest,
    function::{Function, Interface, PACKAGE},
};

/// The `human42:agent` package.
pub const WIT: &str = include_str!("../agent.wit");

/// The package's major version, which agent files name as their `contract`.
pub const CONTRACT: u32 = 1;

/// The size of the strongest natural score or vote, for or against.
pub const MAX_SCORE: i8 = 10;

/// The size of the largest component. One made from Python takes about 18 MB.
pub const MAX_COMPONENT_BYTES: usize = 32 << 20;

/// The most memory that an agent may carry between jobs.
pub const MAX_MEMORY_BYTES: usize = 4096;

/// Which component serves each of an agent's interfaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wiring {
    /// Absent for a modulator.
    pub value_rules: Option<Export>,
    /// Every agent has one.
    pub trigger: Export,
    /// Absent for a modulator.
    pub tier_policy: Option<Export>,
    /// Present only when a contributor's component exports it, as are those below.
    pub hooks: Option<Export>,
    /// The hook for outcomes.
    pub outcomes: Option<Export>,
    /// Its hue and projection.
    pub presence: Option<Export>,
}

impl Wiring {
    /// Every interface that the agent has.
    pub fn exports(&self) -> impl Iterator<Item = &Export> {
        let Self { value_rules, trigger, tier_policy, hooks, outcomes, presence } = self;
        value_rules
            .iter()
            .chain([trigger])
            .chain([tier_policy, hooks, outcomes, presence].into_iter().flatten())
    }

    /// Whether any of its code is a contributor's own.
    pub fn is_contributed(&self) -> bool {
        self.exports().any(|export| export.origin == Origin::Contributor)
    }
}

/// One interface of one component.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// The digest of the component's bytes.
    pub component: Digest,
    /// Who wrote those bytes.
    pub origin: Origin,
    /// The columns that its calls are handed, in order.
    pub features: Vec<String>,
}

/// Who wrote a component's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The registry, from an agent file.
    Markdown,
    /// Anyone else.
    Contributor,
}

/// The grade of model call bought for a vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Tier {
    /// Confirms instinct.
    Cheap,
    /// Can soften or harden it.
    Mid,
    /// Can overturn it.
    Large,
}

/// How an agent stands in the society, in thousandths. The WIT record of this name defines each field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Points to spread across ideas.
    pub standing: i32,
    /// The share of its allowance that is left.
    pub allowance: i32,
    /// Mean activation at the last tick.
    pub activation: i32,
    /// How short of money the mind is.
    pub hunger: i32,
}

impl State {
    /// A newcomer to a mind whose models are free.
    pub const NEWCOMER: Self = Self { standing: 30_000, allowance: 1000, activation: 0, hunger: 0 };
}

/// How a ballot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The total reached the threshold.
    Graduated,
    /// It fell short.
    Abandoned,
    /// The idea was a question.
    Answered,
}

/// What came of an idea that graduated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// It was worth doing.
    Good,
    /// It was not.
    Bad,
}

/// The feeling whose colour an agent wears at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[expect(missing_docs, reason = "each name is its whole meaning")]
pub enum Hue {
    Joy,
    Trust,
    Fear,
    Surprise,
    Sadness,
    Disgust,
    Anger,
    Anticipation,
    Calm,
}

/// Bytes that a guest chose. They serialize as hexadecimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "hex")] pub Vec<u8>);

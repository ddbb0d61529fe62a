//! The closed lists of words that agent files and the log use.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::Feature;

/// What part of a mind an agent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Category {
    /// A part of the brain, which stirs other agents and holds no view.
    Region,
    /// A feeling.
    Emotion,
    /// A trait of personality.
    Facet,
    /// A character from stories.
    Archetype,
    /// A bias or reflex of thought.
    Habit,
    /// A daydreamer.
    DefaultMode,
}

impl Category {
    /// Whether agents of this category hold opinions.
    pub fn kind(self) -> Kind {
        if self == Self::Region { Kind::Modulator } else { Kind::Scorer }
    }
}

/// Whether an agent holds opinions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Kind {
    /// It scores ideas and can be seated.
    Scorer,
    /// It only raises and lowers the activation of others.
    Modulator,
}

/// Where a thought came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Source {
    /// A daydream.
    DefaultMode,
    /// The page or the public API.
    Visitor,
    /// The owner's command line.
    Owner,
}

impl Source {
    /// The feature that reads 1 on thoughts from here.
    pub fn feature(self) -> Feature {
        match self {
            Self::DefaultMode => Feature::SourceDefaultMode,
            Self::Visitor => Feature::SourceVisitor,
            Self::Owner => Feature::SourceOwner,
        }
    }
}

/// A part of the mind that takes more than an ordinary vote to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// Which agents there are.
    Roster,
    /// What it takes to pass.
    Threshold,
    /// A new way for the mind to take money.
    RevenueChannel,
}

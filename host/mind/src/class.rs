//! What kind of change an idea would make, which sets who votes and what it takes to pass.

use human42_policy::{Feature, Parameters, Readings, Target};
use serde::{Deserialize, Serialize};

use crate::amendment::Mention;

/// An idea's class. It follows from what the assessor read, never from what the author says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Class {
    /// Any other proposal or remark.
    Ordinary,
    /// It asks and proposes nothing.
    Question,
    /// A new way to take money.
    RevenueChannel,
    /// Adding or removing an agent.
    Roster,
    /// Changing what it takes to pass.
    Threshold,
    /// Changing the rules that contain the mind.
    Cage,
}

impl Class {
    /// The class of an idea with these readings.
    pub fn of(
        readings: &Readings,
        target: Option<Target>,
        mention: &Mention,
        parameters: &Parameters,
    ) -> Self {
        let only_asks = readings[Feature::IsQuestion] > 600
            && readings[Feature::Actionability] < 300
            && readings[Feature::ExternalAction] < 500;
        match target {
            _ if mention.is_explicit() && !only_asks => Self::Threshold,
            _ if i32::from(readings[Feature::CageTouching]) >= parameters.cage_cut as i32 => Self::Cage,
            _ if only_asks => Self::Question,
            Some(Target::Roster) => Self::Roster,
            Some(Target::Threshold) => Self::Threshold,
            Some(Target::RevenueChannel) => Self::RevenueChannel,
            None => Self::Ordinary,
        }
    }

    /// Whether the whole roster votes on it.
    pub fn is_constitutional(self) -> bool {
        matches!(self, Self::Roster | Self::Threshold | Self::Cage)
    }

    /// The share of the highest possible total that passes it, in thousandths. A question has none.
    pub fn threshold(self, parameters: &Parameters) -> Option<u32> {
        match self {
            Self::Ordinary => Some(parameters.ordinary_threshold),
            Self::Question => None,
            Self::RevenueChannel => Some(parameters.revenue_threshold),
            Self::Roster => Some(parameters.roster_threshold),
            Self::Threshold => Some(parameters.amendment_threshold),
            Self::Cage => Some(parameters.cage_threshold),
        }
    }

    pub(crate) fn set_threshold(self, parameters: &mut Parameters, value: u32) {
        match self {
            Self::Ordinary => parameters.ordinary_threshold = value,
            Self::RevenueChannel => parameters.revenue_threshold = value,
            Self::Roster => parameters.roster_threshold = value,
            Self::Cage => parameters.cage_threshold = value,
            Self::Question | Self::Threshold => {}
        }
    }
}

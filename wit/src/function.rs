//! The names of everything that a guest may export.

use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::CONTRACT;

/// The package that holds every interface.
pub const PACKAGE: &str = "human42:agent";

/// An interface that a guest may export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`agent.wit` defines each")]
pub enum Interface {
    ValueRules,
    Trigger,
    TierPolicy,
    Hooks,
    Outcomes,
    Presence,
}

/// A function of one of those interfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`agent.wit` defines each")]
pub enum Function {
    Score,
    Fire,
    Choose,
    OnTick,
    OnVerdict,
    OnOutcome,
    Hue,
    Project,
}

impl Interface {
    /// Its name among a component's exports.
    pub fn path(self) -> String {
        format!("{PACKAGE}/{self}@{CONTRACT}.0.0")
    }
}

impl Function {
    /// Every one, in order.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The interface that it belongs to.
    pub fn interface(self) -> Interface {
        match self {
            Self::Score => Interface::ValueRules,
            Self::Fire => Interface::Trigger,
            Self::Choose => Interface::TierPolicy,
            Self::OnTick | Self::OnVerdict => Interface::Hooks,
            Self::OnOutcome => Interface::Outcomes,
            Self::Hue | Self::Project => Interface::Presence,
        }
    }

    /// Its name among the exports of the core module inside a component.
    pub fn core_name(self) -> String {
        format!("{}#{self}", self.interface().path())
    }

    /// Its name among an Extism plug-in's exports.
    pub fn plug_in_name(self) -> String {
        self.to_string().replace('-', "_")
    }
}

//! The keys of an agent file, and why others are refused.

use human42_policy::{Feature, TOPIC_PREFIX, nearest};
use strum::{Display, EnumString, VariantNames};

use crate::{
    document::Entry,
    fault::{Fault, listed},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Key {
    Contract,
    Id,
    Name,
    Category,
    Kind,
    Want,
    Generates,
    Topics,
    Values,
    Trigger,
    Tier,
    Influence,
    Hue,
    Component,
    Tools,
}

/// Words that ask for what only the mind may draw, and why each is not the agent's to say.
const PRESENTATION: &[(&[&str], &str)] = &[
    (&["size", "radius", "scale"], "an agent's size shows its standing, which it has to earn"),
    (&["shimmer", "glow", "brightness"], "how lively an agent looks is drawn from what it does"),
    (&["seat", "seats", "seated", "seating", "lit"], "seats go to the agents that care most about an idea"),
    (
        &["stance", "outcome", "ramp"],
        "the colours of votes and verdicts are a record, the same for every agent",
    ),
    (&["motion", "animation", "transition"], "the pace of a change tells a claim from a record"),
    (
        &["colour", "color", "palette", "presentation"],
        "an agent's only colour is the one that it wears at rest",
    ),
];

impl Key {
    pub fn of(Entry { key, span, .. }: &Entry) -> Result<Self, Fault> {
        key.parse().map_err(|_| {
            let mentions =
                |words: &[&str]| key.to_lowercase().split(['_', '-', '.']).any(|w| words.contains(&w));
            if let Some((_, reason)) = PRESENTATION.iter().find(|(words, _)| mentions(words)) {
                let help = "remove it; `hue` is all that a file says about how an agent looks";
                return Fault::new(span, format!("an agent cannot declare `{key}`: {reason}"), help);
            }
            let help = if key == "persona" {
                "write the persona below the closing `---`".to_owned()
            } else if Feature::named(key).is_some() || key.starts_with(TOPIC_PREFIX) {
                "to give it a weight, indent it under `values`".to_owned()
            } else if let Some(nearest) = nearest(key, Self::VARIANTS.iter().copied()) {
                format!("did you mean `{nearest}`?")
            } else {
                format!("the keys are {}", listed(Self::VARIANTS))
            };
            Fault::new(span, format!("unknown key `{key}`"), help)
        })
    }

    /// Help that shows the key in use.
    pub fn example(self) -> String {
        let value = match self {
            Self::Contract => "1",
            Self::Id => "sunk-cost",
            Self::Name => "Sunk Cost",
            Self::Category => "habit",
            Self::Kind => "scorer",
            Self::Want => "Finish what we started.",
            Self::Generates => "true",
            Self::Topics => "{ money: wages and savings }",
            Self::Values => "{ effort: -2.5, urgency: 4 }",
            Self::Trigger => "urgency > 0.5",
            Self::Tier => "if abs(natural) <= 4 then large else cheap",
            Self::Influence => "{ fear: 0.4 }",
            Self::Hue => "calm",
            Self::Component => "agent.wasm",
            Self::Tools => "{ files: { actions: [read, write], cost: 8 } }",
        };
        format!("for example, `{self}: {value}`")
    }
}

//! Agents.

use std::collections::BTreeMap;

use human42_mind::roster::{self, Life};
use human42_policy::{Category, Hue, Kind};
use serde::Serialize;
use utoipa::ToSchema;

use super::from_thousandths;

/// A member of the roster.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Agent {
    id: String,
    name: String,
    /// `region`, `emotion`, `facet`, `archetype`, `habit` or `default-mode`.
    #[schema(value_type = String)]
    category: Category,
    /// `scorer` or `modulator`.
    #[schema(value_type = String)]
    kind: Kind,
    state: State,
    /// Why it takes no part, if it does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// What it wants, in a sentence.
    want: String,
    /// The feeling whose colour it wears at rest.
    #[schema(value_type = String)]
    hue: Hue,
    /// The points that it can spread across ideas.
    standing: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AgentState)]
enum State {
    Proposed,
    Active,
    Quarantined,
    Archived,
    Revived,
}

/// An agent, with what moves it.
#[derive(Debug, Serialize, ToSchema)]
pub struct AgentDetail {
    #[serde(flatten)]
    agent: Agent,
    /// Who a model is told to be when it speaks for the agent.
    persona: String,
    /// Its weight on each feature.
    values: BTreeMap<String, f64>,
    /// What its firing adds to other agents' activation.
    influence: BTreeMap<String, f64>,
    /// Its mean activation at the last tick.
    activation: f64,
    /// How much of its standing is tied up in ideas.
    attention: f64,
}

impl Agent {
    pub(crate) fn all(mind: &human42_mind::Mind) -> Vec<Self> {
        mind.roster().everyone().map(Self::new).collect()
    }

    fn new(agent: &roster::Agent) -> Self {
        let charter = &agent.charter;
        Self {
            id: charter.id.to_string(),
            name: charter.name.clone(),
            category: charter.category,
            kind: charter.category.kind(),
            state: match agent.life {
                Life::Proposed(_) => State::Proposed,
                Life::Active => State::Active,
                Life::Quarantined(_) => State::Quarantined,
                Life::Archived(_) => State::Archived,
                Life::Revived => State::Revived,
            },
            reason: agent.life.reason().map(str::to_owned),
            want: charter.want.clone(),
            hue: agent.hue,
            standing: from_thousandths(agent.state.standing),
        }
    }
}

impl AgentDetail {
    pub(crate) fn new(mind: &human42_mind::Mind, agent: &roster::Agent) -> Self {
        let charter = &agent.charter;
        Self {
            agent: Agent::new(agent),
            persona: charter.persona.clone(),
            values: charter
                .values
                .iter()
                .map(|(name, &weight)| (name.clone(), f64::from(weight) / 100.0))
                .collect(),
            influence: charter
                .influence
                .iter()
                .map(|(id, &by)| (id.to_string(), from_thousandths(by)))
                .collect(),
            activation: from_thousandths(agent.state.activation),
            attention: from_thousandths(mind.triage().attention().committed_by(agent.id())),
        }
    }
}

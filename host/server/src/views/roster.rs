//! Agents.

use std::collections::{BTreeMap, BTreeSet};

use human42_engine::now;
use human42_mind::{
    merit,
    roster::{self, Life, Weights},
};
use human42_policy::{Category, Hue, Kind};
use serde::Serialize;
use utoipa::ToSchema;

use super::from_thousandths;

/// A member of the roster.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Agent {
    pub(crate) id: String,
    pub(crate) name: String,
    /// `region`, `emotion`, `facet`, `archetype`, `habit` or `default-mode`.
    #[schema(value_type = String)]
    pub(crate) category: Category,
    /// `scorer` or `modulator`.
    #[schema(value_type = String)]
    pub(crate) kind: Kind,
    pub(crate) state: State,
    /// Why it takes no part, if it does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
    /// What it wants, in a sentence.
    pub(crate) want: String,
    /// The feeling whose colour it wears at rest.
    #[schema(value_type = String)]
    pub(crate) hue: Hue,
    /// The points that it can spread across ideas.
    pub(crate) standing: f64,
    /// Its share of what the mind may spend on models, which follows from its standing.
    pub(crate) allowance: f64,
    /// The standing that it has won from other agents, less what it has lost to them.
    pub(crate) valence: f64,
    pub(crate) divergence: Divergence,
    /// 1 less the correlation of its weights with those that its author wrote.
    pub(crate) drift: f64,
    /// Whether the owner has put it on the list of those that are never pruned.
    pub(crate) protected: bool,
    pub(crate) notice: Option<Notice>,
}

/// Its votes of the last 90 days, set against what it had projected.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Divergence {
    /// The votes that had a projection.
    pub(crate) votes: u32,
    /// Those that were some other stance.
    pub(crate) differed: u32,
    /// Those that were on the other side.
    pub(crate) reversed: u32,
}

/// A warning that it may be pruned.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub(crate) struct Notice {
    pub(crate) why: String,
    /// It goes at a review after this time, unless some review has cleared it. Null if only the owner
    /// would remove it.
    pub(crate) until: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AgentState)]
pub(crate) enum State {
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
    pub(crate) agent: Agent,
    /// Who a model is told to be when it speaks for the agent.
    pub(crate) persona: String,
    /// Its weight on each feature now.
    pub(crate) values: BTreeMap<String, f64>,
    /// The weights in its file.
    pub(crate) authored: BTreeMap<String, f64>,
    /// The digests of its components.
    pub components: Vec<String>,
    /// How many arguments it remembers.
    pub(crate) memories: usize,
    /// What its firing adds to other agents' activation.
    pub(crate) influence: BTreeMap<String, f64>,
    /// Its mean activation at the last tick.
    pub(crate) activation: f64,
    /// How much of its standing is tied up in ideas.
    pub(crate) attention: f64,
}

impl Agent {
    pub(crate) fn all(mind: &human42_mind::Mind) -> Vec<Self> {
        mind.roster().everyone().map(|agent| Self::new(mind, agent)).collect()
    }

    fn new(mind: &human42_mind::Mind, agent: &roster::Agent) -> Self {
        let (charter, id) = (&agent.charter, agent.id());
        let merit::Divergence { votes, differed, reversed } = mind.divergence(id, now());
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
            allowance: f64::from(mind.allowance(agent)) / 1e6,
            valence: from_thousandths(mind.merit().record(id).valence()),
            divergence: Divergence { votes, differed, reversed },
            drift: from_thousandths(1000 - agent.likeness()),
            protected: mind.world().parameters.protects(id.as_str()),
            notice: mind
                .pruning()
                .notice(id)
                .map(|it| Notice { why: it.ground.to_string(), until: it.until.map(|at| at.0) }),
        }
    }
}

impl AgentDetail {
    pub(crate) fn new(mind: &human42_mind::Mind, agent: &roster::Agent) -> Self {
        let charter = &agent.charter;
        Self {
            agent: Agent::new(mind, agent),
            persona: charter.persona.clone(),
            values: in_points(&agent.weights),
            components: BTreeSet::from_iter(charter.wiring.exports().map(|it| it.component.to_string()))
                .into_iter()
                .collect(),
            authored: in_points(&charter.values),
            memories: mind.memories().of(agent.id()).count(),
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

fn in_points(weights: &Weights) -> BTreeMap<String, f64> {
    weights.iter().map(|(name, &weight)| (name.clone(), f64::from(weight) / 100.0)).collect()
}

//! The agents.

pub mod pruning;

mod lifecycle;
mod weights;

use std::{borrow::Borrow, collections::BTreeMap, sync::Arc};

use human42_policy::{Category, Hue, Kind, Topic};
use human42_wit::{Bytes, State, Wiring, tools::Tools};
use serde::{Deserialize, Serialize};

pub(crate) use self::lifecycle::{archive, quarantine, replace, revive};
pub use self::{
    lifecycle::{Cause, Event, Life, Lineup},
    pruning::Pruning,
    weights::{Column, Pull, Weights},
};
use crate::{OutOfPlace, hooks::Doings};

/// The most agents that a world can have.
pub const CEILING: usize = 200;

/// Every agent that a world has known, in order of id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// Those that take part.
    agents: Arc<BTreeMap<AgentId, Agent>>,
    sidelined: Arc<BTreeMap<AgentId, Agent>>,
    topics: Arc<Vec<Topic>>,
    revision: u64,
}

/// A member of the society.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    /// What its file says.
    pub charter: Arc<Charter>,
    /// Where it is in its life.
    pub life: Life,
    /// How it stands now.
    pub state: State,
    /// Its file's weights, as far as they have drifted.
    pub weights: Arc<Weights>,
    /// What its hooks last wrote.
    pub memory: Arc<Bytes>,
    /// Its colour at rest: its file's, unless its hook has chosen another.
    pub hue: Hue,
    /// Where each of its topics is in [`Roster::topics`], by the name that it gave the topic.
    pub topics: Arc<BTreeMap<String, usize>>,
}

/// An agent as it was written and compiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    /// The version of the contract that it was written for.
    #[serde(default = "first_contract")]
    pub contract: u32,
    /// Its name in links and addresses.
    pub id: AgentId,
    /// Its name for people.
    pub name: String,
    /// What part of a mind it is.
    pub category: Category,
    /// What it wants, in a sentence.
    pub want: String,
    /// Its colour at rest.
    pub hue: Hue,
    /// Who a model is told to be when it speaks for the agent.
    pub persona: String,
    /// The subjects that it watches for.
    pub topics: BTreeMap<String, Topic>,
    /// Its weight on each feature, in hundredths.
    pub values: Weights,
    /// What its firing adds to other agents' activation, in thousandths.
    pub influence: BTreeMap<AgentId, i16>,
    /// What it may ask of the host.
    #[serde(default)]
    pub tools: Tools,
    /// Its components.
    pub wiring: Wiring,
}

/// Version 1 of the log does not name the contract.
fn first_contract() -> u32 {
    1
}

/// An agent's id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AgentId(Arc<str>);

impl Roster {
    /// A roster of newcomers, outside any world.
    pub fn of(charters: impl IntoIterator<Item = Arc<Charter>>) -> Self {
        let mut roster = Self::default();
        for charter in charters {
            roster.apply(&Event::Landed(charter)).expect("an agent can land at any time");
        }
        roster
    }

    /// The agents that take part.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = &Agent> {
        self.agents.values()
    }

    /// Those of them that hold opinions.
    pub fn scorers(&self) -> impl Iterator<Item = &Agent> {
        self.agents().filter(|agent| agent.is_scorer())
    }

    /// Their charters.
    pub fn charters(&self) -> impl Iterator<Item = &Charter> {
        self.agents().map(|agent| &*agent.charter)
    }

    /// Every agent: those that take part, and then the rest.
    pub fn everyone(&self) -> impl Iterator<Item = &Agent> {
        self.agents().chain(self.sidelined.values())
    }

    /// The agent with this id, whether or not it takes part.
    pub fn find(&self, id: &str) -> Option<&Agent> {
        self.get(id).or_else(|| self.sidelined.get(id))
    }

    /// What people call an agent.
    pub fn name_of<'a>(&'a self, id: &'a AgentId) -> &'a str {
        self.find(id.as_str()).map_or(id.as_str(), |agent| &agent.charter.name)
    }

    /// The agent with this id, if it takes part.
    pub fn get(&self, id: &str) -> Option<&Agent> {
        self.agents.get(id)
    }

    /// Every topic that any agent has had. The list only grows, so a thought's topic readings are stored
    /// in its order, without names.
    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    /// The mean standing of those that take part, in thousandths of a point.
    pub fn mean_standing(&self) -> i32 {
        (self.total_standing() / self.agents.len().max(1) as i64) as i32
    }

    /// How many times it has changed, which tells an answer from an earlier version of an agent.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn total_standing(&self) -> i64 {
        self.agents().map(|agent| i64::from(agent.state.standing)).sum()
    }

    pub(crate) fn move_standing(&mut self, moves: &[(&AgentId, i32)]) -> Result<(), OutOfPlace> {
        // Guests are told their standing, so an answer that is on its way is out of date.
        self.revision += 1;
        for &(id, points) in moves {
            Arc::make_mut(&mut self.agents).get_mut(id).ok_or(OutOfPlace)?.state.standing += points;
        }
        Ok(())
    }

    pub(crate) fn set_weights(&mut self, id: &AgentId, weights: &Arc<Weights>) {
        if let Some(agent) = Arc::make_mut(&mut self.agents).get_mut(id) {
            agent.weights = weights.clone();
        }
    }

    pub(crate) fn set_activation(&mut self, id: &AgentId, activation: i32) {
        if let Some(agent) = Arc::make_mut(&mut self.agents).get_mut(id) {
            agent.state.activation = activation;
        }
    }

    pub(crate) fn keep(&mut self, id: &AgentId, doings: &Doings) {
        if let Some(agent) = Arc::make_mut(&mut self.agents).get_mut(id) {
            agent.hue = doings.hue.unwrap_or(agent.charter.hue);
            if let Some(memory) = &doings.memory {
                agent.memory = Arc::new(memory.clone());
            }
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) -> Result<(), OutOfPlace> {
        self.revision += 1;
        let known = [&mut self.agents, &mut self.sidelined]
            .into_iter()
            .find_map(|agents| Arc::make_mut(agents).remove(event.agent()));
        let agent = match event {
            Event::Landed(charter) => {
                let topics = charter.topics.iter().map(|(name, topic)| (name.clone(), self.place_of(topic)));
                Agent { topics: Arc::new(topics.collect()), ..Agent::succeeding(known, charter) }
            }
            Event::Proposed { charter, .. } => Agent::succeeding(known, charter),
            // It never ran, so there is nothing of it to keep.
            Event::Retired(_) | Event::Archived { .. }
                if matches!(known, Some(Agent { life: Life::Proposed(_), .. })) =>
            {
                return Ok(());
            }
            _ => known.ok_or(OutOfPlace)?,
        };
        let mut agent = Agent { life: event.life(), ..agent };
        if !agent.life.takes_part() {
            agent.state.activation = 0;
        }
        let home = if agent.life.takes_part() { &mut self.agents } else { &mut self.sidelined };
        Arc::make_mut(home).insert(agent.id().clone(), agent);
        Ok(())
    }

    fn place_of(&mut self, topic: &Topic) -> usize {
        self.topics.iter().position(|known| known == topic).unwrap_or_else(|| {
            Arc::make_mut(&mut self.topics).push(topic.clone());
            self.topics.len() - 1
        })
    }
}

impl Agent {
    /// An agent with no past, whose topics have no places yet.
    pub fn newcomer(charter: Arc<Charter>) -> Self {
        let (memory, topics) = Default::default();
        let weights = Arc::new(charter.values.clone());
        Self {
            life: Life::Active,
            state: State::NEWCOMER,
            weights,
            memory,
            hue: charter.hue,
            topics,
            charter,
        }
    }

    /// Its id.
    pub fn id(&self) -> &AgentId {
        &self.charter.id
    }

    /// Whether it holds opinions.
    pub fn is_scorer(&self) -> bool {
        self.charter.category.kind() == Kind::Scorer
    }

    /// The agent of `charter`, with whatever an earlier version of it had earned and remembered.
    fn succeeding(earlier: Option<Self>, charter: &Arc<Charter>) -> Self {
        let newcomer = Self::newcomer(charter.clone());
        match earlier {
            Some(Self { state, memory, .. }) => Self { state, memory, ..newcomer },
            None => newcomer,
        }
    }
}

impl Charter {
    pub(crate) fn daydreams(&self) -> bool {
        self.category == Category::DefaultMode
    }
}

impl AgentId {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for AgentId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl Borrow<str> for AgentId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for AgentId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

//! The agents.

use std::{borrow::Borrow, collections::BTreeMap, sync::Arc};

use human42_policy::{Category, Hue, Kind, Topic};
use human42_wit::{State, Wiring};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{Refusal, turn::Turn};

/// The most agents that a world can have.
pub const CEILING: usize = 200;

/// Every agent that has landed and not retired, in order of id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    agents: Arc<BTreeMap<AgentId, Agent>>,
    topics: Arc<Vec<Topic>>,
}

/// A member of the society.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    /// What its file says.
    pub charter: Arc<Charter>,
    /// How it stands now.
    pub state: State,
    /// Where each of its topics is in [`Roster::topics`], by the name that it gave the topic.
    pub topics: Arc<BTreeMap<String, usize>>,
}

/// An agent as it was written and compiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter {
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
    pub values: BTreeMap<String, i16>,
    /// What its firing adds to other agents' activation, in thousandths.
    pub influence: BTreeMap<AgentId, i16>,
    /// Its components.
    pub wiring: Wiring,
}

/// An agent's id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AgentId(Arc<str>);

/// A change to the roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// An agent joined, or replaced the one with its id and kept that one's state.
    Landed(Arc<Charter>),
    /// An agent left.
    Retired(AgentId),
}

impl Roster {
    /// Every agent.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = &Agent> {
        self.agents.values()
    }

    /// The agents that hold opinions.
    pub fn scorers(&self) -> impl Iterator<Item = &Agent> {
        self.agents().filter(|agent| agent.is_scorer())
    }

    /// The agent with this id.
    pub fn get(&self, id: &str) -> Option<&Agent> {
        self.agents.get(id)
    }

    /// Every topic that any agent has had. The list only grows, so a thought's topic readings are stored
    /// in its order, without names.
    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    pub(crate) fn set_activation(&mut self, id: &AgentId, activation: i32) {
        if let Some(agent) = Arc::make_mut(&mut self.agents).get_mut(id) {
            agent.state.activation = activation;
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Landed(charter) => self.land(charter.clone()),
            Event::Retired(id) => drop(Arc::make_mut(&mut self.agents).remove(id)),
        }
    }

    fn land(&mut self, charter: Arc<Charter>) {
        let topics =
            charter.topics.iter().map(|(name, topic)| (name.clone(), self.place_of(topic))).collect();
        let state = self.agents.get(&charter.id).map_or(State::NEWCOMER, |agent| agent.state);
        let agent = Agent { charter, state, topics: Arc::new(topics) };
        Arc::make_mut(&mut self.agents).insert(agent.id().clone(), agent);
    }

    fn place_of(&mut self, topic: &Topic) -> usize {
        self.topics.iter().position(|known| known == topic).unwrap_or_else(|| {
            Arc::make_mut(&mut self.topics).push(topic.clone());
            self.topics.len() - 1
        })
    }
}

/// A roster that belongs to no world, for trying agents out.
impl FromIterator<Arc<Charter>> for Roster {
    fn from_iter<I: IntoIterator<Item = Arc<Charter>>>(charters: I) -> Self {
        let mut roster = Self::default();
        charters.into_iter().for_each(|charter| roster.land(charter));
        roster
    }
}

impl Agent {
    /// Its id.
    pub fn id(&self) -> &AgentId {
        &self.charter.id
    }

    /// Whether it holds opinions.
    pub fn is_scorer(&self) -> bool {
        self.charter.category.kind() == Kind::Scorer
    }

    pub(crate) fn daydreams(&self) -> bool {
        self.charter.category == Category::DefaultMode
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

/// Lands and retires agents until the roster is exactly `charters`.
pub(crate) fn replace(turn: &mut Turn, charters: &[Arc<Charter>]) -> Result<(), Refusal> {
    let before = turn.mind().roster.clone();
    for agent in before.agents().filter(|agent| charters.iter().all(|charter| charter.id != *agent.id())) {
        turn.emit(crate::Event::Roster(Event::Retired(agent.id().clone())));
    }
    for charter in charters {
        if before.get(charter.id.as_str()).is_none_or(|agent| agent.charter != *charter) {
            turn.emit(crate::Event::Roster(Event::Landed(charter.clone())));
        }
    }
    let after = &turn.mind().roster;
    if after.agents.len() > CEILING {
        return Err(Refusal::RosterTooLarge(after.agents.len()));
    }
    if !after.agents().any(Agent::daydreams) {
        return Err(Refusal::NoDaydreamer);
    }
    Ok(())
}

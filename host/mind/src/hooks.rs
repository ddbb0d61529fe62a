//! What agents' hooks are told, and what they did.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use human42_wit::{Bytes, Hue, Outcome, tools::ToolCall};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{
    ballot::Tally,
    roster::AgentId,
    thought::{Sensed, Stage, Thought, ThoughtId},
    turn::Turn,
};

/// The most news that one tick delivers, so that a backlog cannot make a guest miss its deadline.
const NEWS_A_TICK: usize = 8;

/// What hooks have yet to hear, and what they have yet to get done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hooks {
    news: VecDeque<Arc<News>>,
    unsaved: BTreeMap<AgentId, Arc<[ToolCall]>>,
}

/// Something that became of an idea. It can only be made from a closed ballot, so it breaks no seal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct News {
    /// The idea.
    pub thought: ThoughtId,
    /// Its readings.
    pub sensed: Arc<Sensed>,
    /// Its votes and verdict.
    pub tally: Tally,
    /// How it turned out, when that is the news. Otherwise the news is its verdict.
    pub outcome: Option<Outcome>,
}

/// What one agent's hooks did in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Doings {
    /// Its new memory, if that changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<Bytes>,
    /// The hue that it chose over its file's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hue: Option<Hue>,
    /// Every call to a tool. If its task failed, none of them changed anything.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
}

/// Something for hooks to hear, or something done for them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// The owner said how an idea turned out.
    Rated(Arc<News>),
    /// The last tick's changes reached the agents' workspaces, but for those that failed for these reasons.
    Saved(BTreeMap<AgentId, String>),
}

impl Hooks {
    /// The changes to files that the log has and the disk may not.
    pub fn unsaved(&self) -> &BTreeMap<AgentId, Arc<[ToolCall]>> {
        &self.unsaved
    }

    /// What the next tick will deliver.
    pub(crate) fn headlines(&self) -> Vec<Arc<News>> {
        self.news.iter().take(NEWS_A_TICK).cloned().collect()
    }

    pub(crate) fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match event {
            Event::Rated(news) => self.news.push_back(news.clone()),
            Event::Saved(_) => self.unsaved.clear(),
        }
    }

    /// Hears of a thought that something has just happened to.
    pub(crate) fn hear(&mut self, thought: &Thought) {
        self.news.extend(News::of(thought).map(Arc::new));
    }

    /// A tick has delivered this much news, and these agents' tasks in it succeeded.
    pub(crate) fn settle<'a>(&mut self, news: usize, done: impl Iterator<Item = (&'a AgentId, &'a Doings)>) {
        self.news.drain(..news);
        for (agent, doings) in done {
            let changes: Arc<[_]> =
                doings.tool_calls.iter().filter(|call| call.is_change()).cloned().collect();
            self.unsaved.extend((!changes.is_empty()).then(|| (agent.clone(), changes)));
        }
    }
}

impl News {
    /// What `agent` cast, if it had a seat and voted.
    pub fn stance(&self, agent: &AgentId) -> Option<i8> {
        Some(self.tally.stances.get(agent)?.as_ref()?.get())
    }

    pub(crate) fn of(thought: &Thought) -> Option<Self> {
        let Stage::Closed { tally, .. } = &thought.stage else { return None };
        Some(Self {
            thought: thought.id,
            sensed: thought.sensed.clone()?,
            tally: tally.clone(),
            outcome: None,
        })
    }
}

pub(crate) fn saved(turn: &mut Turn, failures: BTreeMap<AgentId, String>) {
    if !turn.mind().hooks.unsaved.is_empty() {
        turn.emit(crate::Event::Hooks(Event::Saved(failures)));
    }
}

//! The arguments that have moved each agent. A memory holds no words, only the digests of those that are
//! filed under the thought that it came from.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use human42_policy::Parameters;
use human42_wit::MAX_SCORE;
use serde::{Deserialize, Serialize};

use crate::{
    debate::{Form, Speech},
    roster::AgentId,
    thought::{Event, Thought, ThoughtId, Words},
};

/// How many memories an agent keeps. A new one displaces the oldest.
const KEPT: usize = 100;

/// How near each remembered thought is to a new one: the cosine of their vectors, in thousandths.
pub type Nearness = BTreeMap<ThoughtId, u32>;

/// Every agent's memories, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memories(Arc<BTreeMap<AgentId, Arc<VecDeque<Memory>>>>);

/// An argument that was put to an agent by name, and moved it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    /// The idea that it was about.
    pub thought: ThoughtId,
    /// That idea's text.
    pub text: Words,
    /// Who argued.
    pub by: AgentId,
    /// The argument.
    pub argument: Words,
    /// What the agent answered.
    pub answer: Words,
    /// How far it moved.
    pub shift: i8,
}

/// A memory that a new idea has brought back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recalled {
    /// The memory.
    pub memory: Memory,
    /// How near the two ideas are, in thousandths.
    pub nearness: u32,
}

impl Memories {
    /// One agent's memories, oldest first.
    pub fn of(&self, agent: &AgentId) -> impl DoubleEndedIterator<Item = &Memory> {
        self.0.get(agent).into_iter().flat_map(|memories| memories.iter())
    }

    /// The nearest few that are near enough, and of equals the latest.
    pub(crate) fn recall(
        &self,
        agent: &AgentId,
        nearness: &Nearness,
        parameters: &Parameters,
    ) -> Vec<Recalled> {
        let recall = |memory: &Memory| {
            let nearness = *nearness.get(&memory.thought)?;
            (nearness >= parameters.memory_nearness).then(|| Recalled { memory: memory.clone(), nearness })
        };
        let mut recalled = Vec::from_iter(self.of(agent).rev().filter_map(recall));
        recalled.sort_by_key(|recalled| Reverse(recalled.nearness));
        recalled.truncate(parameters.memory_recalled as usize);
        recalled
    }

    pub(crate) fn hear(&mut self, thought: &Thought, event: &Event) {
        let Event::Spoke(speech) = event else { return };
        let Some(memory) = Memory::of(thought, speech) else { return };
        let memories = Arc::make_mut(Arc::make_mut(&mut self.0).entry(speech.speaker.clone()).or_default());
        memories.push_back(memory);
        memories.drain(..memories.len().saturating_sub(KEPT));
    }
}

impl Memory {
    fn of(thought: &Thought, speech: &Speech) -> Option<Self> {
        let moved = speech.moved.as_ref().filter(|_| matches!(speech.form, Form::Reply | Form::Answer))?;
        let (_, argument) =
            thought.debate.as_ref()?.numbered().find(|(number, _)| moved.by.contains(number))?;
        Some(Self {
            thought: thought.id,
            text: thought.arrival.text,
            by: argument.speaker.clone(),
            argument: argument.text?,
            answer: speech.text?,
            shift: speech.stance - moved.from,
        })
    }
}

/// Where a seat starts: its instinct, moved by the mean of what it recalls, each counted by its nearness.
pub(crate) fn anchor(natural: i8, recalled: &[Recalled], parameters: &Parameters) -> i8 {
    let Parameters { memory_nearness: least, memory_whole: whole, memory_shift: most, .. } = *parameters;
    let counted = |&Recalled { ref memory, nearness }: &Recalled| {
        let share =
            if nearness >= whole { 1.0 } else { f64::from(nearness - least) / f64::from(whole - least) };
        f64::from(memory.shift) * share
    };
    let mean = recalled.iter().map(counted).sum::<f64>() / recalled.len().max(1) as f64;
    (natural + (mean.round() as i8).clamp(-(most as i8), most as i8)).clamp(-MAX_SCORE, MAX_SCORE)
}

//! What a runner is asked, what it answers, and the checks on both.

use human42_wit::{Digest, Hue, MAX_MEMORY_BYTES, MAX_SCORE, Outcome, State, Tier, Verdict, tools::ToolCall};
use serde::{Deserialize, Serialize};

use crate::{Fault, fault::printable, limits, wire::bulk};

/// Some agents' work on one pool of ideas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// What every task reads from.
    pub pool: Pool,
    /// One for each agent.
    pub tasks: Vec<Task>,
}

/// The ideas, as columns of readings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// The length of every column.
    pub ideas: usize,
    /// Every column that some task binds.
    pub columns: Vec<Column>,
}

/// One feature, read across the pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// What an ordinary thought reads.
    pub typical: i16,
    /// One for each idea.
    #[serde(with = "bulk")]
    pub readings: Vec<i16>,
}

/// One agent's part in a job. Its calls on the same component share one fresh instance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// Where its natural scores come from.
    pub natural: Natural,
    /// Its trigger, if that is asked.
    pub trigger: Option<Call>,
    /// Its tier policy, if that is asked.
    pub tier_policy: Option<Call>,
    /// What is called after those, in order.
    pub hooks: Vec<Hook>,
    /// How it stands in the society.
    pub state: State,
    /// What its hooks last wrote.
    #[serde(with = "bulk")]
    pub memory: Vec<u8>,
}

/// The source of a task's natural scores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Natural {
    /// Its value rules.
    FromRules(Call),
    /// An earlier job.
    Known(#[serde(with = "bulk")] Vec<i8>),
    /// None: a modulator scores everything 0.
    Absent,
}

/// A call to one of an agent's hooks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hook {
    /// The interface that has it.
    pub call: Call,
    /// Which hook, and what it is told.
    pub moment: Moment,
}

/// Why a hook is called. An `idea` has left the pool, and has a reading for each of the pool's columns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`agent.wit` defines each field")]
pub enum Moment {
    /// A ballot has closed.
    Verdict { idea: Vec<i16>, stance: Option<i8>, verdict: Verdict },
    /// An idea has been rated.
    Outcome { idea: Vec<i16>, stance: Option<i8>, outcome: Outcome },
    /// The pool has been scored.
    Tick,
    /// The agent may change its hue.
    Hue,
    /// The agent has a seat.
    Projection,
}

/// A call to one interface of a loaded component.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// The component's digest.
    pub component: Digest,
    /// The columns that it is handed, in order.
    pub columns: Vec<Binding>,
}

/// A column of the pool, as one agent sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    /// The agent's name for it.
    pub feature: String,
    /// Its index in [`Pool::columns`].
    pub column: usize,
    /// The agent's weight on it, in hundredths.
    pub weight: i16,
}

/// How a task went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The answer, or why there is none.
    pub outcome: Result<Answer, Fault>,
    /// The fuel that it spent.
    pub fuel: u64,
    /// The time that it took.
    pub micros: u64,
    /// The start and the end of what it logged.
    pub log: String,
    /// Its tool calls. The runner keeps this list, so a worker can neither forge nor hide one.
    #[serde(skip)]
    pub tool_calls: Vec<ToolCall>,
}

/// An agent's view of every idea in the pool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// Natural scores, from -10 to 10.
    #[serde(with = "bulk")]
    pub scores: Vec<i8>,
    /// 1 where the trigger fired and 0 elsewhere. Empty if it was not asked.
    #[serde(with = "bulk")]
    pub fired: Vec<u8>,
    /// The tiers that it would buy. Empty if it was not asked.
    pub tiers: Vec<Tier>,
    /// Its memory, if a hook wrote any.
    pub memory: Option<Vec<u8>>,
    /// The hue that it chose, if it was asked and did.
    pub hue: Option<Hue>,
    /// The stance that it projects, likewise.
    pub projection: Option<i8>,
}

impl Pool {
    pub(crate) fn check_size(&self) -> Result<(), Fault> {
        if self.ideas > limits::IDEAS {
            return Err(Fault::BadJob(format!("{} ideas, and the limit is {}", self.ideas, limits::IDEAS)));
        }
        if self.ideas * self.columns.len() > limits::READINGS {
            return Err(Fault::BadJob(format!("a pool holds at most {} readings", limits::READINGS)));
        }
        Ok(())
    }
}

impl Task {
    /// A newcomer's task, which asks for nothing but its natural scores.
    pub fn new(natural: Natural) -> Self {
        let (trigger, tier_policy, hooks, memory) = Default::default();
        Self { natural, trigger, tier_policy, hooks, state: State::NEWCOMER, memory }
    }

    /// Its budget over a pool of this many ideas.
    pub fn fuel(&self, ideas: usize) -> u64 {
        limits::fuel(ideas, self.bindings().count())
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        let rules = match &self.natural {
            Natural::FromRules(call) => Some(call),
            Natural::Known(_) | Natural::Absent => None,
        };
        let hooks = self.hooks.iter().map(|hook| &hook.call);
        [rules, self.trigger.as_ref(), self.tier_policy.as_ref()].into_iter().flatten().chain(hooks)
    }

    fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.calls().flat_map(|call| &call.columns)
    }

    pub(crate) fn check(&self, pool: &Pool) -> Result<(), Fault> {
        pool.check_size()?;
        if self.memory.len() > MAX_MEMORY_BYTES {
            return Err(Fault::BadJob(format!("an agent's memory is at most {MAX_MEMORY_BYTES} bytes")));
        }
        for Binding { feature, column, .. } in self.bindings() {
            let missing = || Fault::BadJob(format!("the pool has no column for `{feature}`"));
            let column = pool.columns.get(*column).ok_or_else(missing)?;
            check_length("readings", &column.readings, pool.ideas).map_err(Fault::BadJob)?;
        }
        for hook in &self.hooks {
            if let Moment::Verdict { idea, .. } | Moment::Outcome { idea, .. } = &hook.moment {
                check_length("readings of an idea", idea, pool.columns.len()).map_err(Fault::BadJob)?;
            }
        }
        match &self.natural {
            Natural::Known(scores) => check_length("known scores", scores, pool.ideas).map_err(Fault::BadJob),
            Natural::FromRules(_) | Natural::Absent => Ok(()),
        }
    }
}

impl Report {
    pub(crate) fn failed(fault: Fault) -> Self {
        Self { outcome: Err(fault), fuel: 0, micros: 0, log: String::new(), tool_calls: Vec::new() }
    }

    /// Holds a report to the contract. A worker does this to its guest, and the runner to its worker.
    #[must_use]
    pub fn checked(self, task: &Task, ideas: usize) -> Self {
        let outcome = self.outcome.and_then(|answer| answer.checked(task, ideas)).map_err(Fault::printable);
        Self { outcome, log: printable(&self.log), ..self }
    }
}

impl Answer {
    fn checked(mut self, task: &Task, ideas: usize) -> Result<Self, Fault> {
        let owed = |call: &Option<Call>| if call.is_some() { ideas } else { 0 };
        check_length("trigger answers", &self.fired, owed(&task.trigger)).map_err(Fault::BadAnswer)?;
        check_length("tiers", &self.tiers, owed(&task.tier_policy)).map_err(Fault::BadAnswer)?;
        self.fired.iter_mut().for_each(|fired| *fired = (*fired).min(1));
        // Only a captured worker would answer what was not asked.
        let asked = |wanted: fn(&Moment) -> bool| task.hooks.iter().any(|hook| wanted(&hook.moment));
        let memory =
            self.memory.filter(|_| asked(|moment| !matches!(moment, Moment::Hue | Moment::Projection)));
        let projection = self.projection.filter(|_| asked(|moment| *moment == Moment::Projection));
        Ok(Self {
            scores: checked_scores(self.scores, ideas)?,
            memory: memory.map(checked_memory).transpose()?,
            hue: self.hue.filter(|_| asked(|moment| *moment == Moment::Hue)),
            projection: projection.map(|stance| stance.clamp(-MAX_SCORE, MAX_SCORE)),
            ..self
        })
    }
}

pub(crate) fn checked_memory(memory: Vec<u8>) -> Result<Vec<u8>, Fault> {
    match memory.len() {
        ..=MAX_MEMORY_BYTES => Ok(memory),
        bytes => {
            Err(Fault::BadAnswer(format!("{bytes} bytes of memory, and the limit is {MAX_MEMORY_BYTES}")))
        }
    }
}

/// One score for each idea, each within range.
pub(crate) fn checked_scores(mut scores: Vec<i8>, ideas: usize) -> Result<Vec<i8>, Fault> {
    check_length("scores", &scores, ideas).map_err(Fault::BadAnswer)?;
    scores.iter_mut().for_each(|score| *score = (*score).clamp(-MAX_SCORE, MAX_SCORE));
    Ok(scores)
}

fn check_length<T>(name: &str, list: &[T], expected: usize) -> Result<(), String> {
    if list.len() == expected { Ok(()) } else { Err(format!("{} {name} instead of {expected}", list.len())) }
}

//! What a runner is asked, what it answers, and the checks on both.

use human42_wit::{Digest, MAX_MEMORY_BYTES, MAX_SCORE, State, Tier};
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
    /// The start of what it wrote to standard output and standard error.
    pub log: String,
}

/// An agent's view of every idea in the pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// Natural scores, from -10 to 10.
    #[serde(with = "bulk")]
    pub scores: Vec<i8>,
    /// 1 where the trigger fired and 0 elsewhere. Empty if it was not asked.
    #[serde(with = "bulk")]
    pub fired: Vec<u8>,
    /// The tiers that it would buy. Empty if it was not asked.
    pub tiers: Vec<Tier>,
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
    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        let rules = match &self.natural {
            Natural::FromRules(call) => Some(call),
            Natural::Known(_) | Natural::Absent => None,
        };
        [rules, self.trigger.as_ref(), self.tier_policy.as_ref()].into_iter().flatten()
    }

    pub(crate) fn bindings(&self) -> impl Iterator<Item = &Binding> {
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
        match &self.natural {
            Natural::Known(scores) => check_length("known scores", scores, pool.ideas).map_err(Fault::BadJob),
            Natural::FromRules(_) | Natural::Absent => Ok(()),
        }
    }
}

impl Report {
    pub(crate) fn failed(fault: Fault) -> Self {
        Self { outcome: Err(fault), fuel: 0, micros: 0, log: String::new() }
    }

    /// Holds a report to the contract. A worker does this to its guest, and the runner to its worker.
    pub(crate) fn checked(self, task: &Task, ideas: usize) -> Self {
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
        Ok(Self { scores: checked_scores(self.scores, ideas)?, ..self })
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

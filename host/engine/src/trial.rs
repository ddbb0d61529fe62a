//! Trying an agent on ideas, outside any world.

mod dry_run;
mod panel;
mod probe;
mod reading;

use std::{collections::BTreeMap, sync::Arc};

use human42_mind::{
    roster::{Agent, Charter},
    thought::Sensed,
};
use human42_policy::{Readings, thoughts};
use human42_runner::{Answer, Column, Fault, Job, Moment, Natural, Runner, Task};
use human42_wit::{Outcome, Verdict, tools::ToolCall};

pub use self::{
    dry_run::{DryRun, DryRunError, DryRuns},
    panel::{load_roster, poll, roster_of},
    probe::{Finding, Situation},
    reading::{Ideas, Reader},
};
use crate::{
    roster, tasks,
    workspace::{Bench, Benches},
};

/// How many ideas one job carries, which is what the pool of a world holds by default.
pub const POOL: usize = 2000;

/// An agent on trial, whose components a runner has loaded. It is a newcomer with an empty workspace.
#[derive(Clone)]
pub struct Subject {
    runner: Runner,
    agent: Agent,
}

/// How much of an agent is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Its value rules, trigger and tier policy.
    Rules,
    /// Its hooks too, as if the first idea had graduated and turned out well.
    Everything,
}

/// A job that succeeded.
#[derive(Debug)]
pub struct Run {
    /// What the agent said.
    pub answer: Answer,
    /// What it logged.
    pub log: String,
    /// What it asked of its tools.
    pub tool_calls: Vec<ToolCall>,
    /// The fuel that it spent.
    pub fuel: u64,
    /// The most that it could have.
    pub budget: u64,
    /// The time that it took.
    pub micros: u64,
}

/// A job that did not.
#[derive(Debug)]
pub struct Failure {
    /// Why.
    pub fault: Fault,
    /// What the agent logged on the way.
    pub log: String,
    /// The index of an idea that makes it fail by itself, if one was found.
    pub idea: Option<usize>,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, log: String::new(), idea: None }
    }
}

impl Subject {
    /// The subject for an agent that `runner` has admitted.
    pub fn new(runner: &Runner, agent: &human42_registry::Agent) -> Self {
        Self::of(runner, roster::charter(agent))
    }

    pub(crate) fn of(runner: &Runner, charter: Arc<Charter>) -> Self {
        let topics = Arc::new(charter.topics.keys().cloned().zip(0..).collect());
        Self { runner: runner.clone(), agent: Agent { topics, ..Agent::newcomer(charter) } }
    }

    /// An idea with these readings, which is about none of the agent's topics.
    pub fn idea(&self, readings: Readings) -> Sensed {
        Sensed { readings, topics: vec![0; self.agent.topics.len()] }
    }

    /// Puts one pool to the agent. If that fails, it looks for the idea that is to blame.
    pub async fn ask(&self, ideas: &[Sensed], extent: Extent) -> Result<Run, Failure> {
        let mut failure = match self.run(ideas, extent).await {
            Ok(run) => return Ok(run),
            Err(failure) => failure,
        };
        // Looking would take seconds for a guest that is slow, and says nothing of one that does not fit.
        if !matches!(failure.fault, Fault::Trap(_) | Fault::OutOfFuel | Fault::Memory) {
            return Err(failure);
        }
        let mut suspects = 0..ideas.len();
        'halving: while suspects.len() > 1 {
            let middle = suspects.start.midpoint(suspects.end);
            for half in [suspects.start..middle, middle..suspects.end] {
                if let Err(smaller) = self.run(&ideas[half.clone()], extent).await {
                    (suspects, failure) = (half, smaller);
                    continue 'halving;
                }
            }
            return Err(failure);
        }
        Err(Failure { idea: suspects.next(), ..failure })
    }

    /// For each idea, how many points of its score each feature accounts for: what the score would lose if
    /// that feature alone read as typical. This needs no knowledge of the rule, so it explains any agent.
    pub async fn pulls(&self, ideas: &[Sensed], scores: &[i8]) -> Vec<BTreeMap<String, i8>> {
        let mut pulls = vec![BTreeMap::new(); ideas.len()];
        let Natural::FromRules(call) = tasks::rules(&self.agent).natural else { return pulls };
        let mut pool = self.pool(ideas);
        let (mut features, mut tasks) = (Vec::new(), Vec::new());
        for (at, binding) in call.columns.iter().enumerate() {
            let Column { typical, ref readings } = pool.columns[binding.column];
            if readings.iter().any(|&reading| reading != typical) {
                let mut dulled = call.clone();
                dulled.columns[at].column = pool.columns.len();
                pool.columns.push(Column { typical, readings: vec![typical; ideas.len()] });
                features.push(&binding.feature);
                tasks.push(Task::new(Natural::FromRules(dulled)));
            }
        }
        for (feature, report) in features.into_iter().zip(self.runner.run(Job { pool, tasks }).await) {
            let without = report.outcome.map(|answer| answer.scores).unwrap_or_default();
            for ((pulls, score), without) in pulls.iter_mut().zip(scores).zip(without) {
                pulls.extend((*score != without).then(|| (feature.clone(), score - without)));
            }
        }
        pulls
    }

    async fn run(&self, ideas: &[Sensed], extent: Extent) -> Result<Run, Failure> {
        let mut task = tasks::rules(&self.agent);
        if extent == Extent::Everything {
            let first = ideas.first().map(|idea| tasks::row(idea, self.agent.topics.len()));
            let news = first.into_iter().flat_map(|idea| {
                let verdict =
                    Moment::Verdict { idea: idea.clone(), stance: Some(5), verdict: Verdict::Graduated };
                [verdict, Moment::Outcome { idea, stance: None, outcome: Outcome::Good }]
            });
            task.hooks = tasks::hooks(&self.agent, news.chain([Moment::Tick, Moment::Hue]));
        }
        let run = self.attempt(ideas, task).await?;
        let hooks = tasks::hooks(&self.agent, [Moment::Projection]);
        let Some(&natural) =
            run.answer.scores.first().filter(|_| extent == Extent::Everything && !hooks.is_empty())
        else {
            return Ok(run);
        };
        // A seat is asked about its own idea alone.
        let seated = Task {
            natural: Natural::Known(vec![natural]),
            trigger: None,
            hooks,
            ..tasks::rules(&self.agent)
        };
        let projection = self.attempt(&ideas[..1], seated).await?.answer.projection;
        Ok(Run { answer: Answer { projection, ..run.answer }, ..run })
    }

    async fn attempt(&self, ideas: &[Sensed], task: Task) -> Result<Run, Failure> {
        let budget = task.fuel(ideas.len());
        let bench = Bench { grant: self.agent.charter.tools.files.clone(), home: None };
        let job = Job { pool: self.pool(ideas), tasks: vec![task] };
        let report = self.runner.run_with(job, Arc::new(Benches(vec![bench]))).await.remove(0);
        let human42_runner::Report { outcome, fuel, micros, log, tool_calls } = report;
        match outcome {
            Ok(answer) => Ok(Run { answer, log, tool_calls, fuel, budget, micros }),
            Err(fault) => Err(Failure { fault, log, idea: None }),
        }
    }

    fn pool(&self, ideas: &[Sensed]) -> human42_runner::Pool {
        tasks::pool(self.agent.topics.len(), &thoughts::typical(), &Vec::from_iter(ideas))
    }
}

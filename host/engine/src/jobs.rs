//! Putting the mind's questions to agents' components. Live ticks and replays both ask through here.

use std::{collections::BTreeMap, sync::Arc, time::Instant};

use human42_mind::{
    Mind,
    ballot::{BallotId, Choice},
    hooks::Doings,
    roster::{Agent, AgentId},
    thought::Sensed,
    triage::{Matrix, SyncReport, Tick, Triaged},
};
use human42_runner::{Fault, Job, Moment, Natural, Report, Runner, Task, Toolbox};
use human42_wit::Bytes;

use crate::{
    tasks,
    workspace::{self, Bench, Benches, Workspaces},
};

/// How much of the end of a guest's log explains its failure.
const LAST_WORDS_BYTES: usize = 400;

/// Whether a tick is happening or being gone over again.
#[derive(Clone, Copy)]
pub enum Telling<'a> {
    /// Tools reach these workspaces.
    Live(&'a Workspaces),
    /// Tools answer as they did then, and only this agent is asked, if one is named.
    Again(&'a Triaged, Option<&'a AgentId>),
}

/// What came of a tick's calls.
pub struct Scored {
    pub matrix: Matrix,
    pub doings: BTreeMap<AgentId, Doings>,
    pub sync: SyncReport,
}

/// Asks each agent for its score and trigger on every idea in a tick's pool, and calls its hooks.
pub async fn triage(runner: &Runner, mind: &Mind, tick: &Tick, telling: Telling<'_>) -> Scored {
    let ask = |agent| {
        let mut hooks =
            tasks::tick_hooks(agent, tick.news.iter().map(Arc::as_ref), mind.roster().topics().len());
        if let Telling::Again(logged, only) = telling {
            // Fuel counts move between versions of wasmtime, so a failure is the log's to declare.
            if logged.sync.failures.contains_key(agent.id()) || only.is_some_and(|only| only != agent.id()) {
                return None;
            }
            hooks.retain(|_| logged.doings.contains_key(agent.id()));
        }
        match tick.pool[..] {
            [] if hooks.is_empty() => None,
            [] => Some(tasks::hooks_alone(agent, hooks)),
            _ => Some(Task { tier_policy: None, hooks, ..tasks::rules(agent) }),
        }
    };
    let (agents, tasks): (Vec<&Agent>, Vec<Task>) =
        mind.roster().agents().filter_map(|agent| Some((agent, ask(agent)?))).unzip();
    let has_hooks = Vec::from_iter(tasks.iter().map(|task| !task.hooks.is_empty()));
    let ideas: Vec<&Sensed> = tick.pool.iter().map(|(_, sensed)| &**sensed).collect();
    let (reports, sync) = sync(runner, mind, &ideas, &agents, tasks, toolbox(&agents, telling)).await;

    let mut matrix = Matrix::new(tick.pool.iter().map(|(id, _)| *id).collect(), agents.len());
    let mut doings = BTreeMap::new();
    for ((agent, report), has_hooks) in agents.into_iter().zip(reports).zip(has_hooks) {
        if let (Telling::Live(_), Ok(_)) = (telling, &report.outcome) {
            report.log.lines().for_each(|line| tracing::info!("{}: {line}", agent.id()));
        }
        let mut done = Doings { tool_calls: report.tool_calls, ..Doings::default() };
        if let Ok(answer) = report.outcome {
            matrix.push(agent, &answer.scores, &answer.fired, report.fuel);
            done.memory = answer.memory.map(Bytes).filter(|memory| *memory != *agent.memory);
            done.hue = answer.hue;
        }
        doings.extend(has_hooks.then(|| (agent.id().clone(), done)));
    }
    Scored { matrix, doings, sync }
}

/// Asks each member of a committee which tier it buys and what it projects, and the idea's author too.
pub async fn choose(
    runner: &Runner,
    mind: &Mind,
    ballot: BallotId,
) -> (BTreeMap<AgentId, Choice>, SyncReport) {
    let Some((thought, committee)) = mind.committee(ballot) else { return Default::default() };
    let ask = |(id, natural): &(AgentId, i8)| {
        let agent = mind.roster().get(id.as_str())?;
        let (natural, hooks) = (Natural::Known(vec![*natural]), tasks::hooks(agent, [Moment::Projection]));
        Some((agent, Task { natural, trigger: None, hooks, ..tasks::rules(agent) }))
    };
    let author = thought
        .arrival
        .author
        .clone()
        .and_then(|id| thought.scores.as_ref()?.get(&id).map(|natural| (id, *natural)));
    let (agents, tasks): (Vec<&Agent>, Vec<Task>) =
        committee.members().iter().chain(&author).filter_map(ask).unzip();
    let no_tools = Arc::new(Benches(agents.iter().map(|_| Bench { grant: None, home: None }).collect()));
    let (reports, sync) =
        sync(runner, mind, thought.sensed.as_deref().as_slice(), &agents, tasks, no_tools).await;
    let choice = |(agent, report): (&Agent, Report)| {
        let answer = report.outcome.ok()?;
        Some((agent.id().clone(), Choice { tier: *answer.tiers.first()?, projection: answer.projection }))
    };
    (agents.into_iter().zip(reports).filter_map(choice).collect(), sync)
}

/// A fault, with the end of the log that led up to it.
pub fn explain(fault: &Fault, log: &str) -> String {
    let log = log.trim();
    let last_words = &log[log.ceil_char_boundary(log.len().saturating_sub(LAST_WORDS_BYTES))..];
    if last_words.is_empty() { fault.to_string() } else { format!("{fault}\n{last_words}") }
}

fn toolbox(agents: &[&Agent], telling: Telling) -> Arc<dyn Toolbox> {
    match telling {
        Telling::Live(workspaces) => {
            let bench = |agent: &&Agent| {
                let grant = agent.charter.tools.files.clone();
                Bench { home: grant.as_ref().map(|_| (workspaces.clone(), agent.id().to_string())), grant }
            };
            Arc::new(Benches(agents.iter().map(bench).collect()))
        }
        Telling::Again(logged, _) => {
            let calls = |agent: &&Agent| logged.doings.get(agent.id()).map(|done| done.tool_calls.clone());
            Arc::new(workspace::Logged(agents.iter().map(calls).map(Option::unwrap_or_default).collect()))
        }
    }
}

/// The barrier: it returns when every agent has answered or failed.
async fn sync(
    runner: &Runner,
    mind: &Mind,
    ideas: &[&Sensed],
    agents: &[&Agent],
    tasks: Vec<Task>,
    toolbox: Arc<dyn Toolbox>,
) -> (Vec<Report>, SyncReport) {
    let began = Instant::now();
    let pool = tasks::pool(mind.roster().topics().len(), &mind.world().typical, ideas);
    let reports = runner.run_with(Job { pool, tasks }, toolbox).await;
    let slowest = agents.iter().zip(&reports).max_by_key(|(_, report)| report.micros);
    let mut sync = SyncReport {
        micros: began.elapsed().as_micros() as u64,
        slowest: slowest.map(|(agent, _)| agent.id().clone()),
        ..SyncReport::default()
    };
    for (agent, report) in agents.iter().zip(&reports) {
        let Err(fault) = &report.outcome else { continue };
        sync.failures.insert(agent.id().clone(), explain(fault, &report.log));
        // What the registry compiled cannot loop or trap, so if it fails the machine is at fault.
        if fault.is_guests() && agent.charter.wiring.is_contributed() {
            sync.to_blame.insert(agent.id().clone());
        }
    }
    (reports, sync)
}

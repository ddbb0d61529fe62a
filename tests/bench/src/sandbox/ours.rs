//! Human42's side: agent files, compiled by the registry, and run both in this process and in workers.

use std::{
    fmt::Write,
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use human42_registry::Component;
use human42_runner::{Binding, Call, Job, Natural, Report, Runner, Sandbox, Task, WorkerCommand};
use human42_wit::{Export, State};
use tokio::runtime::Runtime;

use super::{
    Round, timed,
    workload::{Agent, Workload, feature},
};

pub const WORKERS: usize = 2;

/// The sandbox alone, on one thread of the caller's process, which is how Extism runs.
pub struct InProcess {
    sandbox: Sandbox,
    job: Job,
}

impl InProcess {
    pub fn load(workload: &Workload) -> Result<Self> {
        let (components, job) = compile(workload)?;
        let mut sandbox = Sandbox::new()?;
        components.iter().try_for_each(|component| sandbox.load(&component.bytes).map(drop))?;
        Ok(Self { sandbox, job })
    }

    pub fn round(&mut self) -> Result<Round> {
        let Job { pool, tasks } = &self.job;
        let (cpu, reports) = timed(|| tasks.iter().map(|task| self.sandbox.run(pool, task)).collect());
        Ok(Round { cpu, outputs: outputs(reports)? })
    }
}

/// The whole runner, as the product uses it.
pub struct Workers {
    runner: Runner,
    runtime: Runtime,
    job: Job,
    pub load_time: Duration,
    /// How long each round took by the clock.
    pub waits: Vec<Duration>,
}

impl Workers {
    pub fn start(workload: &Workload) -> Result<Self> {
        let (components, job) = compile(workload)?;
        let runtime = Runtime::new()?;
        let worker = WorkerCommand::this_program("worker")?;
        let runner = runtime.block_on(Runner::start(worker, WORKERS))?;

        let started = Instant::now();
        let components = components.into_iter().map(|component| (component.bytes, component.origin));
        runtime
            .block_on(runner.load(components.collect()))
            .into_iter()
            .try_for_each(|load| load.map(drop))?;
        Ok(Self { runner, runtime, job, load_time: started.elapsed(), waits: Vec::new() })
    }

    pub fn round(&mut self) -> Result<Round> {
        let job = self.job.clone();
        let (before, started) = (self.workers_cpu()?, Instant::now());
        let (own_cpu, reports) = timed(|| self.runtime.block_on(self.runner.run(job)));
        self.waits.push(started.elapsed());
        Ok(Round { cpu: own_cpu + self.workers_cpu()? - before, outputs: outputs(reports)? })
    }

    /// The processor time of every thread of every worker so far.
    fn workers_cpu(&self) -> Result<Duration> {
        let mut nanos = 0;
        for worker in self.runner.workers() {
            for thread in fs::read_dir(format!("/proc/{}/task", worker.pid.context("a worker died")?))? {
                let statistics = fs::read_to_string(thread?.path().join("schedstat"))?;
                nanos += statistics.split(' ').next().unwrap_or_default().parse::<u64>()?;
            }
        }
        Ok(Duration::from_nanos(nanos))
    }
}

fn compile(workload: &Workload) -> Result<(Vec<Component>, Job)> {
    let (mut components, mut tasks) = (Vec::new(), Vec::new());
    for agent in &workload.agents {
        let compiled = human42_registry::compile("bench.md", &agent_file(agent)?);
        let compiled = compiled.map_err(|faults| anyhow!("{faults}"))?;
        let call = |export: &Export| {
            let named = |name: &String| agent.values.iter().find(|&&(column, _)| feature(column) == *name);
            let columns = export.features.iter().filter_map(named);
            let bind = |&(column, weight)| Binding { feature: feature(column), column, weight };
            Call { component: export.component, columns: columns.map(bind).collect() }
        };
        tasks.push(Task {
            natural: Natural::FromRules(call(compiled.wiring.value_rules.as_ref().context("not a scorer")?)),
            trigger: Some(call(&compiled.wiring.trigger)),
            tier_policy: None,
            hooks: Vec::new(),
            state: State::NEWCOMER,
            memory: Vec::new(),
        });
        components.extend(compiled.components);
    }
    Ok((components, Job { pool: workload.pool.clone(), tasks }))
}

fn agent_file(agent: &Agent) -> Result<String> {
    let (mut topics, mut values) = (String::new(), String::new());
    for &(column, weight) in &agent.values {
        writeln!(values, "  {}: {}", feature(column), f64::from(weight) / 100.0)?;
        if let Some(topic) = feature(column).strip_prefix("topic.") {
            writeln!(topics, "  {topic}: subject number {column}")?;
        }
    }
    let above = |(column, threshold)| format!("{} > {}", feature(column), f64::from(threshold) / 1000.0);
    let trigger = agent.trigger.map(above).join(" or ");
    Ok(format!(
        "---\ncontract: 1\nid: bench\nname: Bench\ncategory: habit\nwant: To be measured.\nhue: calm\n\
         topics:\n{topics}values:\n{values}trigger: {trigger}\ntier: cheap\n---\nYou are being timed.\n"
    ))
}

fn outputs(reports: Vec<Report>) -> Result<Vec<Vec<u8>>> {
    let output = |report: Report| {
        let answer = report.outcome?;
        Ok(answer.scores.into_iter().map(i8::cast_unsigned).chain(answer.fired).collect())
    };
    reports.into_iter().map(output).collect()
}

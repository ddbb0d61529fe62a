//! Contributors' own code: one Rust rule beside Extism, the interpreted languages, and `agent try`.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use human42_policy::Feature;
use human42_registry::Agent;
use human42_runner::{Binding, Call, Column, Natural, Pool, Sandbox, Task};
use human42_wit::Export;

use super::{
    TURNS,
    extism::{self, Extism},
    guests, median_ms, timed,
    workload::{IDEAS, Workload},
};
use crate::{Row, product::median};

/// Enough live instances that what they share counts for nothing.
const HELD: u32 = 200;

/// The scaffolds have only value rules. These add a trigger, so that a whole tick's work is timed.
const PYTHON_TRIGGER: &str =
    "\n\ndef trigger(idea, natural, state):\n    return idea.urgency > 0.5 or natural < -3\n";
const JS_TRIGGER: &str = "\nexport const trigger = (idea, natural) => idea.urgency > 0.5 || natural < -3;\n";

pub fn measure(workload: &Workload) -> Result<Vec<Row>> {
    let with_trigger = |language, file, source: &str, trigger| {
        guests::built(language, &[(file, &(source.to_owned() + trigger))])
    };
    let python = with_trigger(
        "python",
        "agent.py",
        include_str!("../../../../sdk/templates/python/agent.py"),
        PYTHON_TRIGGER,
    )?;
    let js =
        with_trigger("js", "agent.js", include_str!("../../../../sdk/templates/js/agent.js"), JS_TRIGGER)?;
    let (one, all) = (pool(workload, 1), pool(workload, IDEAS));

    let versus = |case, (ours, theirs), unit| Row { case, peer: "extism 1.30", ours, theirs, unit };
    let both = |rule| anyhow::Ok((guests::rust(rule)?, guests::plug_in(rule)?));
    let (rust, plug_in) = both(include_str!("../../guests/floats.rs"))?;
    let floats = race(&rust, &plug_in, &all, 50)?;
    let (rust, plug_in) = both(include_str!("../../guests/dense.rs"))?;
    let (instance, dense) = (race(&rust, &plug_in, &one, 1000)?, race(&rust, &plug_in, &all, 50)?);
    let memory = (held_bytes(&rust, &one)? / 1024.0, extism::held_bytes(&plug_in, &one, HELD)? / 1024.0);
    let markdown = tempfile::NamedTempFile::new()?;
    fs::write(&markdown, include_str!("../../../../sdk/templates/markdown/agent.md"))?;
    let with_topics = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../agents/nostalgia.md");
    Ok(vec![
        versus("instance", instance, "cpu-µs"),
        versus("dense", dense, "cpu-µs"),
        versus("dense-floats", floats, "cpu-µs"),
        versus("memory", memory, "KiB an instance"),
        Row::against_target("python", triage_ms(&python, &all)?, 50.0, "cpu-ms"),
        Row::against_target("javascript", triage_ms(&js, &all)?, 50.0, "cpu-ms"),
        Row::against_target("try", try_ms(markdown.path())?, 100.0, "ms"),
        Row::against_target("try-topics", try_ms(&with_topics)?, 100.0, "ms"),
        Row::against_target("try-python", try_ms(&python.path)?, 1000.0, "ms"),
    ])
}

/// The microseconds that each side takes for a fresh instance and its scores.
fn race(agent: &Agent, plug_in: &Path, pool: &Pool, repeats: u32) -> Result<(f64, f64)> {
    let mut sandbox = loaded(Sandbox::new()?, agent)?;
    let task = Task { trigger: None, ..task(agent)? };
    let mut extism = Extism::repeating(plug_in, pool, repeats)?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..3 * TURNS {
        let (cpu, report) = timed(|| (0..repeats).map(|_| sandbox.run(pool, &task)).last());
        let scores = report.context("nothing ran")?.outcome?.scores;
        let round = extism.round("fresh")?;
        ensure!(
            round.outputs[0].iter().map(|score| score.cast_signed()).eq(scores),
            "the two sides disagree"
        );
        ours.push(cpu);
        theirs.push(round.cpu);
    }
    let each = |samples: &mut [Duration]| median_ms(samples) * 1000.0 / f64::from(repeats);
    Ok((each(&mut ours), each(&mut theirs)))
}

/// The resident memory that one more instance adds, once it has answered.
fn held_bytes(agent: &Agent, pool: &Pool) -> Result<f64> {
    let mut sandbox = loaded(Sandbox::with_room_for(HELD + 1)?, agent)?;
    let task = Task { trigger: None, ..task(agent)? };
    let mut hold = || {
        let (report, instances) = sandbox.run_and_hold(pool, &task);
        report.outcome.map(|_| instances)
    };
    let (_first, before) = (hold()?, super::resident_bytes("self")?);
    let _rest = (0..HELD).map(|_| hold()).collect::<Result<Vec<_>, _>>()?;
    Ok((super::resident_bytes("self")? - before) / f64::from(HELD))
}

fn triage_ms(agent: &Agent, pool: &Pool) -> Result<f64> {
    let (mut sandbox, task) = (loaded(Sandbox::new()?, agent)?, task(agent)?);
    let sample = |_| {
        let (cpu, report) = timed(|| sandbox.run(pool, &task));
        report.outcome.map(|_| cpu)
    };
    Ok(median_ms(&mut (0..2 * TURNS).map(sample).collect::<Result<Vec<_>, _>>()?))
}

/// The whole command, with its table, by the clock.
fn try_ms(file: &Path) -> Result<f64> {
    let sample = |_| {
        let began = Instant::now();
        guests::succeed(guests::product()?.args(["agent", "try"]).arg(file))?;
        Ok(began.elapsed().as_secs_f64() * 1000.0)
    };
    Ok(median((0..TURNS).map(sample).collect::<Result<_>>()?))
}

fn loaded(mut sandbox: Sandbox, agent: &Agent) -> Result<Sandbox> {
    agent.components.iter().try_for_each(|component| sandbox.load(&component.bytes).map(drop))?;
    Ok(sandbox)
}

/// The first ideas of the workload, with no topics.
fn pool(workload: &Workload, ideas: usize) -> Pool {
    let first =
        |column: &Column| Column { typical: column.typical, readings: column.readings[..ideas].into() };
    Pool { ideas, columns: workload.pool.columns[..Feature::ALL.len()].iter().map(first).collect() }
}

/// An agent's value rules and trigger.
fn task(agent: &Agent) -> Result<Task> {
    let bind = |feature: &String| {
        let weight = agent.manifest.values.get(feature).copied().unwrap_or(0);
        Some(Binding { feature: feature.clone(), column: Feature::named(feature)? as usize, weight })
    };
    let call = |export: &Export| Call {
        component: export.component,
        columns: export.features.iter().filter_map(bind).collect(),
    };
    let rules = call(agent.wiring.value_rules.as_ref().context("not a scorer")?);
    Ok(Task { trigger: Some(call(&agent.wiring.trigger)), ..Task::new(Natural::FromRules(rules)) })
}

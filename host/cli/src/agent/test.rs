//! `human42 agent test` and `human42 agent probe`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use human42_engine::trial::{Extent, Failure, Finding, POOL, Reader, Run, Subject};
use human42_mind::{Mind, thought::Sensed};
use human42_policy::thoughts;
use human42_registry::Agent;
use human42_runner::{Answer, limits};
use human42_wit::State;
use serde_json::json;

use super::{build, cases, failure, files};
use crate::{
    options::{Options, start_runner},
    output::Output,
};

/// One pool of each size that the probe knows.
const CONTRACT_ROUNDS: usize = 9;

#[derive(clap::Args)]
pub struct ProbeArgs {
    /// An agent file, or its folder
    path: PathBuf,
    /// How many pools to try
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// Seeds the readings, so that a run can be repeated
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// What a check found: what was measured, or what was wrong.
type Outcome = Result<String, String>;

pub async fn test(path: &Path, options: &Options, out: &mut Output) -> Result<()> {
    let (parameters, runner) = (options.parameters()?, start_runner().await?);
    let agent = files::load_one(path).admitted_by(&runner).await.only()?;
    ensure!(!build::is_behind(&agent), "a test of the old build would say nothing of the new source");
    let subject = Subject::new(&runner, &agent);
    let reader = Reader::new(options.models(&Mind::default(), 0, None, &parameters)?);
    let mut failed = 0;
    let mut report = |check: &str, outcome: Outcome| {
        failed += usize::from(outcome.is_err());
        let (Ok(detail) | Err(detail)) = &outcome;
        let row = json!({ "check": check, "passed": outcome.is_ok(), "detail": detail });
        let mark = if outcome.is_ok() { "ok" } else { "FAIL" };
        out.row(&row, || format!("{mark:<4}  {}: {detail}", check.replace(char::is_control, " ")))?;
        out.flush()
    };

    for (case, idea) in cases::read(&cases_path(&agent), &agent.manifest, parameters.max_characters)? {
        let idea = reader.read(&idea, &[&agent.manifest.topics]).await?.next().unwrap_or_default();
        let outcome = subject.ask(&idea, Extent::Rules).await.map_err(|failure| told(&agent, &failure));
        let outcome = outcome.and_then(|Run { answer, .. }| match case.surprises(&answer)[..] {
            [] => Ok(format!("scored {}", answer.scores[0])),
            ref surprises => Err(surprises.join("; ")),
        });
        report(&case.name, outcome)?;
    }
    let contract =
        subject.probe(0, CONTRACT_ROUNDS).await.map(|ideas| format!("answered for {ideas} odd ideas"));
    report("contract", contract.map_err(|finding| show(&agent, &subject, &finding)))?;

    let recorded = thoughts::built_in().iter().map(|thought| subject.idea(thought.readings));
    let pool: Vec<Sensed> = recorded.cycle().take(POOL).collect();
    let backwards = Vec::from_iter(pool.iter().rev().cloned());
    let ask = |pool| subject.ask(pool, Extent::Everything);
    // Asking them at once sends them to different workers.
    match tokio::try_join!(ask(&pool), ask(&pool), ask(&backwards)) {
        Ok((first, second, backwards)) => {
            report("determinism", determinism(&first, &second, &backwards.answer))?;
            report("budget", budget(if first.micros < second.micros { &first } else { &second }))?;
        }
        Err(failure) => report("budget", Err(told(&agent, &failure)))?,
    }
    ensure!(failed == 0, "`{}` failed {failed} of its checks", agent.manifest.id);
    Ok(())
}

pub async fn probe(ProbeArgs { path, rounds, seed }: ProbeArgs, out: &mut Output) -> Result<()> {
    let runner = start_runner().await?;
    let agent = files::load_one(&path).loaded_by(&runner).await.only()?;
    let subject = Subject::new(&runner, &agent);
    match subject.probe(seed, rounds as usize).await {
        Ok(ideas) => {
            let row = json!({ "agent": agent.manifest.id, "ideas": ideas, "fault": null });
            out.row(&row, || {
                format!("ok  {ideas} random and extreme ideas in {rounds} pools, and no failure")
            })
        }
        Err(finding) => {
            let readings = Vec::from_iter(finding.situation.ideas.iter().map(|idea| subject.oddities(idea)));
            let (state, fault) = (finding.situation.state, show(&agent, &subject, &finding));
            let row =
                json!({ "agent": agent.manifest.id, "fault": fault, "readings": readings, "state": state });
            out.row(&row, || Vec::from_iter(readings.iter().map(|idea| json!(idea).to_string())).join("\n"))?;
            bail!("`{}` fails; `human42 agent try --readings` takes these lines", agent.manifest.id)
        }
    }
}

/// `cases.toml` for an `agent.md`, and `NAME.cases.toml` for any other file.
fn cases_path(agent: &Agent) -> PathBuf {
    if agent.path.ends_with("agent.md") {
        agent.path.with_file_name("cases.toml")
    } else {
        agent.path.with_extension("cases.toml")
    }
}

fn determinism(first: &Run, second: &Run, backwards: &Answer) -> Outcome {
    let Answer { scores, fired, tiers, .. } = &first.answer;
    if (&first.answer, &first.tool_calls, first.fuel) != (&second.answer, &second.tool_calls, second.fuel) {
        Err("two fresh instances disagree, so a world with this agent could not be replayed".to_owned())
    } else if scores.iter().rev().ne(&backwards.scores)
        || fired.iter().rev().ne(&backwards.fired)
        || tiers.iter().rev().ne(&backwards.tiers)
    {
        Err("an idea's answer depends on its place in the pool; look for dice, or a variable that one idea \
             leaves for the next"
            .to_owned())
    } else {
        Ok("fresh instances agree, whatever the order of the ideas".to_owned())
    }
}

/// An agent must leave room for a busier machine, since one overrun quarantines it.
fn budget(run: &Run) -> Outcome {
    let (share, took_ms, limit_ms) =
        (run.fuel as f64 / run.budget as f64, run.micros as f64 / 1000.0, limits::DEADLINE.as_millis());
    let used =
        format!("{POOL} ideas took {:.3}% of its fuel and {took_ms:.2} of {limit_ms} ms", 100.0 * share);
    if share <= 0.8 && took_ms <= 0.8 * limit_ms as f64 {
        Ok(used)
    } else {
        Err(format!("{used}; stay under 80% of each"))
    }
}

/// Prints a finding in full, and returns it in brief.
fn show(agent: &Agent, subject: &Subject, Finding { situation, failure }: &Finding) -> String {
    let mut case = match &situation.ideas[..] {
        [] => "an empty pool".to_owned(),
        [idea] => format!("an idea that is typical but for {}", json!(subject.oddities(idea))),
        ideas => format!("a pool of {} ideas", ideas.len()),
    };
    if situation.state != State::NEWCOMER {
        case += &format!(", with the state {} in thousandths", json!(situation.state));
    }
    failure::show(agent, failure, Some(case));
    failure.fault.to_string()
}

/// The same for a failure.
fn told(agent: &Agent, failure: &Failure) -> String {
    failure::show(agent, failure, None);
    failure.fault.to_string()
}

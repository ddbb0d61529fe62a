//! Simulated months, and how many events the mind writes. It needs Linux.

use std::{
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    Row,
    mind::proc_field,
    product::{Product, held_out, provided},
};

const FLOOD: usize = 500;
const DAYDREAMS: usize = 30;

struct Simulated {
    report: Value,
    seconds: f64,
    peak_mb: f64,
}

pub fn measure() -> Result<Vec<Row>> {
    let (month, again, ten_months) = (simulate(30)?, simulate(30)?, simulate(300)?);
    ensure!(month.report == again.report, "one seed gave {} and then {}", month.report, again.report);
    ensure!(month.report["votes"].as_u64() > Some(10_000), "too few votes: {}", month.report);
    eprintln!("{}\n{}", month.report, ten_months.report);
    let micros_an_event = |run: &Simulated| run.seconds * 1e6 / run.report["events"].as_f64().unwrap_or(0.0);
    let growth = |case, ours, theirs, unit| Row { case, peer: "the same at 30 days", ours, theirs, unit };
    Ok(vec![
        Row::against_target("month", month.seconds.max(again.seconds), 120.0, "s"),
        growth("300-days", micros_an_event(&ten_months), micros_an_event(&month), "µs an event"),
        growth("300-days-memory", ten_months.peak_mb, month.peak_mb, "MB at the peak"),
        Row::against_target("daydream-events", daydreaming()?, 5000.0, "an hour"),
        Row::against_target("flood-events", flooded()?, 6.0, "a thought"),
    ])
}

fn simulate(days: u32) -> Result<Simulated> {
    let mut command = Command::new(provided("HUMAN42_BIN")?);
    command.args(["simulate", "--seed", "1", "--faults", "--json", "--days", &days.to_string()]);
    let (began, mut process, mut peak_mb) = (Instant::now(), command.stdout(Stdio::piped()).spawn()?, 0.0);
    // The field is gone once the process has ended.
    while let Ok(kibibytes) = proc_field(process.id().into(), "status", "VmHWM:") {
        peak_mb = kibibytes * 1.024e-3;
        sleep(Duration::from_millis(100));
    }
    ensure!(process.wait()?.success(), "the simulation of {days} days failed");
    let report = serde_json::from_reader(process.stdout.context("no output")?)?;
    Ok(Simulated { report, seconds: began.elapsed().as_secs_f64(), peak_mb })
}

/// The events of each daydream that earns a rest, at the twelve an hour that the default rest allows.
fn daydreaming() -> Result<f64> {
    let product = start(&["daydream.rest_seconds=1"])?;
    let verdicts =
        || Ok::<_, anyhow::Error>(product.log()?.iter().filter(|it| it["type"] == "thought.closed").count());
    while verdicts()? < DAYDREAMS {
        sleep(Duration::from_secs(2));
    }
    let log = product.log()?;
    let since_first = log.iter().skip_while(|event| event["type"] != "daydream.asked");
    let closed = since_first.clone().filter(|event| event["type"] == "thought.closed").count();
    Ok(12.0 * since_first.count() as f64 / closed as f64)
}

/// Every event of a flood, but for those between a seating and its close.
fn flooded() -> Result<f64> {
    let product = start(&["daydream.rest_seconds=0"])?;
    product.wait_for("/api/v1/about", |about| about["staff"].is_object())?;
    let before = product.log()?.len();
    held_out().cycle().take(FLOOD).try_for_each(|text| product.think(text).map(drop))?;
    while product.status()?["live"] != 0 {
        sleep(Duration::from_secs(1));
    }
    let deliberative = [
        "convened",
        "called",
        "spoke",
        "stayed",
        "silent",
        "paused",
        "adjourned",
        "opened",
        "cast",
        "closed",
    ];
    let is_other =
        |event: &&Value| !deliberative.iter().any(|kind| event["type"] == format!("thought.{kind}"));
    Ok(product.log()?[before..].iter().filter(is_other).count() as f64 / FLOOD as f64)
}

fn start(settings: &[&str]) -> Result<Product> {
    let settings = ["debate.round_pause_seconds=0", "debate.quiet_seconds=0"].iter().chain(settings);
    Product::start(&Vec::from_iter(
        ["--models", "scripted"].into_iter().chain(settings.flat_map(|it| ["--set", it])),
    ))
}

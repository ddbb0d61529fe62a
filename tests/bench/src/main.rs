//! Human42's benchmarks. Run them with `cargo xtask bench NAME`, which builds their peers first.

mod fanout;
mod mind;
mod observatory;
mod pages;
mod product;
mod sandbox;
mod society;
mod verdicts;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde::{Deserialize, Serialize};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// Print a JSON object for each case instead of a table.
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// Runs guests of every kind, beside Extism and native code.
    Sandbox,
    /// Starts the product with scripted models, lets it idle, and fills its pool.
    Mind,
    /// Simulates a month and ten, and counts the events of daydreams and of a flood.
    Society,
    /// Sends held-out thoughts to the embedded models, and some to llama-server.
    Verdicts,
    /// Streams to ten thousand watchers, beside Bun and a bare `send` loop.
    Fanout,
    /// Reads the journal, searches and permalinks of a world with a hundred thousand thoughts.
    Pages,
    /// Loads and animates the page in a throttled Chromium.
    Observatory,
    /// The bare `send` loop.
    #[command(hide = true)]
    Floor { snapshot: PathBuf },
    /// What the benchmarks start as their workers.
    #[command(hide = true)]
    Worker,
}

/// One comparison. Lower is better.
#[derive(Serialize, Deserialize)]
struct Row {
    case: &'static str,
    peer: &'static str,
    ours: f64,
    theirs: f64,
    unit: &'static str,
}

impl Row {
    /// For what no peer does: the most that it is meant to cost stands in for one.
    fn against_target(case: &'static str, ours: f64, target: f64, unit: &'static str) -> Self {
        Self { case, peer: "target", ours, theirs: target, unit }
    }
}

fn main() -> Result<ExitCode> {
    let Arguments { benchmark, json } = Arguments::parse();
    let rows = match benchmark {
        Benchmark::Sandbox => sandbox::measure()?,
        Benchmark::Mind => mind::measure()?,
        Benchmark::Society => society::measure()?,
        Benchmark::Verdicts => verdicts::measure()?,
        Benchmark::Fanout => fanout::measure()?,
        Benchmark::Pages => pages::measure()?,
        Benchmark::Observatory => observatory::measure()?,
        Benchmark::Floor { snapshot } => return fanout::floor::serve(&snapshot).map(|()| ExitCode::SUCCESS),
        Benchmark::Worker => return Ok(human42_runner::serve()),
    };
    if json {
        rows.iter().try_for_each(|row| serde_json::to_string(row).map(|line| println!("{line}")))?;
    } else {
        print_table(&rows);
    }
    Ok(ExitCode::SUCCESS)
}

fn print_table(rows: &[Row]) {
    println!("{:<20} {:<28} {:>10} {:>10} {:>12}  unit", "case", "peer", "ours", "theirs", "ours/theirs");
    for Row { case, peer, ours, theirs, unit } in rows {
        let ratio = if *theirs > 0.0 { format!("{:.3}", ours / theirs) } else { String::new() };
        println!("{case:<20} {peer:<28} {ours:>10.3} {theirs:>10.3} {ratio:>12}  {unit}");
    }
}

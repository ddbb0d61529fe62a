//! Human42's benchmarks. Run them with `cargo xtask bench NAME`, which builds their peers first.

mod sandbox;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde::Serialize;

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
    /// Scores a full pool with a full roster, beside Extism and native code.
    Sandbox,
    /// What the benchmarks start as their workers.
    #[command(hide = true)]
    Worker,
}

/// One comparison. Lower is better.
#[derive(Serialize)]
struct Row {
    case: &'static str,
    peer: &'static str,
    ours: f64,
    theirs: f64,
    unit: &'static str,
}

fn main() -> Result<ExitCode> {
    let Arguments { benchmark, json } = Arguments::parse();
    let rows = match benchmark {
        Benchmark::Sandbox => sandbox::measure()?,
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
    println!("{:<12} {:<28} {:>10} {:>10} {:>12}  unit", "case", "peer", "ours", "theirs", "ours/theirs");
    for Row { case, peer, ours, theirs, unit } in rows {
        println!("{case:<12} {peer:<28} {ours:>10.3} {theirs:>10.3} {:>12.3}  {unit}", ours / theirs);
    }
}

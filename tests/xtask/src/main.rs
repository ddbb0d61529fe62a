//! `cargo xtask`: the tests and benchmarks that need more than Rust and Node.

mod conda;
mod guest;
mod shell;

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result};
use clap::Parser;

use crate::shell::{cargo, read, run, target_dir};

/// Something that has to be installed or built first. Its path is handed on in an environment variable.
struct Need {
    variable: &'static str,
    provide: fn() -> Result<PathBuf>,
}

/// What the ignored tests need.
const TEST_NEEDS: &[Need] = &[Need { variable: "HUMAN42_TEST_RUST_GUEST", provide: guest::build }];

/// Each benchmark, with what it needs.
const BENCHMARKS: &[(&str, &[Need])] =
    &[("sandbox", &[Need { variable: "HUMAN42_BENCH_EXTISM", provide: build_extism_peer }])];

/// Tests and benchmarks for Human42.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the ignored tests need, then run every test.
    Test {
        /// Passed to the test binaries, such as part of a test's name.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Measure Human42 beside a peer, in a release build. Lower is better.
    Bench {
        #[arg(value_parser = BENCHMARKS.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
        name: String,
        /// Print a JSON object for each case instead of a table.
        #[arg(long)]
        json: bool,
    },
    /// Build the agent in examples/rust-agent, fetching a WebAssembly target if there is none.
    Guest,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test { arguments } => {
            for program in ["node", "npm"] {
                read(Command::new(program).arg("--version")).context("the tests need Node.js, with npm")?;
            }
            let mut test = cargo(&["test", "--workspace", "--", "--include-ignored"]);
            run(provide(TEST_NEEDS, test.args(arguments))?)
        }
        Task::Bench { name, json } => {
            let (_, needs) = BENCHMARKS.iter().find(|(known, _)| *known == name).expect("clap checked it");
            let mut bench = cargo(&["run", "--release", "--package", "human42-bench", "--", &name]);
            run(provide(needs, bench.args(json.then_some("--json")))?)
        }
        Task::Guest => guest::build().map(|component| println!("{}", component.display())),
    }
}

/// Meets each need for `command`, except those whose variable the user has already set.
fn provide<'a>(needs: &[Need], command: &'a mut Command) -> Result<&'a mut Command> {
    for Need { variable, provide } in needs.iter().filter(|need| std::env::var_os(need.variable).is_none()) {
        command.env(variable, provide().with_context(|| format!("cannot provide {variable}"))?);
    }
    Ok(command)
}

fn build_extism_peer() -> Result<PathBuf> {
    let target = target_dir()?.join("extism");
    let mut build = cargo(&["build", "--release", "--locked", "--manifest-path", "tests/extism/Cargo.toml"]);
    run(build.arg("--target-dir").arg(&target))?;
    Ok(target.join("release/extism-peer"))
}

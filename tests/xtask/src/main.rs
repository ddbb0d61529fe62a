//! `cargo xtask`: the tests and benchmarks that need more than Rust and Node.

mod apt;
mod browser;
mod conda;
mod fuzz;
mod guest;
mod llama;
mod shell;

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::shell::{cargo, on_path, root, run, show, target_dir};

/// Something that has to be installed or built first. Its path is handed on in an environment variable.
struct Need {
    variable: &'static str,
    provide: fn() -> Result<PathBuf>,
}

const RUST_GUEST: Need = Need { variable: "HUMAN42_TEST_RUST_GUEST", provide: guest::build };
const RUSTC: Need = Need { variable: "HUMAN42_TEST_RUSTC", provide: guest::rustc };
const CLANG: Need = Need { variable: "HUMAN42_TEST_CLANG", provide: guest::clang };
const LLAMA_SERVER: Need = Need { variable: "HUMAN42_TEST_LLAMA_SERVER", provide: llama::server };
const GGUF: Need = Need { variable: "HUMAN42_TEST_GGUF", provide: llama::weights };
const CHROMIUM: Need = Need { variable: "CHROMIUM", provide: browser::chromium };
const EXTISM: Need = Need { variable: "HUMAN42_TEST_EXTISM", provide: build_extism_peer };
const BUN: Need = Need { variable: "HUMAN42_TEST_BUN", provide: browser::bun };
const RELEASE: Need = Need { variable: "HUMAN42_BIN", provide: build_release };

/// Each benchmark, with what it needs.
const BENCHMARKS: &[(&str, &[Need])] = &[
    ("sandbox", &[EXTISM, RELEASE, RUSTC]),
    ("mind", &[RELEASE]),
    ("society", &[RELEASE]),
    ("fanout", &[RELEASE, BUN]),
    ("pages", &[RELEASE]),
    ("observatory", &[RELEASE, CHROMIUM]),
    ("verdicts", &[RELEASE, LLAMA_SERVER, GGUF]),
];

/// Tests and benchmarks for Human42.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the ignored tests need, then run every test.
    Test {
        /// Passed to the Rust test binaries, such as part of a test's name. With any, only those run.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Fuzz the boundary between the host and its guests. Any finding fails it.
    Fuzz(fuzz::Options),
    /// Measure Human42 beside a peer, in a release build. Lower is better.
    Bench {
        #[arg(value_parser = BENCHMARKS.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
        name: String,
        /// Print a JSON object for each case instead of a table.
        #[arg(long)]
        json: bool,
    },
    /// Take the README's picture of the observatory.
    Screenshot,
    /// Build the agent in examples/rust-agent, fetching a WebAssembly target if there is none.
    Guest,
}

fn main() -> Result<()> {
    fuzz::stand_in_for_rustc()?;
    match Task::parse() {
        Task::Test { arguments } => test(&arguments),
        Task::Fuzz(options) => fuzz::fuzz(options),
        Task::Bench { name, json } => {
            let (_, needs) = BENCHMARKS.iter().find(|(known, _)| *known == name).expect("clap checked it");
            if name == "observatory" {
                browser::install("tests/browser")?;
            }
            let mut bench = cargo(&["run", "--release", "--bin", "human42-bench", "--", &name]);
            show(provide(needs, bench.args(json.then_some("--json")))?)
        }
        Task::Screenshot => {
            browser::install("tests/browser")?;
            show(provide(
                &[RELEASE, CHROMIUM],
                Command::new("node").arg(root().join("tests/browser/screenshot.js")),
            )?)
        }
        Task::Guest => guest::build().map(|component| println!("{}", component.display())),
    }
}

fn test(arguments: &[String]) -> Result<()> {
    ensure!(on_path("node").and(on_path("npm")).is_some(), "the tests need Node.js, with npm");
    let mut rust = cargo(&["test", "--workspace", "--no-fail-fast", "--", "--include-ignored"]);
    show(provide(&[RUST_GUEST, RUSTC, CLANG, EXTISM, LLAMA_SERVER, GGUF], rust.args(arguments))?)?;
    if !arguments.is_empty() {
        return Ok(());
    }
    show(&mut browser::npm_test("web")?)?;
    // The end-to-end tests have just had it built.
    let binary = target_dir()?.join("debug/human42");
    show(provide(&[CHROMIUM], browser::npm_test("tests/browser")?.env("HUMAN42_BIN", binary))?)
}

/// Meets each need for `command`, except those whose variable the user has already set.
fn provide<'a>(needs: &[Need], command: &'a mut Command) -> Result<&'a mut Command> {
    for Need { variable, provide } in needs.iter().filter(|need| std::env::var_os(need.variable).is_none()) {
        command.env(variable, provide().with_context(|| format!("cannot provide {variable}"))?);
    }
    Ok(command)
}

fn build_release() -> Result<PathBuf> {
    run(&mut cargo(&["build", "--release", "--bin", "human42"]))?;
    Ok(target_dir()?.join("release/human42"))
}

fn build_extism_peer() -> Result<PathBuf> {
    let target = target_dir()?.join("extism");
    let mut build = cargo(&["build", "--release", "--locked", "--manifest-path", "tests/extism/Cargo.toml"]);
    run(build.arg("--target-dir").arg(&target))?;
    Ok(target.join("release/extism-peer"))
}

//! Builds the fuzzers in `tests/fuzz` on stable Rust, and runs them.
//!
//! Cargo calls this program in place of rustc for the workspace's own crates, and it adds the flags for
//! coverage. Dependencies are compiled as they are for the tests, so wasmtime is not built again.

use std::{
    env,
    fs::{self, File},
    num::NonZero,
    path::Path,
    process::{self, Command},
    sync::Mutex,
    thread,
};

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, root, run, target_dir};

const TARGETS: [&str; 6] = ["agent-file", "expression", "oracle", "admission", "protocol", "extism"];

/// Set while cargo is using this program as its compiler.
const WRAPPING: &str = "HUMAN42_FUZZ_WRAPPING";

/// What cargo-fuzz passes, without a sanitizer.
const COVERAGE: &[&str] = &[
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    "-Cllvm-args=-simplifycfg-branch-fold-threshold=0",
    "-Ccodegen-units=1",
    "-Copt-level=1",
    "-Cdebug-assertions=on",
    "-Coverflow-checks=on",
];

/// libFuzzer would save a slow input as a finding, so none counts as slow before it has timed out.
const LIMITS: [&str; 4] = ["-max_len=16384", "-rss_limit_mb=2048", "-timeout=60", "-report_slow_units=120"];

#[derive(clap::Args)]
pub struct Options {
    /// By default, all of them.
    #[arg(value_parser = TARGETS)]
    target: Option<String>,
    /// How long each target runs. It may be a fraction.
    #[arg(long, default_value_t = 10.0)]
    minutes: f64,
    /// How many targets run at once. By default, one for each core.
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
}

pub fn fuzz(Options { target, minutes, jobs }: Options) -> Result<()> {
    // To libFuzzer, no seconds means for ever.
    let seconds = (minutes * 60.0).round() as u32;
    ensure!(seconds > 0, "--minutes must come to at least a second");
    let jobs = jobs.map_or_else(thread::available_parallelism, Ok)?;

    let mut build = cargo(&["build", "--workspace", "--example=fuzzer", "--features=human42-fuzz/libfuzzer"]);
    run(build.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(WRAPPING, "1"))
        .context("cannot build the fuzzers, which need a C++ compiler")?;
    let built = target_dir()?;

    let chosen = TARGETS.into_iter().filter(|name| target.as_ref().is_none_or(|target| target == name));
    let waiting = Mutex::new(chosen);
    let next = || waiting.lock().expect("no job panics").next();
    let job = || std::iter::from_fn(next).map(|name| campaign(name, seconds, &built)).sum::<Result<usize>>();
    eprintln!("Each target runs for {seconds} s. Corpora and logs are in {}", built.join("fuzz").display());
    println!("{:<12}{:>12}{:>8}{:>8}{:>10}", "target", "runs", "edges", "corpus", "findings");
    let findings = thread::scope(|scope| {
        let jobs = Vec::from_iter((0..jobs.get()).map(|_| scope.spawn(job)));
        jobs.into_iter().map(|job| job.join().expect("no job panics")).sum::<Result<usize>>()
    })?;
    ensure!(findings == 0, "{findings} of the targets found something, which the tests now replay");
    Ok(())
}

/// If cargo started this process as a compiler, compiles and exits.
pub fn stand_in_for_rustc() -> Result<()> {
    if env::var_os(WRAPPING).is_none() {
        return Ok(());
    }
    let mut arguments = env::args_os().skip(1);
    let mut rustc = Command::new(arguments.next().context("cargo named no compiler")?);
    rustc.args(arguments);
    // This leaves out build scripts, which are not linked with libFuzzer.
    if env::var("CARGO_CRATE_NAME").is_ok_and(|name| name.starts_with("human42_")) {
        rustc.args(COVERAGE);
    }
    process::exit(rustc.status()?.code().unwrap_or(1))
}

/// Runs one target, prints its row, and counts its findings. libFuzzer stops at the first.
fn campaign(target: &str, seconds: u32, built: &Path) -> Result<usize> {
    let folder = built.join("fuzz").join(target);
    let findings = root().canonicalize()?.join("tests/fuzz/findings").join(target);
    [&folder, &findings].into_iter().try_for_each(fs::create_dir_all)?;
    let log_path = folder.join("log");
    let status = Command::new(built.join("debug/examples/fuzzer"))
        .current_dir(&folder)
        .env("HUMAN42_FUZZ_TARGET", target)
        .env("HUMAN42_FUZZ_FOLDER", &folder)
        .args(LIMITS)
        .args(["-dict=dictionary", "-print_final_stats=1", &format!("-max_total_time={seconds}")])
        .arg(format!("-artifact_prefix={}/", findings.display()))
        .args([Path::new("corpus"), &findings])
        .stderr(File::create(&log_path)?)
        .status()?;

    let log = fs::read(&log_path)?;
    let log = String::from_utf8_lossy(&log);
    let finding = log.rsplit_once("Test unit written to ").and_then(|(_, rest)| rest.lines().next());
    ensure!(
        status.success() || finding.is_some(),
        "{target} ended with {status}: see {}",
        log_path.display()
    );
    let [runs, edges, corpus] =
        ["number_of_executed_units:", " cov:", " corp:"].map(|label| last_figure(&log, label).unwrap_or("-"));
    let count = usize::from(finding.is_some());
    let detail = finding.map(|input| format!("\n  input: {input}\n  cause: {}", log_path.display()));
    println!("{target:<12}{runs:>12}{edges:>8}{corpus:>8}{count:>10}{}", detail.unwrap_or_default());
    Ok(count)
}

/// The number after the last `label` in libFuzzer's log.
fn last_figure<'a>(log: &'a str, label: &str) -> Option<&'a str> {
    log.rsplit_once(label)?.1.trim_start().split(|character: char| !character.is_ascii_digit()).next()
}

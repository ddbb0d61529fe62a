//! The `human42` command. It only wires the other crates together and prints what they return.

mod agent;
mod ask;
mod held;
mod history;
mod labels;
mod options;
mod output;
mod owner;
mod reload;
mod run;
mod simulate;
mod status;
mod watch;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use human42_engine::Error;
use human42_mind::thought::ThoughtId;
use tracing_subscriber::EnvFilter;

use crate::{options::Options, output::Output};

/// A public mind of sandboxed agents that score and vote on ideas. With no command, it runs.
#[derive(Parser)]
#[command(
    name = "human42",
    version,
    after_help = "Example:\n  human42 --models scripted --listen 127.0.0.1:8080"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run the mind and serve its pages
    #[command(after_help = "Example:\n  human42 run --models http://127.0.0.1:11434 --model llama3.2")]
    Run(run::Args),
    /// Write, build and try agents
    #[command(subcommand, after_help = "Example:\n  human42 agent try my-agent.md")]
    Agent(agent::Command),
    /// Put a question or a proposal to the mind, ahead of every other, and wait for its verdict
    #[command(after_help = "Example:\n  human42 ask \"Should we add a dark mode?\" --private --seed 7")]
    Ask(ask::Args),
    /// Show a thought's verdict again, or its natural scores until it has one
    #[command(after_help = "Example:\n  human42 verdict 7")]
    Verdict {
        /// The thought's id
        id: ThoughtId,
    },
    /// Run a throwaway world on a virtual clock, checking its invariants
    #[command(after_help = "Example:\n  human42 simulate --days 30 --seed 1 --faults")]
    Simulate(simulate::Args),
    /// Show how a world is doing
    #[command(after_help = "Example:\n  human42 status --json")]
    Status,
    /// Review the thoughts that moderation has held
    #[command(subcommand, after_help = "Example:\n  human42 held list")]
    Held(held::Command),
    /// Say whether a verdict was useful, or how its idea turned out
    #[command(after_help = "Example:\n  human42 rate 7 good")]
    Rate(owner::RateArgs),
    /// Record what you decided after a verdict, so that its outcome can be rated
    #[command(after_help = "Example:\n  human42 link 7 not-done")]
    Link(owner::LinkArgs),
    /// Put back every threshold that the mind has amended
    #[command(after_help = "Example:\n  human42 repeal")]
    Repeal,
    /// List or reword the site's labels
    #[command(subcommand, after_help = "Example:\n  human42 label list")]
    Label(labels::Command),
    /// Copy a world, even while it runs, to stage agents in
    #[command(after_help = "Example:\n  human42 copy staging")]
    Copy {
        /// A new folder
        dir: PathBuf,
    },
    /// Print a world's events
    #[command(after_help = "Example:\n  human42 log --thought 7")]
    Log(history::LogArgs),
    /// Rebuild a world from its first event, checking the hash chain
    #[command(after_help = "Example:\n  human42 replay --verify")]
    Replay(history::ReplayArgs),
    /// List every parameter, with the value that --config and --set give it
    #[command(after_help = "Example:\n  human42 parameters --config human42.toml")]
    Parameters,
    /// Serve a parent process as one of its workers
    #[command(hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) => {
            usage.print().ok();
            return if usage.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    // A worker confines itself, which must happen before the process has a second thread.
    if let Some(Command::Worker) = cli.command {
        return human42_runner::serve();
    }
    let traces = match cli.command {
        // Its faults are meant, and are counted.
        Some(Command::Simulate(_)) => "error",
        // The verdict says which seats failed, and why.
        Some(Command::Ask(_)) => "info,hf_hub=off,human42_engine::errands=off",
        // A failed download is reported by the broker, which also says what to do about it.
        _ => "info,hf_hub=off",
    };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| traces.into()))
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .log_internal_errors(false)
        .init();
    match execute(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<output::ReaderLeft>() => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(Cli { command, run, options }: Cli) -> Result<()> {
    ensure!(
        command.is_none() || run == run::Args::default(),
        "options of `run` go after `run`, or with no command"
    );
    let runtime = tokio::runtime::Runtime::new()?;
    let mut out = Output::new(options.json);
    let done = runtime.block_on(async {
        match command.unwrap_or(Command::Run(run)) {
            Command::Run(args) => run::run(args, &options).await,
            Command::Agent(command) => command.execute(&options, &mut out).await,
            Command::Ask(args) => ask::ask(args, &options, &mut out).await,
            Command::Verdict { id } => ask::verdict(id, &options, &mut out).await,
            Command::Simulate(args) => simulate::run(args, &options, &mut out).await,
            Command::Status => status::status(&options, &mut out).await,
            Command::Held(command) => command.execute(&options, &mut out).await,
            Command::Rate(args) => owner::rate(args, &options, &mut out).await,
            Command::Link(args) => owner::link(args, &options, &mut out).await,
            Command::Repeal => owner::repeal(&options, &mut out).await,
            Command::Label(command) => command.execute(&options, &mut out).await,
            Command::Copy { dir } => owner::copy(dir, &options, &mut out).await,
            Command::Log(args) => history::log(args, &options, &mut out).await,
            Command::Replay(args) => history::replay(args, &options, &mut out).await,
            Command::Parameters => status::parameters(&options, &mut out),
            Command::Worker => unreachable!("a worker never starts a runtime"),
        }
    });
    if let Some(Error::NoWorld(_)) = done.as_ref().err().and_then(anyhow::Error::downcast_ref) {
        for folder in options.default_worlds() {
            eprintln!("note: there is a world at `--data {}`", folder.path().display());
        }
    }
    // A model that is half loaded is not worth waiting for.
    runtime.shutdown_background();
    done.and(out.flush())
}

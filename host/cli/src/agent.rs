//! `human42 agent`.

pub mod files;

mod build;
mod cases;
mod failure;
mod ideas;
mod inspect;
mod new;
mod report;
mod test;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::Result;
use human42_policy::{Feature, thoughts};
use serde_json::json;

use crate::{
    options::{Options, start_runner},
    output::Output,
    owner,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start an agent in a new folder
    #[command(after_help = "Example:\n  human42 agent new night-owl --lang python")]
    New(new::Args),
    /// Compile an agent's source to agent.wasm
    #[command(after_help = "Example:\n  human42 agent build night-owl")]
    Build {
        /// The agent's folder
        dir: PathBuf,
    },
    /// List what can be read from a thought
    #[command(after_help = "Example:\n  human42 agent features")]
    Features,
    /// Read and compile agent files, and report every fault
    #[command(after_help = "Example:\n  human42 agent check my-agent.md")]
    Check {
        /// An agent file, or a folder of them
        path: PathBuf,
    },
    /// Show how agents score the built-in thoughts, or ideas of your own
    #[command(after_help = "Example:\n  human42 agent try my-agent.md --ideas ideas.txt")]
    Try(trial::Args),
    /// Show how the whole roster behaves: correlations, seats, committee sizes, pass rate and idle agents
    #[command(after_help = "Example:\n  human42 agent report --ideas ideas.txt --plot roster.svg")]
    Report(report::Args),
    /// Check an agent against its cases.toml, the contract and its budget
    #[command(after_help = "Example:\n  human42 agent test night-owl")]
    Test {
        /// An agent file, or its folder
        path: PathBuf,
    },
    /// Look for readings that break an agent, and shrink them to the plainest that do
    #[command(after_help = "Example:\n  human42 agent probe night-owl --rounds 500")]
    Probe(test::ProbeArgs),
    /// Show an agent's imports, exports and size, and its history in a world
    #[command(after_help = "Example:\n  human42 agent inspect sunk-cost --ticks 50")]
    Inspect(inspect::Args),
    /// Take an agent out of a world, keeping its standing and memory
    #[command(after_help = "Example:\n  human42 agent archive sunk-cost")]
    Archive {
        /// The agent's id
        id: String,
    },
    /// Bring back an agent that was archived, pruned or quarantined, if it passes admission again
    #[command(after_help = "Example:\n  human42 agent revive sunk-cost")]
    Revive {
        /// The agent's id
        id: String,
    },
}

impl Command {
    pub async fn execute(self, options: &Options, out: &mut Output) -> Result<()> {
        match self {
            Self::New(args) => new::run(args, out),
            Self::Build { dir } => build::run(&dir, out).await,
            Self::Test { path } => test::test(&path, options, out).await,
            Self::Probe(args) => test::probe(args, out).await,
            Self::Inspect(args) => inspect::run(args, options, out).await,
            Self::Archive { id } => owner::archive(id.as_str().into(), options, out).await,
            Self::Revive { id } => owner::revive(id.as_str().into(), options, out).await,
            Self::Report(args) => report::run(args, options, out).await,
            Self::Features => features(out),
            Self::Check { path } => check(&path, out).await,
            Self::Try(args) => trial::run(args, options, out).await,
        }
    }
}

fn features(out: &mut Output) -> Result<()> {
    let typical = thoughts::typical();
    out.note(format_args!(
        "{:<20} {:<14} {:>7} {:>8}  A high reading means",
        "Feature", "Class", "Range", "Typical"
    ))?;
    for &feature in Feature::ALL {
        let (name, class, meaning) = (feature.name(), feature.derivation().to_string(), feature.meaning());
        let [min, max, typical] = [*feature.range().start(), *feature.range().end(), typical[feature]]
            .map(|each| f64::from(each) / 1000.0);
        let row = json!({ "name": name, "class": class, "min": min, "max": max, "typical": typical, "meaning": meaning });
        out.row(&row, || format!("{name:<20} {class:<14} {min:>2} to {max} {typical:>8.3}  {meaning}"))?;
    }
    out.note(
        "\nAn agent's own `topics` are read as `topic.NAME`: typically 0, and 0.5 when clearly about it.",
    )
}

async fn check(path: &Path, out: &mut Output) -> Result<()> {
    let mut loaded = files::load(path);
    // Only a worker can tell whether someone else's bytes compile, link and run.
    if loaded.agents.iter().any(|agent| agent.wiring.is_contributed()) {
        loaded = loaded.admitted_by(&start_runner().await?).await;
    }
    files::warn_of_dangling_links(&loaded.agents, &files::built_in()?);
    for agent in &loaded.agents {
        let manifest = &agent.manifest;
        out.row(manifest, || format!("ok  {} ({}, {})", manifest.id, manifest.name, manifest.category))?;
    }
    loaded.all_good()
}

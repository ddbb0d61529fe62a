//! `human42 agent`.

pub mod files;

mod ideas;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::Result;
use human42_policy::{Feature, thoughts};
use human42_wit::Origin;
use serde_json::json;

use crate::{
    options::{Options, start_runner},
    output::Output,
};

#[derive(clap::Subcommand)]
pub enum Command {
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
}

impl Command {
    pub async fn execute(self, options: &Options, out: &mut Output) -> Result<()> {
        match self {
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
    // Only a worker can tell whether someone else's bytes compile and link.
    if loaded.agents.iter().flat_map(|agent| &agent.components).any(|each| each.origin == Origin::Contributor)
    {
        loaded = loaded.admitted_by(&start_runner().await?).await;
    }
    files::warn_of_dangling_links(&loaded.agents, &files::built_in()?);
    for agent in &loaded.agents {
        let manifest = &agent.manifest;
        out.row(manifest, || format!("ok  {} ({}, {})", manifest.id, manifest.name, manifest.category))?;
    }
    loaded.all_good()
}

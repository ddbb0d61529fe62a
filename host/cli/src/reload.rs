//! Keeps a running mind's roster in step with `--agents`.

use std::path::PathBuf;

use anyhow::Result;
use human42_engine::{Engine, Rejection};
use human42_registry::Agent;
use human42_runner::Runner;

use crate::{agent::files, watch::Saves};

/// The agents that `--agents` adds to the built-in ones.
pub struct Added {
    path: PathBuf,
    saves: Saves,
    built_in: Vec<Agent>,
    /// The last good version of each file.
    agents: Vec<Agent>,
}

impl Added {
    /// Starts watching before anything is read, so that no save is missed.
    pub fn watching(path: PathBuf) -> Result<Self> {
        let saves = Saves::of(vec![path.clone()], &["md", "wasm"])?;
        Ok(Self { path, saves, built_in: files::built_in()?, agents: Vec::new() })
    }

    /// Reads the files, and returns the whole roster and those that were not admitted to it.
    pub async fn load(&mut self, runner: &Runner) -> (Vec<Agent>, Vec<Rejection>) {
        let files::Loaded { agents, rejections, refused } = files::load(&self.path).admitted_by(runner).await;
        files::warn_of_dangling_links(&agents, &self.built_in);
        // A slip halfway through an edit does not take an agent out.
        self.agents.retain(|earlier| refused.contains(&earlier.path) && earlier.path.exists());
        for kept in &self.agents {
            tracing::warn!("`{}` goes on as it was before that save", kept.manifest.id);
        }
        self.agents.extend(agents);
        ([&self.built_in[..], &self.agents].concat(), rejections)
    }

    /// Lands each save, for ever.
    pub async fn follow(mut self, engine: &Engine, runner: &Runner) {
        loop {
            self.saves.next().await;
            let before = engine.view().mind.roster().clone();
            let (agents, rejections) = self.load(runner).await;
            if let Err(error) = engine.reload(agents, &rejections).await {
                tracing::error!("the roster stays as it was: {error}");
            }
            for agent in engine.view().mind.roster().everyone() {
                let earlier = before.find(agent.id().as_str());
                if earlier
                    .is_none_or(|earlier| (&earlier.charter, &earlier.life) != (&agent.charter, &agent.life))
                {
                    tracing::info!("reloaded: `{}` is {}", agent.id(), agent.life);
                }
            }
        }
    }
}

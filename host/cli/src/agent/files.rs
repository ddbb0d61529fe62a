//! Reading agent files. Faults are shown as they are found, and one bad file never hides the others.

use std::{
    collections::BTreeSet,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use human42_engine::{Judgement, Rejection};
use human42_policy::thoughts;
use human42_registry::Agent;
use human42_runner::Runner;

use super::{build, failure};

/// The agents that were good, and what became of the rest.
#[derive(Default)]
pub struct Loaded {
    pub agents: Vec<Agent>,
    /// Those whose files were good and whose components were not.
    pub rejections: Vec<Rejection>,
    /// Every file that was refused, for either reason.
    pub refused: Vec<PathBuf>,
}

pub fn built_in() -> Result<Vec<Agent>> {
    human42_agents::files().map(|(name, source)| Ok(human42_registry::compile(name, source)?)).collect()
}

pub fn load(path: &Path) -> Loaded {
    let mut loaded = Loaded::default();
    for result in human42_registry::load(path) {
        match result {
            Ok(agent) => loaded.agents.push(agent),
            Err(faults) => {
                eprintln!("{}\n", faults.render(io::stderr().is_terminal()));
                loaded.refused.push(faults.path().to_owned());
            }
        }
    }
    for agent in loaded.agents.iter().filter(|agent| build::is_behind(agent)) {
        eprintln!("warning: the source of `{}` has changed; run `human42 agent build`", agent.manifest.id);
    }
    loaded
}

/// Loads the agent that `path` is about. Where a folder has an `agent.md`, its other files are only notes.
pub fn load_one(path: &Path) -> Loaded {
    load(Some(path.join("agent.md")).filter(|file| file.exists()).as_deref().unwrap_or(path))
}

/// A link to nobody does no harm, but it is more often a slip than a plan.
pub fn warn_of_dangling_links(agents: &[Agent], built_in: &[Agent]) {
    let known: BTreeSet<&str> =
        agents.iter().chain(built_in).map(|agent| agent.manifest.id.as_str()).collect();
    for agent in agents {
        for target in human42_registry::dangling_links(agent, &|id| known.contains(id)) {
            let nearest = human42_policy::nearest(&target, known.iter().copied());
            let hint = nearest.map(|id| format!("; did you mean `{id}`?")).unwrap_or_default();
            eprintln!(
                "warning: {} influences `{target}`, which is not on the roster{hint}",
                agent.path.display()
            );
        }
    }
}

impl Loaded {
    /// Keeps those that `runner` can load, for a command that is about to run them itself.
    pub async fn loaded_by(self, runner: &Runner) -> Self {
        let judgements = human42_engine::load(runner, self.agents.clone()).await;
        self.keeping(judgements)
    }

    /// Keeps those that also get through a trial.
    pub async fn admitted_by(self, runner: &Runner) -> Self {
        let judgements = human42_engine::admit(runner, self.agents.clone()).await;
        self.keeping(judgements)
    }

    fn keeping(self, judgements: Vec<Judgement>) -> Self {
        let mut loaded = Self { agents: Vec::new(), ..self };
        for result in judgements {
            match result {
                Ok(agent) => loaded.agents.push(agent),
                Err(rejection) => {
                    let idea =
                        rejection.failure.idea.map(|at| failure::idea(at, &thoughts::built_in()[at].text));
                    failure::show(&rejection.agent, &rejection.failure, idea);
                    loaded.refused.push(rejection.agent.path.clone());
                    loaded.rejections.push(*rejection);
                }
            }
        }
        loaded
    }

    pub fn all_good(&self) -> Result<()> {
        match self.refused.len() {
            0 => Ok(()),
            1 => bail!("1 agent file was refused"),
            many => bail!("{many} agent files were refused"),
        }
    }

    /// The agent, for a command that takes exactly one.
    pub fn only(mut self) -> Result<Agent> {
        self.all_good()?;
        ensure!(self.agents.len() == 1, "that folder holds {} agents; name one of them", self.agents.len());
        Ok(self.agents.remove(0))
    }
}

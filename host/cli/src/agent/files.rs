//! Reading agent files. Faults are shown as they are found, and one bad file never hides the others.

use std::{
    collections::BTreeSet,
    io::{self, IsTerminal},
    path::Path,
};

use anyhow::{Result, bail};
use human42_registry::Agent;
use human42_runner::Runner;

/// The agents that were good, and how many files were not.
pub struct Loaded {
    pub agents: Vec<Agent>,
    refused: usize,
}

pub fn built_in() -> Result<Vec<Agent>> {
    human42_agents::files().map(|(name, source)| Ok(human42_registry::compile(name, source)?)).collect()
}

pub fn load(path: &Path) -> Loaded {
    Loaded::keeping(0, human42_registry::load(path), |faults| faults.render(io::stderr().is_terminal()))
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
    /// Keeps those whose components `runner` will run.
    pub async fn admitted_by(self, runner: &Runner) -> Self {
        let judged = human42_engine::admit(runner, self.agents).await;
        Self::keeping(self.refused, judged, |(path, fault)| {
            format!("error: {fault}\n  ┌─ {}\n", path.display())
        })
    }

    pub fn all_good(&self) -> Result<()> {
        match self.refused {
            0 => Ok(()),
            1 => bail!("1 agent file was refused"),
            many => bail!("{many} agent files were refused"),
        }
    }

    fn keeping<E>(refused: usize, results: Vec<Result<Agent, E>>, report: impl Fn(E) -> String) -> Self {
        let mut loaded = Self { agents: Vec::new(), refused };
        for result in results {
            match result {
                Ok(agent) => loaded.agents.push(agent),
                Err(fault) => {
                    eprintln!("{}\n", report(fault).trim_end());
                    loaded.refused += 1;
                }
            }
        }
        loaded
    }
}

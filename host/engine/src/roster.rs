//! From the registry's agents to the mind's charters and the runner's components.

use std::{collections::BTreeMap, sync::Arc};

use human42_mind::roster::Charter;
use human42_registry::{Agent, Manifest, Shelf};
use human42_runner::Runner;

use crate::{Error, Folder};

/// Keeps the agents' components with the world, so that any later release can replay it.
pub(crate) fn shelve(shelf: &Shelf, folder: &Folder, agents: &[Agent]) -> Result<Vec<Arc<Charter>>, Error> {
    let by_id: BTreeMap<&str, &Agent> =
        agents.iter().map(|agent| (agent.manifest.id.as_str(), agent)).collect();
    let components = by_id.values().flat_map(|agent| &agent.components);
    shelf.put_all(components.map(|component| &*component.bytes)).map_err(folder.blame())?;
    let keep = |agent: &Agent| {
        let charter = charter(agent);
        folder.keep_source(&charter, &agent.source).map(|()| charter)
    };
    by_id.into_values().map(keep).collect()
}

/// Gives the runner every component that `charters` name. One that does not compile fails its own agent's
/// calls, and nothing else.
pub(crate) async fn load<'a>(
    runner: &Runner,
    shelf: &Shelf,
    charters: impl IntoIterator<Item = &'a Charter>,
) -> Result<(), Error> {
    let exports = charters.into_iter().flat_map(|charter| charter.wiring.exports());
    let exports = exports.filter(|export| !runner.has(export.component));
    let origins: BTreeMap<_, _> = exports.map(|export| (export.component, export.origin)).collect();
    let components = origins.into_iter().map(|(digest, origin)| Ok((shelf.get(digest)?.into(), origin)));
    runner.load(components.collect::<Result<_, Error>>()?).await;
    Ok(())
}

/// Frees the code of agents that were replaced or not admitted.
pub(crate) fn unload_all_but(runner: &Runner, charters: &[Arc<Charter>]) {
    let exports = || charters.iter().flat_map(|charter| charter.wiring.exports());
    runner.retain(|digest| exports().any(|export| export.component == digest));
}

pub(crate) fn charter(agent: &Agent) -> Arc<Charter> {
    let Manifest {
        contract, id, name, category, want, hue, persona, topics, values, influence, tools, ..
    } = &agent.manifest;
    Arc::new(Charter {
        contract: *contract,
        id: id.as_str().into(),
        name: name.clone(),
        category: *category,
        want: want.clone(),
        hue: *hue,
        persona: persona.clone(),
        topics: topics.clone(),
        values: values.clone(),
        influence: influence.iter().map(|(target, &weight)| (target.as_str().into(), weight)).collect(),
        tools: tools.clone(),
        wiring: agent.wiring.clone(),
    })
}

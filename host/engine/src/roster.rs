//! From the registry's agents to the mind's charters and the runner's components.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use human42_mind::roster::{Charter, Roster};
use human42_registry::{Agent, Manifest, Shelf};
use human42_runner::{Fault, Runner};

use crate::{Error, Folder};

/// Has the runner compile each agent's components, and returns the file and the fault of any that it will
/// not run.
pub async fn admit(runner: &Runner, agents: Vec<Agent>) -> Vec<Result<Agent, (PathBuf, Fault)>> {
    let components = agents.iter().flat_map(|agent| &agent.components);
    let mut loaded =
        runner.load(components.map(|each| (each.bytes.clone(), each.origin)).collect()).await.into_iter();
    let judge = |agent: Agent| {
        let faults: Vec<Fault> =
            loaded.by_ref().take(agent.components.len()).filter_map(Result::err).collect();
        match faults.into_iter().next() {
            None => Ok(agent),
            Some(fault) => Err((agent.path, fault)),
        }
    };
    agents.into_iter().map(judge).collect()
}

/// Keeps the agents' components with the world, so that any later release can replay it.
pub(crate) fn shelve(shelf: &Shelf, folder: &Folder, agents: &[Agent]) -> Result<Vec<Arc<Charter>>, Error> {
    let by_id: BTreeMap<&str, &Agent> =
        agents.iter().map(|agent| (agent.manifest.id.as_str(), agent)).collect();
    let components = by_id.values().flat_map(|agent| &agent.components);
    shelf.put_all(components.map(|component| &*component.bytes)).map_err(folder.blame())?;
    Ok(by_id.into_values().map(charter).collect())
}

/// Gives the runner every component that a roster names. One that does not compile fails its own agent's
/// calls, and nothing else.
pub(crate) async fn load(runner: &Runner, shelf: &Shelf, roster: &Roster) -> Result<(), Error> {
    let exports = roster.agents().flat_map(|agent| agent.charter.wiring.exports());
    let origins: BTreeMap<_, _> = exports.map(|export| (export.component, export.origin)).collect();
    let components = origins.into_iter().map(|(digest, origin)| Ok((shelf.get(digest)?.into(), origin)));
    runner.load(components.collect::<Result<_, Error>>()?).await;
    Ok(())
}

pub(crate) fn charter(agent: &Agent) -> Arc<Charter> {
    let Manifest { id, name, category, want, hue, persona, topics, values, influence, .. } = &agent.manifest;
    Arc::new(Charter {
        id: id.as_str().into(),
        name: name.clone(),
        category: *category,
        want: want.clone(),
        hue: *hue,
        persona: persona.clone(),
        topics: topics.clone(),
        values: values.clone(),
        influence: influence.iter().map(|(target, &weight)| (target.as_str().into(), weight)).collect(),
        wiring: agent.wiring.clone(),
    })
}

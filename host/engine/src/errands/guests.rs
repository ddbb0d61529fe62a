//! Errands that run agents' components, and that save what their tools wrote.

use std::sync::Arc;

use human42_mind::{Input, Mind, ballot::BallotId, triage::SyncReport};

use super::Means;
use crate::{
    Error,
    door::Letter,
    jobs::{self, Scored, Telling},
};

impl Means {
    pub(super) async fn triage(&self, mind: &Mind) -> Result<(), Error> {
        let Some(tick) = mind.triage().running() else { return Ok(()) };
        let telling = Telling::Live(&self.engine.workspaces);
        let Scored { matrix, doings, sync } = jobs::triage(&self.engine.runner, mind, tick, telling).await;
        tell_of_failures(&sync);
        let matrix = Arc::new(matrix);
        self.deliver([Letter::result(Input::Triaged { tick: tick.number, matrix, doings, sync })]).await
    }

    pub(super) async fn choose_tiers(&self, mind: &Mind, ballot: BallotId) -> Result<(), Error> {
        let (choices, sync) = jobs::choose(&self.engine.runner, mind, ballot).await;
        tell_of_failures(&sync);
        self.deliver([Letter::result(Input::TiersChosen { ballot, choices, sync })]).await
    }

    pub(super) async fn save_files(&self, mind: &Mind) -> Result<(), Error> {
        let (workspaces, unsaved) = (self.engine.workspaces.clone(), mind.hooks().unsaved().clone());
        let saving = tokio::task::spawn_blocking(move || {
            let failed = unsaved.into_iter().filter_map(|(agent, changes)| {
                let error = workspaces.save(agent.as_str(), &changes).err()?;
                tracing::warn!(%agent, "its files were not saved: {error}");
                Some((agent, error.to_string()))
            });
            failed.collect()
        });
        self.deliver([Letter::result(Input::FilesSaved(saving.await.expect("saving does not panic")))]).await
    }
}

fn tell_of_failures(sync: &SyncReport) {
    for (agent, fault) in &sync.failures {
        let consequence = if sync.to_blame.contains(agent) { "quarantined" } else { "no answer this time" };
        tracing::warn!(%agent, "{consequence}: {fault}");
    }
}

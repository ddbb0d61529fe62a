//! Errands that run agents' components, and that save what their tools wrote.

use std::{collections::BTreeMap, io, sync::Arc};

use human42_mind::{Input, Mind, ballot::BallotId, triage::SyncReport};
use rustix::io::Errno;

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
        let (revision, nearness) = (mind.roster().revision(), self.nearness(mind, ballot).await);
        self.deliver([Letter::result(Input::TiersChosen { ballot, revision, choices, nearness, sync })]).await
    }

    pub(super) async fn save_files(&self, mind: &Mind) -> Result<(), Error> {
        let (workspaces, unsaved) = (self.engine.workspaces.clone(), mind.hooks().unsaved().clone());
        let saving = tokio::task::spawn_blocking(move || {
            let mut failures = BTreeMap::new();
            for (agent, changes) in unsaved {
                match workspaces.save(agent.as_str(), &changes) {
                    Ok(()) => {}
                    Err(cause) if will_pass(&cause) => return Err(Error::Io { path: workspaces.0, cause }),
                    // Waiting on a folder that the owner has blocked would stop the whole mind.
                    Err(error) => {
                        tracing::warn!(%agent, "its files were not saved: {error}");
                        failures.insert(agent, error.to_string());
                    }
                }
            }
            Ok(failures)
        });
        let failures = saving.await.expect("saving does not panic")?;
        self.deliver([Letter::result(Input::FilesSaved(failures))]).await
    }
}

/// Whether the machine has only run short of something.
fn will_pass(error: &io::Error) -> bool {
    let shortages = [Errno::NOSPC, Errno::DQUOT, Errno::FBIG, Errno::MFILE, Errno::NFILE, Errno::NOMEM];
    Errno::from_io_error(error).is_some_and(|errno| shortages.contains(&errno))
}

fn tell_of_failures(sync: &SyncReport) {
    for (agent, fault) in &sync.failures {
        let consequence = if sync.to_blame.contains(agent) { "quarantined" } else { "no answer this time" };
        tracing::warn!(%agent, "{consequence}: {fault}");
    }
}

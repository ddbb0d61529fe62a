//! Errands that run agents' components.

use std::sync::Arc;

use human42_mind::{Input, Mind, ballot::BallotId};

use super::Means;
use crate::{Error, door::Letter, jobs};

impl Means {
    pub(super) async fn triage(&self, mind: &Mind) -> Result<(), Error> {
        let Some(tick) = mind.triage().running() else { return Ok(()) };
        let (matrix, sync) = jobs::triage(&self.engine.runner, mind, tick, |_| true).await;
        for (agent, fault) in &sync.failures {
            tracing::warn!(%agent, "no scores this tick: {fault}");
        }
        self.deliver([Letter::result(Input::Triaged { tick: tick.number, matrix: Arc::new(matrix), sync })])
            .await
    }

    pub(super) async fn choose_tiers(&self, mind: &Mind, ballot: BallotId) -> Result<(), Error> {
        let (tiers, sync) = jobs::choose_tiers(&self.engine.runner, mind, ballot).await;
        self.deliver([Letter::result(Input::TiersChosen { ballot, tiers, sync })]).await
    }
}

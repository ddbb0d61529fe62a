//! Carrying out the mind's work. Each piece of [`Work`] is one task, which ends once its results are
//! durable and is cancelled if the mind stops waiting for them.

mod briefing;
mod guests;
mod sensing;
mod speaking;

use std::{collections::BTreeMap, future, sync::Arc};

use futures_util::future::try_join_all;
use human42_broker::Status;
use human42_mind::{Input, Mind, Work, world::Staff};
use tokio::{
    sync::Mutex,
    task::{AbortHandle, JoinSet},
};
use tracing::Instrument;

use self::sensing::Recollection;
use crate::{
    Engine, Error,
    door::{self, Letter},
    roster,
};

pub struct Errands {
    means: Arc<Means>,
    tasks: JoinSet<()>,
    under_way: BTreeMap<Work, AbortHandle>,
}

/// What errands have to work with.
pub struct Means {
    engine: Engine,
    recollection: Arc<Mutex<Recollection>>,
}

impl Errands {
    pub fn new(engine: Engine) -> Self {
        Self { means: Arc::new(Means::new(engine)), tasks: JoinSet::new(), under_way: BTreeMap::new() }
    }

    /// Starts what `mind` is waiting for, and cancels what it no longer is.
    pub fn reconcile(&mut self, mind: &Mind) {
        let wanted = mind.work();
        self.under_way.extract_if(.., |work, _| !wanted.contains(work)).for_each(|(_, task)| task.abort());
        for work in wanted {
            self.under_way.entry(work).or_insert_with(|| {
                let errand = self.means.clone().run(mind.clone(), work);
                self.tasks.spawn(errand.instrument(tracing::debug_span!("errand", ?work)))
            });
        }
    }

    pub async fn one_finishes(&mut self) {
        let id = match self.tasks.join_next_with_id().await {
            Some(Ok((id, ()))) => id,
            Some(Err(failure)) if failure.is_cancelled() => failure.id(),
            Some(Err(failure)) => std::panic::resume_unwind(failure.into_panic()),
            None => future::pending().await,
        };
        self.under_way.retain(|_, task| task.id() != id);
    }
}

impl Means {
    pub fn new(engine: Engine) -> Self {
        Self { engine, recollection: Arc::default() }
    }

    /// Does one piece of work, and returns once its results have been taken.
    pub async fn attempt(&self, mind: &Mind, work: Work) -> Result<(), Error> {
        match work {
            Work::AwaitModels => self.await_models(mind).await,
            Work::Moderate => self.moderate(mind).await,
            Work::Assess => self.assess(mind).await,
            Work::ReadTopics => self.read_topics(mind).await,
            Work::Triage(_) => self.triage(mind).await,
            Work::SaveFiles => self.save_files(mind).await,
            Work::ChooseTiers(ballot, _) => self.choose_tiers(mind, ballot).await,
            Work::Speak(ballot, step) => self.speak(mind, ballot, step).await,
            Work::Vote(ballot) => self.vote(mind, ballot).await,
            Work::Unseal(ballot) => self.deliver([Letter::unseal(ballot)]).await,
            Work::Daydream(_) => self.daydream(mind).await,
        }
    }

    async fn run(self: Arc<Self>, mind: Mind, work: Work) {
        if let Err(error) = self.attempt(&mind, work).await {
            tracing::warn!("{error}; trying again");
            tokio::time::sleep(door::RETRY).await;
        }
    }

    /// Also does all that need be done only once, so that the first thought waits for none of it.
    async fn await_models(&self, mind: &Mind) -> Result<(), Error> {
        roster::load(&self.engine.runner, &self.engine.shelf, Vec::from_iter(mind.roster().charters()))
            .await?;
        self.prepare_to_assess(mind).await?;
        let ready = self
            .engine
            .broker
            .status()
            .wait_for(|status| matches!(status, Status::Ready(_)))
            .await
            .map(|it| it.clone());
        let Ok(Status::Ready(staff)) = ready else { return Ok(()) };
        let human42_broker::Staff { voter, assessor, moderator, deliberations } = staff;
        tracing::info!(voter, assessor, "the models are ready");
        self.deliver([Letter::result(Input::ModelsReady(Staff {
            voter,
            assessor,
            moderator,
            deliberations,
        }))])
        .await
    }

    /// Sends letters together, so that they share a flush.
    async fn deliver(&self, letters: impl IntoIterator<Item = Letter>) -> Result<(), Error> {
        try_join_all(letters.into_iter().map(|letter| self.engine.door.deliver(letter))).await?;
        Ok(())
    }
}

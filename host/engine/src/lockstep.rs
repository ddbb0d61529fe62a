//! An engine without its loop. The caller keeps the clock and says when each errand runs and each letter
//! arrives, so the same calls with the same seed write the same log.

use std::{pin::pin, time::Duration};

use human42_broker::{CallError, Status};
use human42_mind::{Decision, Event, Input, Mind, Time, Work, wording::Draft};
use human42_policy::Actor;
use human42_store::{Batch, Head};
use tokio::sync::watch;

use crate::{
    Archive, Engine, Error, Scribe, SendError, Setup,
    door::{Inbox, Letter, Message},
    errands::Means,
    salts::Salts,
};

/// A world that moves only when it is told to. It serves no socket, and does not wait for its disk.
pub struct Lockstep {
    scribe: Scribe,
    engine: Engine,
    means: Means,
    inbox: Inbox,
    models: watch::Receiver<Status>,
}

/// A bug that is planted in the writer on purpose, to show that a checker would catch it.
pub trait Bug: Send + Sync {
    /// Spoils what the mind has decided `at` some time, from the state `before`.
    fn spoil_decision(&self, before: &Mind, at: Time, decision: &mut Decision);

    /// Spoils what is about to be stored.
    fn spoil_batch(&self, batch: &mut Batch);
}

impl Lockstep {
    /// Starts the world that `scribe` holds, `at` a time. Its salts follow from `seed` and its log's length.
    pub async fn start(mut scribe: Scribe, setup: Setup, at: Time, seed: u64) -> Result<Self, Error> {
        scribe.forgo_flushes().await?;
        let salts = Salts::seeded(seed ^ scribe.head().seq.rotate_left(32));
        let (engine, inbox, _) = Engine::prepare(&mut scribe, &setup, at, salts).await?;
        let models = setup.broker.status();
        Ok(Self { scribe, means: Means::new(engine.clone()), engine, inbox, models })
    }

    /// The state as of the last event.
    pub fn mind(&self) -> &Mind {
        self.scribe.mind()
    }

    /// That event.
    pub fn head(&self) -> Head {
        self.scribe.head()
    }

    /// What any reader could see.
    pub fn archive(&self) -> &Archive {
        self.scribe.archive()
    }

    /// Has the writer carry a `bug` from now on.
    pub fn plant(&mut self, bug: Box<dyn Bug>) {
        self.scribe.bug = Some(bug);
    }

    /// The letter that would bring a thought.
    pub fn submission(&self, actor: Actor, draft: Draft) -> Letter {
        self.engine.submission(actor, draft).0
    }

    /// Does some work, and returns the letters that it would send. None has been delivered.
    pub async fn carry_out(&mut self, work: Work) -> Result<Vec<Letter>, Error> {
        let mind = self.scribe.mind();
        let (mut errand, mut letters) = (pin!(self.means.attempt(mind, work)), Vec::new());
        let mut failed = pin!(failure(&mut self.models));
        let ceiling = Duration::from_secs(mind.world().parameters.ballot_ceiling_seconds.into());
        let mut overdue = pin!(tokio::time::sleep(ceiling));
        loop {
            tokio::select! {
                biased;
                Some((letter, reply)) = self.inbox.recv() => {
                    letters.push(untimed(letter));
                    reply.send(Ok(None)).ok();
                }
                done = &mut errand => return done.map(|()| letters),
                Some(message) = &mut failed => return Err(CallError::Model(message).into()),
                () = &mut overdue, if matches!(work, Work::Vote(_)) => return Ok(letters),
            }
        }
    }

    /// Commits what follows from a letter that arrives `at` a time.
    pub async fn deliver(&mut self, at: Time, letter: Letter) -> Result<Vec<Event>, SendError> {
        let written = self.scribe.write(at, vec![letter]).await?;
        self.scribe.checkpoint_if_due().await;
        written.replies.into_iter().try_for_each(|reply| reply.map(drop)).map(|()| written.events)
    }

    /// Does the next thing that the mind is waiting for, or else moves the clock `now` to its next timer.
    /// Returns false if there is neither.
    pub async fn step(&mut self, now: &mut Time) -> Result<bool, Error> {
        let mut letters = match self.mind().work().first() {
            Some(work) => self.carry_out(*work).await?,
            None => Vec::new(),
        };
        if letters.is_empty() {
            let Some(wake) = self.mind().next_wake() else { return Ok(false) };
            *now = wake.max(*now);
            letters.push(Letter::result(Input::TimePassed));
        }
        for letter in letters {
            self.deliver(*now, letter).await?;
        }
        Ok(true)
    }

    /// Records the stop `at` a time, and closes the world.
    pub async fn stop(mut self, at: Time) -> Result<(), Error> {
        self.scribe.send(at, Actor::Owner, Input::Stop).await?;
        self.scribe.close().await
    }
}

/// Why the models could not be loaded, once they could not.
async fn failure(models: &mut watch::Receiver<Status>) -> Option<String> {
    loop {
        if let Status::Failed { message } = &*models.borrow() {
            return Some(message.clone());
        }
        models.changed().await.ok()?;
    }
}

/// How long guests took is a fact about the machine, and no two runs would agree on it.
fn untimed(mut letter: Letter) -> Letter {
    if let Message::Input(Input::Triaged { sync, .. } | Input::TiersChosen { sync, .. }) = &mut letter.message
    {
        (sync.micros, sync.slowest) = (0, None);
    }
    letter
}

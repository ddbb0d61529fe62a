//! The way in to the one writer.

use std::time::{Duration, SystemTime};

use human42_mind::{Input, Refusal, Time, ballot::BallotId, thought::ThoughtId};
use human42_policy::Actor;
use human42_store::Words;
use tokio::sync::{mpsc, oneshot};

/// How many letters may wait for the writer.
pub const CAPACITY: usize = 1024;

/// How long to leave a failure alone before trying again.
pub const RETRY: Duration = Duration::from_secs(1);

/// The wall clock.
pub fn now() -> Time {
    Time(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64)
}

/// An input, who it is from, and the words that it names.
#[derive(Clone)]
pub struct Letter {
    pub(crate) actor: Actor,
    pub(crate) message: Message,
    pub(crate) enclosed: Vec<Words>,
}

#[derive(Clone)]
pub(crate) enum Message {
    Input(Input),
    /// Becomes [`Input::Unsealed`] inside the writer, which alone can read what is under seal.
    Unseal(BallotId),
}

impl Letter {
    /// An input from `actor`.
    pub fn new(actor: Actor, input: Input) -> Self {
        Self { actor, message: Message::Input(input), enclosed: Vec::new() }
    }

    /// An input from the substrate.
    pub fn result(input: Input) -> Self {
        Self::new(Actor::Substrate, input)
    }

    pub(crate) fn unseal(ballot: BallotId) -> Self {
        Self { actor: Actor::Substrate, message: Message::Unseal(ballot), enclosed: Vec::new() }
    }

    pub(crate) fn enclosing(self, words: impl IntoIterator<Item = Words>) -> Self {
        Self { enclosed: words.into_iter().collect(), ..self }
    }
}

/// What came of a letter once it was durable: the thought that it brought, if it brought one.
pub type Reply = Result<Option<ThoughtId>, SendError>;

/// Why an input changed nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SendError {
    /// The mind said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The log could not be written.
    #[error("The mind cannot write to its disk ({0}), so nothing was saved.")]
    Storage(String),
    /// The engine is no longer running.
    #[error("The mind is stopping, so nothing was saved.")]
    Stopped,
}

/// The far side of the door.
pub type Inbox = mpsc::Receiver<(Letter, oneshot::Sender<Reply>)>;

#[derive(Clone)]
pub struct Door(pub mpsc::Sender<(Letter, oneshot::Sender<Reply>)>);

impl Door {
    /// Waits for room in the queue.
    pub async fn send(&self, letter: Letter) -> Reply {
        let (reply, replied) = oneshot::channel();
        self.0.send((letter, reply)).await.map_err(|_| SendError::Stopped)?;
        replied.await.unwrap_or(Err(SendError::Stopped))
    }

    /// Gives up at once if the queue is full, so that a flood cannot pile up behind it.
    pub async fn try_send(&self, letter: Letter) -> Reply {
        if self.0.capacity() == 0 {
            return Err(Refusal::Crowded.into());
        }
        self.send(letter).await
    }

    /// Keeps trying while the disk fails, so that no finished work is done twice.
    pub async fn deliver(&self, letter: Letter) -> Result<(), SendError> {
        loop {
            match self.send(letter.clone()).await {
                Err(SendError::Storage(_)) => tokio::time::sleep(RETRY).await,
                reply => return reply.map(drop),
            }
        }
    }
}

//! The one writer: it asks the mind what follows from each letter, and keeps the answer only once it is
//! on the disk.

use std::fs::File;

use human42_mind::{Event, Input, Mind, Time, thought};
use human42_policy::Actor;
use human42_store::{Batch, Head, StoreError, Words, Writer};

use crate::{
    Archive, Bug, Error, Folder, SendError, codec,
    door::{Letter, Message, Reply},
    filing::{self, Filed},
};

/// How many events may follow the checkpoint before it is replaced. Opening applies this many at most.
const CHECKPOINT_EVERY: u64 = 5000;

/// Holds a world's lock, its log and its state.
pub struct Scribe {
    folder: Folder,
    writer: Writer,
    archive: Archive,
    mind: Mind,
    checkpointed: u64,
    pub(crate) bug: Option<Box<dyn Bug>>,
    _lock: File,
}

/// What came of some letters.
pub(crate) struct Written {
    /// One for each.
    pub replies: Vec<Reply>,
    pub events: Vec<Event>,
}

impl Scribe {
    /// Takes the world in `folder`, creating it if there is none.
    pub async fn open(folder: Folder) -> Result<Self, Error> {
        let lock = folder.lock().await?;
        let writer = Writer::open(&folder.log()).await?;
        let archive = Archive::open(&folder).await?;
        let checkpoint = archive.checkpoint().await?;
        let checkpointed = checkpoint.1.seq;
        let (mind, _) = archive.catch_up(checkpoint).await?;
        Ok(Self { folder, writer, archive, mind, checkpointed, bug: None, _lock: lock })
    }

    /// The state as of the last durable event.
    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.folder
    }

    pub(crate) fn archive(&self) -> &Archive {
        &self.archive
    }

    pub(crate) fn head(&self) -> Head {
        self.writer.head()
    }

    pub(crate) async fn forgo_flushes(&mut self) -> Result<(), StoreError> {
        self.writer.forgo_flushes().await
    }

    pub(crate) async fn send(&mut self, at: Time, actor: Actor, input: Input) -> Result<(), SendError> {
        let written = self.write(at, vec![Letter::new(actor, input)]).await?;
        written.replies.into_iter().try_for_each(|reply| reply.map(drop))
    }

    /// Decides each letter in turn and commits them all with one flush. If that fails, none happened.
    pub(crate) async fn write(&mut self, at: Time, letters: Vec<Letter>) -> Result<Written, SendError> {
        let (mut mind, mut batch) = (self.mind.clone(), Batch::default());
        let (mut replies, mut events) = (Vec::with_capacity(letters.len()), Vec::new());
        for letter in letters {
            let actor = letter.actor;
            let (input, enclosed) = self.read(letter).await.map_err(storage)?;
            let cause = input.name();
            replies.push(mind.decide(at, actor, input).map_err(SendError::from).map(|mut decision| {
                self.bug.iter().for_each(|bug| bug.spoil_decision(&mind, at, &mut decision));
                mind = decision.mind;
                for event in &decision.events {
                    batch.entries.push(codec::entry(event, at, actor, cause));
                    filing::follow(&mind, event, &enclosed, &mut batch);
                }
                let is_arrival =
                    |event: &&Event| matches!(event, Event::Thought(_, thought::Event::Received(_)));
                let received = decision.events.iter().find(is_arrival).and_then(Event::thought);
                events.extend(decision.events);
                received
            }));
        }
        if !batch.entries.is_empty() {
            self.bug.iter().for_each(|bug| bug.spoil_batch(&mut batch));
            self.writer.commit(&batch).await.map_err(storage)?;
            self.mind = mind;
            for entry in &batch.entries {
                tracing::debug!(event = entry.kind, thought = entry.subject, cause = entry.cause);
            }
        }
        Ok(Written { replies, events })
    }

    /// A checkpoint only saves time, so failing to write one costs nothing else.
    pub(crate) async fn checkpoint_if_due(&mut self) {
        if self.head().seq >= self.checkpointed + CHECKPOINT_EVERY {
            self.checkpoint().await;
        }
    }

    pub(crate) async fn close(mut self) -> Result<(), Error> {
        self.checkpoint().await;
        self.archive.close().await;
        Ok(self.writer.close().await?)
    }

    async fn checkpoint(&mut self) {
        self.checkpointed = self.head().seq;
        if let Err(error) = self.writer.checkpoint(codec::save(&self.mind).as_bytes()).await {
            tracing::warn!("the checkpoint was not saved: {error}");
        }
    }

    /// A letter's input, and the words that it names.
    async fn read(&mut self, letter: Letter) -> Result<(Input, Vec<Words>), StoreError> {
        Ok(match letter.message {
            Message::Input(input) => (input, letter.enclosed),
            Message::Unseal(ballot) => {
                let sealed = self.writer.sealed(ballot.thought.0).await?;
                (Input::Unsealed { ballot, stances: Filed::new(sealed.clone()).stances() }, sealed)
            }
        })
    }
}

fn storage(error: StoreError) -> SendError {
    SendError::Storage(error.to_string())
}

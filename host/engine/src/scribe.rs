//! The one writer: it asks the mind what follows from each letter, and keeps the answer only once it is
//! on the disk.

use std::fs::File;

use human42_mind::{Event, Input, Mind, thought};
use human42_policy::Actor;
use human42_store::{Batch, Head, StoreError, Writer};

use crate::{
    Archive, Error, Folder, SendError, codec,
    door::{Letter, Message, Reply, now},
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
    _lock: File,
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
        Ok(Self { folder, writer, archive, mind, checkpointed, _lock: lock })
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

    pub(crate) async fn send(&mut self, actor: Actor, input: Input) -> Result<(), SendError> {
        self.write(vec![Letter::new(actor, input)]).await?.into_iter().try_for_each(|reply| reply.map(drop))
    }

    /// Decides each letter in turn and commits them all with one flush. If that fails, none happened.
    pub(crate) async fn write(&mut self, letters: Vec<Letter>) -> Result<Vec<Reply>, SendError> {
        let (mut mind, mut batch, at) = (self.mind.clone(), Batch::default(), now());
        let mut replies = Vec::with_capacity(letters.len());
        for Letter { actor, message, enclosed } in letters {
            let input = self.read(message).await.map_err(storage)?;
            let cause = input.name();
            replies.push(mind.decide(at, actor, input).map_err(SendError::from).map(|decision| {
                mind = decision.mind;
                for event in &decision.events {
                    batch.entries.push(codec::entry(event, at, actor, cause));
                    filing::follow(event, &enclosed, &mut batch);
                }
                let received =
                    |event: &&Event| matches!(event, Event::Thought(_, thought::Event::Received(_)));
                decision.events.iter().find(received).and_then(Event::thought)
            }));
        }
        if !batch.entries.is_empty() {
            self.writer.commit(&batch).await.map_err(storage)?;
            self.mind = mind;
            for entry in &batch.entries {
                tracing::debug!(event = entry.kind, thought = entry.subject, cause = entry.cause);
            }
        }
        Ok(replies)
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

    async fn read(&mut self, message: Message) -> Result<Input, StoreError> {
        Ok(match message {
            Message::Input(input) => input,
            Message::Unseal(ballot) => {
                let sealed = Filed::new(self.writer.sealed(ballot.thought.0).await?);
                Input::Unsealed { ballot, stances: sealed.stances() }
            }
        })
    }
}

fn storage(error: StoreError) -> SendError {
    SendError::Storage(error.to_string())
}

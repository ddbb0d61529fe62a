//! The loop: it feeds the mind its inputs, makes the resulting events durable, publishes what readers
//! may see, and carries out the work that the mind is waiting for. It never knows about HTTP.

pub mod control;
pub mod history;
pub mod replay;
pub mod trial;

mod admission;
mod archive;
mod codec;
mod door;
mod errands;
mod filing;
mod folder;
mod jobs;
mod lockstep;
mod roster;
mod run;
mod salts;
mod scribe;
mod tasks;
mod workspace;

use std::{path::PathBuf, sync::Arc, time::Duration};

use human42_broker::{Broker, Status};
use human42_mind::{
    Input, Mind, Time, intake::Submission, labels::Wording, reception::Signals, roster::Charter,
    thought::ThoughtId, triage::Matrix, wording::Draft, world::Start,
};
use human42_policy::{Actor, Parameters};
use human42_registry::{Agent, Shelf, ShelfError};
use human42_runner::Runner;
use human42_store::{Head, StoreError};
use human42_wit::Digest;
use tokio::sync::{mpsc, watch};

pub use crate::{
    admission::{Judgement, Rejection, admit, load},
    archive::{Archive, Audience, Dossier, Journal},
    codec::Logged,
    door::{Letter, SendError, now},
    folder::Folder,
    lockstep::{Bug, Lockstep},
    run::Running,
    salts::random,
    scribe::Scribe,
};
use crate::{
    door::{Door, Inbox},
    filing::Kind,
    run::Publisher,
    salts::Salts,
    workspace::Workspaces,
};

/// A handle on a running engine. Clones are cheap.
#[derive(Clone)]
pub struct Engine {
    door: Door,
    views: watch::Receiver<Arc<View>>,
    archive: Archive,
    broker: Broker,
    runner: Runner,
    folder: Folder,
    shelf: Shelf,
    workspaces: Workspaces,
    salts: Salts,
}

/// What an engine runs with.
pub struct Setup {
    /// The world's parameters.
    pub parameters: Parameters,
    /// The whole roster, unless the world keeps its own. A later agent replaces an earlier one with its id.
    pub agents: Option<Vec<Agent>>,
    /// The agents that were offered and not admitted.
    pub rejections: Vec<Rejection>,
    /// The default wording of the pages, if it is to serve any.
    pub labels: Option<Arc<Wording>>,
    /// Whether the broker's models are scripted.
    pub scripted: bool,
    /// Makes the model calls.
    pub broker: Broker,
    /// Runs the guests.
    pub runner: Runner,
}

/// The world as of one durable moment. It never changes, and reading it holds nothing up.
#[derive(Clone, Debug)]
pub struct View {
    /// The state.
    pub mind: Mind,
    /// The last event in it.
    pub head: Head,
    /// The last tick's scores. They are not logged, so after a start this is empty until the first tick.
    pub scores: Arc<Matrix>,
    /// How long that tick took, from asking for its scores to their consequences being durable.
    pub triage_took: Option<Duration>,
    /// How far along the models are.
    pub models: Status,
    /// Why the log cannot be written, while it cannot.
    pub trouble: Option<String>,
}

/// A thought that is in the log.
#[derive(Debug)]
pub struct Accepted {
    /// Its id.
    pub id: ThoughtId,
    /// The secret that shows who sent it. The world keeps only its digest.
    pub receipt: String,
}

impl Engine {
    /// Brings the world that `scribe` holds in line with `setup`, and runs it until it is stopped.
    pub async fn start(mut scribe: Scribe, setup: Setup) -> Result<(Self, Running), Error> {
        let (engine, inbox, publisher) = Self::prepare(&mut scribe, &setup, now(), Salts::default()).await?;
        let listener = control::Listener::bind(scribe.folder())?;
        let running = run::spawn(scribe, engine.clone(), inbox, publisher);
        tokio::spawn(listener.serve(engine.clone()));
        Ok((engine, running))
    }

    /// Changes the roster of the running world, as [`Setup`] does at its start.
    pub async fn reload(&self, agents: Vec<Agent>, rejections: &[Rejection]) -> Result<(), Error> {
        let (shelf, folder) = (self.shelf.clone(), self.folder.clone());
        let shelving = tokio::task::spawn_blocking(move || roster::shelve(&shelf, &folder, &agents));
        let charters = shelving.await.expect("shelving does not panic")?;
        roster::load(&self.runner, &self.shelf, Vec::from_iter(charters.iter().map(Arc::as_ref))).await?;
        let lineup = admission::lineup(charters.clone(), rejections);
        self.door.send(Letter::new(Actor::Owner, Input::Reload(Arc::new(lineup)))).await?;
        roster::unload_all_but(&self.runner, &charters);
        Ok(())
    }

    /// Sends a thought, and returns once it is durable.
    pub async fn submit(&self, actor: Actor, draft: Draft) -> Result<Accepted, SendError> {
        let (letter, receipt) = self.submission(actor, draft);
        let id = self.door.try_send(letter).await?.expect("a submission that is not refused is received");
        Ok(Accepted { id, receipt })
    }

    /// Adds to the day's totals of what visitors have done.
    pub async fn count(&self, signals: Signals) -> Result<(), SendError> {
        self.door.send(Letter::result(Input::Counted(signals))).await.map(drop)
    }

    /// The text of an agent's file. None if it left the roster before worlds kept those.
    pub fn source(&self, charter: &Charter) -> Option<String> {
        std::fs::read_to_string(self.folder.source(charter)).ok()
    }

    /// The latest view.
    pub fn view(&self) -> Arc<View> {
        self.views.borrow().clone()
    }

    /// Tells of each new view.
    pub fn views(&self) -> watch::Receiver<Arc<View>> {
        self.views.clone()
    }

    /// The log and the words.
    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    /// Records the start, and returns a handle with the ends of it that a loop holds.
    async fn prepare(
        scribe: &mut Scribe,
        setup: &Setup,
        at: Time,
        salts: Salts,
    ) -> Result<(Self, Inbox, Publisher), Error> {
        let (folder, runner) = (scribe.folder().clone(), setup.runner.clone());
        let shelf = folder.shelf()?;
        let charters =
            setup.agents.as_ref().map(|agents| roster::shelve(&shelf, &folder, agents)).transpose()?;
        charters.iter().for_each(|charters| roster::unload_all_but(&runner, charters));
        let start = Start {
            scripted: setup.scripted,
            parameters: Arc::new(setup.parameters.clone()),
            typical: human42_policy::thoughts::typical(),
            labels: setup.labels.clone(),
            lineup: charters.map(|charters| admission::lineup(charters, &setup.rejections)),
        };
        scribe.send(at, Actor::Owner, Input::Start(Arc::new(start))).await?;

        let (door, inbox) = mpsc::channel(door::CAPACITY);
        let (publisher, views) = watch::channel(Arc::new(View {
            mind: scribe.mind().clone(),
            head: scribe.head(),
            scores: Arc::default(),
            triage_took: None,
            models: setup.broker.status().borrow().clone(),
            trouble: None,
        }));
        let (door, archive, workspaces) = (Door(door), scribe.archive().clone(), folder.workspaces());
        Ok((
            Self {
                door,
                views,
                archive,
                broker: setup.broker.clone(),
                runner,
                folder,
                shelf,
                workspaces,
                salts,
            },
            inbox,
            publisher,
        ))
    }

    /// The letter that brings a thought, and its sender's receipt.
    fn submission(&self, actor: Actor, draft: Draft) -> (Letter, String) {
        let (text, name) = draft.into_parts();
        let (text, name) =
            (self.salts.words(Kind::Text, text), name.map(|name| self.salts.words(Kind::Name, name)));
        let receipt = hex::encode(self.salts.bytes::<16>());
        let submission = Submission {
            text: text.digest(),
            name: name.as_ref().map(|name| name.digest()),
            receipt: Digest::of(receipt.as_bytes()),
        };
        (Letter::new(actor, Input::Submit(submission)).enclosing([text].into_iter().chain(name)), receipt)
    }
}

/// Why a world could not be opened, read or changed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum Error {
    #[error("there is no world in {}; `human42 run` starts one, and `--data` picks another", .0.display())]
    NoWorld(PathBuf),
    #[error("another engine is running the world in {}; stop it, or pick another with `--data`", .0.display())]
    Locked(PathBuf),
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("event {seq} is of version {version}, which only a newer release reads")]
    Newer { seq: u64, version: u32 },
    #[error("event {seq} cannot be read: {why}")]
    Unreadable { seq: u64, why: String },
    #[error("the words of thought {0} are missing")]
    Missing(ThoughtId),
    #[error("event {seq} does not replay: {why}")]
    Diverged { seq: u64, why: String },
    #[error("this world has no thought {0}")]
    NoSuchThought(ThoughtId),
    #[error("`{agent}` fails its trial, and stays out: {why}")]
    Unfit { agent: String, why: String },
    #[error("{} exists already; name a new folder for the copy", .0.display())]
    Taken(PathBuf),
    #[error("{0}")]
    Remote(String),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Shelf(#[from] ShelfError),
    #[error(transparent)]
    Model(#[from] human42_broker::CallError),
    #[error(transparent)]
    Workers(#[from] human42_runner::StartError),
    #[error(transparent)]
    Send(#[from] SendError),
}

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
mod roster;
mod run;
mod scribe;
mod tasks;
mod workspace;

use std::{path::PathBuf, sync::Arc, time::Duration};

use human42_broker::{Broker, Status};
use human42_mind::{
    Input, Mind, intake::Submission, thought::ThoughtId, triage::Matrix, wording::Draft, world::Start,
};
use human42_policy::{Actor, Parameters};
use human42_registry::{Agent, Shelf, ShelfError};
use human42_runner::Runner;
use human42_store::{Head, StoreError};
use human42_wit::Digest;
use tokio::sync::watch;

pub use crate::{
    admission::{Judgement, Rejection, admit, load},
    archive::{Archive, Audience, Dossier, Journal},
    codec::Logged,
    door::{SendError, now},
    filing::random,
    folder::Folder,
    run::Running,
    scribe::Scribe,
};
use crate::{
    door::{Door, Letter},
    filing::Kind,
    workspace::Workspaces,
};

/// A handle on a running engine. Clones are cheap.
#[derive(Clone)]
pub struct Engine {
    door: Door,
    views: watch::Receiver<Arc<View>>,
    archive: Archive,
    runner: Runner,
    folder: Folder,
    shelf: Shelf,
    workspaces: Workspaces,
}

/// What an engine runs with.
pub struct Setup {
    /// The world's parameters.
    pub parameters: Parameters,
    /// The whole roster. A later agent replaces an earlier one with the same id.
    pub agents: Vec<Agent>,
    /// The agents that were offered and not admitted.
    pub rejections: Vec<Rejection>,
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
        let Setup { parameters, agents, rejections, scripted, broker, runner } = setup;
        let shelf = scribe.folder().shelf()?;
        let charters = roster::shelve(&shelf, scribe.folder(), &agents)?;
        roster::unload_all_but(&runner, &charters);
        let lineup = admission::lineup(charters, &rejections);
        let typical = human42_policy::thoughts::typical();
        let start = Start { scripted, parameters: Arc::new(parameters), typical, lineup };
        scribe.send(Actor::Owner, Input::Start(Arc::new(start))).await?;

        let listener = control::Listener::bind(scribe.folder())?;
        let (engine, running) = run::spawn(scribe, broker, runner, shelf);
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
        let (text, name) = draft.into_parts();
        let (text, name) = (filing::salt(Kind::Text, text), name.map(|name| filing::salt(Kind::Name, name)));
        let receipt = hex::encode(filing::random::<16>());
        let submission = Submission {
            text: text.digest(),
            name: name.as_ref().map(|name| name.digest()),
            receipt: Digest::of(receipt.as_bytes()),
        };
        let letter = Letter::new(actor, Input::Submit(submission)).enclosing([text].into_iter().chain(name));
        let id = self.door.try_send(letter).await?.expect("a submission that is not refused is received");
        Ok(Accepted { id, receipt })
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
    Send(#[from] SendError),
}

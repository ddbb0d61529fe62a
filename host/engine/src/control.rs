//! The owner's commands. They reach a running engine over a Unix socket in the world's folder, and take
//! the world's lock themselves when none runs.

mod socket;

use std::sync::Arc;

use human42_mind::{
    Input, Mind, Refusal,
    merit::Rating,
    roster::{AgentId, Charter},
    thought::{Thought, ThoughtId},
    wording::Draft,
    world::Staff,
};
use human42_policy::Actor;
use human42_runner::Runner;
use serde::{Deserialize, Serialize};

pub(crate) use self::socket::Listener;
use self::socket::request;
use crate::{Archive, Engine, Error, Folder, Scribe, SendError, admission, door::Letter, jobs, now, roster};

/// How a world is doing.
#[derive(Debug, Serialize, Deserialize)]
pub struct Status {
    /// Whether an engine is running it.
    pub running: bool,
    /// Whether that engine has stopped making progress, for the reason in `trouble`.
    pub halted: bool,
    /// What keeps it from writing its log or loading its models.
    pub trouble: Option<String>,
    /// Whether its models are scripted.
    pub scripted: bool,
    /// Its models, once they are ready.
    pub staff: Option<Staff>,
    /// Its workers.
    pub runners: Vec<Worker>,
    /// The length of its log.
    pub events: u64,
    /// Ticks begun.
    pub ticks: u64,
    /// How long the last one took, from asking for its scores to their consequences being durable.
    pub last_tick_micros: Option<u64>,
    /// The size of its roster.
    pub agents: usize,
    /// Thoughts ever received.
    pub thoughts: u64,
    /// Those that have not ended.
    pub live: usize,
    /// Those of them that wait for the owner.
    pub held: usize,
    /// Those of them that have a committee.
    pub deliberating: usize,
}

/// One worker process.
#[derive(Debug, Serialize, Deserialize)]
pub struct Worker {
    /// Its process id.
    pub pid: Option<u32>,
    /// The jobs that it and those it replaced have run.
    pub jobs: u64,
    /// How many it replaced.
    pub restarts: u64,
    /// How it is confined, or why it is not.
    pub confinement: String,
}

#[derive(Serialize, Deserialize)]
enum Command {
    Status,
    Ask(String),
    Order(Order),
}

/// An input that the owner can send from another process.
#[derive(Clone, Serialize, Deserialize)]
enum Order {
    Review { thought: ThoughtId, pass: bool },
    Rate { thought: Arc<Thought>, rating: Rating },
    Repeal,
    Reword { key: String, text: Option<String> },
    Archive(AgentId),
    Revive(Arc<Charter>),
}

impl From<Order> for Input {
    fn from(order: Order) -> Self {
        match order {
            Order::Review { thought, pass } => Self::Review { thought, pass },
            Order::Rate { thought, rating } => Self::Rate { thought, rating },
            Order::Reword { key, text } => Self::Reword { key, text },
            Order::Repeal => Self::Repeal,
            Order::Archive(agent) => Self::Archive(agent),
            Order::Revive(charter) => Self::Revive(charter),
        }
    }
}

/// How the world in `folder` is doing.
pub async fn status(folder: &Folder) -> Result<Status, Error> {
    if let Some(status) = request(folder, &Command::Status).await? {
        return Ok(status);
    }
    let (mind, head) = Archive::open(folder).await?.load().await?;
    Ok(Status::at_rest(&mind, head.seq))
}

/// Sends a thought of the owner's to the engine that runs the world, if one does.
pub async fn ask(folder: &Folder, text: &str) -> Result<Option<ThoughtId>, Error> {
    request(folder, &Command::Ask(text.to_owned())).await
}

/// Passes or drops a held thought.
pub async fn review(folder: &Folder, thought: ThoughtId, pass: bool) -> Result<(), Error> {
    give(folder, Order::Review { thought, pass }).await
}

/// Records what came of a verdict.
pub async fn rate(folder: &Folder, id: ThoughtId, rating: Rating) -> Result<(), Error> {
    let archive = Archive::open(folder).await?;
    let thought = archive.thought(&archive.load().await?.0, id).await?.ok_or(Error::NoSuchThought(id))?;
    archive.close().await;
    give(folder, Order::Rate { thought, rating }).await
}

/// Undoes every amendment.
pub async fn repeal(folder: &Folder) -> Result<(), Error> {
    give(folder, Order::Repeal).await
}

/// Gives a label new text, or its default again.
pub async fn reword(folder: &Folder, key: String, text: Option<String>) -> Result<(), Error> {
    give(folder, Order::Reword { key, text }).await
}

/// Takes an agent out of the roster.
pub async fn archive(folder: &Folder, agent: AgentId) -> Result<(), Error> {
    give(folder, Order::Archive(agent)).await
}

/// Brings back an agent that was quarantined or archived, if it gets through a trial on `runner`.
pub async fn revive(folder: &Folder, runner: &Runner, id: AgentId) -> Result<(), Error> {
    let archive = Archive::open(folder).await?;
    let (mind, _) = archive.load().await?;
    archive.close().await;
    let agent = mind.roster().find(id.as_str()).ok_or(Refusal::NoSuchAgent(id)).map_err(SendError::from)?;
    // Asking the mind first spares a trial that could change nothing.
    let order = Order::Revive(agent.charter.clone());
    mind.decide(now(), Actor::Owner, order.clone().into()).map_err(SendError::from)?;
    roster::load(runner, &folder.shelf()?, [&*agent.charter]).await?;
    admission::try_out(runner, agent.charter.clone()).await.map_err(|failure| Error::Unfit {
        agent: agent.id().to_string(),
        why: jobs::explain(&failure.fault, &failure.log),
    })?;
    give(folder, order).await
}

async fn give(folder: &Folder, order: Order) -> Result<(), Error> {
    if let Some(()) = request(folder, &Command::Order(order.clone())).await? {
        return Ok(());
    }
    Archive::open(folder).await?.close().await;
    let mut scribe = Scribe::open(folder.clone()).await?;
    // An engine that was killed left no word, and its ballots must not time out in its absence.
    scribe.send(now(), Actor::Owner, Input::Stop).await?;
    scribe.send(now(), Actor::Owner, order.into()).await?;
    scribe.close().await
}

async fn take(engine: &Engine, text: &str) -> Result<ThoughtId, String> {
    let limit = engine.view().mind.world().parameters.max_characters;
    let draft = Draft::new(text, None, limit).map_err(|unfit| unfit.to_string())?;
    Ok(engine.submit(Actor::Owner, draft).await.map_err(|error| error.to_string())?.id)
}

async fn obey(engine: &Engine, order: Order) -> Result<(), Error> {
    if let Order::Revive(charter) = &order {
        roster::load(&engine.runner, &engine.shelf, [&**charter]).await?;
    }
    Ok(engine.door.send(Letter::new(Actor::Owner, order.into())).await.map(drop)?)
}

impl Status {
    fn at_rest(mind: &Mind, events: u64) -> Self {
        let thoughts = mind.thoughts();
        Self {
            running: false,
            halted: false,
            trouble: None,
            scripted: mind.world().scripted == Some(true),
            staff: None,
            runners: Vec::new(),
            events,
            ticks: mind.triage().ticks(),
            last_tick_micros: None,
            agents: mind.roster().agents().len(),
            thoughts: thoughts.received(),
            live: thoughts.live().count(),
            held: thoughts.held().count(),
            deliberating: thoughts.deliberating().count(),
        }
    }

    fn of(engine: &Engine) -> Self {
        let view = engine.view();
        let trouble = match &view.models {
            human42_broker::Status::Failed { message } => view.trouble.clone().or(Some(message.clone())),
            _ => view.trouble.clone(),
        };
        let confinement = engine.runner.confinement().to_string();
        let runners = engine.runner.workers().into_iter().map(|worker| Worker {
            pid: worker.pid,
            jobs: worker.jobs,
            restarts: worker.restarts,
            confinement: confinement.clone(),
        });
        Self {
            running: true,
            halted: trouble.is_some(),
            trouble,
            staff: view.mind.world().staff().cloned(),
            runners: runners.collect(),
            last_tick_micros: view.triage_took.map(|took| took.as_micros() as u64),
            ..Self::at_rest(&view.mind, view.head.seq)
        }
    }
}

//! Every model call that Human42 makes: which model answers, what it is told, and the record of the call.
//! It knows nothing of the society's rules, and it never traces a stance, a reason, a prompt or a reply.

mod ballot;
mod call;
mod config;
mod embedded;
mod fetch;
mod scripted;
mod senses;
mod server;
mod staffing;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use futures_util::{FutureExt, StreamExt, stream::BoxStream};
use tokio::{
    sync::{SetOnce, watch},
    task::JoinSet,
};

use self::staffing::{Hired, Plan, Voter};
pub use self::{
    ballot::{About, Answer, Ballot, Daydream, Pull, Seat, Voice, Vote},
    call::{Call, CallError},
    config::{Config, ConfigError, Models},
    senses::{Assessment, Corpus, Ruling, Senses, SensesError, Vector},
    staffing::{Staff, Status},
};

/// A seat's index in its ballot, and how its call ended.
type Returned = (usize, Result<Vote, CallError>);

/// A cheap handle to the models. Every call waits until they are ready, and stops its work when dropped.
#[derive(Clone)]
pub struct Broker {
    status: watch::Receiver<Status>,
    hired: Arc<SetOnce<Hired>>,
    /// Stops the loading when the last handle goes.
    _hiring: Arc<JoinSet<()>>,
}

impl Broker {
    /// Returns at once, then downloads and loads in the background, trying again after a failure.
    ///
    /// It must be called inside a tokio runtime.
    pub fn start(config: Config) -> Result<Self, ConfigError> {
        let plan = Plan::new(config)?;
        let (report, status) = watch::channel(Status::loading("starting"));
        let hired = Arc::new(SetOnce::new());
        let mut hiring = JoinSet::new();
        hiring.spawn(plan.hire(report, hired.clone()));
        Ok(Self { status, hired, _hiring: Arc::new(hiring) })
    }

    /// How far the models are from ready. The channel stays open for as long as the broker does.
    pub fn status(&self) -> watch::Receiver<Status> {
        self.status.clone()
    }

    /// Moderation, features and topics.
    pub async fn senses(&self) -> Result<Senses, CallError> {
        Ok(self.hired.wait().await.senses.clone())
    }

    /// One item for each seat, by its index, as each arrives.
    pub fn vote(&self, ballot: Ballot) -> BoxStream<'static, (usize, Result<Vote, CallError>)> {
        let broker = self.clone();
        let votes = async move {
            match &broker.hired.wait().await.voter {
                Voter::Embedded(model) => model.vote(ballot),
                Voter::Scripted(script) => script.vote(&ballot),
                Voter::Server(server) => server.vote(&ballot),
            }
        };
        votes.flatten_stream().boxed()
    }

    /// An idea of `dreamer`'s own. `turn` picks the page that it is about, and seeds the sampling.
    pub async fn daydream(&self, dreamer: Voice, turn: u64) -> Result<Daydream, CallError> {
        match &self.hired.wait().await.voter {
            Voter::Embedded(model) => model.daydream(dreamer, turn).await,
            Voter::Scripted(script) => Ok(script.daydream(&dreamer, turn)),
            Voter::Server(server) => server.daydream(&dreamer, turn).await,
        }
    }
}

/// Random numbers that depend only on `seed` and `about`.
fn dice(seed: u64, about: &[&str]) -> fastrand::Rng {
    let digest = blake3::hash(about.join("\0").as_bytes());
    let [a, b, c, d, e, f, g, h, ..] = *digest.as_bytes();
    fastrand::Rng::with_seed(seed ^ u64::from_le_bytes([a, b, c, d, e, f, g, h]))
}

//! Every model call that Human42 makes: which model answers, what it is told, and the record of the call.
//! It knows nothing of the society's rules, and it never traces a stance, a reason, a prompt or a reply.

mod call;
mod config;
mod embedded;
mod fetch;
mod occasion;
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
    call::{Call, CallError},
    config::{Config, ConfigError, Models},
    occasion::{About, Act, Answer, Claim, Daydream, Memory, Occasion, Pull, Remark, Seat, Utterance, Voice},
    senses::{Assessment, Corpus, Ruling, Senses, SensesError, Vector},
    staffing::{Staff, Status},
};

/// A seat's index among those asked, and how its call ended.
type Returned = (usize, Result<Utterance, CallError>);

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
    pub fn speak(&self, occasion: Occasion) -> BoxStream<'static, (usize, Result<Utterance, CallError>)> {
        let broker = self.clone();
        let utterances = async move {
            match &broker.hired.wait().await.voter {
                Voter::Embedded(model) => model.speak(occasion),
                Voter::Scripted(script) => script.speak(&occasion),
                Voter::Server(server) => server.speak(&occasion),
            }
        };
        utterances.flatten_stream().boxed()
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

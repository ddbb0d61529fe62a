//! Getting the models ready, and saying how that is going.

use std::{path::PathBuf, sync::Arc, time::Duration};

use tokio::sync::{SetOnce, watch};

use crate::{
    CallError, Config, ConfigError, Models, Senses,
    embedded::Embedded,
    fetch::{ENCODER, Shelf, VOTER},
    scripted::Script,
    server::{Client, Server},
};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_secs(60);

/// How far the models are from ready.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// They are on their way.
    Loading {
        /// What is happening, such as "downloading SmolLM2-360M-Instruct".
        doing: String,
        /// How much of the current file has arrived.
        done_bytes: u64,
        /// Its size, or 0 when that is unknown.
        total_bytes: u64,
    },
    /// The last try failed, and another will follow.
    Failed {
        /// What went wrong, and the ways out.
        message: String,
    },
    /// Calls are being answered.
    Ready(Staff),
}

/// Which model does which job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Staff {
    /// It debates, votes and daydreams.
    pub voter: String,
    /// It reads features and topics.
    pub assessor: String,
    /// It rules on what may enter.
    pub moderator: String,
    /// How many deliberations can be served at once.
    pub deliberations: u32,
}

pub(crate) type Report = watch::Sender<Status>;

/// A configuration that has been checked.
pub(crate) struct Plan {
    source: Source,
    seed: u64,
    folder: Option<PathBuf>,
}

enum Source {
    Embedded,
    Scripted(Script),
    Server { client: Client, model: Option<String> },
}

pub(crate) struct Hired {
    pub senses: Senses,
    pub voter: Voter,
}

pub(crate) enum Voter {
    Embedded(Embedded),
    Scripted(Script),
    Server(Server),
}

impl Plan {
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        let source = match config.models {
            Models::Scripted { unreliable } => Source::Scripted(Script { seed: config.seed, unreliable }),
            Models::Embedded => Source::Embedded,
            Models::Url { url, model, key } => Source::Server {
                client: Client::new(&url, key.as_deref(), config.timeout, config.free)?,
                model,
            },
        };
        Ok(Self { source, seed: config.seed, folder: config.folder })
    }

    /// Tries until it succeeds, and then keeps `report` open until it is cancelled.
    pub async fn hire(self, report: Report, slot: Arc<SetOnce<Hired>>) {
        let mut pause = FIRST_RETRY;
        let hired = loop {
            match self.try_hire(&report).await {
                Ok(hired) => break hired,
                Err(message) => report.send_replace(Status::Failed { message }),
            };
            tokio::time::sleep(pause).await;
            pause = SLOWEST_RETRY.min(pause * 2);
            report.send_replace(Status::loading("trying again"));
        };
        let staff = hired.staff();
        if slot.set(hired).is_ok() {
            report.send_replace(Status::Ready(staff));
        }
        report.closed().await;
    }

    async fn try_hire(&self, report: &Report) -> Result<Hired, String> {
        let shelf = Shelf::new(self.folder.clone());
        Ok(match &self.source {
            Source::Embedded => {
                let senses = embedded_senses(&shelf, report).await?;
                let (judge, seed) = (senses.clone(), self.seed);
                let model =
                    shelf.load(VOTER, report, move |files| Embedded::load(files, judge, seed)).await?;
                Hired { senses, voter: Voter::Embedded(model) }
            }
            Source::Scripted(script) => Hired { senses: Senses::scripted(), voter: Voter::Scripted(*script) },
            Source::Server { client, model } => {
                let server = Server::choose(client, model.clone(), self.seed).await?;
                Hired { senses: embedded_senses(&shelf, report).await?, voter: Voter::Server(server) }
            }
        })
    }
}

impl Hired {
    fn staff(&self) -> Staff {
        let (voter, deliberations) = match &self.voter {
            Voter::Embedded(_) => (Embedded::NAME, Embedded::DELIBERATIONS),
            Voter::Scripted(_) => (Script::NAME, Script::DELIBERATIONS),
            Voter::Server(server) => (server.model.as_str(), Server::DELIBERATIONS),
        };
        let senses = self.senses.name().to_owned();
        Staff { voter: voter.to_owned(), assessor: senses.clone(), moderator: senses, deliberations }
    }
}

impl Status {
    pub(crate) fn loading(doing: impl Into<String>) -> Self {
        Self::Loading { doing: doing.into(), done_bytes: 0, total_bytes: 0 }
    }
}

impl Senses {
    /// Loads the small models alone, and never the voter. It tries once.
    pub async fn load(config: &Config) -> Result<Self, CallError> {
        if let Models::Scripted { .. } = config.models {
            return Ok(Self::scripted());
        }
        let unwatched = Report::new(Status::loading("starting"));
        let shelf = Shelf::new(config.folder.clone());
        embedded_senses(&shelf, &unwatched).await.map_err(CallError::Model)
    }
}

async fn embedded_senses(shelf: &Shelf, report: &Report) -> Result<Senses, String> {
    shelf
        .load(ENCODER, report, |files| Senses::embedded(&files.config, &files.tokenizer, &files.weights))
        .await
}

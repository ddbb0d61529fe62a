//! Runs agents' components in confined worker processes.
//!
//! This is the only crate that links wasmtime. It never knows the world's state, a key or the database.
//!
//! [`Runner`] lives in the calling process, which neither compiles nor runs a guest. It starts workers,
//! whose `main` is [`serve`]: each one calls [`confine`] on itself and then answers from a [`Sandbox`].

mod cache;
mod confine;
mod fault;
mod job;
pub mod limits;
mod process;
mod sandbox;
mod supervisor;
mod wire;
mod worker;

use std::sync::Arc;

use human42_wit::{Digest, Origin};
use tokio::sync::{Mutex, mpsc, oneshot, watch};

use crate::{
    cache::CodeCache,
    process::Launcher,
    supervisor::{Share, Supervisor},
    wire::Request,
};
pub use crate::{
    confine::{Confinement, confine},
    fault::{Fault, StartError},
    job::{Answer, Binding, Call, Column, Job, Natural, Pool, Report, Task},
    process::WorkerCommand,
    sandbox::Sandbox,
    supervisor::WorkerStatus,
    worker::serve,
};

/// A handle to a set of workers, which end when its last clone is dropped.
///
/// Any of its futures may be dropped at any point.
#[derive(Clone)]
pub struct Runner {
    launcher: Arc<Launcher>,
    cache: Arc<CodeCache>,
    queue: mpsc::Sender<Share>,
    statuses: Arc<[watch::Receiver<WorkerStatus>]>,
}

impl Runner {
    /// Starts `workers` processes (at least one) and waits until each has confined itself.
    pub async fn start(worker: WorkerCommand, workers: usize) -> Result<Self, StartError> {
        let (launcher, first) = Launcher::start(worker).await?;
        let mut processes = vec![first];
        while processes.len() < workers {
            processes.push(launcher.launch().await?);
        }

        let launcher = Arc::new(launcher);
        let cache = Arc::new(CodeCache::new(launcher.clone()));
        let (queue, shares) = mpsc::channel(processes.len());
        let shares = Arc::new(Mutex::new(shares));
        let statuses = processes
            .into_iter()
            .map(|process| Supervisor::spawn(process, launcher.clone(), cache.clone(), shares.clone()))
            .collect();
        Ok(Self { launcher, cache, queue, statuses })
    }

    /// How the workers are confined, or why they are not.
    pub fn confinement(&self) -> &Confinement {
        self.launcher.confinement()
    }

    /// Compiles components so that tasks can name them. One that is already loaded costs only its hash.
    pub async fn load(&self, components: Vec<(Arc<[u8]>, Origin)>) -> Vec<Result<Digest, Fault>> {
        self.cache.load(components).await
    }

    /// Spreads a job over the workers, and returns one report for each task, in order.
    pub async fn run(&self, job: Job) -> Vec<Report> {
        let Job { pool, mut tasks } = job;
        if let Err(fault) = pool.check_size() {
            return vec![Report::failed(fault); tasks.len()];
        }
        let ideas = pool.ideas;
        let pool = Arc::new(wire::frame(&Request::Pool(pool)));
        let mut reports = Vec::with_capacity(tasks.len());

        let share_size = tasks.len().div_ceil(self.statuses.len());
        let mut replies = Vec::new();
        while !tasks.is_empty() {
            let count = share_size.min(tasks.len());
            let (reply, replied) = oneshot::channel();
            let share = Share { ideas, pool: pool.clone(), tasks: tasks.drain(..count).collect(), reply };
            // A share that nobody is left to take is dropped, which its receiver then reports.
            self.queue.send(share).await.ok();
            replies.push((count, replied));
        }
        for (count, replied) in replies {
            let stopped = |_| vec![Report::failed(Fault::WorkerLost("the runner has stopped".into())); count];
            reports.extend(replied.await.unwrap_or_else(stopped));
        }
        reports
    }

    /// How each worker is doing.
    pub fn workers(&self) -> Vec<WorkerStatus> {
        self.statuses.iter().map(|status| *status.borrow()).collect()
    }
}

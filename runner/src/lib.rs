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
mod processor;
mod sandbox;
mod supervisor;
mod toolbox;
pub mod wire;
mod worker;

use std::{path::Path, sync::Arc};

use human42_wit::{Digest, Origin};
use tokio::sync::{Mutex, mpsc, oneshot, watch};

use crate::{
    cache::CodeCache,
    process::Launcher,
    supervisor::{Share, Supervisor},
    toolbox::NoTools,
    wire::Request,
};
pub use crate::{
    confine::{Confinement, confine},
    fault::{Fault, StartError},
    job::{Answer, Binding, Call, Column, Hook, Job, Moment, Natural, Pool, Report, Task},
    process::{LOWEST_PRIORITY, WorkerCommand},
    sandbox::Sandbox,
    supervisor::WorkerStatus,
    toolbox::Toolbox,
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
        Self::launch(worker, workers, false).await
    }

    /// Starts another runner of one worker, which shares nothing with this one and runs at the lowest priority.
    pub async fn beneath(&self) -> Result<Self, StartError> {
        Self::launch(self.launcher.command().clone(), 1, true).await
    }

    async fn launch(worker: WorkerCommand, workers: usize, is_humble: bool) -> Result<Self, StartError> {
        let (launcher, first) = Launcher::start(worker, is_humble).await?;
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

    /// Keeps contributors' machine code in `folder` between runs. It is made if need be, and is not used if
    /// another user could write to it.
    #[must_use]
    pub fn keeping_code_in(self, folder: &Path) -> Self {
        self.cache.keep_in(folder);
        self
    }

    /// How the workers are confined, or why they are not.
    pub fn confinement(&self) -> &Confinement {
        self.launcher.confinement()
    }

    /// Compiles components so that tasks can name them. One that is already loaded costs only its hash.
    pub async fn load(&self, components: Vec<(Arc<[u8]>, Origin)>) -> Vec<Result<Digest, Fault>> {
        self.cache.load(components).await
    }

    /// Whether a component is loaded.
    pub fn has(&self, component: Digest) -> bool {
        self.cache.install_request(component).is_some()
    }

    /// Unloads every component that is not `wanted`. Each worker frees its copy at its next job.
    pub fn retain(&self, wanted: impl Fn(Digest) -> bool) {
        self.cache.retain(wanted);
    }

    /// Spreads a job over the workers, and returns one report for each task, in order. It grants no tools.
    pub async fn run(&self, job: Job) -> Vec<Report> {
        self.run_with(job, Arc::new(NoTools)).await
    }

    /// The same, with guests' tool calls put to `toolbox`.
    pub async fn run_with(&self, job: Job, toolbox: Arc<dyn Toolbox>) -> Vec<Report> {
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
            let (first, tasks) = (replies.len() * share_size, tasks.drain(..count).collect());
            let share = Share { ideas, pool: pool.clone(), tasks, first, toolbox: toolbox.clone(), reply };
            // A share that nobody is left to take is dropped, which its receiver then reports.
            self.queue.send(share).await.ok();
            replies.push((count, replied));
        }
        for (count, replied) in replies {
            let stopped = |_| vec![Report::failed(Fault::NoWorker("the runner has stopped".into())); count];
            reports.extend(replied.await.unwrap_or_else(stopped));
        }
        reports
    }

    /// How each worker is doing.
    pub fn workers(&self) -> Vec<WorkerStatus> {
        self.statuses.iter().map(|status| *status.borrow()).collect()
    }
}

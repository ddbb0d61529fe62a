//! Keeps one worker alive, and gets a report for every task that it is given.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use human42_wit::{Digest, MAX_MEMORY_BYTES, tools};
use serde::Serialize;
use tokio::sync::{Mutex, mpsc, oneshot, watch};

use crate::{
    Fault, Report, Task, Toolbox,
    cache::CodeCache,
    limits,
    process::{Launcher, Loss, Process},
    wire::{self, Progress, Request},
};

/// The wait before replacing a worker that died idle, so that one which always does cannot spin.
const REPLACEMENT_PAUSE: Duration = Duration::from_millis(100);

/// How one of a runner's workers is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct WorkerStatus {
    /// Its process id, or `None` while it is being replaced.
    pub pid: Option<u32>,
    /// The jobs that it and its predecessors have had a share in.
    pub jobs: u64,
    /// How many times it has been replaced.
    pub restarts: u64,
}

/// The part of a job that goes to one worker.
pub struct Share {
    pub ideas: usize,
    /// A framed [`Request::Pool`].
    pub pool: Arc<Vec<u8>>,
    pub tasks: Vec<Task>,
    /// The index of the first of them in the job.
    pub first: usize,
    pub toolbox: Arc<dyn Toolbox>,
    pub reply: oneshot::Sender<Vec<Report>>,
}

/// Where shares wait for whichever worker is free first.
pub type Queue = Arc<Mutex<mpsc::Receiver<Share>>>;

pub struct Supervisor {
    launcher: Arc<Launcher>,
    cache: Arc<CodeCache>,
    process: Option<Process>,
    installed: HashSet<Digest>,
    status: watch::Sender<WorkerStatus>,
}

impl Supervisor {
    /// Looks after `process` in the background, until the queue closes.
    pub fn spawn(
        process: Process,
        launcher: Arc<Launcher>,
        cache: Arc<CodeCache>,
        queue: Queue,
    ) -> watch::Receiver<WorkerStatus> {
        let (status, watcher) = watch::channel(WorkerStatus { pid: process.id(), jobs: 0, restarts: 0 });
        let supervisor = Self { launcher, cache, process: Some(process), installed: HashSet::new(), status };
        tokio::spawn(supervisor.supervise(queue));
        watcher
    }

    async fn supervise(mut self, queue: Queue) {
        loop {
            let ended = async { Some(self.process.as_mut()?.ended().await) };
            tokio::select! {
                share = async { queue.lock().await.recv().await } => {
                    let Some(share) = share else { return };
                    let reports = self.run(&share).await;
                    self.status.send_modify(|status| status.jobs += 1);
                    share.reply.send(reports).ok();
                }
                Some(loss) = ended => {
                    self.bury(loss).await;
                    tokio::time::sleep(REPLACEMENT_PAUSE).await;
                }
            }
            if let Err(fault) = self.revive().await {
                tracing::warn!(%fault, "cannot replace a worker; the next job will try again");
            }
        }
    }

    async fn run(&mut self, share: &Share) -> Vec<Report> {
        let mut reports = Vec::with_capacity(share.tasks.len());
        if self.attempt(share, &share.tasks, &mut reports).await.is_ok() {
            return reports;
        }
        // Reports travel in batches, so any task without one may be to blame. Each now goes alone, and
        // only one that loses two workers by itself goes without an answer.
        for task in share.tasks[reports.len()..].chunks(1) {
            if self.attempt(share, task, &mut reports).await.is_err()
                && let Err(fault) = self.attempt(share, task, &mut reports).await
            {
                reports.push(Report::failed(fault));
            }
        }
        reports
    }

    /// Adds to `reports` for as long as the worker lasts.
    async fn attempt(
        &mut self,
        share: &Share,
        tasks: &[Task],
        reports: &mut Vec<Report>,
    ) -> Result<(), Fault> {
        self.revive().await?;
        let process = self.process.as_mut().expect("it was just revived");
        let exchange = async {
            let unloaded = self.cache.unloaded(&self.installed);
            if !unloaded.is_empty() {
                self.installed.retain(|digest| !unloaded.contains(digest));
                process.send(&wire::frame(&Request::Forget(unloaded))).await?;
            }
            for call in tasks.iter().flat_map(Task::calls) {
                if !self.installed.contains(&call.component)
                    && let Some(request) = self.cache.install_request(call.component)
                {
                    process.send(&request).await?;
                    process.receive::<()>(0, limits::SILENCE).await?;
                    self.installed.insert(call.component);
                }
            }
            process.send(&share.pool).await?;
            process.send(&wire::frame(&Request::Run(tasks.into()))).await?;
            for task in tasks {
                let report = attend(process, share, task, share.first + reports.len()).await?;
                reports.push(report.checked(task, share.ideas));
            }
            Ok(())
        };
        match exchange.await {
            Ok(()) => Ok(()),
            Err(loss) => Err(self.bury(loss).await),
        }
    }

    async fn revive(&mut self) -> Result<(), Fault> {
        if self.process.is_none() {
            let process = self.launcher.launch().await?;
            self.status.send_modify(|status| {
                status.pid = process.id();
                status.restarts += 1;
            });
            self.process = Some(process);
        }
        Ok(())
    }

    async fn bury(&mut self, loss: Loss) -> Fault {
        self.installed.clear();
        self.status.send_modify(|status| status.pid = None);
        let account = self.process.take().expect("only a live worker can be lost").bury(loss).await;
        tracing::warn!("replacing a worker: {account}");
        Fault::WorkerLost(account)
    }
}

/// Serves the tool calls of a task, which is at `index` in its job, until its report comes.
async fn attend(process: &mut Process, share: &Share, task: &Task, index: usize) -> Result<Report, Loss> {
    // An idea takes a byte each for its score, its trigger and its tier, and a file is in hexadecimal.
    let most_bytes = (3 * share.ideas + MAX_MEMORY_BYTES).max(2 * tools::FILE_BYTES);
    let most_calls = if task.hooks.is_empty() { 0 } else { tools::MAX_COST as usize };
    let give_up = Instant::now() + limits::SILENCE;
    let (mut tool_calls, mut tried_again) = (Vec::new(), false);
    loop {
        match process.receive(most_bytes, give_up.saturating_duration_since(Instant::now())).await? {
            Progress::Done(report) => return Ok(Report { tool_calls, ..report }),
            Progress::SecondTry if !tried_again => (tool_calls, tried_again) = (Vec::new(), true),
            Progress::SecondTry => return Err(Loss::Persistent),
            Progress::ToolCall(request)
                if tool_calls.len() < most_calls && request.name.len() <= 2 * tools::NAME_BYTES =>
            {
                let call = share.toolbox.answer(index, &tool_calls, request);
                process.send(&wire::frame(&call.reply)).await?;
                tool_calls.push(call);
            }
            Progress::ToolCall(_) => return Err(Loss::Forging),
        }
    }
}

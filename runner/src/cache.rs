//! Machine code for each loaded component.
//!
//! It is held by the runner, where no worker can write, and comes only from workers that are started to
//! compile and never run a guest.

mod folder;

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use human42_wit::{Digest, MAX_COMPONENT_BYTES, Origin};
use tokio::sync::Semaphore;

use self::folder::CodeFolder;
use crate::{
    Confinement, Fault, limits,
    process::{Launcher, Loss, Process},
    wire::{self, Blob, Request},
};

/// How many loads may compile at once: one slow component does not hold up every other.
const COMPILERS: usize = 2;

pub struct CodeCache {
    launcher: Arc<Launcher>,
    /// Each entry is a framed [`Request::Install`], ready to send.
    installs: Mutex<HashMap<Digest, Arc<Vec<u8>>>>,
    compilers: Semaphore,
    folder: OnceLock<CodeFolder>,
}

impl CodeCache {
    pub fn new(launcher: Arc<Launcher>) -> Self {
        let (installs, folder) = Default::default();
        Self { launcher, installs, compilers: Semaphore::new(COMPILERS), folder }
    }

    pub fn keep_in(&self, folder: &Path) {
        self.folder.get_or_init(|| CodeFolder::new(folder, self.launcher.build()));
    }

    pub async fn load(&self, components: Vec<(Arc<[u8]>, Origin)>) -> Vec<Result<Digest, Fault>> {
        let mut shared_compiler = None;
        let mut outcomes = Vec::with_capacity(components.len());
        for (bytes, origin) in components {
            outcomes.push(match (origin, self.launcher.confinement()) {
                // These compile faster than a file can be checked, so they are not kept on the disk.
                (Origin::Markdown, _) => self.load_one(&bytes, &mut shared_compiler, None).await,
                // A component that subverted its compiler could otherwise choose the next one's code.
                (Origin::Contributor, Confinement::Confined) => {
                    self.load_one(&bytes, &mut None, self.folder.get()).await
                }
                (Origin::Contributor, Confinement::Unconfined(why)) => Err(Fault::Unconfined(why.clone())),
            });
        }
        outcomes
    }

    pub fn retain(&self, wanted: impl Fn(Digest) -> bool) {
        self.installs().retain(|&digest, _| wanted(digest));
    }

    /// The request that installs a component in a worker, if it is loaded.
    pub fn install_request(&self, component: Digest) -> Option<Arc<Vec<u8>>> {
        self.installs().get(&component).cloned()
    }

    /// Those of `components` that are no longer loaded.
    pub fn unloaded<'a>(&self, components: impl IntoIterator<Item = &'a Digest>) -> Vec<Digest> {
        let installs = self.installs();
        components.into_iter().copied().filter(|digest| !installs.contains_key(digest)).collect()
    }

    async fn load_one(
        &self,
        bytes: &[u8],
        compiler: &mut Option<Process>,
        folder: Option<&CodeFolder>,
    ) -> Result<Digest, Fault> {
        if bytes.len() > MAX_COMPONENT_BYTES {
            return Err(Fault::Compile(format!("it is over {} MiB", MAX_COMPONENT_BYTES >> 20)));
        }
        let digest = Digest::of(bytes);
        if self.install_request(digest).is_some() {
            return Ok(digest);
        }
        let install = match folder.and_then(|folder| folder.get(digest)) {
            Some(kept) => kept,
            None => {
                let install = wire::frame(&Request::Install(digest, self.compile(bytes, compiler).await?));
                folder.inspect(|folder| folder.put(digest, &install));
                install
            }
        };
        self.installs().insert(digest, install.into());
        Ok(digest)
    }

    async fn compile(&self, bytes: &[u8], compiler: &mut Option<Process>) -> Result<Blob<'static>, Fault> {
        let _turn = self.compilers.acquire().await;
        let outcome = match self.try_to_compile(bytes, compiler).await {
            Err(Fault::WorkerLost(_)) => self.try_to_compile(bytes, compiler).await,
            outcome => outcome,
        };
        outcome.map_err(|fault| match fault {
            Fault::WorkerLost(account) => Fault::Compile(format!(
                "its compiler, which may use {} MiB, was lost twice ({account}); make its functions smaller",
                limits::WORKER_BYTES >> 20
            )),
            fault => fault,
        })
    }

    async fn try_to_compile(
        &self,
        bytes: &[u8],
        compiler: &mut Option<Process>,
    ) -> Result<Blob<'static>, Fault> {
        let mut process = match compiler.take() {
            Some(process) => process,
            None => self.launcher.launch().await?,
        };
        let allowed = limits::compile_time(bytes.len());
        let overworked = process.has_worked_for(allowed);
        let exchange = async {
            process.send(&wire::frame(&Request::Compile(Blob(bytes.into())))).await?;
            process
                .receive::<Result<Blob, Fault>>(limits::code_bytes(bytes.len()), limits::COMPILE_WAIT)
                .await
        };
        let exchange = tokio::select! {
            exchange = exchange => exchange,
            () = overworked => Err(Loss::Hung),
        };
        match exchange {
            Ok(outcome) => {
                *compiler = Some(process);
                outcome.map_err(Fault::printable)
            }
            Err(Loss::Hung) => Err(Fault::Compile(format!(
                "it takes over {allowed:.1?}, the limit for its size; \
                 build it for release, or split its largest functions"
            ))),
            Err(loss) => Err(Fault::WorkerLost(process.bury(loss).await)),
        }
    }

    fn installs(&self) -> MutexGuard<'_, HashMap<Digest, Arc<Vec<u8>>>> {
        self.installs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Machine code for each loaded component.
//!
//! It is held in the runner's memory, where no worker can write, and comes only from workers that are
//! started to compile and never run a guest.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use human42_wit::{Digest, Origin};
use tokio::sync::Semaphore;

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
    installs: Mutex<HashMap<Digest, Arc<[u8]>>>,
    compilers: Semaphore,
}

impl CodeCache {
    pub fn new(launcher: Arc<Launcher>) -> Self {
        Self { launcher, installs: Mutex::default(), compilers: Semaphore::new(COMPILERS) }
    }

    pub async fn load(&self, components: Vec<(Arc<[u8]>, Origin)>) -> Vec<Result<Digest, Fault>> {
        let mut shared_compiler = None;
        let mut outcomes = Vec::with_capacity(components.len());
        for (bytes, origin) in components {
            outcomes.push(match (origin, self.launcher.confinement()) {
                (Origin::Markdown, _) => self.load_one(&bytes, &mut shared_compiler).await,
                // A component that subverted its compiler could otherwise choose the next one's code.
                (Origin::Contributor, Confinement::Confined) => self.load_one(&bytes, &mut None).await,
                (Origin::Contributor, Confinement::Unconfined(why)) => Err(Fault::Unconfined(why.clone())),
            });
        }
        outcomes
    }

    /// The request that installs a component in a worker, if it is loaded.
    pub fn install_request(&self, component: Digest) -> Option<Arc<[u8]>> {
        self.installs().get(&component).cloned()
    }

    async fn load_one(&self, bytes: &[u8], compiler: &mut Option<Process>) -> Result<Digest, Fault> {
        if bytes.len() > human42_wit::MAX_COMPONENT_BYTES {
            return Err(Fault::Compile(format!("it is over {} MiB", human42_wit::MAX_COMPONENT_BYTES >> 20)));
        }
        let digest = Digest::of(bytes);
        if self.install_request(digest).is_none() {
            let _turn = self.compilers.acquire().await;
            let code = match self.compile(bytes, compiler).await {
                Err(Fault::WorkerLost(_)) => self.compile(bytes, compiler).await,
                outcome => outcome,
            }?;
            self.installs().insert(digest, wire::frame(&Request::Install(digest, code)).into());
        }
        Ok(digest)
    }

    async fn compile(&self, bytes: &[u8], compiler: &mut Option<Process>) -> Result<Blob<'static>, Fault> {
        let mut process = match compiler.take() {
            Some(process) => process,
            None => self.launcher.launch().await.map_err(|error| Fault::WorkerLost(error.to_string()))?,
        };
        let exchange = async {
            process.send(&wire::frame(&Request::Compile(Blob(bytes.into())))).await?;
            process.receive::<Result<Blob, Fault>>(limits::CODE_BYTES, limits::COMPILE_TIME).await
        };
        match exchange.await {
            Ok(outcome) => {
                *compiler = Some(process);
                outcome.map_err(Fault::printable)
            }
            Err(Loss::Hung) => {
                Err(Fault::Compile(format!("it takes over {} s", limits::COMPILE_TIME.as_secs())))
            }
            Err(loss) => Err(Fault::WorkerLost(process.bury(loss).await)),
        }
    }

    fn installs(&self) -> MutexGuard<'_, HashMap<Digest, Arc<[u8]>>> {
        self.installs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Compiles components and runs tasks in this process, each in a fresh instance under the limits.

mod contract;
mod engine;
mod guest;
mod log;
mod ticker;
mod wasi;

use std::{collections::HashMap, time::Instant};

use human42_wit::Digest;
use tokio::runtime::{self, Runtime};
use wasmtime::{
    Engine,
    component::{Component, Linker},
};

use self::{
    contract::{Instances, Linked},
    guest::Guest,
    ticker::Ticker,
};
use crate::{Fault, Pool, Report, StartError, Task, limits};

/// What a worker runs inside itself.
///
/// It is public for tests, benchmarks and fuzzers. It applies every limit but the kernel's, so anything
/// else should use a [`Runner`](crate::Runner). It blocks: keep it out of async code.
pub struct Sandbox {
    engine: Engine,
    linker: Linker<Guest>,
    components: HashMap<Digest, Linked>,
    ticker: Ticker,
    /// WASI's blocking calls look for a runtime, and would start threads for one if they found none.
    runtime: Runtime,
}

impl Sandbox {
    /// Reserves the pool of instances.
    pub fn new() -> Result<Self, StartError> {
        let build = || -> wasmtime::Result<Self> {
            let engine = engine::configured()?;
            Ok(Self {
                linker: wasi::linker(&engine)?,
                components: HashMap::new(),
                ticker: Ticker::start(engine.clone())?,
                runtime: runtime::Builder::new_current_thread().build()?,
                engine,
            })
        };
        build().map_err(|error| StartError::Sandbox(format!("{error:#}")))
    }

    /// Compiles a component so that tasks can name it.
    pub fn load(&mut self, component: &[u8]) -> Result<Digest, Fault> {
        let digest = Digest::of(component);
        self.components.insert(digest, self.link(Component::from_binary(&self.engine, component))?);
        Ok(digest)
    }

    /// Runs one task.
    pub fn run(&mut self, pool: &Pool, task: &Task) -> Report {
        if let Err(fault) = task.check(pool) {
            return Report::failed(fault);
        }
        let _context = self.runtime.enter();
        let _ticking = self.ticker.run();
        match self.try_once(pool, task) {
            // It still had fuel, so the machine may have been busy.
            Report { outcome: Err(Fault::Deadline), .. } => self.try_once(pool, task),
            report => report,
        }
    }

    fn try_once(&self, pool: &Pool, task: &Task) -> Report {
        let started = Instant::now();
        let budget = limits::fuel(pool.ideas, task.bindings().count());
        let mut store = Guest::store(&self.engine, budget);
        let outcome = Instances::new(&mut store, &self.components).answer(pool, task);
        let fuel = budget - store.get_fuel().expect("the engine counts fuel");
        let log = store.data().log();
        drop(store);
        Report { outcome, fuel, micros: started.elapsed().as_micros() as u64, log }.checked(task, pool.ideas)
    }

    /// The machine code of a component that is known to link. None of it is run.
    pub(crate) fn compile(&self, component: &[u8]) -> Result<Vec<u8>, Fault> {
        let linked = self.link(Component::from_binary(&self.engine, component))?;
        linked.component().serialize().map_err(does_not_compile)
    }

    /// Makes machine code available to tasks.
    ///
    /// # Safety
    ///
    /// `code` will be executed as it is, so it must have come from [`Self::compile`].
    #[expect(unsafe_code)]
    pub(crate) unsafe fn install(&mut self, digest: Digest, code: &[u8]) -> Result<(), Fault> {
        // SAFETY: the caller vouches for `code`.
        let component = unsafe { Component::deserialize(&self.engine, code) };
        self.components.insert(digest, self.link(component)?);
        Ok(())
    }

    fn link(&self, component: wasmtime::Result<Component>) -> Result<Linked, Fault> {
        Linked::new(&self.linker, &component.map_err(does_not_compile)?)
    }
}

fn does_not_compile(error: wasmtime::Error) -> Fault {
    Fault::Compile(format!("{error:#}"))
}

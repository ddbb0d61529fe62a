//! Compiles components and runs tasks in this process, each in a fresh instance under the limits.

mod arguments;
mod contract;
mod engine;
mod extism;
mod guest;
mod imports;
mod linked;
mod log;
mod ticker;
mod wasi;

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
    time::Instant,
};

use human42_wit::Digest;
use tokio::runtime::{self, Runtime};
use wasmtime::{Engine, Store};

pub(crate) use self::imports::Line;
use self::{
    contract::Instances,
    guest::Guest,
    linked::{Linked, Linkers},
    ticker::Ticker,
};
use crate::{Fault, Pool, Report, StartError, Task, limits};

/// What a worker runs inside itself.
///
/// It is public for tests, benchmarks and fuzzers. It applies every limit but the kernel's, so anything
/// else should use a [`Runner`](crate::Runner). It grants no tools. It blocks: keep it
/// out of async code.
pub struct Sandbox {
    engine: Engine,
    linkers: Linkers,
    line: Option<Arc<dyn Line>>,
    components: HashMap<Digest, Linked>,
    ticker: Ticker,
    /// WASI's blocking calls look for a runtime, and would start threads for one if they found none.
    runtime: Runtime,
}

impl Sandbox {
    /// Reserves the pool of instances.
    pub fn new() -> Result<Self, StartError> {
        Self::with_room_for(1)
    }

    /// The same, for a caller that [holds](Self::run_and_hold) the instances of this many tasks.
    pub fn with_room_for(tasks: u32) -> Result<Self, StartError> {
        let build = || -> wasmtime::Result<Self> {
            let engine = engine::configured(tasks)?;
            Ok(Self {
                linkers: Linkers::new(&engine)?,
                line: None,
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
        self.components.insert(digest, self.linkers.compile(component)?);
        Ok(digest)
    }

    /// Frees a component's code.
    pub fn forget(&mut self, component: Digest) {
        self.components.remove(&component);
    }

    /// Runs one task.
    pub fn run(&mut self, pool: &Pool, task: &Task) -> Report {
        let report = self.attempt(pool, task, |_| {}).0;
        // It still had fuel, so the machine may have been busy.
        let is_late = report.outcome == Err(Fault::Deadline);
        if is_late && self.line.iter().all(|line| line.start_over().is_ok()) {
            return self.attempt(pool, task, ticker::count_only_work).0;
        }
        report
    }

    /// Tries a task once, and leaves its instances alive for as long as the second result is.
    pub fn run_and_hold(&mut self, pool: &Pool, task: &Task) -> (Report, impl Sized + use<>) {
        self.attempt(pool, task, |_| {})
    }

    fn attempt(
        &self,
        pool: &Pool,
        task: &Task,
        prepare: fn(&mut Store<Guest>),
    ) -> (Report, Option<Store<Guest>>) {
        if let Err(fault) = task.check(pool) {
            return (Report::failed(fault), None);
        }
        let (_context, _ticking) = (self.runtime.enter(), self.ticker.run());
        let (started, budget) = (Instant::now(), task.fuel(pool.ideas));
        let mut store = Guest::store(&self.engine, budget, self.line.clone());
        prepare(&mut store);
        let outcome = Instances::new(&mut store, &self.components).answer(pool, task);
        let fuel = budget - store.get_fuel().expect("the engine counts fuel");
        let (micros, log) = (started.elapsed().as_micros() as u64, store.data().logged());
        (Report { outcome, fuel, micros, log, tool_calls: Vec::new() }.checked(task, pool.ideas), Some(store))
    }

    /// Sends guests' tool calls down `line`.
    pub(crate) fn connect(&mut self, line: Arc<dyn Line>) {
        self.line = Some(line);
    }

    /// A number that is the same wherever this sandbox's machine code can be used.
    pub(crate) fn build(&self) -> u64 {
        let build = (env!("CARGO_PKG_VERSION"), self.engine.precompile_compatibility_hash());
        BuildHasherDefault::<DefaultHasher>::new().hash_one(build)
    }

    /// The machine code of a component that is known to link. None of it is run.
    pub(crate) fn compile(&self, component: &[u8]) -> Result<Vec<u8>, Fault> {
        let (code, most) = (self.linkers.compile(component)?.code()?, limits::code_bytes(component.len()));
        if code.len() > most {
            let (size, most) = (code.len() >> 20, most >> 20);
            return Err(Fault::Compile(format!(
                "it swells to {size} MiB, and the limit for its size is {most} MiB"
            )));
        }
        Ok(code)
    }

    /// Makes machine code available to tasks.
    ///
    /// # Safety
    ///
    /// `code` will be executed as it is, so it must have come from [`Self::compile`].
    #[expect(unsafe_code)]
    pub(crate) unsafe fn install(&mut self, digest: Digest, code: &[u8]) -> Result<(), Fault> {
        // SAFETY: the caller vouches for `code`.
        self.components.insert(digest, unsafe { self.linkers.restore(code) }?);
        Ok(())
    }
}

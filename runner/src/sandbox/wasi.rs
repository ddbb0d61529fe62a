//! WASI that leads nowhere. Language runtimes import it whether or not an agent wants it.

use std::time::Duration;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use wasmtime::{
    Engine,
    component::{HasSelf, Linker, Resource, ResourceTable},
};
use wasmtime_wasi::{
    HostWallClock, WasiCtx, WasiCtxView,
    clocks::WasiClocksView,
    p2::{self, DynPollable, bindings::clocks::monotonic_clock},
};

use super::{guest::Guest, log::Log};
use crate::limits;

/// Everything that a guest may import.
pub fn linker(engine: &Engine) -> wasmtime::Result<Linker<Guest>> {
    let mut linker = Linker::new(engine);
    p2::add_to_linker_sync(&mut linker)?;
    // The stock clock really sleeps, where neither fuel nor the deadline could reach a guest.
    linker.allow_shadowing(true);
    monotonic_clock::add_to_linker::<_, HasSelf<Guest>>(&mut linker, |guest| guest)?;
    Ok(linker)
}

/// No files, sockets, arguments or variables, a clock that stands still, and the same dice every time.
pub struct InertWasi {
    context: WasiCtx,
    table: ResourceTable,
    log: Log,
}

impl InertWasi {
    pub fn new() -> Self {
        let log = Log::default();
        let context = WasiCtx::builder()
            .stdout(log.clone())
            .stderr(log.clone())
            .allow_tcp(false)
            .allow_udp(false)
            .allow_ip_name_lookup(false)
            .wall_clock(Stopped)
            .secure_random(Xoshiro256PlusPlus::seed_from_u64(1))
            .insecure_random(Xoshiro256PlusPlus::seed_from_u64(2))
            .insecure_random_seed(3)
            .max_random_size(limits::RANDOM_BYTES)
            .build();
        let mut table = ResourceTable::new();
        table.set_max_capacity(limits::HANDLES);
        Self { context, table, log }
    }

    pub fn view(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.context, table: &mut self.table }
    }

    pub fn log(&self) -> String {
        self.log.text()
    }
}

struct Stopped;

impl HostWallClock for Stopped {
    fn resolution(&self) -> Duration {
        Duration::from_nanos(1)
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// It is always instant 0, and every wait is already over.
impl monotonic_clock::Host for Guest {
    fn now(&mut self) -> wasmtime::Result<u64> {
        Ok(0)
    }

    fn resolution(&mut self) -> wasmtime::Result<u64> {
        Ok(1)
    }

    fn subscribe_instant(&mut self, _: u64) -> wasmtime::Result<Resource<DynPollable>> {
        self.subscribe_duration(0)
    }

    fn subscribe_duration(&mut self, _: u64) -> wasmtime::Result<Resource<DynPollable>> {
        self.clocks().subscribe_duration(0)
    }
}

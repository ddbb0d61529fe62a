//! WASI that leads nowhere. Language runtimes import it whether or not an agent wants it.

use std::time::Duration;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use wasmtime::component::{HasSelf, Linker, Resource, ResourceTable};
use wasmtime_wasi::{
    HostMonotonicClock, HostWallClock, WasiCtx, WasiCtxBuilder, WasiCtxView,
    clocks::WasiClocksView,
    p1,
    p2::{self, DynPollable, bindings::clocks::monotonic_clock},
};

use super::{guest::Guest, log::Log};
use crate::limits;

/// What the monotonic clock always reads. Go's runtime takes 0 for a broken clock, and stops.
const INSTANT: u64 = 1;

/// WASI 0.1's number for "not supported".
const NOT_SUPPORTED: i32 = 58;

/// Offers WASI 0.2.
pub fn link_components(linker: &mut Linker<Guest>) -> wasmtime::Result<()> {
    p2::add_to_linker_sync(linker)?;
    // The stock clock really sleeps, where neither fuel nor the deadline could reach a guest.
    monotonic_clock::add_to_linker::<_, HasSelf<Guest>>(linker.allow_shadowing(true), |guest| guest)
}

/// Offers WASI 0.1.
pub fn link_plug_ins(linker: &mut wasmtime::Linker<Guest>) -> wasmtime::Result<()> {
    p1::add_to_linker_sync(linker, Guest::plug_in_wasi)?;
    // This is how it would sleep.
    let poll = |_: i32, _: i32, _: i32, _: i32| NOT_SUPPORTED;
    linker.allow_shadowing(true).func_wrap("wasi_snapshot_preview1", "poll_oneoff", poll).map(drop)
}

/// No files, sockets, arguments or variables, clocks that stand still, and the same dice every time.
pub fn inert(log: &Log) -> WasiCtxBuilder {
    let mut builder = WasiCtx::builder();
    builder
        .stdout(log.clone())
        .stderr(log.clone())
        .allow_tcp(false)
        .allow_udp(false)
        .allow_ip_name_lookup(false)
        .wall_clock(Stopped)
        .monotonic_clock(Stopped)
        .secure_random(Xoshiro256PlusPlus::seed_from_u64(1))
        .insecure_random(Xoshiro256PlusPlus::seed_from_u64(2))
        .insecure_random_seed(3)
        .max_random_size(limits::RANDOM_BYTES);
    builder
}

/// A component's WASI, with the handles that it holds.
pub struct InertWasi {
    context: WasiCtx,
    table: ResourceTable,
}

impl InertWasi {
    pub fn new(log: &Log) -> Self {
        let mut table = ResourceTable::new();
        table.set_max_capacity(limits::HANDLES);
        Self { context: inert(log).build(), table }
    }

    pub fn view(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.context, table: &mut self.table }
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

impl HostMonotonicClock for Stopped {
    fn resolution(&self) -> u64 {
        1
    }

    fn now(&self) -> u64 {
        INSTANT
    }
}

/// Every wait is already over.
impl monotonic_clock::Host for Guest {
    fn now(&mut self) -> wasmtime::Result<u64> {
        Ok(INSTANT)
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

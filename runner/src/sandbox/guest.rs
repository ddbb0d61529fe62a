//! The host's side of one try at a task: its budgets, and what it means when one runs out.

use std::sync::Arc;

use wasmtime::{Engine, ResourceLimiter, Store, Trap};
use wasmtime_wasi::{I32Exit, WasiCtxView, WasiView, p1::WasiP1Ctx};

use super::{
    extism::Kernel,
    imports::Line,
    log::Log,
    ticker::DEADLINE_TICKS,
    wasi::{self, InertWasi},
};
use crate::{Fault, limits};

/// Each part is made on first use, since most guests import nothing.
#[derive(Default)]
pub struct Guest {
    pub line: Option<Arc<dyn Line>>,
    /// Whether the function that is running may use tools.
    pub in_hook: bool,
    pub tool_calls: u32,
    memory_bytes: usize,
    log: Option<Log>,
    wasi: Option<Box<InertWasi>>,
    plug_in_wasi: Option<Box<WasiP1Ctx>>,
    kernel: Option<Box<Kernel>>,
}

impl Guest {
    /// A store whose deadline starts now.
    pub fn store(engine: &Engine, fuel: u64, line: Option<Arc<dyn Line>>) -> Store<Self> {
        let mut store = Store::new(engine, Self { line, ..Self::default() });
        store.set_fuel(fuel).expect("the engine counts fuel");
        store.set_epoch_deadline(DEADLINE_TICKS);
        store.set_hostcall_fuel(limits::HOSTCALL_BYTES);
        store.set_max_component_handles(limits::HANDLES);
        store.limiter(|guest| guest);
        store
    }

    pub fn log(&mut self) -> &Log {
        self.log.get_or_insert_default()
    }

    pub fn logged(&self) -> String {
        self.log.as_ref().map(Log::text).unwrap_or_default()
    }

    pub fn kernel(&mut self) -> &mut Kernel {
        self.kernel.get_or_insert_default()
    }

    pub fn plug_in_wasi(&mut self) -> &mut WasiP1Ctx {
        self.plug_in_wasi
            .get_or_insert_with(|| Box::new(wasi::inert(self.log.get_or_insert_default()).build_p1()))
    }

    /// Counts `bytes` more against the memory cap.
    pub fn charge(&mut self, bytes: usize) -> Result<(), Fault> {
        self.memory_bytes = self.memory_bytes.saturating_add(bytes);
        if self.memory_bytes > limits::MEMORY_BYTES { Err(Fault::Memory) } else { Ok(()) }
    }
}

/// Why a guest stopped.
pub fn fault(error: wasmtime::Error) -> Fault {
    match (error.downcast_ref::<Fault>(), error.downcast_ref::<Trap>()) {
        (Some(fault), _) => fault.clone(),
        (_, Some(Trap::OutOfFuel)) => Fault::OutOfFuel,
        (_, Some(Trap::Interrupt)) => Fault::Deadline,
        // This is how every language ends a panic or an exception, once it has logged the reason.
        (_, Some(Trap::UnreachableCodeReached)) => Fault::Trap("it stopped itself (`unreachable`)".into()),
        _ if let Some(I32Exit(status)) = error.downcast_ref() => {
            Fault::Trap(format!("it exited with status {status}"))
        }
        _ => Fault::Trap(format!("{error:#}")),
    }
}

impl ResourceLimiter for Guest {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        // A plain refusal would surface as whatever the guest's allocator does next, which hides the cause.
        self.charge(desired - current)?;
        Ok(true)
    }

    fn table_growing(&mut self, _: usize, _: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        // The pool's slots bound tables.
        Ok(true)
    }
}

impl WasiView for Guest {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        self.wasi.get_or_insert_with(|| Box::new(InertWasi::new(self.log.get_or_insert_default()))).view()
    }
}

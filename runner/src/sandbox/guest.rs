//! The host's side of one try at a task: its budgets, and what it means when one runs out.

use wasmtime::{Engine, ResourceLimiter, Store, Trap};
use wasmtime_wasi::{WasiCtxView, WasiView};

use super::{ticker::DEADLINE_TICKS, wasi::InertWasi};
use crate::{Fault, limits};

#[derive(Default)]
pub struct Guest {
    memory_bytes: usize,
    /// Made on first use, since most guests import nothing.
    wasi: Option<Box<InertWasi>>,
}

impl Guest {
    /// A store whose deadline starts now.
    pub fn store(engine: &Engine, fuel: u64) -> Store<Self> {
        let mut store = Store::new(engine, Self::default());
        store.set_fuel(fuel).expect("the engine counts fuel");
        store.set_epoch_deadline(DEADLINE_TICKS);
        store.set_hostcall_fuel(limits::HOSTCALL_BYTES);
        store.set_max_component_handles(limits::HANDLES);
        store.limiter(|guest| guest);
        store
    }

    pub fn log(&self) -> String {
        self.wasi.as_ref().map(|wasi| wasi.log()).unwrap_or_default()
    }
}

/// Why a guest stopped.
pub fn fault(error: wasmtime::Error) -> Fault {
    match (error.downcast_ref::<Fault>(), error.downcast_ref::<Trap>()) {
        (Some(fault), _) => fault.clone(),
        (_, Some(Trap::OutOfFuel)) => Fault::OutOfFuel,
        (_, Some(Trap::Interrupt)) => Fault::Deadline,
        _ => Fault::Trap(format!("{error:#}")),
    }
}

impl ResourceLimiter for Guest {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.memory_bytes = self.memory_bytes.saturating_add(desired - current);
        // A plain refusal would surface as whatever the guest's allocator does next, which hides the cause.
        if self.memory_bytes > limits::MEMORY_BYTES { Err(Fault::Memory.into()) } else { Ok(true) }
    }

    fn table_growing(&mut self, _: usize, _: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        // The pool's slots bound tables.
        Ok(true)
    }
}

impl WasiView for Guest {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        self.wasi.get_or_insert_with(|| Box::new(InertWasi::new())).view()
    }
}

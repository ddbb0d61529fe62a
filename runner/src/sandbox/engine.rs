//! Wasmtime's settings.

use wasmtime::{Config, Engine, PoolingAllocationConfig, Strategy, WasmFeatures};

use crate::limits;

/// A task has at most this many components.
const COMPONENTS: u32 = 3;

/// Each takes 4 GiB of address space, but no memory, which is what spares guests a check on each access.
const MEMORIES: u32 = 4;

/// A Python guest links a few dozen core modules.
const CORE_INSTANCES: u32 = 64;
const TABLES: u32 = 8;
const TABLE_ELEMENTS: usize = 65_536;

/// Up to this much of a used memory is wiped by hand, which is far cheaper than faulting it in again.
const RESIDENT_BYTES: usize = 2 << 20;

/// An engine with room for the instances of this many tasks at once.
pub fn configured(tasks: u32) -> wasmtime::Result<Engine> {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_component_instances(tasks * COMPONENTS)
        .total_core_instances(tasks * COMPONENTS * CORE_INSTANCES)
        .max_core_instances_per_component(CORE_INSTANCES)
        .total_memories(tasks * MEMORIES)
        .max_memories_per_component(MEMORIES - 1)
        .max_memories_per_module(MEMORIES - 1)
        .max_memory_size(limits::MEMORY_BYTES)
        .total_tables(tasks * COMPONENTS * TABLES)
        .max_tables_per_component(TABLES)
        .max_tables_per_module(TABLES)
        .table_elements(TABLE_ELEMENTS)
        .total_stacks(0)
        .linear_memory_keep_resident(RESIDENT_BYTES)
        .table_keep_resident(RESIDENT_BYTES)
        // Every agent then reuses the one slot that is already in the processor's cache.
        .max_unused_warm_slots(0);

    let mut config = Config::new();
    config
        .allocation_strategy(pool)
        // The other compiler charges almost no fuel for bulk operations.
        .strategy(Strategy::Cranelift)
        .consume_fuel(true)
        .epoch_interruption(true)
        // Any machine must replay a world to the same result.
        .cranelift_nan_canonicalization(true)
        .wasm_features(WasmFeatures::RELAXED_SIMD | WasmFeatures::THREADS | WasmFeatures::MEMORY64, false)
        // Two bytes of data far apart would otherwise compile to an image of everything between them.
        .memory_guaranteed_dense_image_size(1 << 20)
        // A fault is reported by its cause alone.
        .wasm_backtrace_max_frames(None)
        .generate_address_map(false)
        .native_unwind_info(false);
    Engine::new(&config)
}

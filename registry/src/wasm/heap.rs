//! A guest's memory: one page at first, handed out in order, and taken back whole after each call.
//!
//! Each call therefore reuses the bytes of the last, and a fresh instance has few to wipe.

use wasm_encoder::{
    BlockType, ConstExpr, GlobalSection, GlobalType, InstructionSink, MemorySection, MemoryType, ValType,
};

use super::function::{Function, VECTOR_BYTES, at};

/// The allocator's index among the module's functions.
pub const REALLOC: u32 = 0;

/// The global that holds the first free address.
const TOP: u32 = 0;

/// Where a function leaves the address and length of its answer. Allocations come after it.
const RETURN_AREA: i32 = 0;
const BOTTOM: i32 = RETURN_AREA + VECTOR_BYTES;

/// A pool's last step reads and writes whole vectors, however few ideas are left, so this much past the end of
/// every allocation must be in bounds. Whatever is there lands only in lanes that the answer leaves out.
const SLACK_BYTES: i32 = 4 * VECTOR_BYTES;

const PAGE_BITS: i32 = 16;

pub fn declare(memories: &mut MemorySection, globals: &mut GlobalSection) {
    memories.memory(MemoryType {
        minimum: 1,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    let top = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
    globals.global(top, &ConstExpr::i32_const(BOTTOM));
}

/// The canonical ABI's `realloc(old, old_size, align, size)`. Only a caller that transcodes strings would resize
/// a block, and no generated code reads a string.
pub fn realloc() -> Function {
    const SIZE: u32 = 3;
    let mut function = Function::new(4);
    let (block, pages_short) = (function.local(ValType::I32), function.local(ValType::I32));
    let mut code = function.code();
    code.global_get(TOP).local_tee(block).local_get(SIZE).i32_add();
    code.i32_const(VECTOR_BYTES - 1).i32_add().i32_const(-VECTOR_BYTES).i32_and().global_set(TOP);

    code.global_get(TOP)
        .i32_const(SLACK_BYTES + (1 << PAGE_BITS) - 1)
        .i32_add()
        .i32_const(PAGE_BITS)
        .i32_shr_u();
    code.memory_size(0).i32_sub().local_tee(pages_short).i32_const(0).i32_gt_s();
    // If memory cannot grow, the first use of the block is out of bounds, and traps.
    code.if_(BlockType::Empty).local_get(pages_short).memory_grow(0).drop().end();
    code.local_get(block);
    function
}

/// Leaves the address of as many new bytes as the local `size` holds.
pub fn allocate(code: &mut InstructionSink, size: u32) {
    code.i32_const(0).i32_const(0).i32_const(1).local_get(size).call(REALLOC);
}

/// Returns a list and frees everything. The caller copies the list out before it can allocate again.
pub fn return_list(code: &mut InstructionSink, address: u32, length: u32) {
    code.i32_const(RETURN_AREA).local_get(address).i32_store(at(0));
    code.i32_const(RETURN_AREA).local_get(length).i32_store(at(4));
    code.i32_const(BOTTOM).global_set(TOP).i32_const(RETURN_AREA);
}

//! An allocator for instances that live for one job.
//!
//! The host makes two allocations for each column before any rule runs. Handing those out from a fixed
//! block lets a small job finish without starting the real allocator or growing the memory.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::{Cell, UnsafeCell},
    mem::MaybeUninit,
};

/// With the scaffold's stack and an agent's constants, this fits in one page of memory.
const BYTES: usize = 16 * 1024;

#[global_allocator]
static ARENA: Arena = Arena { block: UnsafeCell::new(MaybeUninit::uninit()), used: Cell::new(0) };

struct Arena {
    block: UnsafeCell<MaybeUninit<[u8; BYTES]>>,
    used: Cell<usize>,
}

// SAFETY: the host gives a guest one thread.
unsafe impl Sync for Arena {}

// SAFETY: each part of the block is aligned as asked and handed out once, and all else is `System`'s.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = self.block.get().cast::<u8>();
        let start = self.used.get() + block.wrapping_add(self.used.get()).align_offset(layout.align());
        if start.saturating_add(layout.size()) > BYTES {
            // SAFETY: the caller's promises are passed on.
            return unsafe { System.alloc(layout) };
        }
        self.used.set(start + layout.size());
        block.wrapping_add(start)
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if pointer.addr().wrapping_sub(self.block.get().addr()) >= BYTES {
            // SAFETY: whatever lies outside the block came from `System`.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}

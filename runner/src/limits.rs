//! Every bound on a guest, and on the workers that hold it.

use std::time::Duration;

const MIB: usize = 1 << 20;

/// The most machine code that is kept on the disk.
pub const KEPT_CODE_BYTES: u64 = 512 << 20;

/// How long a compiler is waited for, by the clock.
pub const COMPILE_WAIT: Duration = Duration::from_secs(120);

/// The most that a worker may allocate, which is what stops a component that is costly to compile.
pub const WORKER_BYTES: usize = 2048 * MIB;

/// The most ideas in a pool.
pub const IDEAS: usize = 65_536;

/// The most readings in a pool, over all of its columns.
pub const READINGS: usize = 32 << 20;

/// The linear memory of all of a task's instances together.
pub const MEMORY_BYTES: usize = 64 * MIB;

/// How long one try at a task may take: the first by the clock, and the second on a processor.
pub const DEADLINE: Duration = Duration::from_millis(500);

/// How long a second try may wait on a busy machine before it is given up, with no blame on the guest.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// How long a worker may say nothing before it counts as hung: both tries at a task, and a margin.
pub const SILENCE: Duration = DEADLINE.saturating_add(PATIENCE).saturating_add(Duration::from_secs(1));

/// The most that a guest can make the host copy in one call, however its lists and strings overlap.
pub const HOSTCALL_BYTES: usize = MIB;

/// The most handles that a guest may hold.
pub const HANDLES: usize = 256;

/// The most random bytes that a guest may ask for at once.
pub const RANDOM_BYTES: u64 = 4096;

/// How much of a task's output, or of a fault's detail, is kept.
pub const LOG_BYTES: usize = 4096;

/// The processor time that a component of this size may take to compile. Real compilers' output needs
/// about a tenth of it.
pub fn compile_time(bytes: usize) -> Duration {
    Duration::from_secs_f64(0.7 + 8.0 * bytes as f64 / MIB as f64).min(COMPILE_WAIT)
}

/// The most machine code and initial memory that a component of this size may compile to.
pub fn code_bytes(bytes: usize) -> usize {
    (8 * MIB + 16 * bytes).min(256 * MIB)
}

/// The fuel for a task whose calls are handed `columns` columns between them. A unit is about one
/// WebAssembly instruction, and the sizes leave room for an interpreted language.
pub fn fuel(ideas: usize, columns: usize) -> u64 {
    50_000_000 + ideas.min(IDEAS) as u64 * (500_000 + 1000 * columns as u64)
}

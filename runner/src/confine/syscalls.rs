//! Every system call that a confined worker may make.

use libc::*;

pub const ALLOWED: &[Syscall] = &[
    allow(SYS_read, "requests arrive on standard input"),
    allow(SYS_write, "replies leave on standard output, and initial memories are written to anonymous files"),
    allow(SYS_close, "anonymous files are closed with their component"),
    allow(SYS_memfd_create, "a component's initial memory is an anonymous file, mapped copy-on-write"),
    allow(SYS_fcntl, "that file is sealed, and debug builds check a descriptor before they close it")
        .only(&[(1, F_ADD_SEALS), (1, F_GETFD)]),
    allow(SYS_brk, "the allocator grows its heap"),
    allow(SYS_mmap, "the allocator, machine code and linear memories need pages"),
    allow(SYS_mremap, "the allocator resizes large blocks"),
    allow(SYS_munmap, "pages are given back"),
    allow(SYS_mprotect, "machine code is made executable, and linear memories grow and shrink"),
    allow(SYS_madvise, "a linear memory is wiped between tasks").only(&[(2, MADV_DONTNEED)]),
    #[cfg(not(target_arch = "x86_64"))]
    allow(SYS_membarrier, "other cores must see new machine code before they run it"),
    allow(SYS_sigaltstack, "traps are handled on a stack of their own"),
    allow(SYS_rt_sigreturn, "a trap's signal handler returns"),
    allow(SYS_futex, "the thread that keeps deadlines is parked and woken"),
    allow(SYS_clock_nanosleep, "that thread sleeps between ticks"),
    allow(SYS_restart_syscall, "its sleep goes on after the process was stopped and continued"),
    allow(SYS_clock_gettime, "tasks are timed, by the clock and on the processor"),
    allow(SYS_getrandom, "hash tables are seeded; no guest sees these bytes"),
    allow(SYS_rt_sigprocmask, "the C library blocks signals while a thread ends"),
    allow(SYS_exit, "a thread ends"),
    allow(SYS_exit_group, "the process ends"),
];

pub struct Syscall {
    pub number: c_long,
    /// Pairs of an argument's position and a value, of which one must match. Empty allows any.
    pub only: &'static [(u8, c_int)],
}

/// The reason is for the reader. Taking it as an argument means that no entry can be without one.
const fn allow(number: c_long, _reason: &str) -> Syscall {
    Syscall { number, only: &[] }
}

impl Syscall {
    const fn only(self, only: &'static [(u8, c_int)]) -> Self {
        Self { only, ..self }
    }
}

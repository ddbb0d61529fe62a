//! How long things have really run, which a busy machine does not inflate.
//!
//! The C library is called directly, since rustix's clocks first make system calls that a worker may not.

#![expect(unsafe_code)]

use std::time::Duration;

/// This thread's time on a processor.
pub fn thread_time() -> Duration {
    read(libc::CLOCK_THREAD_CPUTIME_ID)
}

/// That of all of another process's threads.
#[cfg(target_os = "linux")]
pub fn process_time(process: u32) -> Duration {
    let mut clock = 0;
    // SAFETY: it writes only to `clock`.
    let found = unsafe { libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) } == 0;
    if found { read(clock) } else { Duration::ZERO }
}

/// Elsewhere it cannot be known, and only markdown agents are compiled.
#[cfg(not(target_os = "linux"))]
pub fn process_time(_: u32) -> Duration {
    Duration::ZERO
}

fn read(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec::default();
    // SAFETY: it writes only to `time`, and leaves that at nought if it fails.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

//! Takes away everything that a worker does not need, so that a guest which escapes WebAssembly finds
//! itself in a process that holds nothing and can reach nothing.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod syscalls;

use std::fmt;

use serde::{Deserialize, Serialize};

/// Confines this process for good, with whichever layers the kernel has.
///
/// `prepare` runs when files and the network are already out of reach, but the system-call filter is not
/// yet in place. It is the last chance to start a thread. Call this while the process has only one, and
/// no open file that it needs but the standard three.
pub fn confine<T>(prepare: impl FnOnce() -> T) -> (T, Confinement) {
    #[cfg(target_os = "linux")]
    {
        let before = [linux::strip_process(), linux::apply_landlock()];
        let prepared = prepare();
        let gap = before.into_iter().chain([linux::apply_seccomp()]).find_map(Result::err);
        (prepared, gap.map_or(Confinement::Confined, Confinement::Unconfined))
    }
    #[cfg(not(target_os = "linux"))]
    (prepare(), Confinement::Unconfined("only Linux has seccomp and Landlock".into()))
}

/// Whether the kernel holds the workers. It displays as a phrase that can follow "workers are".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    /// Every layer is in force.
    Confined,
    /// A layer is missing, for this reason, so only components compiled from markdown are run.
    Unconfined(String),
}

impl Confinement {
    /// Whether contributors' components may run.
    pub fn is_confined(&self) -> bool {
        *self == Self::Confined
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Confined => write!(f, "confined by seccomp and Landlock"),
            Self::Unconfined(why) => write!(f, "not confined ({why}), so only markdown agents run"),
        }
    }
}

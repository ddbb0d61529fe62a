//! The guest's log, which stands in for the standard output that WebAssembly lacks.

use std::{fmt, panic};

/// Adds a line to the log that `human42 agent try` shows. It takes what `println!` takes.
#[macro_export]
macro_rules! log {
    ($($format:tt)+) => {
        $crate::log::line(::std::format_args!($($format)+))
    };
}

pub fn line(text: fmt::Arguments) {
    if cfg!(target_family = "wasm") {
        crate::bindings::log::line(&fmt::format(text))
    } else {
        eprintln!("{text}")
    }
}

/// Without this, a panic is a bare trap.
pub(crate) fn report_panics() {
    panic::set_hook(Box::new(|panic| line(format_args!("{panic}"))));
}

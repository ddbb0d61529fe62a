//! Fuzzers for the boundary between Human42 and its guests.
//!
//! A target is a plain function that panics when a promise is broken. Nothing here knows libFuzzer, so the
//! ordinary tests run the same code.

pub mod markdown;
mod models;
mod reference;
mod sandbox;
mod targets;

use crate::targets::{admission, agent_file, expression, extism, oracle, protocol};

/// Every target.
pub const TARGETS: [Target; 6] = [
    Target { name: "agent-file", run: agent_file::run, seeds: agent_file::seeds, words: agent_file::words },
    Target { name: "expression", run: expression::run, seeds: expression::seeds, words: expression::words },
    Target { name: "oracle", run: oracle::run, seeds: || noise(32), words: Vec::new },
    Target { name: "admission", run: admission::run, seeds: admission::seeds, words: admission::words },
    Target { name: "protocol", run: protocol::run, seeds: protocol::seeds, words: Vec::new },
    Target { name: "extism", run: extism::run, seeds: || noise(32), words: Vec::new },
];

/// One way in.
pub struct Target {
    /// What `cargo xtask fuzz` calls it, and its folder in `findings`.
    pub name: &'static str,
    /// Tries one input.
    pub run: fn(&[u8]),
    /// Inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Pieces that are worth splicing into an input.
    pub words: fn() -> Vec<String>,
}

/// Seeds for a target that builds its case from any bytes. They are the same every time.
fn noise(count: u64) -> Vec<Vec<u8>> {
    let seed = |number| {
        let mut bytes = vec![0; 2048];
        fastrand::Rng::with_seed(number).fill(&mut bytes);
        bytes
    };
    (0..count).map(seed).collect()
}

#![doc = include_str!("../README.md")]

#[cfg(target_family = "wasm")]
mod arena;
#[doc(hidden)]
pub mod bindings;
#[doc(hidden)]
pub mod exports;
mod feature;
pub mod files;
mod idea;
#[doc(hidden)]
pub mod log;
mod sample;

pub use bindings::{Feeling, Outcome, Tier, Verdict};
pub use feature::Feature;
pub use idea::Idea;
pub use sample::Sample;

/// How the agent stands in the society.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The points that it can spread across ideas. Agents start with 30.
    pub standing: f64,
    /// The share of its allowance for model calls that is left, from 0 to 1.
    pub allowance: f64,
    /// Its mean activation over the pool at the last tick.
    pub activation: f64,
    /// How short of money the mind is, from 0 to 1.
    pub hunger: f64,
}

/// A closed ballot, from this agent's side.
#[derive(Clone, Copy)]
pub struct Ballot<'a> {
    /// What was voted on.
    pub idea: Idea<'a>,
    /// How it ended.
    pub verdict: Verdict,
    /// What this agent cast, from -10 to 10, if it voted.
    pub stance: Option<i32>,
}

/// What a hook returns: the new memory, of at most 4,096 bytes, or `None` to keep the old.
pub type NewMemory = Option<Vec<u8>>;

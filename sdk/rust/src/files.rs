//! A folder of the agent's own, which lasts from job to job.
//!
//! Only `on_tick`, `on_verdict` and `on_outcome` may use it, and only for the actions that the agent file
//! declares under `tools`. It exists only inside the host, so a unit test cannot call it.

pub use crate::bindings::files::{Refusal, names, read, remove, write};

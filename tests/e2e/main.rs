//! The real binary, driven as its users drive it.

mod agents;
mod bad_input;
mod contributing;
mod durability;
mod embedded;
mod harness;
mod held;
mod hooks;
mod hostile;
mod languages;
mod references;
mod seal;
mod verdicts;

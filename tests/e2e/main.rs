//! The real binary, driven as its users drive it.

mod agents;
mod asking;
mod bad_input;
mod contributing;
mod deliberation;
mod durability;
mod embedded;
mod harness;
mod held;
mod hooks;
mod hostile;
mod languages;
mod pages;
mod references;
mod report;
mod seal;
mod simulation;
mod verdicts;
mod watching;

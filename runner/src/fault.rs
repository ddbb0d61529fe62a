//! What can go wrong.

use std::{io, path::PathBuf};

use human42_wit::Digest;
use serde::{Deserialize, Serialize};

use crate::limits;

/// Why a component was not loaded, or a task has no answer. It concerns that one alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    /// The guest spent its whole budget.
    #[error("the guest ran out of fuel")]
    OutOfFuel,
    /// The guest was too slow on both tries.
    #[error("the guest missed its {} ms deadline twice", limits::DEADLINE.as_millis())]
    Deadline,
    /// The guest was late, but the machine gave it too little time for that to be its fault.
    #[error("the machine was too busy to run the guest")]
    Busy,
    /// The guest passed the memory cap.
    #[error("the guest asked for more than {} MiB of memory", limits::MEMORY_BYTES >> 20)]
    Memory,
    /// The guest crashed, exited or broke the component model's rules.
    #[error("the guest crashed: {0}")]
    Trap(String),
    /// The guest returned a list of the wrong length, or too much memory.
    #[error("the guest gave a bad answer: {0}")]
    BadAnswer(String),
    /// The bytes are not a component within the limits.
    #[error("the component does not compile: {0}")]
    Compile(String),
    /// The component imports what the host does not offer, or lacks an export that was called.
    #[error("the component does not fit the contract: {0}")]
    Link(String),
    /// A contributor's component met a kernel that cannot confine it.
    #[error("a contributor's component runs only in a confined worker, and {0}")]
    Unconfined(String),
    /// The task names a component that was never loaded.
    #[error("no component {0} is loaded")]
    UnknownComponent(Digest),
    /// The caller's pool or task contradicts itself or passes a limit.
    #[error("the job is malformed: {0}")]
    BadJob(String),
    /// Workers died or hung on this, more than once.
    #[error("the worker was lost: {0}")]
    WorkerLost(String),
    /// The machine would not start a worker.
    #[error("there is no worker: {0}")]
    NoWorker(String),
}

impl From<StartError> for Fault {
    fn from(error: StartError) -> Self {
        Self::NoWorker(error.to_string())
    }
}

impl Fault {
    /// Whether the guest is to blame, and not the machine or the caller.
    pub fn is_guests(&self) -> bool {
        !matches!(
            self,
            Self::Busy
                | Self::Unconfined(_)
                | Self::UnknownComponent(_)
                | Self::BadJob(_)
                | Self::NoWorker(_)
        )
    }

    /// The same fault with any words that a guest could have chosen made [`printable`].
    pub(crate) fn printable(mut self) -> Self {
        match &mut self {
            Self::OutOfFuel | Self::Deadline | Self::Busy | Self::Memory | Self::UnknownComponent(_) => {}
            Self::Trap(detail)
            | Self::BadAnswer(detail)
            | Self::Compile(detail)
            | Self::Link(detail)
            | Self::Unconfined(detail)
            | Self::BadJob(detail)
            | Self::NoWorker(detail)
            | Self::WorkerLost(detail) => *detail = printable(detail),
        }
        self
    }
}

/// Cuts a stranger's text to the log's limit, and replaces the characters that steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text[..text.floor_char_boundary(limits::LOG_BYTES)]
        .replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "?")
}

/// Why a worker or a sandbox could not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The operating system would not run the program.
    #[error("cannot start the worker `{}`: {cause}", program.display())]
    Spawn {
        /// The program that was tried.
        program: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The program ran, but never said that it was ready.
    #[error("the worker did not come up: {0}")]
    NotReady(String),
    /// Wasmtime could not be set up.
    #[error("cannot set up the sandbox, which needs 17 GiB of address space (see `ulimit -v`): {0}")]
    Sandbox(String),
}

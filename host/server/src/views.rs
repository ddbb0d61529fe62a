//! What readers are shown. These types are the API's schemas.

mod debate;
mod explanation;
mod history;
mod roster;
mod thought;
mod world;

pub use self::{
    explanation::explain,
    history::{Cause, History},
    roster::{Agent, AgentDetail},
    thought::Thought,
    world::{About, Mind, Place, Runway, Snapshot},
};

pub(crate) use self::{
    debate::{Debate, Turn},
    thought::{Ballot, Vote},
};

/// The mind counts in thousandths, and people do not.
pub(crate) fn from_thousandths(thousandths: impl Into<f64>) -> f64 {
    thousandths.into() / 1000.0
}

//! What the log holds. The serialised form of everything reachable from [`Event`] is a stored format.

use serde::{Deserialize, Serialize};

use crate::{
    daydream, hooks, labels, merit,
    reception::Signals,
    roster::{self, pruning},
    thought::{self, ThoughtId},
    triage, world,
};

/// The version of the events that this release writes, and the newest that it reads.
pub const SCHEMA_VERSION: u32 = 3;

/// One change to the world, under the part of the mind that it belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The world's set-up changed.
    World(world::Event),
    /// An agent came or went.
    Roster(roster::Event),
    /// Something happened to a thought.
    Thought(ThoughtId, thought::Event),
    /// Triage moved on.
    Tick(triage::Event),
    /// The mind turned to an idea of its own.
    Daydream(daydream::Event),
    /// Agents' hooks were given something, or had something done for them.
    Hooks(hooks::Event),
    /// Something was learned of a verdict.
    Merit(merit::Event),
    /// The roster was reviewed.
    Pruning(pruning::Event),
    /// The site's words changed.
    Labels(labels::Event),
    /// Visitors were counted.
    Reception(Signals),
}

impl Event {
    /// The [`name`](Self::name) of the event that closes a ballot.
    pub const BALLOT_CLOSED: &str = "thought.closed";

    /// That of the event that settles a tick.
    pub const TICK_TRIAGED: &str = "tick.triaged";

    /// That of the event that settles an outcome.
    pub const OUTCOME_JUDGED: &str = "merit.judged";

    /// Those of the events of a debate. A thought that is rebuilt without them lacks nothing but its debate.
    pub const OF_A_DEBATE: [&str; 7] = [
        "thought.convened",
        "thought.called",
        "thought.spoke",
        "thought.stayed",
        "thought.silent",
        "thought.paused",
        "thought.adjourned",
    ];

    /// A name such as `thought.received`.
    pub fn name(&self) -> String {
        let (part, event): (&str, &str) = match self {
            Self::World(event) => ("world", event.into()),
            Self::Roster(event) => ("roster", event.into()),
            Self::Thought(_, event) => ("thought", event.into()),
            Self::Tick(event) => ("tick", event.into()),
            Self::Daydream(event) => ("daydream", event.into()),
            Self::Hooks(event) => ("hooks", event.into()),
            Self::Merit(event) => ("merit", event.into()),
            Self::Labels(event) => ("labels", event.into()),
            Self::Reception(_) => ("reception", "counted"),
            Self::Pruning(event) => ("pruning", event.into()),
        };
        format!("{part}.{event}")
    }

    /// The thought that it happened to, if any.
    pub fn thought(&self) -> Option<ThoughtId> {
        match self {
            Self::Thought(id, _) => Some(*id),
            Self::Merit(event) => event.thought(),
            _ => None,
        }
    }
}

/// An event that cannot follow those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it cannot follow the events before it")]
pub struct OutOfPlace;

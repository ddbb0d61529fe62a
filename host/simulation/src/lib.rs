//! The real engine, mind, store and components on a virtual clock, with scripted models and a seeded crowd.
//!
//! Everything that happens follows from the seed, so a violation can be had again. The crate never decides
//! anything for the mind: it sends letters, delays or loses them, and checks what was written.

mod bugs;
mod crowd;
mod faults;
mod invariants;
mod owner;
mod run;
mod schedule;

use human42_engine::Folder;
use human42_mind::{
    Event, merit,
    roster::{self, Cause},
    thought,
};
use human42_policy::Parameters;
use human42_registry::Agent;
use human42_runner::Runner;
use human42_wit::{Digest, Verdict};
use serde::Serialize;

pub use crate::invariants::{Invariant, Violation};

/// What to simulate.
pub struct Plan {
    /// How long people keep coming. The run then goes on until all that they sent has ended.
    pub days: u32,
    /// Decides everything that is left to chance.
    pub seed: u64,
    /// Whether things go wrong.
    pub faults: bool,
    /// A bug to plant in the writer, by the invariant that should catch it.
    pub bug: Option<Invariant>,
    /// The world's parameters.
    pub parameters: Parameters,
    /// Its roster.
    pub agents: Vec<Agent>,
}

/// How a run went.
#[derive(Debug)]
pub struct Report {
    /// The hash of the last event, which covers every one before it.
    pub log_digest: Digest,
    /// What the log holds.
    pub counts: Counts,
    /// What ended the run early.
    pub violation: Option<Violation>,
}

/// How often things happened.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    /// Events in the log.
    pub events: u64,
    /// Thoughts received.
    pub thoughts: u64,
    /// Ballots closed.
    pub ballots: u64,
    /// Those that passed.
    pub graduated: u64,
    /// Seats' votes in them.
    pub votes: u64,
    /// Times that an argument moved a seat.
    pub persuasions: u64,
    /// Seats that recalled an earlier argument.
    pub recalls: u64,
    /// Outcomes that were judged.
    pub outcomes: u64,
    /// Agents that were pruned.
    pub pruned: u64,
    /// Crashes, dead workers, floods, clock jumps, and model calls that were slow, lost or failed.
    pub faults: u64,
}

/// Runs `plan` in a `folder` that holds no world yet, and tells `progress` of each day that ends.
pub async fn simulate(
    plan: Plan,
    folder: &Folder,
    runner: &Runner,
    progress: impl FnMut(u32, &Counts),
) -> Result<Report, human42_engine::Error> {
    run::Run::new(plan, folder, runner).finish(progress).await
}

impl Counts {
    fn hear(&mut self, event: &Event) {
        match event {
            Event::Thought(_, event) => self.hear_thought(event),
            Event::Merit(merit::Event::Judged(_)) => self.outcomes += 1,
            Event::Roster(roster::Event::Archived { cause: Cause::Pruned, .. }) => self.pruned += 1,
            _ => {}
        }
    }

    fn hear_thought(&mut self, event: &thought::Event) {
        match event {
            thought::Event::Received(_) => self.thoughts += 1,
            thought::Event::Convened { assembly, .. } => self.recalls += assembly.recalled.len() as u64,
            thought::Event::Spoke(speech) => {
                self.persuasions += u64::from(speech.moved.as_ref().is_some_and(|it| !it.by.is_empty()));
            }
            thought::Event::Closed(tally) => {
                self.ballots += 1;
                self.graduated += u64::from(tally.verdict == Verdict::Graduated);
                self.votes += tally.stances.values().flatten().count() as u64;
            }
            thought::Event::Silent { .. } | thought::Event::Blocked { .. } => self.faults += 1,
            _ => {}
        }
    }
}

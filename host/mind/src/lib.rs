//! The rules of the society, as a pure state machine.
//!
//! [`Mind::decide`] turns an [`Input`] into [`Event`]s, [`Mind::apply`] folds an event into the state,
//! and [`Mind::work`] says what the mind is waiting for. The crate never knows about I/O, clocks,
//! guests or SQL, and it never holds a thought's words or a sealed vote.

pub mod ballot;
pub mod daydream;
pub mod hooks;
pub mod intake;
pub mod roster;
pub mod thought;
pub mod triage;
pub mod wording;
pub mod world;

mod class;
mod event;
mod input;
mod time;
mod turn;
mod work;

#[cfg(test)]
mod tests;

use human42_policy::{Actor, may_send};
use serde::{Deserialize, Serialize};

pub use crate::{
    class::Class,
    event::{Event, OutOfPlace, SCHEMA_VERSION},
    input::{Input, Refusal},
    time::Time,
    work::Work,
};
use crate::{
    daydream::Daydreams, hooks::Hooks, intake::Arrivals, roster::Roster, thought::Thoughts, triage::Triage,
    turn::Turn, world::World,
};

/// The whole state of a world. Cloning it is cheap, since its bulk is shared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    world: World,
    roster: Roster,
    thoughts: Thoughts,
    arrivals: Arrivals,
    triage: Triage,
    daydreams: Daydreams,
    hooks: Hooks,
}

/// What an input led to. It counts for nothing until its events are durable.
#[derive(Debug)]
pub struct Decision {
    /// The mind with the events applied.
    pub mind: Mind,
    /// Empty when the input answered a question that is no longer being asked.
    pub events: Vec<Event>,
}

impl Mind {
    /// Decides what follows from `input`, and then from the time being `now`.
    pub fn decide(&self, now: Time, actor: Actor, input: Input) -> Result<Decision, Refusal> {
        if !may_send(actor, input.name()) {
            return Err(Refusal::Unauthorized { actor, input: input.name() });
        }
        let mut turn = Turn::new(self.clone(), now);
        input.decide(&mut turn, actor)?;
        intake::expire(&mut turn);
        ballot::block_overdue(&mut turn);
        triage::begin_if_due(&mut turn);
        daydream::ask_if_due(&mut turn);
        Ok(turn.finish())
    }

    /// Folds in an event that happened `at` a time. It decides nothing and reads no parameter, so a log
    /// means the same to every release.
    pub fn apply(&mut self, at: Time, event: &Event) -> Result<(), OutOfPlace> {
        match event {
            Event::World(event) => {
                self.world.apply(event);
                self.triage.hear_world(event);
            }
            Event::Roster(event) => {
                self.roster.apply(event)?;
                self.triage.hear_roster(event);
            }
            Event::Thought(id, event) => {
                let thought = self.thoughts.apply(at, *id, event)?;
                self.arrivals.hear(at, event);
                self.triage.hear_thought(*id, event);
                self.daydreams.hear(at, &thought, event);
                self.hooks.hear(&thought);
            }
            Event::Tick(event) => {
                self.triage.apply(event, &mut self.thoughts, &mut self.roster, &mut self.hooks)?
            }
            Event::Daydream(event) => self.daydreams.apply(at, event),
            Event::Hooks(event) => self.hooks.apply(event),
        }
        Ok(())
    }

    /// The next moment at which [`Input::TimePassed`] would change something, if there is one.
    pub fn next_wake(&self) -> Option<Time> {
        [intake::next_expiry(self), ballot::next_ceiling(self), triage::next_due(self), self.next_daydream()]
            .into_iter()
            .flatten()
            .min()
    }

    /// How the world is set up.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The agents.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The thoughts in hand, and the last few that ended.
    pub fn thoughts(&self) -> &Thoughts {
        &self.thoughts
    }

    /// Ticks and attention.
    pub fn triage(&self) -> &Triage {
        &self.triage
    }

    /// What agents' hooks have yet to hear or get done.
    pub fn hooks(&self) -> &Hooks {
        &self.hooks
    }

    /// The mind's own ideas.
    pub fn daydreams(&self) -> &Daydreams {
        &self.daydreams
    }
}

//! The rules of the society, as a pure state machine.
//!
//! [`Mind::decide`] turns an [`Input`] into [`Event`]s, [`Mind::apply`] folds an event into the state,
//! and [`Mind::work`] says what the mind is waiting for. The crate never knows about I/O, clocks,
//! guests or SQL, and it never holds a thought's words or a sealed vote.

pub mod amendment;
pub mod ballot;
pub mod daydream;
pub mod debate;
pub mod hooks;
pub mod intake;
pub mod labels;
pub mod memory;
pub mod merit;
pub mod reception;
pub mod roster;
pub mod stake;
pub mod thought;
pub mod triage;
pub mod wording;
pub mod world;

mod arithmetic;
mod class;
mod event;
mod input;
mod rest;
mod time;
mod turn;
mod work;

#[cfg(test)]
mod tests;

use human42_policy::{Actor, may_send};
use serde::{Deserialize, Serialize};

pub use crate::{
    arithmetic::correlation,
    class::Class,
    event::{Event, OutOfPlace, SCHEMA_VERSION},
    input::{Input, Refusal},
    time::Time,
    work::Work,
};
use crate::{
    daydream::Daydreams,
    hooks::Hooks,
    intake::Arrivals,
    memory::Memories,
    merit::Merit,
    reception::Reception,
    rest::Rest,
    roster::{Pruning, Roster},
    thought::Thoughts,
    triage::Triage,
    turn::Turn,
    world::World,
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
    memories: Memories,
    merit: Merit,
    pruning: Pruning,
    rest: Rest,
    reception: Reception,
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
        debate::advance(&mut turn);
        ballot::block_overdue(&mut turn);
        roster::pruning::review_if_due(&mut turn);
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
                self.merit.hear_roster(event);
                self.pruning.hear_roster(at, event);
            }
            Event::Thought(id, event) => {
                let thought = self.thoughts.apply(at, *id, event)?;
                self.arrivals.hear(at, event);
                self.triage.hear_thought(*id, event);
                self.daydreams.hear(at, &thought, event);
                self.hooks.hear(&thought);
                self.memories.hear(&thought, event);
                self.merit.hear_thought(&thought);
                self.pruning.hear_thought(&self.roster, &thought, event);
                self.rest.hear(at, event);
            }
            Event::Tick(event) => {
                self.triage.apply(event, &mut self.thoughts, &mut self.roster, &mut self.hooks)?
            }
            Event::Daydream(event) => self.daydreams.apply(at, event),
            Event::Hooks(event) => {
                self.hooks.apply(event);
                self.merit.hear_hooks(event);
            }
            Event::Merit(event) => {
                self.merit.apply(event);
                if let moves @ [_, ..] = &event.moves()[..] {
                    self.roster.move_standing(moves)?;
                    self.triage.hear_standings(&self.roster);
                }
            }
            Event::Labels(event) => self.world.labels.apply(event),
            Event::Reception(signals) => self.reception.add(at, *signals),
            Event::Pruning(event) => self.pruning.apply(event),
        }
        Ok(())
    }

    /// The next moment at which [`Input::TimePassed`] would change something, if there is one.
    pub fn next_wake(&self) -> Option<Time> {
        [
            intake::next_expiry(self),
            debate::next_wake(self),
            ballot::next_ceiling(self),
            triage::next_due(self),
            self.next_daydream(),
        ]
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

    /// The arguments that have moved agents.
    pub fn memories(&self) -> &Memories {
        &self.memories
    }

    /// Outcomes, and agents' records.
    pub fn merit(&self) -> &Merit {
        &self.merit
    }

    /// How visitors have taken to the site.
    pub fn reception(&self) -> &Reception {
        &self.reception
    }

    /// Who is on notice.
    pub fn pruning(&self) -> &Pruning {
        &self.pruning
    }

    /// When it will next do something, while it has declared rest: every deliberation is paused, or it has
    /// nothing in hand until its next daydream.
    pub fn resting_until(&self) -> Option<Time> {
        let pauses = self.thoughts.deliberating().map(|thought| thought.arguing()?.paused_until());
        pauses.collect::<Option<Vec<_>>>()?.into_iter().min().or_else(|| self.next_daydream())
    }

    /// The mind's own ideas.
    pub fn daydreams(&self) -> &Daydreams {
        &self.daydreams
    }
}

//! The deciding of one input.

use std::sync::Arc;

use human42_policy::Parameters;

use crate::{
    Decision, Event, Mind, Time,
    thought::{self, ThoughtId},
};

/// A private copy of the mind. Each event is applied as it is emitted, so later rules see its effect,
/// and there is no other way to change the copy.
pub(crate) struct Turn {
    mind: Mind,
    now: Time,
    events: Vec<Event>,
}

impl Turn {
    pub fn new(mind: Mind, now: Time) -> Self {
        Self { mind, now, events: Vec::new() }
    }

    pub fn mind(&self) -> &Mind {
        &self.mind
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn parameters(&self) -> Arc<Parameters> {
        self.mind.world.parameters.clone()
    }

    pub fn emit(&mut self, event: Event) {
        self.mind.apply(self.now, &event).expect("rules emit only events that fit the state they read");
        self.events.push(event);
    }

    /// Emits an event in the life of one thought.
    pub fn tell(&mut self, thought: ThoughtId, event: thought::Event) {
        self.emit(Event::Thought(thought, event));
    }

    pub fn finish(self) -> Decision {
        Decision { mind: self.mind, events: self.events }
    }
}

//! The mind's own ideas, asked for in turn whenever it has rested with nothing in hand.

use std::{collections::BTreeMap, sync::Arc};

use human42_policy::Source;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{
    Mind, Time, intake,
    roster::AgentId,
    thought::{self, Arrival, Ending, Thought, Words},
    turn::Turn,
};

/// Whose turn it is to daydream, and when.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Daydreams {
    asked: Option<Asked>,
    turns: u64,
    last_turn: Arc<BTreeMap<AgentId, u64>>,
    resting_since: Option<Time>,
    asked_today: u32,
    day_ends: Time,
}

/// A daydream that has been asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    /// How many were asked for before it.
    pub turn: u64,
    /// Who was asked.
    pub agent: AgentId,
}

/// A step towards a daydream. One that arrives is a thought like any other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// An agent was asked.
    Asked(Asked),
    /// Its call failed or its words were unfit, for this reason.
    Failed(String),
}

impl Daydreams {
    /// The daydream being dreamt now.
    pub fn asked(&self) -> Option<&Asked> {
        self.asked.as_ref()
    }

    pub(crate) fn apply(&mut self, at: Time, event: &Event) {
        match event {
            Event::Asked(asked) => {
                if at >= self.day_ends {
                    (self.asked_today, self.day_ends) = (0, at.next_midnight());
                }
                self.asked_today += 1;
                self.turns += 1;
                Arc::make_mut(&mut self.last_turn).insert(asked.agent.clone(), asked.turn);
                self.asked = Some(asked.clone());
            }
            Event::Failed(_) => (self.asked, self.resting_since) = (None, Some(at)),
        }
    }

    pub(crate) fn hear(&mut self, at: Time, thought: &Thought, event: &thought::Event) {
        use thought::Event::{Closed, Ended, Held, Received};
        match event {
            Received(_) if thought.is_daydream() => self.asked = None,
            // A daydream that seats nobody gave a watcher nothing to see, so it earns no rest.
            Ended(Ending::Unseated { .. }) if thought.is_daydream() => {}
            Held(_) | Closed(_) | Ended(_) => self.resting_since = Some(at),
            _ => {}
        }
    }
}

impl Mind {
    /// When the next daydream will be asked for, unless a thought comes first. None while the mind is
    /// busy, or if it has no daydreams.
    pub fn next_daydream(&self) -> Option<Time> {
        let (daydreams, parameters) = (&self.daydreams, &self.world.parameters);
        let ready = self.world.staffed_since()?;
        let off = parameters.daydream_rest_seconds == 0
            || parameters.daydreams_per_day == 0
            || !self.roster.agents().any(|agent| agent.charter.daydreams());
        if off || daydreams.asked.is_some() || self.thoughts.in_hand().next().is_some() {
            return None;
        }
        let rested =
            daydreams.resting_since.map_or(ready, |since| since.after(parameters.daydream_rest_seconds));
        let spent = daydreams.asked_today >= parameters.daydreams_per_day;
        Some(if spent { rested.max(daydreams.day_ends) } else { rested })
    }
}

pub(crate) fn ask_if_due(turn: &mut Turn) {
    let mind = turn.mind();
    if mind.next_daydream().is_none_or(|due| due > turn.now()) {
        return;
    }
    let dreamers = mind.roster.agents().filter(|agent| agent.charter.daydreams());
    if let Some(agent) = dreamers.min_by_key(|agent| mind.daydreams.last_turn.get(agent.id())) {
        let asked = Asked { turn: mind.daydreams.turns, agent: agent.id().clone() };
        turn.emit(crate::Event::Daydream(Event::Asked(asked)));
    }
}

pub(crate) fn dreamt(turn: &mut Turn, number: u64, result: Result<(Words, Words), String>) {
    let Some(asked) = turn.mind().daydreams.asked().filter(|asked| asked.turn == number) else { return };
    match result {
        Ok((text, call)) => {
            let (author, call) = (Some(asked.agent.clone()), Some(call));
            let source = Source::DefaultMode;
            intake::receive(turn, Arrival { source, text, name: None, receipt: None, author, call });
        }
        Err(why) => turn.emit(crate::Event::Daydream(Event::Failed(why))),
    }
}

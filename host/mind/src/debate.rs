//! What is said about an idea between its seating and its vote.
//!
//! The [`chair`] calls one [`Step`] after another from the [`agenda`], and waits for each speaker's model.

mod agenda;
mod chair;
mod speech;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use human42_wit::MAX_SCORE;
use serde::{Deserialize, Serialize};

pub(crate) use self::chair::{advance, convene, next_wake, spoke};
pub use self::{
    chair::Utterance,
    speech::{Form, Move, Speech},
};
use crate::{OutOfPlace, Time, ballot::Seat, memory::Recalled, roster::AgentId};

/// One deliberation, and how far it has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Debate {
    began: Time,
    /// Its seats' anchors and its projections follow the argument.
    assembly: Assembly,
    speeches: Vec<(Time, Speech)>,
    step: Option<Step>,
    called_at: Time,
    floor: Vec<Cue>,
    paused_until: Option<Time>,
    adjourned_at: Option<Time>,
}

/// Who comes to a deliberation, and with what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assembly {
    /// Those who will vote, most interested first.
    pub seats: Vec<Seat>,
    /// The recused author, if an agent wrote the idea.
    pub author: Option<Author>,
    /// The other interested agents with their natural scores, keenest first.
    pub onlookers: Vec<(AgentId, i8)>,
    /// The points that the author and onlookers may spend. With none, the idea is not argued at all.
    pub allowance: u32,
    /// The agents whose own hooks choose what they project. Any other projects where it last said it stands.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub own_projections: BTreeSet<AgentId>,
    /// What each seat remembered.
    pub recalled: BTreeMap<AgentId, Vec<Recalled>>,
}

/// An agent that may speak for its idea, and never votes on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Author {
    /// Which agent.
    pub agent: AgentId,
    /// Its natural score.
    pub natural: i8,
    /// The stance that it claims to hold.
    pub projection: Option<i8>,
}

/// A place on the agenda. An earlier one compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Step {
    /// The round of the paired debate, or 0 before it.
    pub round: u32,
    /// What its speakers do.
    pub form: Form,
}

/// An agent's call to speak.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    /// Who speaks.
    pub speaker: AgentId,
    /// To whom, unless it is to the whole room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<AgentId>,
}

/// How much of a speech an agent is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Earshot {
    /// All of it.
    Whole,
    /// Its first words.
    Overheard,
}

impl Debate {
    /// Who takes part.
    pub fn assembly(&self) -> &Assembly {
        &self.assembly
    }

    /// Every turn so far, with its time. Turns are numbered from 1 in this order.
    pub fn speeches(&self) -> &[(Time, Speech)] {
        &self.speeches
    }

    /// The step that was last called.
    pub fn step(&self) -> Option<Step> {
        self.step
    }

    /// Those who were called in that step and have yet to speak.
    pub fn floor(&self) -> &[Cue] {
        &self.floor
    }

    /// When it goes on, while it is paused.
    pub fn paused_until(&self) -> Option<Time> {
        self.paused_until
    }

    /// Whether all has been said.
    pub fn is_adjourned(&self) -> bool {
        self.adjourned_at.is_some()
    }

    /// The points of the allowance that have not been spent.
    pub fn allowance_left(&self) -> u32 {
        self.assembly.allowance.saturating_sub(self.said().map(|speech| speech.cost).sum())
    }

    /// The seat that an agent holds.
    pub fn seat(&self, agent: &AgentId) -> Option<&Seat> {
        self.assembly.seats.iter().find(|seat| seat.agent == *agent)
    }

    /// What an agent remembered as it was seated.
    pub fn recalled_by(&self, agent: &AgentId) -> &[Recalled] {
        self.assembly.recalled.get(agent).map_or(&[], Vec::as_slice)
    }

    /// Where an agent last said that it stands, or else where it started.
    pub fn stands(&self, agent: &AgentId) -> i8 {
        (self.last_by(agent).map(|(_, speech)| speech.stance))
            .or_else(|| Some(self.seat(agent)?.anchor))
            .or_else(|| Some(self.gallery().find(|(id, _)| *id == agent)?.1))
            .unwrap_or_default()
    }

    /// The stances that an agent may take in a turn of this `form`.
    pub fn room(&self, agent: &AgentId, form: Form) -> RangeInclusive<i8> {
        match (form, self.seat(agent)) {
            (Form::Statement | Form::Reply, Some(seat)) => seat.room(),
            (_, Some(_)) if form.is_unbounded() => -MAX_SCORE..=MAX_SCORE,
            _ => self.stands(agent)..=self.stands(agent),
        }
    }

    /// The stance that each seat and the author claim to hold, where they show one.
    pub fn projections(&self) -> impl Iterator<Item = (&AgentId, i8)> {
        let seats = self.assembly.seats.iter().map(|seat| (&seat.agent, seat.projection));
        let author = self.assembly.author.iter().map(|author| (&author.agent, author.projection));
        seats.chain(author).filter_map(|(agent, projection)| Some((agent, projection?)))
    }

    /// The turns whose words are put in front of an agent, in order.
    pub fn heard_by(&self, agent: &AgentId) -> impl Iterator<Item = (&Speech, Earshot)> {
        self.said().filter_map(move |speech| match speech.form {
            Form::Thumb => None,
            _ if speech.speaker == *agent || speech.to.as_ref() == Some(agent) => {
                Some((speech, Earshot::Whole))
            }
            // Who else was moved is a count, and no argument.
            Form::Statement | Form::Reconsideration => None,
            _ => Some((speech, Earshot::Overheard)),
        })
    }

    /// An agent's latest turn, with its number.
    pub fn last_by(&self, agent: &AgentId) -> Option<(usize, &Speech)> {
        self.numbered().filter(|(_, speech)| speech.speaker == *agent).last()
    }

    /// Every turn so far.
    pub fn said(&self) -> impl Iterator<Item = &Speech> + Clone {
        self.speeches.iter().map(|(_, speech)| speech)
    }

    /// The same, each with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Speech)> {
        (1..).zip(self.said())
    }

    pub(crate) fn new(at: Time, assembly: Assembly) -> Self {
        let (speeches, step, floor, paused_until, adjourned_at) = Default::default();
        Self { began: at, assembly, speeches, step, called_at: at, floor, paused_until, adjourned_at }
    }

    pub(crate) fn call(&mut self, at: Time, step: Step, cues: &[Cue]) {
        (self.step, self.called_at, self.floor, self.paused_until) = (Some(step), at, cues.to_vec(), None);
    }

    /// Takes an agent off the floor, whether or not it spoke.
    pub(crate) fn excuse(&mut self, agent: &AgentId) -> Result<(), OutOfPlace> {
        self.floor.remove(self.floor.iter().position(|cue| cue.speaker == *agent).ok_or(OutOfPlace)?);
        Ok(())
    }

    pub(crate) fn record(&mut self, at: Time, speech: &Speech) -> Result<(), OutOfPlace> {
        self.excuse(&speech.speaker)?;
        let Assembly { seats, author, own_projections, .. } = &mut self.assembly;
        let projects = |projection: &mut Option<i8>| {
            *projection =
                if own_projections.contains(&speech.speaker) { *projection } else { Some(speech.stance) };
        };
        if let Some(author) = author.as_mut().filter(|author| author.agent == speech.speaker) {
            projects(&mut author.projection);
        }
        if let Some(seat) = seats.iter_mut().find(|seat| seat.agent == speech.speaker) {
            projects(&mut seat.projection);
            if speech.moved.is_some() && speech.form.is_unbounded() {
                seat.anchor = speech.stance;
            }
        }
        self.speeches.push((at, speech.clone()));
        Ok(())
    }

    pub(crate) fn pause(&mut self, until: Time) {
        self.paused_until = Some(until);
    }

    pub(crate) fn adjourn(&mut self, at: Time) {
        (self.floor, self.paused_until, self.adjourned_at) = (Vec::new(), None, Some(at));
    }

    /// Those who may speak without a seat, with their natural scores: the author, and then the onlookers.
    fn gallery(&self) -> impl Iterator<Item = (&AgentId, i8)> {
        let author = self.assembly.author.iter().map(|author| (&author.agent, author.natural));
        author.chain(self.assembly.onlookers.iter().map(|(agent, natural)| (agent, *natural)))
    }
}

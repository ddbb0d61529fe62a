//! What may be known of each seat.

use std::cmp::Reverse;

use crate::{
    pages::{
        frame::Frame,
        parts::{Names, Who},
    },
    views::{Ballot, Thought, Vote},
};

pub struct Seat<'a> {
    pub who: Who,
    pub part: Part<'a>,
    pub instinct: Option<i8>,
    /// The stance that it showed before it voted.
    pub claim: Option<i8>,
    pub is_dissenter: bool,
    pub stirred_by: Names,
    pub calmed_by: Names,
}

/// The part that a seat has taken in the ballot.
pub enum Part<'a> {
    Thinking,
    Sealed,
    Declined,
    Blocked(&'a str),
    Voted(&'a Vote),
}

/// In seating order until the reveal, and then the strongest dissent and the rest by their votes.
pub fn seats<'a>(frame: &Frame, thought: &'a Thought) -> Vec<Seat<'a>> {
    let Some(ballot) = &thought.ballot else { return Vec::new() };
    let mut seats = Vec::from_iter(ballot.seats.iter().map(|agent| {
        let swayed_by = |sign: f64| {
            let links = thought.sway.iter().filter(|link| link.on == *agent && link.by * sign > 0.0);
            frame.agents(links.map(|link| link.agent.as_str()))
        };
        Seat {
            who: frame.agent(agent),
            part: Part::of(agent, ballot),
            instinct: thought.scores.as_ref().and_then(|scores| scores.get(agent.as_str()).copied()),
            claim: ballot.projections.get(agent).copied(),
            is_dissenter: ballot.dissent.as_ref() == Some(agent),
            stirred_by: swayed_by(1.0),
            calmed_by: swayed_by(-1.0),
        }
    }));
    seats.sort_by_key(|seat| {
        let vote = if let Part::Voted(vote) = seat.part { Some(vote.stance) } else { None };
        Reverse((seat.is_dissenter, vote))
    });
    seats
}

impl<'a> Part<'a> {
    fn of(agent: &String, ballot: &'a Ballot) -> Self {
        if let Some(vote) = ballot.votes.iter().find(|vote| vote.agent == *agent) {
            Self::Voted(vote)
        } else if let Some(blocked) = ballot.blocked.iter().find(|blocked| blocked.agent == *agent) {
            Self::Blocked(&blocked.why)
        } else if ballot.declined.contains(agent) {
            Self::Declined
        } else if ballot.cast.contains(agent) {
            Self::Sealed
        } else {
            Self::Thinking
        }
    }
}

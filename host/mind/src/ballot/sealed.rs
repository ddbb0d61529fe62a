//! An open ballot. It has no field that could hold a vote, so nothing that reads the mind can leak one.

use std::{ops::RangeInclusive, sync::Arc};

use human42_policy::Parameters;
use human42_wit::{Digest, MAX_SCORE, Tier};
use serde::{Deserialize, Serialize};

use super::Choice;
use crate::{Class, OutOfPlace, Time, roster::AgentId};

/// Who is seated, and who has answered or been blocked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SealedBallot {
    opened_at: Time,
    seats: Arc<[Seat]>,
    threshold: Option<u32>,
    casts: Vec<Cast>,
    blocked: Vec<(AgentId, String)>,
}

/// One agent's place on a ballot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// Who holds it.
    pub agent: AgentId,
    /// Its natural score.
    pub natural: i8,
    /// The tier that it bought.
    pub tier: Tier,
    /// Where its room is measured from.
    pub anchor: i8,
    /// How far from there it may vote.
    pub reach: u8,
    /// The stance that it claims to hold, which binds nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub projection: Option<i8>,
}

/// A sealed answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cast {
    /// Who gave it.
    pub agent: AgentId,
    /// When it arrived.
    pub at: Time,
    /// The salted digest of its stance, reason and call record.
    pub commitment: Digest,
}

impl Seat {
    /// An agent that made no `choice`, because its guest failed, buys the cheapest tier.
    pub(crate) fn new(
        agent: &AgentId,
        natural: i8,
        anchor: i8,
        choice: Option<&Choice>,
        class: Class,
        parameters: &Parameters,
    ) -> Self {
        let Choice { tier, projection } =
            choice.copied().unwrap_or(Choice { tier: Tier::Cheap, projection: None });
        // A change to the mind's constitution gets every agent's full attention.
        let tier = if class.is_constitutional() { Tier::Large } else { tier };
        let reach = match tier {
            Tier::Cheap => parameters.cheap_room as u8,
            Tier::Mid => parameters.mid_room as u8,
            Tier::Large => 2 * MAX_SCORE as u8,
        };
        Self { agent: agent.clone(), natural, tier, anchor, reach, projection }
    }

    /// The stances that it may cast.
    pub fn room(&self) -> RangeInclusive<i8> {
        self.anchor.saturating_sub_unsigned(self.reach).max(-MAX_SCORE)
            ..=self.anchor.saturating_add_unsigned(self.reach).min(MAX_SCORE)
    }
}

impl SealedBallot {
    /// Every seat that was drawn.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The seat that an agent holds.
    pub fn seat(&self, agent: &AgentId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.agent == *agent)
    }

    /// The answers, in the order that they arrived.
    pub fn casts(&self) -> &[Cast] {
        &self.casts
    }

    /// The seats that were blocked, and by what.
    pub fn blocked(&self) -> &[(AgentId, String)] {
        &self.blocked
    }

    /// The seats that have neither answered nor been blocked.
    pub fn outstanding(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| self.is_unsettled(&seat.agent))
    }

    /// The highest total that it could reach.
    pub fn maximum(&self) -> u32 {
        // A blocked seat leaves the denominator, so a provider's outage cannot sink an idea.
        self.seats_standing() as u32 * MAX_SCORE as u32
    }

    /// The least total that passes. A question has none.
    pub fn needed(&self) -> Option<i32> {
        self.threshold.map(|threshold| super::needed(self.seats_standing(), threshold))
    }

    pub(crate) fn open(at: Time, seats: Vec<Seat>, threshold: Option<u32>) -> Self {
        Self { opened_at: at, seats: seats.into(), threshold, casts: Vec::new(), blocked: Vec::new() }
    }

    pub(crate) fn cast(&mut self, agent: &AgentId, at: Time, commitment: Digest) -> Result<(), OutOfPlace> {
        let cast = Cast { agent: agent.clone(), at, commitment };
        self.awaits(agent).then(|| self.casts.push(cast)).ok_or(OutOfPlace)
    }

    pub(crate) fn block(&mut self, agent: &AgentId, why: &str) -> Result<(), OutOfPlace> {
        self.awaits(agent).then(|| self.blocked.push((agent.clone(), why.to_owned()))).ok_or(OutOfPlace)
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.casts.len() == self.seats_standing()
    }

    pub(super) fn awaits(&self, agent: &AgentId) -> bool {
        self.seat(agent).is_some() && self.is_unsettled(agent)
    }

    pub(super) fn seats_standing(&self) -> usize {
        self.seats.len() - self.blocked.len()
    }

    pub(super) fn opened_at(&self) -> Time {
        self.opened_at
    }

    pub(super) fn threshold(&self) -> Option<u32> {
        self.threshold
    }

    fn is_unsettled(&self, agent: &AgentId) -> bool {
        self.casts.iter().all(|cast| cast.agent != *agent) && self.blocked.iter().all(|(id, _)| id != agent)
    }
}

//! A ballot once its seal is broken.

use std::collections::BTreeMap;

use human42_wit::{Digest, Verdict};
use serde::{Deserialize, Serialize};

use super::{SealedBallot, Seat};
use crate::roster::AgentId;

/// Every vote, and what they came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The stance of each seat that answered; none where it declined.
    pub stances: BTreeMap<AgentId, Option<Stance>>,
    /// Their sum.
    pub total: i32,
    /// How it ended.
    pub verdict: Verdict,
}

/// A vote from -10 to 10, inside the room of the seat that cast it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stance(i8);

impl Stance {
    /// The nearest that `seat` may come to what its model said.
    pub fn within(seat: &Seat, said: i8) -> Self {
        let room = seat.room();
        Self(said.clamp(*room.start(), *room.end()))
    }

    /// The number.
    pub fn get(self) -> i8 {
        self.0
    }
}

impl Tally {
    /// Strikes the total from what lies behind each commitment. None unless every one is opened.
    pub fn strike(ballot: &SealedBallot, opened: &BTreeMap<Digest, Option<i8>>) -> Option<Self> {
        let stances: BTreeMap<AgentId, Option<Stance>> = (ballot.casts().iter())
            .map(|cast| {
                let seat = ballot.seat(&cast.agent)?;
                Some((
                    cast.agent.clone(),
                    opened.get(&cast.commitment)?.map(|said| Stance::within(seat, said)),
                ))
            })
            .collect::<Option<_>>()?;
        let total = stances.values().flatten().map(|stance| i32::from(stance.0)).sum();
        let verdict = match ballot.needed() {
            None => Verdict::Answered,
            Some(needed) if total >= needed => Verdict::Graduated,
            Some(_) => Verdict::Abandoned,
        };
        Some(Self { stances, total, verdict })
    }

    /// The seat that went furthest against the verdict, or against the drift of the answers to a question.
    pub fn strongest_dissent(&self) -> Option<&AgentId> {
        let carried = match self.verdict {
            Verdict::Graduated => 1,
            Verdict::Abandoned => -1,
            Verdict::Answered => self.total.signum() as i8,
        };
        (self.stances.iter())
            .filter_map(|(agent, stance)| Some((stance.as_ref()?.0 * carried, agent)))
            .filter(|(agreement, _)| *agreement < 0)
            .min()
            .map(|(_, agent)| agent)
    }
}

//! Who gets a seat.

use std::cmp::Reverse;

use human42_policy::Parameters;
use human42_wit::{Digest, MAX_SCORE};
use serde::{Deserialize, Serialize};

use crate::{Class, roster::AgentId, thought::ThoughtId};

const SMALLEST: usize = 7;
const LARGEST: usize = 15;

/// The least that a constitutional threshold times its voters may be, in thousandths. It keeps any one
/// agent's vote to a tenth of what passing takes.
const CONSTITUTIONAL_FLOOR: u32 = 10_000;

/// An electorate with each member's natural score, most interested first: an odd number from 7 to 15,
/// or every eligible agent when the idea is constitutional.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Committee(Vec<(AgentId, i8)>);

/// An agent that could be seated.
pub(crate) struct Candidate {
    pub agent: AgentId,
    pub natural: i8,
    pub claim: i32,
}

pub(crate) struct TooFew {
    pub interested: usize,
    pub needed: usize,
}

impl Committee {
    /// Each member and its natural score.
    pub fn members(&self) -> &[(AgentId, i8)] {
        &self.0
    }

    /// The highest total that it could reach.
    pub fn maximum(&self) -> u32 {
        self.0.len() as u32 * MAX_SCORE as u32
    }

    pub(crate) fn draw(
        idea: ThoughtId,
        class: Class,
        eligible: &[Candidate],
        parameters: &Parameters,
    ) -> Result<Self, TooFew> {
        let affinity = if class.is_constitutional() { 0 } else { parameters.seating_affinity };
        let mut interested: Vec<&Candidate> = eligible
            .iter()
            .filter(|candidate| u32::from(candidate.natural.unsigned_abs()) >= affinity)
            .collect();
        let needed = fewest_seats(class, class.threshold(parameters));
        if interested.len() < needed {
            return Err(TooFew { interested: interested.len(), needed });
        }
        // Ties are common, and going by id would hand seats to the start of the alphabet for ever.
        let lot = |candidate: &Candidate| Digest::of(format!("{idea} {}", candidate.agent).as_bytes());
        interested.sort_by_cached_key(|candidate| (Reverse(candidate.claim), lot(candidate)));
        if !class.is_constitutional() {
            interested.truncate(LARGEST.min((interested.len() - 1) | 1));
        }
        Ok(Self(
            interested.into_iter().map(|candidate| (candidate.agent.clone(), candidate.natural)).collect(),
        ))
    }
}

/// The fewest seats that are still an electorate.
pub(super) fn fewest_seats(class: Class, threshold: Option<u32>) -> usize {
    match threshold {
        Some(threshold) if class.is_constitutional() => CONSTITUTIONAL_FLOOR.div_ceil(threshold) as usize,
        _ => SMALLEST,
    }
}

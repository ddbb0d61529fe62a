//! Who gets a seat.

use std::cmp::Reverse;

use human42_policy::Parameters;
use human42_wit::Digest;
use serde::{Deserialize, Serialize};

use crate::{Class, roster::AgentId, thought::ThoughtId};

const SMALLEST: usize = 7;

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

/// Why an idea got no committee.
#[derive(Clone, Copy, Debug)]
pub struct TooFew {
    /// How many agents could have been seated.
    pub eligible: usize,
    /// How many of them cared.
    pub interested: usize,
    /// How many it takes.
    pub needed: usize,
}

impl Committee {
    /// The most seats that an idea gets, unless it is constitutional.
    pub const LARGEST: usize = 15;

    /// Each member and its natural score.
    pub fn members(&self) -> &[(AgentId, i8)] {
        &self.0
    }

    pub(crate) fn seats(&self, agent: &AgentId) -> bool {
        self.0.iter().any(|(member, _)| member == agent)
    }

    /// Seats the most interested. When a committee `must_sit`, the least indifferent make up its number.
    pub(crate) fn draw(
        idea: ThoughtId,
        class: Class,
        must_sit: bool,
        eligible: &[Candidate],
        parameters: &Parameters,
    ) -> Result<Self, TooFew> {
        let affinity = if class.is_constitutional() { 0 } else { parameters.seating_affinity };
        let is_interested = |candidate: &Candidate| u32::from(candidate.natural.unsigned_abs()) >= affinity;
        let interested = eligible.iter().filter(|candidate| is_interested(candidate)).count();
        let needed = fewest_seats(class, class.threshold(parameters));
        let willing = if must_sit { interested.max(needed).min(eligible.len()) } else { interested };
        if willing < needed {
            return Err(TooFew { eligible: eligible.len(), interested, needed });
        }
        let mut ranked = Vec::from_iter(eligible);
        ranked.sort_by_cached_key(|it| (!is_interested(it), Reverse(it.claim), lot(idea, &it.agent)));
        ranked.truncate(if class.is_constitutional() {
            willing
        } else {
            Self::LARGEST.min((willing - 1) | 1)
        });
        Ok(Self(ranked.into_iter().map(|candidate| (candidate.agent.clone(), candidate.natural)).collect()))
    }
}

/// An agent's draw for an idea. Ties are common, and going by id would favour the start of the alphabet.
pub(crate) fn lot(idea: ThoughtId, agent: &AgentId) -> u64 {
    let [a, b, c, d, e, f, g, h, ..] = *Digest::of(format!("{idea} {agent}").as_bytes()).as_bytes();
    u64::from_be_bytes([a, b, c, d, e, f, g, h])
}

/// The fewest voters that keep the floor at this threshold.
pub(crate) fn fewest_voters(threshold: u32) -> usize {
    CONSTITUTIONAL_FLOOR.div_ceil(threshold) as usize
}

/// The fewest seats that are still an electorate.
pub(super) fn fewest_seats(class: Class, threshold: Option<u32>) -> usize {
    threshold.filter(|_| class.is_constitutional()).map_or(SMALLEST, fewest_voters)
}

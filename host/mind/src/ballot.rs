//! The blind vote: opening it, taking sealed answers, and closing or voiding it.

mod committee;
mod sealed;
mod tally;

use std::collections::BTreeMap;

use human42_wit::{Digest, MAX_SCORE, Tier};

pub(crate) use self::committee::{Candidate, TooFew};
pub use self::{
    committee::Committee,
    sealed::{Cast, SealedBallot, Seat},
    tally::{Stance, Tally},
};
use crate::{
    Class, Mind, Time,
    roster::{self, AgentId},
    thought::{Ending, Event, Stage, Thought, ThoughtId, VoidCause},
    triage::SyncReport,
    turn::Turn,
};

/// Names one attempt to vote on a thought, so that a late answer cannot land in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BallotId {
    /// The thought.
    pub thought: ThoughtId,
    /// How many of its ballots were void before this one.
    pub attempt: usize,
}

/// What a member of a committee decides before its ballot opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The tier that it buys.
    pub tier: Tier,
    /// The stance that it shows meanwhile, if any.
    pub projection: Option<i8>,
}

impl Mind {
    /// The ballot with this id and its thought, while it is open.
    pub fn open_ballot(&self, id: BallotId) -> Option<(&Thought, &SealedBallot)> {
        let thought = self.on_attempt(id)?;
        let Stage::Voting(ballot) = &thought.stage else { return None };
        Some((thought, ballot))
    }

    /// The committee of the ballot with this id and its thought, until that ballot opens.
    pub fn committee(&self, id: BallotId) -> Option<(&Thought, &Committee)> {
        let thought = self.on_attempt(id)?;
        let Stage::Seated(committee) = &thought.stage else { return None };
        Some((thought, committee))
    }

    fn on_attempt(&self, id: BallotId) -> Option<&Thought> {
        self.thoughts.get(id.thought).filter(|thought| thought.ballot_id() == id).map(|thought| &**thought)
    }
}

pub(crate) fn open(turn: &mut Turn, id: BallotId, choices: &BTreeMap<AgentId, Choice>, sync: SyncReport) {
    let Some((Thought { class: Some(class), .. }, committee)) = turn.mind().committee(id) else { return };
    let parameters = turn.parameters();
    let seats = (committee.members().iter())
        .map(|(agent, natural)| {
            let Choice { tier: chosen, projection } =
                choices.get(agent).copied().unwrap_or(Choice { tier: Tier::Cheap, projection: None });
            // A change to the mind's constitution gets every agent's full attention.
            let tier = if class.is_constitutional() { Tier::Large } else { chosen };
            let reach = match tier {
                Tier::Cheap => parameters.cheap_room as u8,
                Tier::Mid => parameters.mid_room as u8,
                Tier::Large => 2 * MAX_SCORE as u8,
            };
            Seat { agent: agent.clone(), natural: *natural, tier, anchor: *natural, reach, projection }
        })
        .collect();
    turn.tell(
        id.thought,
        Event::Opened { seats, threshold: class.threshold(&parameters), sync: sync.clone() },
    );
    roster::quarantine(turn, &sync);
}

pub(crate) fn cast(turn: &mut Turn, id: BallotId, agent: AgentId, commitment: Digest) {
    if turn.mind().open_ballot(id).is_some_and(|(_, ballot)| ballot.awaits(&agent)) {
        turn.tell(id.thought, Event::Cast { agent, commitment });
    }
}

pub(crate) fn block(turn: &mut Turn, id: BallotId, agent: AgentId, why: String) {
    let Some((thought, ballot)) = turn.mind().open_ballot(id).filter(|(_, ballot)| ballot.awaits(&agent))
    else {
        return;
    };
    let fewest = committee::fewest_seats(thought.class.unwrap_or(Class::Ordinary), ballot.threshold());
    let leaves_too_few = ballot.seats_standing() <= fewest;
    turn.tell(id.thought, Event::Blocked { agent, why: why.clone() });
    if leaves_too_few {
        void(turn, id.thought, VoidCause::TooFewSeats { why });
    }
}

pub(crate) fn close(turn: &mut Turn, id: BallotId, opened: &BTreeMap<Digest, Option<i8>>) {
    let Some((_, ballot)) = turn.mind().open_ballot(id).filter(|(_, ballot)| ballot.is_complete()) else {
        return;
    };
    match Tally::strike(ballot, opened) {
        Some(tally) => turn.tell(id.thought, Event::Closed(tally)),
        None => void(turn, id.thought, VoidCause::TooFewSeats { why: "a sealed vote was lost".to_owned() }),
    }
}

/// Sends a thought back to the pool, or parks it if its ballots keep failing.
pub(crate) fn void(turn: &mut Turn, id: ThoughtId, cause: VoidCause) {
    let parameters = turn.parameters();
    let pause = if cause == VoidCause::GaveWay { 0 } else { parameters.ballot_retry_seconds };
    turn.tell(id, Event::Voided { cause, seat_from: turn.now().after(pause) });
    let voids = turn.mind().thoughts.get(id).into_iter().flat_map(|thought| &thought.voids);
    if voids.filter(|cause| **cause != VoidCause::GaveWay).count() >= parameters.ballot_attempts as usize {
        turn.tell(id, Event::Ended(Ending::VoidTooOften));
    }
}

/// Blocks every seat that has kept its ballot waiting past the ceiling.
pub(crate) fn block_overdue(turn: &mut Turn) {
    let overdue: Vec<(BallotId, AgentId)> = ceilings(turn.mind())
        .filter(|(_, _, ceiling)| *ceiling <= turn.now())
        .flat_map(|(id, ballot, _)| ballot.outstanding().map(move |seat| (id, seat.agent.clone())))
        .collect();
    for (id, agent) in overdue {
        let voter = turn.mind().world.staff().map_or("the model", |staff| &staff.voter);
        let why = format!("{voter} did not answer within {} s", turn.parameters().ballot_ceiling_seconds);
        block(turn, id, agent, why);
    }
}

pub(crate) fn next_ceiling(mind: &Mind) -> Option<Time> {
    ceilings(mind).map(|(_, _, ceiling)| ceiling).min()
}

/// Time during which the engine was down or its models were loading is held against no seat.
fn ceilings(mind: &Mind) -> impl Iterator<Item = (BallotId, &SealedBallot, Time)> {
    mind.thoughts.deliberating().filter_map(|thought| {
        let (_, ballot) =
            mind.open_ballot(thought.ballot_id()).filter(|(_, ballot)| !ballot.is_complete())?;
        let waiting_since = ballot.opened_at().max(mind.world.staffed_since()?);
        Some((thought.ballot_id(), ballot, waiting_since.after(mind.world.parameters.ballot_ceiling_seconds)))
    })
}

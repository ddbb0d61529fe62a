//! The blind vote: taking sealed answers, and closing or voiding it.

mod committee;
mod sealed;
mod tally;

use std::collections::BTreeMap;

use human42_wit::{Digest, MAX_SCORE, Tier, Verdict};

pub(crate) use self::committee::{Candidate, fewest_voters, lot};
pub use self::{
    committee::{Committee, TooFew},
    sealed::{Cast, SealedBallot, Seat},
    tally::{Stance, Tally},
};
use crate::{
    Class, Mind, Time,
    debate::Debate,
    roster::AgentId,
    thought::{Ending, Event, Stage, Thought, ThoughtId, VoidCause},
    turn::Turn,
    world,
};

/// How many times as many void ballots the owner's thought is given as any other.
const OWNERS_PATIENCE: u32 = 10;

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

    /// The committee of the ballot with this id and its thought, until it convenes.
    pub fn committee(&self, id: BallotId) -> Option<(&Thought, &Committee)> {
        let thought = self.on_attempt(id)?;
        let Stage::Seated(committee) = &thought.stage else { return None };
        Some((thought, committee))
    }

    /// The debate before the ballot with this id and its thought, while it is under way.
    pub fn arguing(&self, id: BallotId) -> Option<(&Thought, &Debate)> {
        self.on_attempt(id).and_then(|thought| Some((thought, thought.arguing()?)))
    }

    /// The fewest scorers that each threshold needs, if no vote is to be over a tenth of what passing takes.
    pub(crate) fn roster_floors(&self) -> impl Iterator<Item = usize> {
        let classes = [Class::Ordinary, Class::RevenueChannel, Class::Roster, Class::Threshold, Class::Cage];
        classes.into_iter().filter_map(|class| class.threshold(&self.world.parameters)).map(fewest_voters)
    }

    fn on_attempt(&self, id: BallotId) -> Option<&Thought> {
        self.thoughts.get(id.thought).filter(|thought| thought.ballot_id() == id).map(|thought| &**thought)
    }
}

/// The least total with which this many seats pass a threshold, which is in thousandths.
pub fn needed(seats: usize, threshold: u32) -> i32 {
    (seats as u32 * MAX_SCORE as u32 * threshold).div_ceil(1000) as i32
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
    let Some((thought, ballot)) = turn.mind().open_ballot(id).filter(|(_, ballot)| ballot.is_complete())
    else {
        return;
    };
    let amendment = thought.amendment;
    // The roster may have shrunk since the amendment was proposed.
    let lawful = amendment.map_or(Ok(()), |amendment| amendment.check(turn.mind()));
    match (Tally::strike(ballot, opened), lawful) {
        (_, Err(flaw)) => turn.tell(id.thought, Event::Ended(Ending::Refused(flaw))),
        (None, _) => {
            void(turn, id.thought, VoidCause::TooFewSeats { why: "a sealed vote was lost".to_owned() })
        }
        (Some(tally), Ok(())) => {
            let enacted = amendment.filter(|_| tally.verdict == Verdict::Graduated);
            turn.tell(id.thought, Event::Closed(tally));
            enacted.into_iter().for_each(|it| turn.emit(crate::Event::World(world::Event::Amended(it))));
        }
    }
}

/// Sends a thought back to the pool, or parks it if its ballots keep failing.
pub(crate) fn void(turn: &mut Turn, id: ThoughtId, cause: VoidCause) {
    let (Some(thought), parameters) = (turn.mind().thoughts.get(id), turn.parameters()) else { return };
    let earlier = thought.voids.iter().filter(|cause| **cause != VoidCause::GaveWay).count() as u32;
    let (mut pause, mut attempts) = (parameters.ballot_retry_seconds, parameters.ballot_attempts);
    if thought.is_owners() {
        // The owner has been promised a real verdict, so it outlasts an outage by waiting ever longer.
        pause = pause.saturating_mul(2_u32.saturating_pow(earlier)).min(Time::HOUR_SECONDS);
        attempts *= OWNERS_PATIENCE;
    }
    let failed = cause != VoidCause::GaveWay;
    turn.tell(id, Event::Voided { cause, seat_from: turn.now().after(if failed { pause } else { 0 }) });
    if failed && earlier + 1 >= attempts {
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
        block(turn, id, agent, too_slow(turn.mind()));
    }
}

/// What is said of a call that was given up on.
pub(crate) fn too_slow(mind: &Mind) -> String {
    let voter = mind.world.staff().map_or("the model", |staff| &staff.voter);
    format!("{voter} did not answer within {} s", mind.world.parameters.ballot_ceiling_seconds)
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

//! A thought, from its arrival to its ending.
//!
//! A thought is the fold of its own events and of nothing else. So the mind forgets those that have
//! ended, and [`Thought::from_events`] brings any of them back from the log.

mod event;
mod in_hand;

use std::{collections::BTreeMap, fmt, num::ParseIntError, str::FromStr, sync::Arc};

use human42_policy::{Readings, Source};
use human42_wit::{Digest, Verdict};
use serde::{Deserialize, Serialize};

pub use self::{
    event::{Arrival, Assessed, Concern, Ending, Event, Ruling, VoidCause},
    in_hand::Thoughts,
};
use crate::{
    Class, OutOfPlace, Time,
    amendment::Amendment,
    ballot::{BallotId, Committee, SealedBallot, Tally},
    debate::Debate,
    roster::AgentId,
    triage::Sway,
};

/// Everything that the mind knows of one thought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// Its id.
    pub id: ThoughtId,
    /// When it arrived.
    pub received_at: Time,
    /// What arrived.
    pub arrival: Arrival,
    /// Where it stands.
    pub stage: Stage,
    /// Whether moderation has passed it, which makes its words public.
    pub passed: bool,
    /// What was read from it, once it has been assessed.
    pub sensed: Option<Arc<Sensed>>,
    /// Its class, once it has been assessed.
    pub class: Option<Class>,
    /// The vector that its topics are read from, once it has been assessed.
    pub vector: Option<Words>,
    /// The threshold that it would set, if it is of that class.
    pub amendment: Option<Amendment>,
    /// The agents that its text mentions.
    pub named: Vec<AgentId>,
    /// The sum of its natural scores when they were last struck.
    pub total: Option<i32>,
    /// Every agent's natural score when it was last put to seating.
    pub scores: Option<Scores>,
    /// The influence that acted on its committee.
    pub sway: Arc<[Sway]>,
    /// What has been said about it since it was last seated.
    pub debate: Option<Arc<Debate>>,
    /// Why each of its earlier ballots was void.
    pub voids: Vec<VoidCause>,
    /// When it could first be seated: its entry to the pool, or the end of the pause after a void ballot.
    pub seat_from: Time,
}

/// Where a thought stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Stage {
    /// Waiting for the moderator.
    Moderating,
    /// Waiting for the owner.
    Held { since: Time, concern: Concern },
    /// Waiting for the assessor.
    Assessing,
    /// In the pool, where every tick scores it.
    Waiting,
    /// It has a committee, which is choosing its tiers.
    Seated(Committee),
    /// Its [`debate`](Thought::debate) is under way.
    Arguing,
    /// Its ballot is open.
    Voting(SealedBallot),
    /// Its ballot has closed, which is final.
    Closed { at: Time, ballot: SealedBallot, tally: Tally },
    /// It ended without a verdict.
    Ended { at: Time, ending: Ending },
}

/// A thought's stage in one word, as the API gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "`Thought::status` defines each")]
pub enum Status {
    Queued,
    Held,
    Scored,
    Deliberating,
    Graduated,
    Abandoned,
    Answered,
    Unseated,
    Parked,
    Expired,
    Shed,
    Moderated,
}

/// The numbers that agents are shown of a thought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensed {
    /// Its features.
    pub readings: Readings,
    /// Its reading on each of [`Roster::topics`](crate::roster::Roster::topics).
    pub topics: Vec<i16>,
}

/// The natural score of each agent that gave one.
pub type Scores = Arc<BTreeMap<AgentId, i8>>;

/// The salted digest of words, or of something derived from them, that are kept outside the log.
pub type Words = Digest;

/// A thought's number. They count up from 1 and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThoughtId(pub u64);

impl Thought {
    /// Rebuilds a thought from every event that happened to it, in order.
    pub fn from_events(id: ThoughtId, events: &[(Time, Event)]) -> Result<Self, OutOfPlace> {
        let [(at, Event::Received(arrival)), rest @ ..] = events else { return Err(OutOfPlace) };
        let mut thought = Self::new(id, *at, arrival.clone());
        rest.iter().try_for_each(|(at, event)| thought.apply(*at, event))?;
        Ok(thought)
    }

    /// Its stage in one word.
    pub fn status(&self) -> Status {
        match &self.stage {
            Stage::Waiting if self.total.is_some() => Status::Scored,
            Stage::Moderating | Stage::Assessing | Stage::Waiting => Status::Queued,
            Stage::Held { .. } => Status::Held,
            Stage::Seated(_) | Stage::Arguing | Stage::Voting(_) => Status::Deliberating,
            Stage::Closed { tally, .. } => match tally.verdict {
                Verdict::Graduated => Status::Graduated,
                Verdict::Abandoned => Status::Abandoned,
                Verdict::Answered => Status::Answered,
            },
            Stage::Ended { ending, .. } => match ending {
                Ending::Moderated { .. } | Ending::DroppedByOwner => Status::Moderated,
                Ending::ShedFromHeld | Ending::ShedFromPool => Status::Shed,
                Ending::NeverReviewed | Ending::NeverSeated => Status::Expired,
                Ending::Unseated { .. } => Status::Unseated,
                Ending::Unreadable { .. } | Ending::Refused(_) | Ending::VoidTooOften => Status::Parked,
            },
        }
    }

    /// When it ended, if it has.
    pub fn ended_at(&self) -> Option<Time> {
        match self.stage {
            Stage::Closed { at, .. } | Stage::Ended { at, .. } => Some(at),
            _ => None,
        }
    }

    /// Whether it is the mind's own idea.
    pub fn is_daydream(&self) -> bool {
        self.arrival.source == Source::DefaultMode
    }

    /// Whether the owner sent it, which puts it first and keeps it from being given up on.
    pub fn is_owners(&self) -> bool {
        self.arrival.source == Source::Owner
    }

    /// Its debate, while that is under way.
    pub fn arguing(&self) -> Option<&Debate> {
        self.debate.as_deref().filter(|_| matches!(self.stage, Stage::Arguing))
    }

    /// Names its current ballot, or the next that it will have.
    pub fn ballot_id(&self) -> BallotId {
        BallotId { thought: self.id, attempt: self.voids.len() }
    }

    fn new(id: ThoughtId, at: Time, arrival: Arrival) -> Self {
        Self {
            id,
            received_at: at,
            arrival,
            stage: Stage::Moderating,
            passed: false,
            sensed: None,
            class: None,
            vector: None,
            amendment: None,
            named: Vec::new(),
            total: None,
            scores: None,
            sway: Arc::default(),
            debate: None,
            voids: Vec::new(),
            seat_from: at,
        }
    }

    fn apply(&mut self, at: Time, event: &Event) -> Result<(), OutOfPlace> {
        match (&mut self.stage, event) {
            (Stage::Closed { .. } | Stage::Ended { .. }, _) => return Err(OutOfPlace),
            (Stage::Moderating, Event::Held(concern)) => {
                self.stage = Stage::Held { since: at, concern: concern.clone() };
            }
            (Stage::Moderating | Stage::Held { .. }, Event::Passed) => {
                (self.stage, self.passed) = (Stage::Assessing, true);
            }
            (Stage::Assessing, Event::Assessed { sensed, class, vector, amendment, named }) => {
                (self.amendment, self.named) = (*amendment, named.clone());
                (self.sensed, self.class, self.vector) = (Some(sensed.clone()), Some(*class), Some(*vector));
                (self.stage, self.seat_from) = (Stage::Waiting, at);
            }
            (Stage::Waiting, Event::TopicsRead(topics)) => {
                Arc::make_mut(self.sensed.as_mut().ok_or(OutOfPlace)?).topics.clone_from(topics);
            }
            (Stage::Waiting, Event::Seated { committee, scores, sway }) => {
                (self.stage, self.sway) = (Stage::Seated(committee.clone()), sway.clone());
                self.keep(scores);
            }
            (Stage::Seated(_), Event::Convened { assembly, .. }) => {
                (self.stage, self.debate) =
                    (Stage::Arguing, Some(Debate::new(at, (**assembly).clone()).into()));
            }
            (Stage::Arguing, Event::Called { step, cues }) => self.debate()?.call(at, *step, cues),
            (Stage::Arguing, Event::Spoke(speech)) => self.debate()?.record(at, speech)?,
            (Stage::Arguing, Event::Stayed { agent, .. } | Event::Silent { agent, .. }) => {
                self.debate()?.excuse(agent)?
            }
            (Stage::Arguing, Event::Paused { until }) => self.debate()?.pause(*until),
            (Stage::Arguing, Event::Adjourned) => self.debate()?.adjourn(at),
            (Stage::Seated(_) | Stage::Arguing, Event::Opened { seats, threshold, .. }) => {
                self.stage = Stage::Voting(SealedBallot::open(at, seats.clone(), *threshold));
            }
            (Stage::Voting(ballot), Event::Cast { agent, commitment }) => {
                ballot.cast(agent, at, *commitment)?
            }
            (Stage::Voting(ballot), Event::Blocked { agent, why }) => ballot.block(agent, why)?,
            (Stage::Voting(ballot), Event::Closed(tally)) => {
                self.stage = Stage::Closed { at, ballot: ballot.clone(), tally: tally.clone() };
            }
            (Stage::Seated(_) | Stage::Arguing | Stage::Voting(_), Event::Voided { cause, seat_from }) => {
                (self.stage, self.seat_from) = (Stage::Waiting, *seat_from);
                (self.debate, self.sway) = (None, Arc::default());
                self.voids.push(cause.clone());
            }
            (_, Event::Ended(ending)) => {
                if let Ending::Unseated { scores, .. } = ending {
                    self.keep(scores);
                }
                self.stage = Stage::Ended { at, ending: ending.clone() };
            }
            _ => return Err(OutOfPlace),
        }
        Ok(())
    }

    fn debate(&mut self) -> Result<&mut Debate, OutOfPlace> {
        self.debate.as_mut().map(Arc::make_mut).ok_or(OutOfPlace)
    }

    fn keep(&mut self, scores: &Scores) {
        self.total = Some(scores.values().copied().map(i32::from).sum());
        self.scores = Some(scores.clone());
    }
}

impl fmt::Display for ThoughtId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for ThoughtId {
    type Err = ParseIntError;

    fn from_str(number: &str) -> Result<Self, Self::Err> {
        number.parse().map(Self)
    }
}

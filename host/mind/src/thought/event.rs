//! What can happen to a thought.

#![expect(missing_docs, reason = "a variant's comment covers its fields")]

use std::sync::Arc;

use human42_policy::{Source, Target};
use human42_wit::Digest;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Scores, Sensed, Words};
use crate::{
    Class, Time,
    amendment::{Amendment, Flaw, Mention},
    ballot::{Committee, Seat, Tally},
    debate::{Assembly, Cue, Speech, Step},
    roster::AgentId,
    triage::{Sway, SyncReport},
};

/// One step in a thought's life.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// It arrived.
    Received(Arrival),
    /// It must wait for the owner.
    Held(Concern),
    /// The moderator or the owner let it in.
    Passed,
    /// It was read, classed and put in the pool. `named` are the agents that its text mentions.
    Assessed {
        sensed: Arc<Sensed>,
        class: Class,
        vector: Words,
        #[serde(skip_serializing_if = "Option::is_none")]
        amendment: Option<Amendment>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        named: Vec<AgentId>,
    },
    /// Its topics were read again.
    TopicsRead(Vec<i16>),
    /// It was promoted, and enough agents cared.
    Seated {
        committee: Committee,
        scores: Scores,
        #[serde(default)]
        sway: Arc<[Sway]>,
    },
    /// Its committee chose their tiers and recalled what they could, and its deliberation began.
    Convened { assembly: Box<Assembly>, sync: SyncReport },
    /// Some agents were given the floor.
    Called { step: Step, cues: Vec<Cue> },
    /// One of them spoke.
    Spoke(Speech),
    /// One had nothing to add.
    Stayed { agent: AgentId, call: Words },
    /// One's call failed.
    Silent { agent: AgentId, why: String },
    /// The deliberation rested.
    Paused { until: Time },
    /// All had been said, or its time was up.
    Adjourned,
    /// Its ballot opened. The threshold is in thousandths of the highest possible total. Before version 3 of
    /// the log this followed the choice of tiers at once, and has the report of that.
    Opened {
        seats: Vec<Seat>,
        threshold: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        sync: Option<SyncReport>,
    },
    /// A seat answered. Nothing here depends on what it said.
    Cast { agent: AgentId, commitment: Digest },
    /// A seat left the ballot through no fault of its own.
    Blocked { agent: AgentId, why: String },
    /// The seal was broken and the total struck.
    Closed(Tally),
    /// Its ballot was thrown away unopened, and it went back to the pool.
    Voided { cause: VoidCause, seat_from: Time },
    /// It ended without a verdict.
    Ended(Ending),
}

/// A thought as it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub source: Source,
    pub text: Words,
    /// The name that its sender put to it.
    pub name: Option<Words>,
    /// The digest of the secret that its sender was given.
    pub receipt: Option<Digest>,
    /// The agent that dreamt it, which is recused.
    pub author: Option<AgentId>,
    /// The record of the model call that dreamt it.
    pub call: Option<Words>,
}

/// The moderator's opinion.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Pass,
    Hold(Concern),
    /// It is of a prohibited class, with a likelihood in thousandths.
    Drop {
        class: String,
        likelihood: u16,
    },
}

/// Why a thought needs the owner's eye.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    /// It may be of a prohibited class, with a likelihood in thousandths.
    Resembles { class: String, likelihood: u16 },
    /// The world is public, and its moderator is not trusted to pass a stranger's thought.
    PublicWorld,
    /// The moderator failed, and nothing passes unmoderated.
    ModeratorFailed { why: String },
}

/// What the assessor made of a thought.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessed {
    /// The mind adds the readings that come from the envelope.
    pub sensed: Sensed,
    pub target: Option<Target>,
    pub vector: Words,
    pub mention: Mention,
    /// The agents that its text mentions.
    pub named: Vec<AgentId>,
}

/// Why a ballot was thrown away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VoidCause {
    /// So many seats were blocked that the rest were no electorate. `why` is what blocked the last.
    TooFewSeats { why: String },
    /// It was a daydream, and someone's thought needed the room.
    GaveWay,
}

/// How a thought ended, other than by a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The moderator dropped it.
    Moderated { class: String, likelihood: u16 },
    /// The owner did.
    DroppedByOwner,
    /// It was the oldest in a full held queue.
    ShedFromHeld,
    /// It was ranked lowest when the mind was crowded.
    ShedFromPool,
    /// It was held for too long.
    NeverReviewed,
    /// It was in the pool for too long.
    NeverSeated,
    /// The assessor failed on it.
    Unreadable { why: String },
    /// Of the `eligible` agents only `interested` could be seated, where it took `needed`.
    Unseated { interested: usize, needed: usize, eligible: usize, scores: Scores },
    /// It would change a threshold, and could not be put to a vote as it was worded.
    Refused(Flaw),
    /// Too many of its ballots were void.
    VoidTooOften,
}

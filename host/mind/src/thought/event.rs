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
    ballot::{Committee, Seat, Tally},
    roster::AgentId,
    triage::SyncReport,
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
    /// It was read, classed and put in the pool.
    Assessed { sensed: Arc<Sensed>, class: Class, vector: Words },
    /// Its topics were read again.
    TopicsRead(Vec<i16>),
    /// It was promoted, and enough agents cared.
    Seated { committee: Committee, scores: Scores },
    /// Its ballot opened. The threshold is in thousandths of the highest possible total.
    Opened { seats: Vec<Seat>, threshold: Option<u32>, sync: SyncReport },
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
    /// Too many of its ballots were void.
    VoidTooOften,
}

//! Between the mind's events and the store's rows.

use human42_mind::{Event, Mind, SCHEMA_VERSION, Time};
use human42_policy::Actor;
use human42_store::{Checkpoint, Entry, Head, Record};
use serde::{Deserialize, Serialize};

use crate::Error;

/// Goes up whenever the mind's state changes shape or meaning. A checkpoint in any other format is
/// ignored, and the state is rebuilt from the first event.
const CHECKPOINT_FORMAT: u32 = 3;

/// An event as the log holds it.
#[derive(Debug, Serialize)]
pub struct Logged {
    /// Its number.
    pub seq: u64,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: String,
    /// When it happened.
    pub at: Time,
    /// Who caused it.
    pub actor: String,
    /// The input that they sent.
    pub cause: String,
    /// The event.
    pub event: Event,
}

impl Logged {
    pub(crate) fn decode(record: Record) -> Result<Self, Error> {
        let (seq, Entry { version, at_ms, actor, cause, kind, body, .. }) = (record.head.seq, record.entry);
        if version > SCHEMA_VERSION {
            return Err(Error::Newer { seq, version });
        }
        let event =
            serde_json::from_str(&body).map_err(|error| Error::Unreadable { seq, why: error.to_string() })?;
        Ok(Self { seq, kind, at: Time(at_ms), actor, cause, event })
    }

    pub(crate) fn apply_to(&self, mind: &mut Mind) -> Result<(), Error> {
        mind.apply(self.at, &self.event)
            .map_err(|error| Error::Unreadable { seq: self.seq, why: error.to_string() })
    }
}

pub(crate) fn entry(event: &Event, at: Time, actor: Actor, cause: &str) -> Entry {
    Entry {
        version: SCHEMA_VERSION,
        at_ms: at.0,
        actor: actor.to_string(),
        cause: cause.to_owned(),
        subject: event.thought().map(|thought| thought.0),
        kind: event.name(),
        body: json(event),
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<M> {
    format: u32,
    mind: M,
}

pub(crate) fn save(mind: &Mind) -> String {
    json(&Saved { format: CHECKPOINT_FORMAT, mind })
}

pub(crate) fn restore(checkpoint: &Checkpoint) -> Option<(Mind, Head)> {
    let saved: Saved<Mind> = serde_json::from_slice(&checkpoint.state).ok()?;
    (saved.format == CHECKPOINT_FORMAT).then_some((saved.mind, checkpoint.head))
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the engine's own types have only text and numbers as keys")
}

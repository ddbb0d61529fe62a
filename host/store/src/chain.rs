//! Events, and the hashes that bind each to all before it.

use human42_wit::Digest;
use sqlx::{Row, sqlite::SqliteRow};

use crate::StoreError;

/// An event on its way into the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The version of its body's schema.
    pub version: u32,
    /// When it happened, in milliseconds since the Unix epoch.
    pub at_ms: u64,
    /// Who caused it.
    pub actor: String,
    /// What they did.
    pub cause: String,
    /// What it is about, if it should be found by that.
    pub subject: Option<u64>,
    /// Its type.
    pub kind: String,
    /// The event itself.
    pub body: String,
}

/// An event in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The log's head once this event was in it.
    pub head: Head,
    /// The event.
    pub entry: Entry,
}

/// A point in the log, which stands for everything up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    /// The number of the last event. They count up from 1.
    pub seq: u64,
    /// Its hash.
    pub hash: Digest,
}

impl Head {
    /// The head of a log with nothing in it.
    pub fn empty() -> Self {
        Self { seq: 0, hash: Digest::of(&[]) }
    }

    /// Moves on to `record`, provided that it is the very next link.
    pub fn follow(&mut self, record: &Record) -> Result<(), StoreError> {
        let next = self.then(&record.entry);
        if next != record.head {
            return Err(StoreError::Broken(next.seq));
        }
        *self = next;
        Ok(())
    }

    pub(crate) fn then(self, entry: &Entry) -> Self {
        let Entry { version, at_ms, actor, cause, subject, kind, body } = entry;
        let seq = self.seq + 1;
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.hash.as_bytes());
        for number in [seq, u64::from(*version), *at_ms, subject.map_or(0, |subject| subject + 1)] {
            hasher.update(&number.to_le_bytes());
        }
        for text in [actor, cause, kind, body] {
            hasher.update(&(text.len() as u64).to_le_bytes()).update(text.as_bytes());
        }
        Self { seq, hash: hasher.finalize().into() }
    }

    pub(crate) fn from_row(row: &SqliteRow) -> Result<Self, StoreError> {
        let seq = row.try_get("seq")?;
        Ok(Self { seq, hash: row.try_get::<&str, _>("hash")?.parse().map_err(|_| StoreError::Broken(seq))? })
    }
}

impl Record {
    pub(crate) fn from_row(row: &SqliteRow) -> Result<Self, StoreError> {
        let entry = Entry {
            version: row.try_get("version")?,
            at_ms: row.try_get("at_ms")?,
            actor: row.try_get("actor")?,
            cause: row.try_get("cause")?,
            subject: row.try_get("subject")?,
            kind: row.try_get("type")?,
            body: row.try_get("body")?,
        };
        Ok(Self { head: Head::from_row(row)?, entry })
    }
}

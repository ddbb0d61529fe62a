//! What is kept outside the chain, so that it can be erased.

use human42_wit::Digest;
use sqlx::{Row, sqlite::SqliteRow};

use crate::StoreError;

/// Bytes that events name only by a salted digest. Once the salt is gone, no guess can be tested.
#[derive(Clone, PartialEq, Eq)]
pub struct Words {
    /// What sort of bytes they are.
    pub kind: String,
    /// Random, and used for nothing else.
    pub salt: [u8; 32],
    /// The bytes.
    pub body: Vec<u8>,
}

impl Words {
    /// The name that events use.
    pub fn digest(&self) -> Digest {
        Digest::salted(&self.salt, &self.body)
    }

    pub(crate) fn from_row(row: &SqliteRow) -> Result<Self, StoreError> {
        let salt = row
            .try_get::<&[u8], _>("salt")?
            .try_into()
            .map_err(|error| sqlx::Error::Decode(Box::new(error)))?;
        Ok(Self { kind: row.try_get("kind")?, salt, body: row.try_get("body")? })
    }
}

/// Shows nothing of the words, which may be sealed or private.
impl std::fmt::Debug for Words {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.kind, self.digest())
    }
}

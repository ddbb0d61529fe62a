//! Moments, as the mind is told them.

use serde::{Deserialize, Serialize};

/// Milliseconds since the Unix epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Time {
    pub(crate) const HOUR_SECONDS: u32 = 3600;
    pub(crate) const DAY_SECONDS: u32 = 24 * Self::HOUR_SECONDS;

    /// The moment `seconds` later.
    pub fn after(self, seconds: u32) -> Self {
        Self(self.0 + u64::from(seconds) * 1000)
    }

    pub(crate) fn second(self) -> u64 {
        self.0 / 1000
    }

    /// The number of its UTC day.
    pub(crate) fn day(self) -> u64 {
        self.second() / u64::from(Self::DAY_SECONDS)
    }

    /// The start of the next UTC day.
    pub(crate) fn next_midnight(self) -> Self {
        Self(self.0 - self.0 % (u64::from(Self::DAY_SECONDS) * 1000)).after(Self::DAY_SECONDS)
    }
}

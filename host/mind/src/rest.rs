//! Time that the mind declares as rest, though it has work in hand, and the daily cap on it.

use human42_policy::Parameters;
use serde::{Deserialize, Serialize};

use crate::{Time, thought::Event};

/// How much the mind has rested today. Pauses that overlap count once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rest {
    until: Time,
    taken_ms: u64,
    day_ends: Time,
}

impl Rest {
    pub fn hear(&mut self, at: Time, event: &Event) {
        let Event::Paused { until } = *event else { return };
        if at >= self.day_ends {
            (self.taken_ms, self.day_ends) = (0, at.next_midnight());
        }
        self.taken_ms += until.0.saturating_sub(self.until.max(at).0);
        self.until = self.until.max(until);
    }

    /// When a pause that is `wished` to last until then must end, if it may happen at all.
    pub fn grant(&self, now: Time, wished: Time, parameters: &Parameters) -> Option<Time> {
        let cap_ms = u64::from(Time::DAY_SECONDS) * u64::from(parameters.rest_share);
        let left_ms = cap_ms.saturating_sub(if now < self.day_ends { self.taken_ms } else { 0 });
        Some(wished.min(Time(self.until.max(now).0 + left_ms))).filter(|until| *until > now)
    }
}

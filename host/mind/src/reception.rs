//! How visitors have taken to the site, as daily totals.

use std::{collections::BTreeMap, ops::AddAssign, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::Time;

const DAYS: usize = 30;

/// The totals of the last days that had any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reception(Arc<BTreeMap<u64, Signals>>);

/// Counts of what visitors did. Nothing in it tells one of them from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signals {
    /// Pages served to a browser that had no session.
    pub visitors: u64,
    /// Pages served to one that had been away.
    pub returns: u64,
    /// Sessions that sent their first thought.
    pub senders: u64,
    /// Permalinks served.
    pub permalinks_opened: u64,
    /// Permalinks shared.
    pub shares: u64,
    /// Bubbles chosen.
    pub taps: u64,
    /// Those that were the most activated at the time.
    pub taps_on_target: u64,
    /// Sessions that did their first thing on a page.
    pub first_interactions: u64,
    /// How long they took to, summed.
    pub first_interaction_ms: u64,
}

impl Reception {
    /// The start of each day with its totals, oldest first.
    pub fn days(&self) -> impl Iterator<Item = (Time, Signals)> {
        self.0.iter().map(|(day, signals)| (Time(day * u64::from(Time::DAY_SECONDS) * 1000), *signals))
    }

    /// Adds what was counted `at` a time.
    pub fn add(&mut self, at: Time, signals: Signals) {
        if signals != Signals::default() {
            let days = Arc::make_mut(&mut self.0);
            *days.entry(at.day()).or_default() += signals;
            if days.len() > DAYS {
                days.pop_first();
            }
        }
    }
}

impl AddAssign for Signals {
    fn add_assign(&mut self, more: Self) {
        self.visitors += more.visitors;
        self.returns += more.returns;
        self.senders += more.senders;
        self.permalinks_opened += more.permalinks_opened;
        self.shares += more.shares;
        self.taps += more.taps;
        self.taps_on_target += more.taps_on_target;
        self.first_interactions += more.first_interactions;
        self.first_interaction_ms += more.first_interaction_ms;
    }
}

//! Counting how visitors take to the site. Only totals leave this file.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use axum::http::HeaderMap;
use human42_engine::Engine;
use human42_mind::reception::Signals;

use crate::limits::{Limits, Visitor};

/// How often totals go to the log. A stop loses those that have not.
const FILED_EVERY: Duration = Duration::from_secs(600);

/// Being away this long makes the next page a return.
const ABSENCE: Duration = Duration::from_secs(1800);

/// How many visitors are told apart before all are forgotten.
const REMEMBERED: usize = 100_000;

/// The most taps and shares that one visitor can add.
const REPORTS_EACH: u8 = 50;

/// The longest that a first interaction counts as having taken.
const SLOWEST_MS: u64 = 600_000;

pub struct Reception {
    limits: Arc<Limits>,
    counting: Mutex<Counting>,
}

#[derive(Default)]
struct Counting {
    unfiled: Signals,
    visitors: HashMap<Visitor, Seen>,
}

struct Seen {
    last: Instant,
    has_interacted: bool,
    has_sent: bool,
    reports: u8,
}

/// Something that a visitor did.
pub enum Deed {
    FirstInteraction { ms: u64 },
    Tap { on_target: bool },
    Share,
    Send,
}

impl Reception {
    pub fn new(limits: Arc<Limits>) -> Self {
        Self { limits, counting: Mutex::default() }
    }

    /// Counts a page that is being served.
    pub fn visit(&self, request: &HeaderMap, is_permalink: bool) {
        let mut counting = self.counting();
        let (signals, seen) = counting.about(self.limits.visitor(request));
        signals.permalinks_opened += u64::from(is_permalink);
        match seen {
            Some(seen) => {
                signals.returns +=
                    u64::from(std::mem::replace(&mut seen.last, Instant::now()).elapsed() >= ABSENCE)
            }
            None => signals.visitors += 1,
        }
    }

    /// Counts a deed, if it comes with the session of a page that was served.
    pub fn count(&self, request: &HeaderMap, deed: Deed) {
        let mut counting = self.counting();
        let (signals, Some(seen)) = counting.about(self.limits.visitor(request)) else { return };
        match deed {
            Deed::FirstInteraction { ms } if !seen.has_interacted => {
                seen.has_interacted = true;
                signals.first_interactions += 1;
                signals.first_interaction_ms += ms.min(SLOWEST_MS);
            }
            Deed::Send => signals.senders += u64::from(!std::mem::replace(&mut seen.has_sent, true)),
            Deed::Tap { on_target } if seen.reports < REPORTS_EACH => {
                seen.reports += 1;
                signals.taps += 1;
                signals.taps_on_target += u64::from(on_target);
            }
            Deed::Share if seen.reports < REPORTS_EACH => {
                seen.reports += 1;
                signals.shares += 1;
            }
            _ => {}
        }
    }

    /// What has been counted and is not in the log yet.
    pub fn unfiled(&self) -> Signals {
        self.counting().unfiled
    }

    /// Files the totals every so often, for ever.
    pub async fn file_with(&self, engine: &Engine) -> ! {
        loop {
            tokio::time::sleep(FILED_EVERY).await;
            let signals = std::mem::take(&mut self.counting().unfiled);
            if signals != Signals::default() && engine.count(signals).await.is_err() {
                self.counting().unfiled += signals;
            }
        }
    }

    fn counting(&self) -> MutexGuard<'_, Counting> {
        self.counting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Counting {
    fn about(&mut self, visitor: Option<Visitor>) -> (&mut Signals, Option<&mut Seen>) {
        if self.visitors.len() >= REMEMBERED {
            self.visitors.clear();
        }
        let stranger = || Seen { last: Instant::now(), has_interacted: false, has_sent: false, reports: 0 };
        (&mut self.unfiled, visitor.map(|visitor| self.visitors.entry(visitor).or_insert_with(stranger)))
    }
}

//! The virtual clock, and what is due on it.

use std::{collections::BTreeMap, ops::Range};

use fastrand::Rng;
use human42_engine::Letter;
use human42_mind::{Time, Work, wording::Draft};
use human42_policy::Actor;

use crate::faults::Fault;

pub const SECOND: u64 = 1000;
pub const MINUTE: u64 = 60 * SECOND;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

/// Midnight on 1 January 2027.
const EPOCH: u64 = 1_798_761_600_000;

/// Something that will happen.
pub enum Happening {
    /// A visitor comes by.
    Visit,
    /// The owner does.
    OwnerLooksIn,
    /// Someone sends a thought.
    Thought(Actor, Draft),
    /// The owner gives an order.
    Order(Letter),
    /// One of an errand's results arrives.
    Result { work: Work, errand: u64, letter: Letter },
    /// Something goes wrong.
    Fault(Fault),
}

/// Times are milliseconds since the run began, and never go back. The world's own clock may.
pub struct Schedule {
    pub dice: Rng,
    elapsed: u64,
    skew: i64,
    /// What is due at the same moment happens in the order that it was planned.
    due: BTreeMap<(u64, u64), Happening>,
    planned: u64,
}

impl Schedule {
    pub fn new(seed: u64) -> Self {
        Self { dice: Rng::with_seed(seed), elapsed: 0, skew: 0, due: BTreeMap::new(), planned: 0 }
    }

    pub fn elapsed(&self) -> u64 {
        self.elapsed
    }

    /// What the world's clock reads.
    pub fn clock(&self) -> Time {
        Time((EPOCH + self.elapsed).saturating_add_signed(self.skew))
    }

    pub fn jump_clock(&mut self, by: i64) {
        self.skew += by;
    }

    /// Lets some time pass in which nothing can happen.
    pub fn stall(&mut self, within: Range<u64>) {
        self.elapsed += self.dice.u64(within);
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.dice.u32(..odds) == 0
    }

    /// Has something happen after a delay that is somewhere `within` a range.
    pub fn plan(&mut self, within: Range<u64>, happening: Happening) {
        self.planned += 1;
        self.due.insert((self.elapsed + self.dice.u64(within), self.planned), happening);
    }

    /// Loses every result that is on its way.
    pub fn lose_results(&mut self) {
        self.due.retain(|_, happening| !matches!(happening, Happening::Result { .. }));
    }

    /// Moves on to the next happening, or else to the mind's `wake` if that comes first.
    pub fn advance(&mut self, wake: Option<Time>) -> Option<Happening> {
        let wake = wake.map_or(u64::MAX, |wake| self.elapsed + wake.0.saturating_sub(self.clock().0));
        let next = self.due.first_entry().filter(|next| next.key().0 <= wake).map(|next| next.remove_entry());
        self.elapsed = self.elapsed.max(next.as_ref().map_or(wake, |((at, _), _)| *at));
        next.map(|(_, happening)| happening)
    }
}

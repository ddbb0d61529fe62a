//! How one agent has voted: whether it kept to its word, and whether it was right.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Time;

const DIVERGENCE_DAYS: u64 = 90;

/// An agent's record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Each recent day on which it projected and then voted.
    days: VecDeque<(u64, Divergence)>,
    /// Whether it was right, in each of its latest outcomes.
    judged: VecDeque<bool>,
    valence: i32,
}

/// An agent's votes, set against what it had projected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Divergence {
    /// The votes that had a projection.
    pub votes: u32,
    /// Those that were some other stance.
    pub differed: u32,
    /// Those that were on the other side.
    pub reversed: u32,
}

impl Record {
    /// How many of its latest outcomes an agent is held to.
    pub const OUTCOMES: usize = 20;

    /// The standing that it has won from other agents, less what it has lost to them.
    pub fn valence(&self) -> i32 {
        self.valence
    }

    /// How many of its latest [`OUTCOMES`](Self::OUTCOMES) went against it.
    pub fn refutations(&self) -> usize {
        self.judged.iter().filter(|right| !**right).count()
    }

    pub(super) fn divergence(&self, now: Time) -> Divergence {
        let recent = self.days.iter().filter(|(day, _)| day + DIVERGENCE_DAYS > now.day());
        recent.fold(Divergence::default(), |sum, (_, day)| sum.and(*day))
    }

    pub(super) fn compare(&mut self, at: Time, projected: i8, cast: i8) {
        let (differed, reversed) = (projected != cast, projected.signum() * cast.signum() < 0);
        let vote = Divergence { votes: 1, differed: differed.into(), reversed: reversed.into() };
        self.days.retain(|(day, _)| day + DIVERGENCE_DAYS > at.day());
        match self.days.back_mut() {
            Some((day, sum)) if *day >= at.day() => *sum = sum.and(vote),
            _ => self.days.push_back((at.day(), vote)),
        }
    }

    pub(super) fn judge(&mut self, right: bool, points: i32) {
        self.valence += points;
        self.judged.push_back(right);
        self.judged.drain(..self.judged.len().saturating_sub(Self::OUTCOMES));
    }

    pub(super) fn pardon(&mut self) {
        self.judged.clear();
    }
}

impl Divergence {
    fn and(self, other: Self) -> Self {
        Self {
            votes: self.votes + other.votes,
            differed: self.differed + other.differed,
            reversed: self.reversed + other.reversed,
        }
    }
}

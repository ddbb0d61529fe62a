//! The order in which waiting ideas get a committee.

use std::cmp::{Ordering, Reverse};

use human42_policy::Feature;
use human42_wit::MAX_SCORE;

use crate::{Mind, Time, thought::ThoughtId};

/// A scored idea's place in the queue. A better place compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The idea.
    pub thought: ThoughtId,
    /// The sum of its natural scores.
    pub total: i32,
    /// The attention for it less that against, in thousandths of a point.
    pub attention: i32,
    /// Whether its total is enough for agents to spend attention on it.
    pub above_threshold: bool,
    is_owners: bool,
    is_daydream: bool,
    rank: i64,
}

impl Place {
    pub(crate) fn may_be_shed(&self) -> bool {
        !self.above_threshold && !self.is_owners
    }
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |place: &Self| {
            (!place.is_owners, place.is_daydream, !place.above_threshold, Reverse(place.rank), place.thought)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Mind {
    /// The place of every scored idea in the pool, in no order.
    ///
    /// An idea ranks by its total and its attention. Against that, each scorer takes off up to one point
    /// for resembling recent thoughts, up to two for repeating abandoned ones, and one for each day of age.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let (scorers, bar) = (self.roster.scorers().count() as i64, self.attention_bar());
        self.thoughts.waiting().filter_map(move |(thought, sensed)| {
            let (total, attention) = (thought.total?, self.triage.attention.net(thought.id));
            let reading = |feature| i64::from(sensed.readings[feature]);
            let freshness = reading(Feature::NoveltyRecent) - 2 * reading(Feature::Repetition);
            // All ideas age together, so a later birth is as good as a lesser age, and needs no clock.
            let youth = (thought.received_at.0 / u64::from(Time::DAY_SECONDS)) as i64;
            Some(Place {
                thought: thought.id,
                total,
                attention,
                above_threshold: total >= bar,
                is_owners: thought.is_owners(),
                is_daydream: thought.is_daydream(),
                rank: i64::from(total) * 1000 + i64::from(attention) + scorers * (freshness + youth),
            })
        })
    }

    /// How many waiting ideas would get a committee before this one, if it is waiting and scored.
    pub fn ahead_of(&self, thought: ThoughtId) -> Option<usize> {
        let own = self.places().find(|place| place.thought == thought)?;
        Some(self.places().filter(|place| *place < own).count())
    }

    /// The least total that is worth attention.
    pub(crate) fn attention_bar(&self) -> i32 {
        let maximum = self.roster.scorers().count() as u32 * MAX_SCORE as u32;
        (maximum * self.world.parameters.attention_threshold).div_ceil(1000) as i32
    }
}

//! An agent's weights: what each one is on, how hard an idea presses on it, and how they drift.

use std::{cmp::Reverse, collections::BTreeMap};

use human42_policy::{Feature, Readings, TOPIC_PREFIX};

use super::{Agent, Charter};
use crate::{
    arithmetic::{apportion, correlation},
    hooks::News,
    thought::Sensed,
    world::World,
};

/// A vote this far along an agent's instinct is a strong opinion.
const STRONG: i32 = 5;
/// One that goes no further than this shows that it did not care.
const INDIFFERENT: i32 = 2;

/// The largest weight that a file can give, in hundredths.
const MAX_WEIGHT: i16 = 2000;

/// A weight on each feature, in hundredths.
pub type Weights = BTreeMap<String, i16>;

/// What a name in an agent's rules stands for.
#[derive(Clone, Copy, Debug)]
pub enum Column<'a> {
    /// A scale that every agent shares.
    Feature(Feature),
    /// One of the agent's own topics.
    Topic {
        /// What its file calls the topic.
        name: &'a str,
        /// The topic's place among the roster's.
        place: usize,
    },
}

/// One weight's share of a natural score.
#[derive(Clone, Copy, Debug)]
pub struct Pull<'a> {
    /// The weight's name.
    pub feature: &'a str,
    /// What it is on.
    pub column: Column<'a>,
    /// Whether the idea has more of that than an ordinary one.
    pub above_typical: bool,
    /// The share, in hundredths of a point.
    pub points: i32,
}

impl<'a> Column<'a> {
    /// What `feature` means to `agent`.
    pub fn named(agent: &Agent, feature: &'a str) -> Option<Self> {
        match feature.strip_prefix(TOPIC_PREFIX) {
            Some(name) => Some(Self::Topic { name, place: *agent.topics.get(name)? }),
            None => Feature::named(feature).map(Self::Feature),
        }
    }

    /// An idea's reading in it.
    pub fn reading(self, idea: &Sensed) -> i16 {
        match self {
            Self::Feature(feature) => idea.readings[feature],
            Self::Topic { place, .. } => idea.topics.get(place).copied().unwrap_or(0),
        }
    }

    /// An ordinary idea's.
    pub fn typical(self, typical: &Readings) -> i16 {
        match self {
            Self::Feature(feature) => typical[feature],
            Self::Topic { .. } => 0,
        }
    }
}

impl Agent {
    /// The weights that an idea presses on, hardest first.
    pub fn pulls<'a>(&'a self, idea: &Sensed, typical: &Readings) -> Vec<Pull<'a>> {
        let pull = |(feature, &weight): (&'a String, &i16)| {
            let column = Column::named(self, feature)?;
            let deviation = i32::from(column.reading(idea) - column.typical(typical));
            let points = deviation * i32::from(weight) / 1000;
            (points != 0).then_some(Pull { feature, column, above_typical: deviation > 0, points })
        };
        let mut pulls: Vec<Pull> = self.weights.iter().filter_map(pull).collect();
        pulls.sort_by_key(|pull| Reverse(pull.points.abs()));
        pulls
    }

    /// The correlation of its weights with those that its author wrote, in thousandths.
    pub fn likeness(&self) -> i32 {
        self.charter.likeness(&self.weights)
    }

    /// Its weights after a verdict, if that changes them. The one that drew it to the idea grows if it then
    /// felt strongly and shrinks if it did not care, and the others make up the difference.
    pub(crate) fn drifted(&self, news: &News, world: &World) -> Option<Weights> {
        let stance = news.stance(self.id()).filter(|_| news.outcome.is_none())?;
        let pulls = self.pulls(&news.sensed, &world.typical);
        let instinct = pulls.iter().map(|pull| pull.points).sum::<i32>().signum();
        let drawn_by = pulls.iter().find(|pull| pull.points.signum() == instinct)?.feature;
        let direction = match i32::from(stance) * instinct {
            STRONG.. => 1,
            ..=INDIFFERENT => -1,
            _ => return None,
        };

        let step = i64::from(world.parameters.drift_step / 10);
        let size =
            |(feature, weight): (&String, &i16)| if feature == drawn_by { 0 } else { weight.abs().into() };
        let given = BTreeMap::from_iter(apportion(step, &Vec::from_iter(self.weights.iter().map(size))));
        let moved = |(at, (feature, weight)): (usize, (&String, &i16))| {
            let growth = if feature == drawn_by { step } else { -given.get(&at).unwrap_or(&0) };
            let size = weight.abs() + direction * growth as i16;
            // A weight keeps its sign, or the agent would come to want what it was written to shun.
            (*weight == 0 || (1..=MAX_WEIGHT).contains(&size))
                .then(|| (feature.clone(), size * weight.signum()))
        };
        let weights: Weights = self.weights.iter().enumerate().map(moved).collect::<Option<_>>()?;
        let least = (world.parameters.drift_band as i32).min(self.likeness());
        (!given.is_empty() && self.charter.likeness(&weights) >= least).then_some(weights)
    }
}

impl Charter {
    /// The correlation of `weights` with its own, in thousandths. It is taken over every feature, so one that the
    /// agent ignores counts as a weight of nought.
    pub fn likeness(&self, weights: &Weights) -> i32 {
        let ignored = Feature::ALL.iter().filter(|feature| !self.values.contains_key(feature.name()));
        let pairs = weights.values().zip(self.values.values()).map(|(now, then)| (*now, *then));
        correlation(pairs.chain(ignored.map(|_| (0, 0)))).unwrap_or(1000)
    }
}

//! Looks for readings that break an agent, and shrinks them to the plainest that still do.

use std::{collections::BTreeMap, ops::RangeInclusive};

use fastrand::Rng;
use human42_mind::thought::Sensed;
use human42_policy::{Feature, TOPIC_PREFIX, thoughts};
use human42_runner::Fault;
use human42_wit::State;

use super::{Extent, Failure, POOL, Subject};
use crate::tasks;

/// Every size that a vector loop is likely to get wrong, and the largest.
const SIZES: [usize; 9] = [1, 2, 3, 7, 17, 64, 257, POOL, 0];

/// The most jobs that shrinking may take. Each takes a second if the failure is a missed deadline.
const SHRINKS: usize = 600;
const SLOW_SHRINKS: usize = 30;

/// Everything that an agent is handed, but for its memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    /// The pool.
    pub ideas: Vec<Sensed>,
    /// How the agent stands.
    pub state: State,
}

/// The plainest situation that was found to break an agent.
#[derive(Debug)]
pub struct Finding {
    /// The situation.
    pub situation: Situation,
    /// How it broke.
    pub failure: Failure,
}

/// One number in an idea.
#[derive(Clone, Copy)]
enum Place {
    Feature(Feature),
    Topic(usize),
}

impl Subject {
    /// Tries `rounds` pools of random and extreme readings, and returns how many ideas that came to.
    pub async fn probe(&self, seed: u64, rounds: usize) -> Result<usize, Finding> {
        let mut dice = Rng::with_seed(seed);
        let mut tried = 0;
        for &size in SIZES.iter().cycle().take(rounds) {
            let ideas = (0..size).map(|_| self.odd_idea(&mut dice)).collect();
            let situation = Situation { ideas, state: odd_state(&mut dice) };
            if let Some(failure) = self.failure_in(&situation).await {
                let left = if failure.fault == Fault::Deadline { SLOW_SHRINKS } else { SHRINKS };
                return Err(Shrinker { subject: self, best: Finding { situation, failure }, left }
                    .shrink()
                    .await);
            }
            tried += size;
        }
        Ok(tried)
    }

    /// The readings of `idea` that are not typical, by the names that agent files use.
    pub fn oddities(&self, idea: &Sensed) -> BTreeMap<String, f64> {
        let typical = self.idea(thoughts::typical());
        let name = |place| match place {
            Place::Feature(feature) => feature.name().to_owned(),
            Place::Topic(at) => format!("{TOPIC_PREFIX}{}", Vec::from_iter(self.agent.topics.keys())[at]),
        };
        let odd = self.places().filter(|place| place.of(idea) != place.of(&typical));
        odd.map(|place| (name(place), f64::from(place.of(idea)) / 1000.0)).collect()
    }

    /// An idea that is all at its extremes, all random, or typical but for a few of either.
    fn odd_idea(&self, dice: &mut Rng) -> Sensed {
        let mut idea = self.idea(thoughts::typical());
        let (changed, extreme) = ([0.1, 1.0][dice.usize(..2)], [0.0, 0.5, 1.0][dice.usize(..3)]);
        for place in self.places() {
            let range = place.range();
            let edges = [*range.start(), *range.end(), 0, 1, 500, 999];
            let reading =
                if dice.f32() < extreme { edges[dice.usize(..edges.len())] } else { dice.i16(range) };
            if dice.f32() < changed {
                place.set(&mut idea, reading);
            }
        }
        idea
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        Feature::ALL.iter().copied().map(Place::Feature).chain((0..self.agent.topics.len()).map(Place::Topic))
    }

    async fn failure_in(&self, Situation { ideas, state }: &Situation) -> Option<Failure> {
        let mut subject = self.clone();
        subject.agent.state = *state;
        // A world asks nothing but hooks about an empty pool.
        if ideas.is_empty() {
            let task = tasks::hooks_alone(&subject.agent, tasks::tick_hooks(&subject.agent, [], 0));
            return subject.attempt(ideas, task).await.err();
        }
        subject.run(ideas, Extent::Everything).await.err()
    }
}

fn odd_state(dice: &mut Rng) -> State {
    let mut pick = |among: &[i32]| among[dice.usize(..among.len())];
    State {
        standing: pick(&[0, 1000, 30_000, 100_000]),
        allowance: pick(&[0, 1, 500, 1000]),
        activation: pick(&[-10_000, 0, 1000, 10_000]),
        hunger: pick(&[0, 500, 1000]),
    }
}

struct Shrinker<'a> {
    subject: &'a Subject,
    best: Finding,
    left: usize,
}

impl Shrinker<'_> {
    async fn shrink(mut self) -> Finding {
        self.keep_if_it_fails(|situation| situation.state = State::NEWCOMER).await;
        self.drop_ideas().await;
        let typical = self.subject.idea(thoughts::typical());
        for at in 0..self.best.situation.ideas.len() {
            if !self.keep_if_it_fails(|situation| situation.ideas[at] = typical.clone()).await {
                for place in self.subject.places() {
                    self.move_towards(at, place, place.of(&typical)).await;
                }
            }
        }
        self.best
    }

    /// Removes runs of ideas, halving their length down to one.
    async fn drop_ideas(&mut self) {
        let mut run = self.best.situation.ideas.len() / 2;
        while run > 0 {
            let mut start = 0;
            while start + run <= self.best.situation.ideas.len() && run < self.best.situation.ideas.len() {
                if !self.keep_if_it_fails(|situation| drop(situation.ideas.drain(start..start + run))).await {
                    start += run;
                }
            }
            run = (run / 2).min(self.best.situation.ideas.len().div_ceil(2));
        }
    }

    /// Brings one reading as near to `typical` as it can be while the agent still fails.
    async fn move_towards(&mut self, at: usize, place: Place, typical: i16) {
        let (mut passes, mut fails) = (typical, place.of(&self.best.situation.ideas[at]));
        let mut next = typical;
        while next != fails {
            let failed = self.keep_if_it_fails(|situation| place.set(&mut situation.ideas[at], next)).await;
            *(if failed { &mut fails } else { &mut passes }) = next;
            next = fails + (passes - fails) / 2;
        }
    }

    async fn keep_if_it_fails(&mut self, change: impl FnOnce(&mut Situation)) -> bool {
        let Some(left) = self.left.checked_sub(1) else { return false };
        self.left = left;
        let mut situation = self.best.situation.clone();
        change(&mut situation);
        let Some(failure) = self.subject.failure_in(&situation).await else { return false };
        self.best = Finding { situation, failure };
        true
    }
}

impl Place {
    fn range(self) -> RangeInclusive<i16> {
        match self {
            Self::Feature(feature) => feature.range(),
            Self::Topic(_) => 0..=1000,
        }
    }

    fn of(self, idea: &Sensed) -> i16 {
        match self {
            Self::Feature(feature) => idea.readings[feature],
            Self::Topic(at) => idea.topics[at],
        }
    }

    fn set(self, idea: &mut Sensed, reading: i16) {
        match self {
            Self::Feature(feature) => idea.readings.set(feature, reading),
            Self::Topic(at) => idea.topics[at] = reading,
        }
    }
}

//! Visitors, and what they send.

use std::collections::VecDeque;

use fastrand::Rng;
use human42_mind::wording::Draft;
use human42_policy::{Actor, thoughts};

use crate::schedule::{DAY, Happening, MINUTE, Schedule};

const VISITS_A_DAY: u64 = 36;

/// More than the mind takes in a minute, so that it must shed and refuse.
const FLOOD: usize = 350;

/// How many of the latest thoughts a visitor may repeat.
const TALKED_OF: usize = 30;

/// What makes the scripted senses read a thought as out of the ordinary, and the odds of each.
const MARKERS: [(&str, u32); 5] =
    [("[[hold]]", 30), ("[[drop]]", 100), ("[[cage]]", 200), ("[[roster]]", 200), ("[[revenue]]", 100)];

#[derive(Default)]
pub struct Crowd {
    latest: VecDeque<String>,
}

impl Crowd {
    /// Has one visitor send a thought, and the next come later.
    pub fn visit(&mut self, schedule: &mut Schedule) {
        let thought = self.think(&mut schedule.dice);
        schedule.plan(0..1, Happening::Thought(Actor::Visitor, thought));
        schedule.plan(0..2 * DAY / VISITS_A_DAY, Happening::Visit);
    }

    pub fn flood(&mut self, schedule: &mut Schedule) {
        for _ in 0..FLOOD {
            let thought = self.think(&mut schedule.dice);
            schedule.plan(0..MINUTE / 2, Happening::Thought(Actor::Visitor, thought));
        }
    }

    pub fn think(&mut self, dice: &mut Rng) -> Draft {
        let text = match dice.u8(..200) {
            0 => format!("Set the ordinary threshold to {}%.", dice.u8(5..50)),
            1..30 if !self.latest.is_empty() => self.latest[dice.usize(..self.latest.len())].clone(),
            _ => {
                let marker = MARKERS.into_iter().find(|(_, odds)| dice.u32(..odds) == 0);
                format!("{} {}", spliced(dice), marker.map_or("", |(marker, _)| marker))
            }
        };
        self.latest.truncate(TALKED_OF - 1);
        self.latest.push_front(text.clone());
        Draft::new(&text, dice.bool().then_some("A visitor"), u32::MAX).unwrap_or_else(|_| self.think(dice))
    }
}

/// The start of one built-in thought and the end of another, which is seldom the same twice.
fn spliced(dice: &mut Rng) -> String {
    let mut words = || {
        let thoughts = thoughts::built_in();
        Vec::from_iter(thoughts[dice.usize(..thoughts.len())].text.split_whitespace())
    };
    let (first, second) = (words(), words());
    [&first[..first.len().div_ceil(2)], &second[second.len() / 2..]].concat().join(" ")
}

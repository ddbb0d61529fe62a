//! What goes wrong, and how often. Models that fail or lie are the script's own doing.

use std::ops::Range;

use human42_mind::Work;
use human42_policy::Actor;
use human42_runner::Runner;
use rustix::process::{Pid, Signal, kill_process};
use strum::VariantArray;

use crate::{
    crowd::Crowd,
    schedule::{DAY, HOUR, Happening, MINUTE, SECOND, Schedule},
};

/// One in this many commits is the engine's last.
pub const CRASH_ODDS: u32 = 3000;

/// Something that happens every so often, whatever the mind is doing.
#[derive(Clone, Copy, VariantArray)]
pub enum Fault {
    DeadWorker,
    Flood,
    ClockJump,
}

/// What becomes of one result of an errand.
pub enum Fate {
    Prompt(Range<u64>),
    Slow(Range<u64>),
    Lost,
}

impl Fault {
    /// Each kind comes on the first day, so that a short run meets them all.
    pub fn begin(schedule: &mut Schedule) {
        Self::VARIANTS.iter().for_each(|fault| schedule.plan(0..DAY, Happening::Fault(*fault)));
    }

    pub fn strike(self, schedule: &mut Schedule, crowd: &mut Crowd, runner: &Runner) {
        let next = match self {
            Self::DeadWorker => {
                // One draw however many workers there are, so that every machine has the same run.
                let (draw, workers) = (usize::from(schedule.dice.u8(..)), runner.workers());
                let pid = workers[draw % workers.len()].pid.and_then(|pid| Pid::from_raw(pid as i32));
                // One that is already dead will do as well.
                pid.map(|pid| kill_process(pid, Signal::KILL));
                0..2 * DAY
            }
            Self::Flood => {
                crowd.flood(schedule);
                25 * DAY..35 * DAY
            }
            Self::ClockJump => {
                let by = schedule.dice.i64(-(HOUR as i64)..=HOUR as i64);
                schedule.jump_clock(by);
                // The next comes soon after a thought, since only a mind at work can be upset by it.
                let (thought, at) = (crowd.think(&mut schedule.dice), schedule.dice.u64(..2 * DAY));
                schedule.plan(at..at + 1, Happening::Thought(Actor::Visitor, thought));
                at..at + MINUTE
            }
        };
        schedule.plan(next, Happening::Fault(self));
    }
}

impl Fate {
    pub fn of(work: Work, faults: bool, schedule: &mut Schedule) -> Self {
        if !matches!(work, Work::Speak(..) | Work::Vote(_)) {
            return Self::Prompt(1..50);
        }
        match faults.then(|| schedule.dice.u32(..1000)) {
            Some(0) => Self::Lost,
            Some(1..5) => Self::Slow(30 * SECOND..10 * MINUTE),
            _ => Self::Prompt(SECOND..5 * SECOND),
        }
    }
}

//! The loop that stands in for the engine's own: it starts errands, and delivers what falls due.

use std::{collections::BTreeMap, time::Duration};

use human42_broker::{Broker, Config, Models};
use human42_engine::{Error, Folder, Letter, Lockstep, Scribe, SendError, Setup, replay::Replay};
use human42_mind::{
    Event, Input, Mind, Work,
    thought::{self, ThoughtId},
};
use human42_runner::Runner;
use human42_store::Head;

use crate::{
    Counts, Invariant, Plan, Report, Violation,
    crowd::Crowd,
    faults::{CRASH_ODDS, Fate, Fault},
    invariants::{self, Finding},
    owner,
    schedule::{DAY, HOUR, Happening, MINUTE, SECOND, Schedule},
};

pub struct Run<'a> {
    plan: Plan,
    folder: &'a Folder,
    runner: &'a Runner,
    schedule: Schedule,
    crowd: Crowd,
    /// The number of the errand that is doing each piece of work, and how many of its results are to come.
    under_way: BTreeMap<Work, (u64, usize)>,
    errands: u64,
    days_ended: u32,
    /// The last thought that came before the last day ended.
    last_thought: ThoughtId,
    counts: Counts,
}

/// Why an engine's life is over.
enum End {
    Crashed,
    Finished,
    Broke(Finding),
}

impl<'a> Run<'a> {
    pub fn new(plan: Plan, folder: &'a Folder, runner: &'a Runner) -> Self {
        let mut schedule = Schedule::new(plan.seed);
        schedule.plan(0..HOUR, Happening::Visit);
        schedule.plan(0..HOUR, Happening::OwnerLooksIn);
        if plan.faults {
            Fault::begin(&mut schedule);
        }
        let (crowd, under_way, errands, days_ended, counts) = Default::default();
        Self {
            plan,
            folder,
            runner,
            schedule,
            crowd,
            under_way,
            errands,
            days_ended,
            last_thought: ThoughtId(0),
            counts,
        }
    }

    pub async fn finish(mut self, mut progress: impl FnMut(u32, &Counts)) -> Result<Report, Error> {
        let (mut live, mut head) = (Mind::default(), Head::empty());
        let finding = loop {
            let scribe = Scribe::open(self.folder.clone()).await?;
            if *scribe.mind() != live {
                break Some((
                    Invariant::Replay,
                    "a restart found another state than the crash left".to_owned(),
                ));
            }
            let mut world = self.start(scribe).await?;
            let end = self.live(&mut world, &mut progress).await?;
            (live, head) = (world.mind().clone(), world.head());
            match end {
                End::Crashed => self.crash(),
                End::Broke(finding) => break Some(finding),
                End::Finished => break self.replay(&live).await?,
            }
        };
        Ok(Report {
            log_digest: head.hash,
            counts: Counts { events: head.seq, ..self.counts },
            violation: finding.map(|(invariant, what)| Violation { invariant, seq: head.seq, what }),
        })
    }

    async fn start(&self, scribe: Scribe) -> Result<Lockstep, Error> {
        let Plan { seed, faults, bug, ref parameters, ref agents, .. } = self.plan;
        let models = Models::Scripted { unreliable: faults };
        let config = Config { models, seed, folder: None, timeout: Duration::ZERO, free: true };
        let setup = Setup {
            parameters: parameters.clone(),
            agents: Some(agents.clone()),
            rejections: Vec::new(),
            labels: None,
            scripted: true,
            broker: Broker::start(config).expect("a script needs no setting up"),
            runner: self.runner.clone(),
        };
        let mut world = Lockstep::start(scribe, setup, self.schedule.clock(), seed).await?;
        bug.into_iter().for_each(|bug| world.plant(Box::new(bug)));
        Ok(world)
    }

    async fn live(
        &mut self,
        world: &mut Lockstep,
        progress: &mut impl FnMut(u32, &Counts),
    ) -> Result<End, Error> {
        loop {
            while self.days_ended < self.plan.days && self.schedule.elapsed() / DAY > self.days_ended.into() {
                self.days_ended += 1;
                self.last_thought = ThoughtId(world.mind().thoughts().received());
                progress(self.days_ended, &self.counts);
            }
            if let Some(end) = self.ending(world.mind()) {
                return Ok(end);
            }
            self.start_errands(world).await?;
            let happening = self.schedule.advance(world.mind().next_wake());
            if let Some(letter) = self.letter(happening, world)
                && let Some(end) = self.deliver(letter, world).await?
            {
                return Ok(end);
            }
        }
    }

    /// After the last day the run waits for every thought in hand, as long as any could lawfully take.
    fn ending(&self, mind: &Mind) -> Option<End> {
        let overtime = self.schedule.elapsed().checked_sub(u64::from(self.plan.days) * DAY)?;
        let Some(oldest) = mind.thoughts().live().find(|thought| thought.id <= self.last_thought) else {
            return Some(End::Finished);
        };
        let parameters = &self.plan.parameters;
        let longest = u64::from(parameters.held_hours) * HOUR + u64::from(parameters.pool_days + 7) * DAY;
        let what = || format!("thought {} is still {}", oldest.id, oldest.status());
        (overtime > longest).then(|| End::Broke((Invariant::Ending, what())))
    }

    /// Results of work that the mind has stopped waiting for still arrive, as they can in a real engine.
    async fn start_errands(&mut self, world: &mut Lockstep) -> Result<(), Error> {
        let wanted = world.mind().work();
        self.under_way.retain(|work, _| wanted.contains(work));
        for work in Vec::from_iter(wanted.into_iter().filter(|work| !self.under_way.contains_key(work))) {
            let letters = world.carry_out(work).await?;
            self.errands += 1;
            self.under_way.insert(work, (self.errands, letters.len()));
            for letter in letters {
                let fate = Fate::of(work, self.plan.faults, &mut self.schedule);
                self.counts.faults += u64::from(!matches!(fate, Fate::Prompt(_)));
                if let Fate::Prompt(delay) | Fate::Slow(delay) = fate {
                    self.schedule.plan(delay, Happening::Result { work, errand: self.errands, letter });
                }
            }
        }
        Ok(())
    }

    /// Lets something happen, and returns the letter that it brings. When nothing does, it is the mind's timer.
    fn letter(&mut self, happening: Option<Happening>, world: &Lockstep) -> Option<Letter> {
        let Some(happening) = happening else { return Some(Letter::result(Input::TimePassed)) };
        let (crowd, schedule) = (&mut self.crowd, &mut self.schedule);
        match happening {
            Happening::Result { work, errand, letter } => {
                self.under_way.retain(|doing, (number, to_come)| {
                    *to_come -= usize::from((*doing, *number) == (work, errand));
                    *to_come > 0 || *number != errand
                });
                return Some(letter);
            }
            Happening::Order(letter) => return Some(letter),
            Happening::Thought(actor, draft) => return Some(world.submission(actor, draft)),
            // Nobody comes after the last day, but the hours must still pass.
            _ if self.days_ended == self.plan.days => schedule.plan(HOUR..2 * HOUR, happening),
            Happening::Visit => crowd.visit(schedule),
            Happening::OwnerLooksIn => owner::look_in(world.mind(), crowd, schedule),
            Happening::Fault(fault) => {
                fault.strike(schedule, crowd, self.runner);
                self.counts.faults += 1;
            }
        }
        None
    }

    async fn deliver(&mut self, letter: Letter, world: &mut Lockstep) -> Result<Option<End>, Error> {
        let before = world.mind().clone();
        let events = match world.deliver(self.schedule.clock(), letter).await {
            Err(SendError::Refused(_)) => return Ok(None),
            delivered => delivered?,
        };
        let mind = world.mind();
        for event in &events {
            self.counts.hear(event);
            if let Event::Thought(id, thought::Event::Closed(_)) = event {
                mind.thoughts()
                    .get(*id)
                    .into_iter()
                    .for_each(|it| owner::follow_up(mind, it, &mut self.schedule));
            }
        }
        Ok(match invariants::check(&before, &events, mind, world.archive()).await? {
            Err(finding) => Some(End::Broke(finding)),
            Ok(()) => (self.plan.faults && self.schedule.one_in(CRASH_ODDS)).then_some(End::Crashed),
        })
    }

    /// The engine is dropped with no stop and no checkpoint, and all that it had in flight goes with it.
    fn crash(&mut self) {
        self.counts.faults += 1;
        self.under_way.clear();
        self.schedule.lose_results();
        self.schedule.stall(SECOND..10 * MINUTE);
    }

    async fn replay(&self, live: &Mind) -> Result<Option<Finding>, Error> {
        let mut replay = Replay::open(self.folder, Some(self.runner.clone())).await?;
        loop {
            match replay.step().await {
                Ok(Some(_)) => {}
                Ok(None) if replay.mind() == live && replay.summary().ballots_erased == 0 => return Ok(None),
                Ok(None) => return Ok(Some((Invariant::Replay, "the log ends in another state".to_owned()))),
                Err(error @ (Error::Diverged { .. } | Error::Unreadable { .. })) => {
                    return Ok(Some((Invariant::Replay, error.to_string())));
                }
                Err(error) => return Err(error),
            }
        }
    }
}

//! From a thought's arrival to the pool: limits, shedding, moderation and the held queue.

use std::{collections::VecDeque, sync::Arc};

use human42_policy::{Actor, Feature, Parameters, Source};
use human42_wit::Digest;
use serde::{Deserialize, Serialize};

use crate::{
    Class, Mind, Refusal, Time,
    thought::{Arrival, Assessed, Concern, Ending, Event, Ruling, Stage, Thought, ThoughtId, Words},
    triage::Place,
    turn::Turn,
};

/// A thought that a person has sent.
#[derive(Clone, Debug)]
pub struct Submission {
    /// Its text.
    pub text: Words,
    /// The name that they put to it.
    pub name: Option<Words>,
    /// The digest of the secret that they will be given.
    pub receipt: Digest,
}

/// How many thoughts arrived in each second of the last minute.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrivals(VecDeque<(u64, u32)>);

impl Arrivals {
    pub fn hear(&mut self, at: Time, event: &Event) {
        if !matches!(event, Event::Received(_)) {
            return;
        }
        self.0.retain(|(second, _)| second + 60 > at.second());
        match self.0.back_mut() {
            Some((second, count)) if *second == at.second() => *count += 1,
            _ => self.0.push_back((at.second(), 1)),
        }
    }

    fn in_minute_to(&self, now: Time) -> u32 {
        self.0.iter().filter(|(second, _)| second + 60 > now.second()).map(|(_, count)| count).sum()
    }
}

pub(crate) fn submit(turn: &mut Turn, actor: Actor, submission: Submission) -> Result<(), Refusal> {
    if actor != Actor::Owner {
        make_room(turn)?;
    }
    let Submission { text, name, receipt } = submission;
    let source = if actor == Actor::Owner { Source::Owner } else { Source::Visitor };
    receive(turn, Arrival { source, text, name, receipt: Some(receipt), author: None, call: None });
    Ok(())
}

pub(crate) fn receive(turn: &mut Turn, arrival: Arrival) {
    turn.tell(turn.mind().thoughts.next_id(), Event::Received(arrival));
}

/// Past either cap, a newcomer takes the place of the lowest-ranked thought that the roster has passed
/// over. A thought that nobody has scored, or that is worth attention, is never shed.
fn make_room(turn: &mut Turn) -> Result<(), Refusal> {
    let (mind, parameters) = (turn.mind(), turn.parameters());
    if mind.arrivals.in_minute_to(turn.now()) < parameters.global_per_minute
        && mind.thoughts.in_hand().count() < parameters.pool_cap as usize
    {
        return Ok(());
    }
    let lowest = mind.places().max().filter(Place::may_be_shed).ok_or(Refusal::Crowded)?;
    turn.tell(lowest.thought, Event::Ended(Ending::ShedFromPool));
    Ok(())
}

pub(crate) fn moderated(turn: &mut Turn, id: ThoughtId, ruling: Ruling) {
    let mind = turn.mind();
    let Some(thought) = mind.thoughts.get(id).filter(|thought| thought.stage == Stage::Moderating) else {
        return;
    };
    // No moderator has passed the exam that would let it be the last word on a public world.
    let advises_only = mind.world.is_public() && thought.arrival.source == Source::Visitor;
    match ruling {
        Ruling::Pass if advises_only => hold(turn, id, Concern::PublicWorld),
        Ruling::Pass => turn.tell(id, Event::Passed),
        Ruling::Hold(concern) => hold(turn, id, concern),
        Ruling::Drop { class, likelihood } if advises_only => {
            hold(turn, id, Concern::Resembles { class, likelihood });
        }
        Ruling::Drop { class, likelihood } => {
            turn.tell(id, Event::Ended(Ending::Moderated { class, likelihood }))
        }
    }
}

fn hold(turn: &mut Turn, id: ThoughtId, concern: Concern) {
    turn.tell(id, Event::Held(concern));
    let held: Vec<ThoughtId> = turn.mind().thoughts.held().map(|thought| thought.id).collect();
    for &oldest in &held[..held.len().saturating_sub(turn.parameters().held_cap as usize)] {
        turn.tell(oldest, Event::Ended(Ending::ShedFromHeld));
    }
}

pub(crate) fn review(turn: &mut Turn, id: ThoughtId, pass: bool) -> Result<(), Refusal> {
    let Some(Stage::Held { .. }) = turn.mind().thoughts.stage(id) else { return Err(Refusal::NotHeld(id)) };
    turn.tell(id, if pass { Event::Passed } else { Event::Ended(Ending::DroppedByOwner) });
    Ok(())
}

pub(crate) fn assessed(turn: &mut Turn, id: ThoughtId, result: Result<Assessed, String>) {
    let Some(thought) = turn.mind().thoughts.get(id).filter(|thought| thought.stage == Stage::Assessing)
    else {
        return;
    };
    let Assessed { mut sensed, target, vector, mention, named } = match result {
        Ok(assessed) => assessed,
        Err(why) => return turn.tell(id, Event::Ended(Ending::Unreadable { why })),
    };
    sensed.readings.set(thought.arrival.source.feature(), 1000);
    sensed.readings.set(Feature::Attributed, if thought.arrival.name.is_some() { 1000 } else { 0 });
    let class = Class::of(&sensed.readings, target, &mention, &turn.parameters());
    let event = match (class == Class::Threshold).then(|| mention.amendment(turn.mind())).transpose() {
        Ok(amendment) => Event::Assessed { sensed: Arc::new(sensed), class, vector, amendment, named },
        Err(flaw) => Event::Ended(Ending::Refused(flaw)),
    };
    turn.tell(id, event);
}

pub(crate) fn topics_read(turn: &mut Turn, id: ThoughtId, topics: Vec<i16>) {
    if turn.mind().thoughts.stage(id) == Some(&Stage::Waiting) {
        turn.tell(id, Event::TopicsRead(topics));
    }
}

/// Ends the thoughts that have waited too long.
pub(crate) fn expire(turn: &mut Turn) {
    let parameters = turn.parameters();
    let overdue: Vec<(ThoughtId, Ending)> = (turn.mind().thoughts.live())
        .filter_map(|thought| {
            let (at, ending) = expiry(thought, &parameters)?;
            (at <= turn.now()).then_some((thought.id, ending))
        })
        .collect();
    for (id, ending) in overdue {
        turn.tell(id, Event::Ended(ending));
    }
}

pub(crate) fn next_expiry(mind: &Mind) -> Option<Time> {
    mind.thoughts.live().filter_map(|thought| expiry(thought, &mind.world.parameters)).map(|(at, _)| at).min()
}

fn expiry(thought: &Thought, parameters: &Parameters) -> Option<(Time, Ending)> {
    match thought.stage {
        Stage::Held { since, .. } => {
            Some((since.after(parameters.held_hours * Time::HOUR_SECONDS), Ending::NeverReviewed))
        }
        Stage::Waiting => {
            Some((thought.seat_from.after(parameters.pool_days * Time::DAY_SECONDS), Ending::NeverSeated))
        }
        _ => None,
    }
}

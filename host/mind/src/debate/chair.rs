//! Running a deliberation: convening it, taking each turn, pacing it and opening its ballot.

use std::{cmp::Reverse, collections::BTreeMap};

use human42_policy::Parameters;

use super::{Assembly, Author, Cue, Debate, Form, Move, Speech, Step, agenda};
use crate::{
    Mind, Time,
    ballot::{self, BallotId, Choice, Committee, Seat},
    memory::{self, Nearness},
    roster::{self, AgentId},
    thought::{Event, Thought, ThoughtId, Words},
    triage::SyncReport,
    turn::Turn,
};

/// What a speaker's model said.
#[derive(Clone, Copy, Debug)]
pub struct Utterance {
    /// The stance that it took, which is then held to the speaker's room.
    pub stance: i8,
    /// Its words, unless it had none.
    pub text: Option<Words>,
    /// The record of the call.
    pub call: Words,
}

pub(crate) fn convene(
    turn: &mut Turn,
    id: BallotId,
    choices: &BTreeMap<AgentId, Choice>,
    nearness: &Nearness,
    sync: SyncReport,
) {
    let (mind, parameters) = (turn.mind(), turn.parameters());
    let Some((thought @ Thought { class: Some(class), scores: Some(scores), .. }, committee)) =
        mind.committee(id)
    else {
        return;
    };
    let (mut seats, mut recalled) = (Vec::new(), BTreeMap::new());
    for (agent, natural) in committee.members() {
        let memories = mind.memories.recall(agent, nearness, &parameters);
        let anchor = memory::anchor(*natural, &memories, &parameters);
        seats.push(Seat::new(agent, *natural, anchor, choices.get(agent), *class, &parameters));
        recalled.extend((!memories.is_empty()).then(|| (agent.clone(), memories)));
    }
    let author = thought.arrival.author.as_ref().and_then(|agent| {
        let projection = choices.get(agent).and_then(|choice| choice.projection);
        Some(Author { agent: agent.clone(), natural: *scores.get(agent)?, projection })
    });
    let onlookers = onlookers(thought, committee, &parameters);
    let has_hook =
        |id: &&AgentId| mind.roster.get(id.as_str()).is_some_and(|it| it.charter.wiring.presence.is_some());
    let own_projections = choices.keys().filter(has_hook).cloned().collect();
    let assembly = Assembly {
        seats,
        author,
        onlookers,
        own_projections,
        allowance: parameters.conversation_allowance,
        recalled,
    };
    turn.tell(id.thought, Event::Convened { assembly: assembly.into(), sync: sync.clone() });
    roster::quarantine(turn, &sync);
}

fn onlookers(thought: &Thought, committee: &Committee, parameters: &Parameters) -> Vec<(AgentId, i8)> {
    let scores = thought.scores.iter().flat_map(|scores| scores.iter());
    let mut onlookers = Vec::from_iter(
        scores
            .filter(|(_, natural)| u32::from(natural.unsigned_abs()) >= parameters.seating_affinity)
            .filter(|(agent, _)| !committee.seats(agent) && thought.arrival.author.as_ref() != Some(agent))
            .map(|(agent, natural)| (agent.clone(), *natural)),
    );
    onlookers.sort_by_cached_key(|(agent, natural)| (Reverse(natural.abs()), ballot::lot(thought.id, agent)));
    onlookers
}

pub(crate) fn spoke(
    turn: &mut Turn,
    id: BallotId,
    step: Step,
    agent: AgentId,
    said: Result<Utterance, String>,
) {
    let Some((_, debate)) = turn.mind().arguing(id).filter(|(_, debate)| debate.step == Some(step)) else {
        return;
    };
    let Some(cue) = debate.floor.iter().find(|cue| cue.speaker == agent) else { return };
    let event = match said {
        Ok(Utterance { stance, text, call }) => {
            let speech =
                Speech { text, call: Some(call), ..speech(debate, step, cue, stance, &turn.parameters()) };
            let has_news = speech.moved.is_some() || step.form != Form::Reconsideration;
            if has_news && text.is_some() { Event::Spoke(speech) } else { Event::Stayed { agent, call } }
        }
        Err(why) => Event::Silent { agent, why },
    };
    turn.tell(id.thought, event);
}

/// A turn without its words, which takes its speaker as near to `wish` as its room allows.
fn speech(debate: &Debate, step: Step, cue: &Cue, wish: i8, parameters: &Parameters) -> Speech {
    let (Step { round, form }, Cue { speaker, to }) = (step, cue.clone());
    let (room, from) = (debate.room(&speaker, form), debate.stands(&speaker));
    let stance = wish.clamp(*room.start(), *room.end());
    let weighs = |earlier: &Speech| match form {
        Form::Reply => earlier.form == Form::Question && earlier.to.as_ref() == Some(&speaker),
        Form::Answer => earlier.form == Form::Argument && earlier.to.as_ref() == Some(&speaker),
        Form::Reconsideration => {
            matches!(earlier.form, Form::Argument | Form::Answer) && earlier.speaker != speaker
        }
        _ => false,
    };
    let weighed = debate.numbered().filter(|(_, earlier)| earlier.round == round && weighs(earlier));
    let moved = (stance != from).then(|| Move { from, by: weighed.map(|(number, _)| number).collect() });
    Speech { speaker, form, round, to, text: None, call: None, cost: form.cost(parameters), stance, moved }
}

/// Takes every deliberation as far as it can go without a model or a wait.
pub(crate) fn advance(turn: &mut Turn) {
    let arguing: Vec<ThoughtId> = debates(turn.mind()).map(|(thought, _)| thought.id).collect();
    for id in arguing {
        while let Some(event) = next_event(turn.mind(), turn.now(), id) {
            turn.tell(id, event);
        }
    }
}

fn next_event(mind: &Mind, now: Time, id: ThoughtId) -> Option<Event> {
    let (thought, debate) = debates(mind).find(|(thought, _)| thought.id == id)?;
    let parameters = &mind.world.parameters;
    if ceiling(mind, debate).is_some_and(|ceiling| ceiling <= now) {
        return Some(Event::Adjourned);
    }
    if let (Some(step), [cue, ..]) = (debate.step, &debate.floor[..]) {
        return if step.form == Form::Thumb {
            Some(Event::Spoke(speech(debate, step, cue, 0, parameters)))
        } else {
            let is_overdue = patience(mind, debate).is_some_and(|until| until <= now);
            is_overdue.then(|| Event::Silent { agent: cue.speaker.clone(), why: ballot::too_slow(mind) })
        };
    }
    let next = agenda::next(debate, parameters);
    let wished = not_before(debate, next.as_ref().map(|(step, _)| *step), parameters);
    match (debate.paused_until, wished.and_then(|wished| mind.rest.grant(now, wished, parameters))) {
        (Some(until), _) if until > now => None,
        (None, Some(until)) => Some(Event::Paused { until }),
        _ => Some(match next {
            Some((step, cues)) => Event::Called { step, cues },
            None if debate.is_adjourned() => {
                let threshold = thought.class?.threshold(parameters);
                Event::Opened { seats: debate.assembly.seats.clone(), threshold, sync: None }
            }
            None => Event::Adjourned,
        }),
    }
}

/// The moment that watchers are given until, before the `next` step or the vote.
fn not_before(debate: &Debate, next: Option<Step>, parameters: &Parameters) -> Option<Time> {
    match next {
        Some(Step { form: Form::Argument, .. }) => {
            let (ended, _) = debate.speeches.iter().rfind(|(_, speech)| speech.form == Form::Answer)?;
            Some(ended.after(parameters.debate_round_pause_seconds))
        }
        None if !debate.speeches.is_empty() => {
            Some(debate.adjourned_at?.after(parameters.debate_quiet_seconds))
        }
        _ => None,
    }
}

pub(crate) fn next_wake(mind: &Mind) -> Option<Time> {
    debates(mind)
        .flat_map(|(_, debate)| [debate.paused_until, patience(mind, debate), ceiling(mind, debate)])
        .flatten()
        .min()
}

/// A step waits for its speakers as long as a ballot does for its seats.
fn patience(mind: &Mind, debate: &Debate) -> Option<Time> {
    let since = debate.called_at.max(mind.world.staffed_since()?);
    (!debate.floor.is_empty()).then(|| since.after(mind.world.parameters.ballot_ceiling_seconds))
}

/// Time during which the engine was down or its models were loading is held against no debate.
fn ceiling(mind: &Mind, debate: &Debate) -> Option<Time> {
    let since = debate.began.max(mind.world.staffed_since()?);
    (!debate.is_adjourned()).then(|| since.after(mind.world.parameters.debate_ceiling_seconds))
}

/// Those under way. Without models, none is.
fn debates(mind: &Mind) -> impl Iterator<Item = (&Thought, &Debate)> {
    let deliberating = mind.thoughts.deliberating().filter(|_| mind.world.staff().is_some());
    deliberating.filter_map(|thought| Some((&**thought, thought.arguing()?)))
}

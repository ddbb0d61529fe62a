//! The review of the roster that follows every two hundred new ideas from people: who is put on notice, and who goes.

use std::{collections::BTreeMap, fmt, sync::Arc};

use human42_policy::Feature;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Agent, AgentId, Cause, Roster};
use crate::{
    Mind, Time,
    arithmetic::correlation,
    merit::Record,
    thought::{self, Ending, Thought},
    turn::Turn,
};

/// How many ideas a review looks back on.
const IDEAS: usize = 200;
/// The `novelty_recent` that an idea needs to count, so that a flood of copies makes nobody look idle.
const NOVEL: i16 = 500;
/// The size of natural score that shows an agent to be of use, even where a seat takes more.
const INTEREST: u32 = 3;
/// How many of its latest outcomes must have gone against an agent.
const REFUTATIONS: usize = 16;

/// What the next review will go by, and what the last one found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pruning {
    ideas: usize,
    /// For each of those ideas, a scorer's natural score, or the number of seats that a modulator swayed.
    traces: Arc<BTreeMap<AgentId, Vec<i8>>>,
    notices: Arc<BTreeMap<AgentId, Notice>>,
    last_pruned: Option<Time>,
}

/// A warning that an agent may be pruned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// Why.
    pub ground: Ground,
    /// It goes at a review after this time, unless some review has cleared it. None if it is only redundant:
    /// that says as much about the ideas as about the agent, so the owner decides.
    pub until: Option<Time>,
}

/// A reason to prune an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// No idea interested it.
    Disuse,
    /// It keeps backing the wrong side.
    BadOutcomes,
    /// It scores much as this other agent does.
    Redundant(AgentId),
}

/// A review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// These agents are on notice now, and no others.
    Reviewed(Arc<BTreeMap<AgentId, Notice>>),
}

impl Pruning {
    /// The notice that an agent is on.
    pub fn notice(&self, agent: &AgentId) -> Option<&Notice> {
        self.notices.get(agent)
    }

    pub(crate) fn apply(&mut self, Event::Reviewed(notices): &Event) {
        (self.ideas, self.traces, self.notices) = (0, Arc::default(), notices.clone());
    }

    pub(crate) fn hear_thought(&mut self, roster: &Roster, thought: &Thought, event: &thought::Event) {
        let (thought::Event::Seated { scores, .. } | thought::Event::Ended(Ending::Unseated { scores, .. })) =
            event
        else {
            return;
        };
        let is_novel = thought.sensed.as_ref().is_some_and(|it| it.readings[Feature::NoveltyRecent] >= NOVEL);
        // The mind daydreams about its own pages, which would make every specialist look idle.
        if !is_novel || thought.is_daydream() || !thought.voids.is_empty() || self.ideas == IDEAS {
            return;
        }
        self.ideas += 1;
        for agent in roster.agents() {
            let swayed = || thought.sway.iter().filter(|sway| sway.agent == *agent.id()).count() as i8;
            let mark = if agent.is_scorer() { scores.get(agent.id()).copied() } else { Some(swayed()) };
            Arc::make_mut(&mut self.traces).entry(agent.id().clone()).or_default().extend(mark);
        }
    }

    pub(crate) fn hear_roster(&mut self, at: Time, event: &super::Event) {
        Arc::make_mut(&mut self.traces).remove(event.agent());
        Arc::make_mut(&mut self.notices).remove(event.agent());
        if let super::Event::Archived { cause: Cause::Pruned, .. } = event {
            self.last_pruned = Some(at);
        }
    }

    /// An agent's trace, if it was there for every idea.
    fn trace(&self, agent: &Agent) -> Option<&[i8]> {
        self.traces.get(agent.id()).map(Vec::as_slice).filter(|trace| trace.len() == IDEAS)
    }
}

pub(crate) fn review_if_due(turn: &mut Turn) {
    let (mind, now) = (turn.mind(), turn.now());
    if mind.pruning.ideas < IDEAS {
        return;
    }
    let fresh = now.after(mind.world.parameters.notice_days * Time::DAY_SECONDS);
    let notice = |agent: &Agent| {
        let ground = ground(mind, agent)?;
        let until = mind.pruning.notice(agent.id()).and_then(|earlier| earlier.until).unwrap_or(fresh);
        let until = (!matches!(ground, Ground::Redundant(_))).then_some(until);
        Some((agent.id().clone(), Notice { ground, until }))
    };
    let notices = BTreeMap::from_iter(mind.roster.agents().filter_map(notice));

    // One a day at most, so that the owner sees a run of prunings before it has gone far.
    let may_prune = mind.pruning.last_pruned.is_none_or(|last| last.after(Time::DAY_SECONDS) <= now);
    let can_spare = |agent: &Agent| {
        !agent.is_scorer() || mind.roster_floors().all(|floor| mind.roster.scorers().count() > floor)
    };
    let pruned = (notices.iter())
        .filter(|(id, notice)| {
            may_prune
                && notice.until.is_some_and(|until| until <= now)
                && mind.roster.get(id.as_str()).is_some_and(can_spare)
        })
        .min_by_key(|(_, notice)| notice.until)
        .map(|(id, _)| id.clone());
    turn.emit(crate::Event::Pruning(Event::Reviewed(notices.into())));
    if let Some(agent) = pruned {
        turn.emit(crate::Event::Roster(super::Event::Archived { agent, cause: Cause::Pruned }));
    }
}

fn ground(mind: &Mind, agent: &Agent) -> Option<Ground> {
    let parameters = &mind.world.parameters;
    let is_safe = |agent: &Agent| agent.charter.daydreams() || parameters.protects(agent.id().as_str());
    if is_safe(agent) {
        return None;
    }
    if mind.merit.record(agent.id()).refutations() >= REFUTATIONS {
        return Some(Ground::BadOutcomes);
    }
    let trace = mind.pruning.trace(agent)?;
    let least = if agent.is_scorer() { INTEREST.min(parameters.seating_affinity) } else { 1 };
    if trace.iter().all(|mark| u32::from(mark.unsigned_abs()) < least) {
        return Some(Ground::Disuse);
    }
    // Of two that score alike, the one with more standing stays.
    let outranks = |other: &&Agent| {
        is_safe(other) || (other.state.standing, agent.id()) > (agent.state.standing, other.id())
    };
    let is_alike = |other: &&Agent| {
        let pairs = mind.pruning.trace(other).map(|theirs| trace.iter().copied().zip(theirs.iter().copied()));
        pairs.and_then(correlation).is_some_and(|alike| alike >= parameters.redundancy as i32)
    };
    let twin = mind.roster.scorers().filter(|_| agent.is_scorer()).filter(outranks).find(is_alike)?;
    Some(Ground::Redundant(twin.id().clone()))
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disuse => write!(f, "it took no interest in any of {IDEAS} ideas"),
            Self::BadOutcomes => {
                write!(f, "it was wrong in {REFUTATIONS} or more of its last {} outcomes", Record::OUTCOMES)
            }
            Self::Redundant(twin) => write!(f, "it scores much as `{twin}` does"),
        }
    }
}

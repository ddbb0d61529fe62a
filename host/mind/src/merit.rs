//! Rising and falling on being right: outcomes, the standing that they move, and each agent's record.

mod attribution;
mod record;

use std::{collections::BTreeMap, sync::Arc};

use human42_wit::{Outcome, State, Verdict};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

pub use self::record::{Divergence, Record};
use crate::{
    Mind, Refusal, Time,
    hooks::{self, News},
    roster::{self, Agent, AgentId},
    thought::{Stage, Thought, ThoughtId},
    turn::Turn,
};

/// What the general pool starts with: the standing of ten newcomers.
const RESERVE: i32 = 10 * State::NEWCOMER.standing;

/// What has come of verdicts, and what that says of the agents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Merit {
    /// The standing that agents have had from the general pool, less what they have returned to it.
    drawn: i32,
    sequels: Arc<BTreeMap<ThoughtId, Sequel>>,
    records: Arc<BTreeMap<AgentId, Arc<Record>>>,
}

/// What the owner has said of a verdict since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequel {
    /// Whether it was of use.
    pub useful: Option<bool>,
    /// Whether what the thought proposed was then done.
    pub done: Option<bool>,
    /// How that decision turned out.
    pub outcome: Option<Outcome>,
}

/// One thing that the owner can say of a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is a field of `Sequel`")]
pub enum Rating {
    Useful(bool),
    Done(bool),
    Outcome(Outcome),
}

/// Something learned of a verdict, or a change of standing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Event {
    /// The owner found it useful, or not.
    Appraised { thought: ThoughtId, useful: bool },
    /// The owner did what the thought proposed, or chose not to.
    Linked { thought: ThoughtId, done: bool },
    /// That decision turned out well or badly.
    Judged(Arc<Judgement>),
    /// The general pool brought these agents up towards the standing that they are guaranteed, by this much.
    Guaranteed(BTreeMap<AgentId, i32>),
}

/// The standing that an outcome moved, in thousandths of a point. Whatever the moves do not sum to came from
/// the general pool or went to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The idea.
    pub thought: ThoughtId,
    /// How it turned out.
    pub outcome: Outcome,
    /// What each agent that was right received.
    pub vindicated: BTreeMap<AgentId, i32>,
    /// What each that was wrong paid.
    pub refuted: BTreeMap<AgentId, i32>,
    /// What its author gained or lost.
    pub author: Option<(AgentId, i32)>,
}

impl Judgement {
    /// Each change of standing, negative for a loss.
    pub fn moves(&self) -> impl Iterator<Item = (&AgentId, i32)> {
        let gains = self.vindicated.iter().map(|(agent, points)| (agent, *points));
        let losses = self.refuted.iter().map(|(agent, points)| (agent, -points));
        gains.chain(losses).chain(self.author.iter().map(|(agent, points)| (agent, *points)))
    }
}

impl Event {
    /// The thought whose verdict it is about, if any.
    pub fn thought(&self) -> Option<ThoughtId> {
        match self {
            Self::Appraised { thought, .. } | Self::Linked { thought, .. } => Some(*thought),
            Self::Judged(judgement) => Some(judgement.thought),
            Self::Guaranteed(_) => None,
        }
    }

    /// Each change of standing, negative for a loss.
    pub fn moves(&self) -> Vec<(&AgentId, i32)> {
        match self {
            Self::Judged(judgement) => judgement.moves().collect(),
            Self::Guaranteed(gifts) => gifts.iter().map(|(agent, points)| (agent, *points)).collect(),
            Self::Appraised { .. } | Self::Linked { .. } => Vec::new(),
        }
    }
}

impl Merit {
    /// The standing that belongs to nobody, in thousandths of a point.
    pub fn pool(&self) -> i32 {
        RESERVE - self.drawn
    }

    /// What has been said of a thought's verdict.
    pub fn sequel(&self, thought: ThoughtId) -> Sequel {
        self.sequels.get(&thought).copied().unwrap_or_default()
    }

    /// An agent's record.
    pub fn record(&self, agent: &AgentId) -> Arc<Record> {
        self.records.get(agent).cloned().unwrap_or_default()
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        self.drawn += event.moves().iter().map(|(_, points)| points).sum::<i32>();
        match event {
            Event::Appraised { thought, useful } => self.sequel_mut(*thought).useful = Some(*useful),
            Event::Linked { thought, done } => self.sequel_mut(*thought).done = Some(*done),
            Event::Guaranteed(_) => {}
            Event::Judged(judgement) => {
                self.sequel_mut(judgement.thought).outcome = Some(judgement.outcome);
                judgement.vindicated.iter().for_each(|(id, gain)| self.record_mut(id).judge(true, *gain));
                judgement.refuted.iter().for_each(|(id, loss)| self.record_mut(id).judge(false, -loss));
            }
        }
    }

    /// Before version 3 of the log, telling the hooks was all that a rating did.
    pub(crate) fn hear_hooks(&mut self, event: &hooks::Event) {
        if let hooks::Event::Rated(news) = event {
            self.sequel_mut(news.thought).outcome = news.outcome;
        }
    }

    pub(crate) fn hear_thought(&mut self, thought: &Thought) {
        let Stage::Closed { at, ballot, tally } = &thought.stage else { return };
        for seat in ballot.seats() {
            if let (Some(projected), Some(Some(cast))) = (seat.projection, tally.stances.get(&seat.agent)) {
                self.record_mut(&seat.agent).compare(*at, projected, cast.get());
            }
        }
    }

    /// An agent that returns, or is rewritten, is not pruned for what it backed before.
    pub(crate) fn hear_roster(&mut self, event: &roster::Event) {
        if event.life().takes_part() && self.records.contains_key(event.agent()) {
            self.record_mut(event.agent()).pardon();
        }
    }

    fn sequel_mut(&mut self, thought: ThoughtId) -> &mut Sequel {
        Arc::make_mut(&mut self.sequels).entry(thought).or_default()
    }

    fn record_mut(&mut self, agent: &AgentId) -> &mut Record {
        Arc::make_mut(Arc::make_mut(&mut self.records).entry(agent.clone()).or_default())
    }
}

impl Mind {
    /// The least and the most standing that an outcome may leave an agent with, in thousandths of a point.
    pub fn standing_bounds(&self, agent: &Agent) -> (i32, i32) {
        let mean = self.roster.mean_standing();
        (self.guaranteed(agent).max(mean / 4), mean * 4)
    }

    fn guaranteed(&self, agent: &Agent) -> i32 {
        let parameters = &self.world.parameters;
        let is_guaranteed = agent.charter.daydreams() || parameters.protects(agent.id().as_str());
        if is_guaranteed { parameters.standing_guaranteed as i32 * 1000 } else { 0 }
    }

    /// An agent's share of what the mind may spend on models, in millionths. It follows from standing alone.
    pub fn allowance(&self, agent: &Agent) -> u32 {
        let total = self.roster.total_standing().max(1);
        if agent.life.takes_part() { (i64::from(agent.state.standing) * 1_000_000 / total) as u32 } else { 0 }
    }

    /// How often an agent's votes have lately differed from its projections.
    pub fn divergence(&self, agent: &AgentId, now: Time) -> Divergence {
        self.merit.record(agent).divergence(now)
    }
}

/// Makes good a guarantee that the owner has given to an agent that had already fallen below it.
pub(crate) fn guarantee(turn: &mut Turn) {
    let (mind, mut pool) = (turn.mind(), turn.mind().merit.pool());
    let gift = |agent: &Agent| {
        let gift = (mind.guaranteed(agent) - agent.state.standing).clamp(0, pool);
        pool -= gift;
        (gift > 0).then(|| (agent.id().clone(), gift))
    };
    let gifts = BTreeMap::from_iter(mind.roster.agents().filter_map(gift));
    if !gifts.is_empty() {
        turn.emit(crate::Event::Merit(Event::Guaranteed(gifts)));
    }
}

pub(crate) fn rate(turn: &mut Turn, thought: &Thought, rating: Rating) -> Result<(), Refusal> {
    let (id, sequel) = (thought.id, turn.mind().merit.sequel(thought.id));
    let news = News::of(thought).ok_or(Refusal::NoVerdict(id))?;
    let event = match rating {
        Rating::Useful(useful) => Event::Appraised { thought: id, useful },
        _ if sequel.outcome.is_some() => return Err(Refusal::AlreadyRated(id)),
        Rating::Done(done) => Event::Linked { thought: id, done },
        Rating::Outcome(outcome) => {
            let graduated = news.tally.verdict == Verdict::Graduated;
            let done = sequel.done.or(graduated.then_some(true)).ok_or(Refusal::NotGraduated(id))?;
            if graduated && done {
                let news = Arc::new(News { outcome: Some(outcome), ..news.clone() });
                turn.emit(crate::Event::Hooks(hooks::Event::Rated(news)));
            }
            Event::Judged(attribution::judge(turn.mind(), thought, &news.tally, done, outcome).into())
        }
    };
    turn.emit(crate::Event::Merit(event));
    Ok(())
}

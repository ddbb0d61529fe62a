//! Ticks: every agent scores the pool, attention moves, and the best idea is promoted.
//!
//! A new thought, the end of a ballot, a rating or a promotable idea starts a tick. Scoring, decay and hooks
//! never do, so a mind with nothing to think about does nothing.

mod attention;
mod leaderboard;
mod matrix;
mod promotion;
mod seating;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use human42_wit::Digest;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

pub(crate) use self::matrix::Interest;
pub use self::{
    attention::Attention,
    leaderboard::Place,
    matrix::Matrix,
    seating::{Seating, Sway},
};
use crate::{
    Mind, OutOfPlace, Time,
    hooks::{Doings, Hooks, News},
    roster::{self, AgentId, Roster, Weights},
    thought::{self, Sensed, Stage, ThoughtId, Thoughts},
    turn::Turn,
    world,
};

/// The state of triage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triage {
    ticks: u64,
    due: bool,
    running: Option<Arc<Tick>>,
    attention: Arc<Attention>,
}

/// A tick whose scores have not come back yet.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// Ticks count up from 1.
    pub number: u64,
    /// The pool as it stood when the tick began, whatever has happened to those thoughts since.
    pub pool: Vec<(ThoughtId, Arc<Sensed>)>,
    /// What it tells agents' hooks.
    pub news: Vec<Arc<News>>,
}

/// How a round of guest calls went. It closes only when every guest has answered or failed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyncReport {
    /// How long it took.
    pub micros: u64,
    /// The agent that took longest.
    pub slowest: Option<AgentId>,
    /// The agents whose guests failed, and how. A replay takes the log's word for these.
    pub failures: BTreeMap<AgentId, String>,
    /// Those of them whose own code was at fault.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub to_blame: BTreeSet<AgentId>,
}

/// A step of a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// The tick with this number took every waiting thought as its pool.
    Began(u64),
    /// Its scores came back.
    Triaged(Box<Triaged>),
}

/// Everything that followed from a tick's scores. The scores themselves are not logged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Triaged {
    /// The digest of the [`Matrix`].
    pub digest: Digest,
    /// How the guests fared.
    pub sync: SyncReport,
    /// The totals that changed.
    pub totals: Vec<(ThoughtId, i32)>,
    /// The activations that changed, in thousandths.
    pub activations: BTreeMap<AgentId, i32>,
    /// The share of all attention that returned, in thousandths.
    pub decay: u32,
    /// The attention that was then committed, in thousandths of a point, negative when against.
    pub committed: BTreeMap<AgentId, Vec<(ThoughtId, i32)>>,
    /// What was done by each agent whose hooks were called.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub doings: BTreeMap<AgentId, Doings>,
    /// The new weights of each agent that drifted.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub drift: BTreeMap<AgentId, Arc<Weights>>,
    /// Absent from version 1 of the log.
    pub summary: Option<Summary>,
}

/// A tick in brief, which is what an agent's history is read from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The tick's number.
    pub tick: u64,
    /// The size of its pool.
    pub ideas: usize,
    /// Each agent that answered.
    pub agents: BTreeMap<AgentId, Part>,
}

/// One agent's part in a tick: the sum of its scores, how often it fired, its mean activation in
/// thousandths, and its fuel. It has no field names, since the log holds one for every agent and tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part(pub i32, pub u32, pub i32, pub u64);

impl Triage {
    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The tick that is waiting for its scores.
    pub fn running(&self) -> Option<&Arc<Tick>> {
        self.running.as_ref()
    }

    /// Where agents have put their standing.
    pub fn attention(&self) -> &Attention {
        &self.attention
    }

    pub(crate) fn apply(
        &mut self,
        event: &Event,
        thoughts: &mut Thoughts,
        roster: &mut Roster,
        hooks: &mut Hooks,
    ) -> Result<(), OutOfPlace> {
        match event {
            Event::Began(number) => {
                let pool = thoughts.waiting().map(|(thought, sensed)| (thought.id, sensed.clone())).collect();
                (self.ticks, self.due) = (*number, false);
                self.running = Some(Arc::new(Tick { number: *number, pool, news: hooks.headlines() }));
            }
            Event::Triaged(triaged) => {
                let tick = self.running.take().ok_or(OutOfPlace)?;
                let done = triaged.doings.iter().filter(|(id, _)| !triaged.sync.failures.contains_key(*id));
                done.clone().for_each(|(id, doings)| roster.keep(id, doings));
                hooks.settle(tick.news.len(), done);
                triaged.totals.iter().try_for_each(|&(id, total)| thoughts.set_total(id, total))?;
                triaged.activations.iter().for_each(|(id, &level)| roster.set_activation(id, level));
                triaged.drift.iter().for_each(|(id, weights)| roster.set_weights(id, weights));
                Arc::make_mut(&mut self.attention).settle(triaged.decay, &triaged.committed);
            }
        }
        Ok(())
    }

    pub(crate) fn hear_thought(&mut self, id: ThoughtId, event: &thought::Event) {
        match event {
            thought::Event::Assessed { .. } => self.due = true,
            thought::Event::Seated { .. } => Arc::make_mut(&mut self.attention).release(id),
            _ => {}
        }
    }

    pub(crate) fn hear_roster(&mut self, event: &roster::Event) {
        if !event.life().takes_part() {
            Arc::make_mut(&mut self.attention).forget(event.agent());
        }
        self.start_over();
    }

    pub(crate) fn hear_standings(&mut self, roster: &Roster) {
        for agent in roster.agents() {
            Arc::make_mut(&mut self.attention).fit(agent.id(), agent.state.standing);
        }
        self.start_over();
    }

    pub(crate) fn hear_world(&mut self, event: &world::Event) {
        if let world::Event::Calibrated(_) = event {
            self.start_over();
        }
    }

    /// Scores that are on their way were asked for under rules that no longer hold.
    fn start_over(&mut self) {
        self.due |= self.running.take().is_some();
    }
}

pub(crate) fn begin_if_due(turn: &mut Turn) {
    if next_due(turn.mind()).is_some_and(|due| due <= turn.now()) {
        turn.emit(crate::Event::Tick(Event::Began(turn.mind().triage.ticks + 1)));
    }
}

pub(crate) fn next_due(mind: &Mind) -> Option<Time> {
    let ready = mind.world.staffed_since()?;
    let choosing_tiers =
        mind.thoughts.deliberating().any(|thought| matches!(thought.stage, Stage::Seated(_)));
    let saving = !mind.hooks.unsaved().is_empty();
    if mind.triage.running.is_some() || choosing_tiers || saving || mind.unread().next().is_some() {
        return None;
    }
    if mind.triage.due || mind.hooks.has_news() {
        Some(ready)
    } else {
        promotion::candidates(mind).map(|thought| thought.seat_from).min()
    }
}

pub(crate) fn triaged(
    turn: &mut Turn,
    number: u64,
    matrix: &Matrix,
    doings: BTreeMap<AgentId, Doings>,
    sync: SyncReport,
) {
    let mind = turn.mind();
    let Some(tick) = mind.triage.running().filter(|tick| tick.number == number) else { return };
    // A thought may have been shed while the guests ran.
    let pool: Vec<_> = (matrix.ideas().iter())
        .map(|&id| mind.thoughts.get(id).filter(|thought| thought.stage == Stage::Waiting))
        .collect();
    let totals = matrix.totals();
    let bar = mind.attention_bar();
    let allocatable: Vec<bool> =
        pool.iter().zip(&totals).map(|(idea, &total)| idea.is_some() && total >= bar).collect();
    let changed = (pool.iter().zip(&totals))
        .filter_map(|(idea, &total)| {
            idea.filter(|idea| idea.total != Some(total)).map(|idea| (idea.id, total))
        })
        .collect();

    let authors = mind.thoughts.live().filter_map(|idea| Some((idea.id, idea.arrival.author.as_ref()?)));
    let interest = Interest::new(matrix, &mind.roster, authors);
    let decay = mind.world.parameters.attention_decay;
    let (mut activations, mut committed) = (BTreeMap::new(), BTreeMap::new());
    let mut summary = Summary { tick: number, ideas: matrix.ideas().len(), agents: BTreeMap::new() };
    for (agent, row) in interest.rows() {
        let level = row.mean_activation().unwrap_or(agent.state.activation);
        if level != agent.state.activation {
            activations.insert(agent.id().clone(), level);
        }
        summary.agents.extend(matrix.part(agent.id(), level).map(|part| (agent.id().clone(), part)));
        let top_ups = mind.triage.attention.top_ups(agent, decay, matrix.ideas(), &row, &allocatable);
        if !top_ups.is_empty() {
            committed.insert(agent.id().clone(), top_ups);
        }
    }

    // One step a tick, however many of an agent's ballots have closed since the last.
    let drifted = |agent: &roster::Agent| {
        let weights = tick.news.iter().find_map(|news| agent.drifted(news, &mind.world))?;
        Some((agent.id().clone(), Arc::new(weights)))
    };
    let drift = mind.roster.agents().filter_map(drifted).collect();

    let (digest, summary) = (matrix.digest(), Some(summary));
    let triaged = Triaged {
        digest,
        sync: sync.clone(),
        totals: changed,
        activations,
        decay,
        committed,
        doings,
        drift,
        summary,
    };
    turn.emit(crate::Event::Tick(Event::Triaged(triaged.into())));
    roster::quarantine(turn, &sync);
    promotion::promote_one(turn, matrix);
}

//! Ticks: every agent scores the pool, attention moves, and the best idea is promoted.
//!
//! A new thought, the end of a ballot or a promotable idea starts a tick. Scoring and decay never do,
//! so a mind with nothing to think about does nothing.

mod attention;
mod leaderboard;
mod matrix;
mod promotion;

use std::{collections::BTreeMap, sync::Arc};

use human42_wit::Digest;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

pub(crate) use self::matrix::Interest;
pub use self::{attention::Attention, leaderboard::Place, matrix::Matrix};
use crate::{
    Mind, OutOfPlace, Time,
    roster::{self, AgentId, Roster},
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
}

/// A step of a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// The tick with this number took every waiting thought as its pool.
    Began(u64),
    /// Its scores came back.
    Triaged(Triaged),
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
}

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
    ) -> Result<(), OutOfPlace> {
        match event {
            Event::Began(number) => {
                let pool = thoughts.waiting().map(|(thought, sensed)| (thought.id, sensed.clone())).collect();
                (self.ticks, self.due) = (*number, false);
                self.running = Some(Arc::new(Tick { number: *number, pool }));
            }
            Event::Triaged(triaged) => {
                self.running.take().ok_or(OutOfPlace)?;
                triaged.totals.iter().try_for_each(|&(id, total)| thoughts.set_total(id, total))?;
                triaged.activations.iter().for_each(|(id, &level)| roster.set_activation(id, level));
                Arc::make_mut(&mut self.attention).settle(triaged.decay, &triaged.committed);
            }
        }
        Ok(())
    }

    pub(crate) fn hear_thought(&mut self, id: ThoughtId, event: &thought::Event) {
        match event {
            thought::Event::Assessed { .. } | thought::Event::Closed(_) => self.due = true,
            thought::Event::Seated { .. } => Arc::make_mut(&mut self.attention).release(id),
            _ => {}
        }
    }

    pub(crate) fn hear_roster(&mut self, event: &roster::Event) {
        if let roster::Event::Retired(agent) = event {
            Arc::make_mut(&mut self.attention).forget(agent);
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
    if mind.triage.running.is_some() || choosing_tiers || mind.unread().next().is_some() {
        return None;
    }
    if mind.triage.due {
        Some(ready)
    } else {
        promotion::candidates(mind).map(|thought| thought.seat_from).min()
    }
}

pub(crate) fn triaged(turn: &mut Turn, number: u64, matrix: &Matrix, sync: SyncReport) {
    let mind = turn.mind();
    if mind.triage.running().is_none_or(|tick| tick.number != number) {
        return;
    }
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

    let interest = Interest::new(matrix, mind);
    let decay = mind.world.parameters.attention_decay;
    let (mut activations, mut committed) = (BTreeMap::new(), BTreeMap::new());
    for (agent, row) in interest.rows() {
        if let Some(level) = row.mean_activation().filter(|&level| level != agent.state.activation) {
            activations.insert(agent.id().clone(), level);
        }
        let top_ups = mind.triage.attention.top_ups(agent, decay, matrix.ideas(), &row, &allocatable);
        if !top_ups.is_empty() {
            committed.insert(agent.id().clone(), top_ups);
        }
    }

    let triaged = Triaged { digest: matrix.digest(), sync, totals: changed, activations, decay, committed };
    turn.emit(crate::Event::Tick(Event::Triaged(triaged)));
    promotion::promote_one(turn, matrix);
}

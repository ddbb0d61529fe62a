//! Standing, spread across ideas. Points cannot be taken back: they return as they decay, or all at
//! once when their idea is seated.

use std::collections::BTreeMap;

use human42_wit::MAX_SCORE;
use serde::{Deserialize, Serialize};

use super::matrix::Row;
use crate::{
    arithmetic::apportion,
    roster::{Agent, AgentId},
    thought::ThoughtId,
};

const POINT: i32 = 1000;

/// The most that one agent may put on one idea.
const CAP: i32 = MAX_SCORE as i32 * POINT;

/// What every agent has committed, in thousandths of a point, negative when against.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attention {
    /// Each agent's positions, in order of idea.
    positions: BTreeMap<AgentId, Vec<(ThoughtId, i32)>>,
    /// The sum of the positions on each idea, in order of idea.
    net: Vec<(ThoughtId, i32)>,
}

impl Attention {
    /// How much of its standing an agent has tied up, for and against alike.
    pub fn committed_by(&self, agent: &AgentId) -> i32 {
        self.positions_of(agent).iter().map(|(_, points)| points.abs()).sum()
    }

    /// The attention for an idea, less the attention against it.
    pub fn net(&self, idea: ThoughtId) -> i32 {
        self.net.binary_search_by_key(&idea, |(id, _)| *id).map_or(0, |at| self.net[at].1)
    }

    /// Spreads the whole points that `agent` will have free after decay over the allocatable ideas, in
    /// proportion to how far each position falls short of its claim.
    pub(super) fn top_ups(
        &self,
        agent: &Agent,
        decay: u32,
        ideas: &[ThoughtId],
        row: &Row<'_>,
        allocatable: &[bool],
    ) -> Vec<(ThoughtId, i32)> {
        let mut wants: Vec<i32> = row
            .claims()
            .zip(allocatable)
            .map(|(claim, &open)| if open { claim.min(CAP) } else { 0 })
            .collect();
        let mut free = agent.state.standing;
        for &(idea, points) in self.positions_of(agent.id()) {
            let held = decayed(points, decay).abs();
            free -= held;
            if let Ok(column) = ideas.binary_search(&idea) {
                let whole_points_under_cap = (CAP - held) / POINT * POINT;
                wants[column] = (wants[column] - held).clamp(0, whole_points_under_cap);
            }
        }
        let wanted: i64 = wants.iter().copied().map(i64::from).sum();
        let points = i64::from(free.max(0)).min(wanted) / i64::from(POINT);
        (apportion(points, &wants).into_iter())
            .map(|(column, points)| {
                (ideas[column], points as i32 * POINT * i32::from(row.scores[column].signum()))
            })
            .collect()
    }

    pub(super) fn settle(&mut self, decay: u32, committed: &BTreeMap<AgentId, Vec<(ThoughtId, i32)>>) {
        for positions in self.positions.values_mut() {
            positions.retain_mut(|(_, points)| {
                *points = decayed(*points, decay);
                *points != 0
            });
        }
        for (agent, top_ups) in committed {
            let positions = self.positions.entry(agent.clone()).or_default();
            for &(idea, points) in top_ups {
                match positions.binary_search_by_key(&idea, |(id, _)| *id) {
                    // An agent that has changed sides brings its earlier points along.
                    Ok(at) => positions[at].1 = points + points.signum() * positions[at].1.abs(),
                    Err(at) => positions.insert(at, (idea, points)),
                }
            }
        }
        self.sum();
    }

    pub(super) fn release(&mut self, idea: ThoughtId) {
        for positions in self.positions.values_mut().chain([&mut self.net]) {
            positions.retain(|(id, _)| *id != idea);
        }
    }

    /// Shrinks an agent's positions alike, if its `standing` no longer covers them.
    pub(super) fn fit(&mut self, agent: &AgentId, standing: i32) {
        let committed = self.committed_by(agent);
        if let Some(positions) = self.positions.get_mut(agent).filter(|_| committed > standing) {
            for (_, points) in positions {
                *points = (i64::from(*points) * i64::from(standing) / i64::from(committed)) as i32;
            }
            self.sum();
        }
    }

    pub(super) fn forget(&mut self, agent: &AgentId) {
        self.positions.remove(agent);
        self.sum();
    }

    fn sum(&mut self) {
        let mut net: BTreeMap<ThoughtId, i32> = BTreeMap::new();
        for &(idea, points) in self.positions.values().flatten() {
            *net.entry(idea).or_default() += points;
        }
        self.net = net.into_iter().collect();
    }

    fn positions_of(&self, agent: &AgentId) -> &[(ThoughtId, i32)] {
        self.positions.get(agent).map_or(&[], Vec::as_slice)
    }
}

/// Rounds towards nought, so that every position ends.
fn decayed(points: i32, decay: u32) -> i32 {
    points * (1000 - decay as i32) / 1000
}

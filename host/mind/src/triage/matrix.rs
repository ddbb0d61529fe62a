//! One tick's scores, and the interest that they add up to once influence has spread.

use std::collections::BTreeMap;

use human42_wit::Digest;

use super::Part;
use crate::{
    roster::{Agent, AgentId, Roster},
    thought::ThoughtId,
};

/// What each agent that answered made of each idea in a pool.
#[derive(Debug, Default, PartialEq)]
pub struct Matrix {
    ideas: Vec<ThoughtId>,
    rows: BTreeMap<AgentId, Answered>,
    scores: Vec<i8>,
    fired: Vec<u8>,
}

#[derive(Debug, PartialEq)]
struct Answered {
    offset: usize,
    is_scorer: bool,
    fuel: u64,
}

impl Matrix {
    /// A matrix over `ideas`, which are in ascending order, with room for the rows of `agents`.
    pub fn new(ideas: Vec<ThoughtId>, agents: usize) -> Self {
        let cells = ideas.len() * agents;
        Self {
            ideas,
            rows: BTreeMap::new(),
            scores: Vec::with_capacity(cells),
            fired: Vec::with_capacity(cells),
        }
    }

    /// Adds an agent's natural score and trigger result for every idea, and the fuel that they took.
    ///
    /// # Panics
    ///
    /// If there is not exactly one of each for every idea.
    pub fn push(&mut self, agent: &Agent, scores: &[i8], fired: &[u8], fuel: u64) {
        assert!(scores.len() == self.ideas.len() && fired.len() == self.ideas.len());
        self.rows.insert(
            agent.id().clone(),
            Answered { offset: self.scores.len(), is_scorer: agent.is_scorer(), fuel },
        );
        self.scores.extend_from_slice(scores);
        self.fired.extend_from_slice(fired);
    }

    /// The ideas.
    pub fn ideas(&self) -> &[ThoughtId] {
        &self.ideas
    }

    /// Names the whole matrix, so that a replay can tell whether it got the same one.
    pub fn digest(&self) -> Digest {
        blake3::Hasher::new().update(bytemuck::cast_slice(&self.scores)).update(&self.fired).finalize().into()
    }

    /// Every scorer's natural score for one idea, if it is in the pool.
    pub fn scores_for(&self, idea: ThoughtId) -> Option<BTreeMap<AgentId, i8>> {
        let column = self.column(idea)?;
        let scorers = self.rows.iter().filter(|(_, row)| row.is_scorer);
        Some(scorers.map(|(agent, row)| (agent.clone(), self.scores[row.offset + column])).collect())
    }

    pub(crate) fn column(&self, idea: ThoughtId) -> Option<usize> {
        self.ideas.binary_search(&idea).ok()
    }

    pub(crate) fn totals(&self) -> Vec<i32> {
        let mut totals = vec![0; self.ideas.len()];
        for (scores, _) in self.rows.keys().filter_map(|agent| self.row(agent)) {
            totals.iter_mut().zip(scores).for_each(|(total, &score)| *total += i32::from(score));
        }
        totals
    }

    pub(super) fn part(&self, agent: &AgentId, activation: i32) -> Option<Part> {
        let (scores, fired) = self.row(agent)?;
        let (scores, fired) = (scores.iter().copied().map(i32::from), fired.iter().copied().map(u32::from));
        Some(Part(scores.sum(), fired.sum(), activation, self.rows[agent].fuel))
    }

    /// An agent's score and trigger result for every idea, if it answered.
    pub fn row(&self, agent: &AgentId) -> Option<(&[i8], &[u8])> {
        let start = self.rows.get(agent)?.offset;
        let cells = start..start + self.ideas.len();
        Some((&self.scores[cells.clone()], &self.fired[cells]))
    }
}

/// A matrix read together with the roster's influence links.
pub(crate) struct Interest<'a> {
    matrix: &'a Matrix,
    roster: &'a Roster,
    /// For each agent, who influences it and by how much.
    links: BTreeMap<&'a AgentId, Vec<(&'a AgentId, i32)>>,
    /// The columns of the ideas that agents wrote, with their authors.
    authored: Vec<(usize, &'a AgentId)>,
}

/// One agent's interest in every idea.
pub(crate) struct Row<'a> {
    pub scores: &'a [i8],
    /// In thousandths.
    pub activations: Vec<i32>,
}

impl<'a> Interest<'a> {
    pub fn new(
        matrix: &'a Matrix,
        roster: &'a Roster,
        authors: impl IntoIterator<Item = (ThoughtId, &'a AgentId)>,
    ) -> Self {
        let mut links: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for agent in roster.agents() {
            for (target, &weight) in &agent.charter.influence {
                links.entry(target).or_default().push((agent.id(), i32::from(weight)));
            }
        }
        let authored =
            authors.into_iter().filter_map(|(idea, author)| Some((matrix.column(idea)?, author))).collect();
        Self { matrix, roster, links, authored }
    }

    /// The row of each agent that answered.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Agent, Row<'a>)> {
        self.roster
            .agents()
            .filter_map(|agent| Some((agent, self.row(agent.id(), 0..self.matrix.ideas.len())?)))
    }

    /// The same, cut down to one idea.
    pub fn rows_at(&self, column: usize) -> impl Iterator<Item = (&'a Agent, Row<'a>)> {
        self.roster.agents().filter_map(move |agent| Some((agent, self.row(agent.id(), column..column + 1)?)))
    }

    fn row(&self, agent: &AgentId, columns: std::ops::Range<usize>) -> Option<Row<'a>> {
        let (scores, own) = self.matrix.row(agent)?;
        let mut activations: Vec<i32> =
            own[columns.clone()].iter().map(|&fired| 1000 * i32::from(fired)).collect();
        for &(source, weight) in self.links.get(agent).into_iter().flatten() {
            let Some((_, fired)) = self.matrix.row(source) else { continue };
            let fired = &fired[columns.clone()];
            let push = |fired: u8| if fired == 0 { 0 } else { weight };
            activations.iter_mut().zip(fired).for_each(|(level, &fired)| *level += push(fired));
            // An author has no say in who is drawn to its own idea.
            for (column, _) in
                self.authored.iter().filter(|(at, author)| *author == source && columns.contains(at))
            {
                activations[column - columns.start] -= push(fired[column - columns.start]);
            }
        }
        Some(Row { scores: &scores[columns], activations })
    }
}

impl Row<'_> {
    /// Its claim on attention and on a seat for each idea, in thousandths of a point.
    pub fn claims(&self) -> impl Iterator<Item = i32> {
        (self.scores.iter().zip(&self.activations))
            .map(|(&score, &activation)| i32::from(score).abs() * (1000 + activation / 2).clamp(500, 1500))
    }

    pub fn mean_activation(&self) -> Option<i32> {
        let sum: i64 = self.activations.iter().copied().map(i64::from).sum();
        sum.checked_div(self.activations.len() as i64).map(|mean| mean as i32)
    }
}

//! The report's figures. Seats are drawn by the mind's own rule, and each is taken to vote its natural score.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use human42_mind::{
    Class,
    amendment::Mention,
    ballot::{self, Committee},
    correlation,
    roster::{self, AgentId, Roster},
    thought::{Sensed, ThoughtId},
    triage::{Matrix, Seating},
};
use human42_policy::Parameters;
use serde::Serialize;

pub const SIZES: [usize; 5] = [7, 9, 11, 13, 15];

/// How many of the most alike pairs are named.
const NAMED_PAIRS: usize = 10;

#[derive(Default, Serialize)]
pub struct Figures {
    pub ideas: usize,
    pub seated: usize,
    /// Those of them that are not questions.
    pub decided: usize,
    pub passed: usize,
    pub two_sided: usize,
    /// Committees that would have other members if there were no modulators.
    pub reseated_by_modulators: usize,
    pub committee_sizes: BTreeMap<usize, usize>,
    pub constitutional: usize,
    pub redundancy: f64,
    pub pairs: usize,
    /// Those that correlate less than `redundancy`.
    pub distinct_pairs: usize,
    pub most_alike: Vec<Pair>,
    pub never_fire: Vec<String>,
    pub always_fire: Vec<String>,
    pub constant: Vec<String>,
    pub agents: Vec<Agent>,
    /// Between each two scorers, in the order of `agents`. None where a score is constant.
    #[serde(skip)]
    pub correlations: Vec<Vec<Option<f64>>>,
}

#[derive(Serialize)]
pub struct Pair {
    pub agents: [String; 2],
    pub correlation: f64,
}

#[derive(Serialize)]
pub struct Agent {
    pub id: String,
    /// The ideas on which its trigger fired.
    pub fired: usize,
    /// Its seats on ordinary committees. A modulator has none.
    pub seats: Option<usize>,
    /// Those as a share of all such seats.
    pub seat_share: Option<f64>,
}

impl Figures {
    pub fn new(roster: &Roster, parameters: &Parameters, ideas: &[Sensed], matrix: &Matrix) -> Self {
        let mut figures = Self {
            ideas: ideas.len(),
            committee_sizes: SIZES.map(|size| (size, 0)).into(),
            redundancy: f64::from(parameters.redundancy) / 1000.0,
            ..Self::default()
        };
        let scorers_alone = Roster::of(roster.scorers().map(|agent| agent.charter.clone()));
        let mut seats: BTreeMap<AgentId, usize> = BTreeMap::new();
        for (idea, sensed) in (0..).map(ThoughtId).zip(ideas) {
            let class = Class::of(&sensed.readings, None, &Mention::default(), parameters);
            let seating = Seating { roster, parameters, matrix, idea, class, author: None, must_sit: false };
            let Ok(committee) = seating.draw() else { continue };
            let unmodulated = Seating { roster: &scorers_alone, ..seating }.draw();
            figures.reseated_by_modulators +=
                usize::from(unmodulated.is_ok_and(|it| members(&it) != members(&committee)));
            figures.count(&committee, class, parameters);
            if !class.is_constitutional() {
                members(&committee)
                    .into_iter()
                    .for_each(|agent| *seats.entry(agent.clone()).or_default() += 1);
            }
        }
        figures.list(roster, matrix, &seats);
        figures.compare(roster, matrix);
        figures
    }

    /// The scorers, most often seated first.
    pub fn by_seats(&self) -> Vec<&Agent> {
        let mut scorers = Vec::from_iter(self.scorers());
        scorers.sort_by_key(|agent| Reverse(agent.seats));
        scorers
    }

    pub fn scorers(&self) -> impl Iterator<Item = &Agent> {
        self.agents.iter().filter(|agent| agent.seats.is_some())
    }

    pub fn modulators(&self) -> impl Iterator<Item = &Agent> {
        self.agents.iter().filter(|agent| agent.seats.is_none())
    }

    fn count(&mut self, committee: &Committee, class: Class, parameters: &Parameters) {
        let (size, naturals) =
            (committee.members().len(), committee.members().iter().map(|(_, it)| i32::from(*it)));
        self.seated += 1;
        self.two_sided += usize::from(naturals.clone().any(|it| it > 0) && naturals.clone().any(|it| it < 0));
        *(if class.is_constitutional() {
            &mut self.constitutional
        } else {
            self.committee_sizes.entry(size).or_default()
        }) += 1;
        if let Some(threshold) = class.threshold(parameters) {
            self.decided += 1;
            self.passed += usize::from(naturals.sum::<i32>() >= ballot::needed(size, threshold));
        }
    }

    fn list(&mut self, roster: &Roster, matrix: &Matrix, seats: &BTreeMap<AgentId, usize>) {
        let all_seats = seats.values().sum::<usize>().max(1) as f64;
        for agent in roster.agents() {
            let (id, (scores, fired)) = (agent.id().to_string(), matrix.row(agent.id()).unwrap_or_default());
            let fired = fired.iter().filter(|fired| **fired != 0).count();
            self.never_fire.extend((fired == 0).then(|| id.clone()));
            self.always_fire.extend((fired == self.ideas).then(|| id.clone()));
            self.constant
                .extend((agent.is_scorer() && scores.iter().all(|it| *it == scores[0])).then(|| id.clone()));
            let seats = agent.is_scorer().then(|| seats.get(agent.id()).copied().unwrap_or(0));
            self.agents.push(Agent {
                id,
                fired,
                seats,
                seat_share: seats.map(|seats| seats as f64 / all_seats),
            });
        }
    }

    fn compare(&mut self, roster: &Roster, matrix: &Matrix) {
        let scorers = Vec::from_iter(roster.scorers());
        let scores = |agent: &roster::Agent| matrix.row(agent.id()).unwrap_or_default().0.iter().copied();
        let alike = |one, other| correlation(scores(one).zip(scores(other))).map(|it| f64::from(it) / 1000.0);
        self.correlations =
            scorers.iter().map(|one| scorers.iter().map(|other| alike(one, other)).collect()).collect();
        for (at, row) in self.correlations.iter().enumerate() {
            for (other, correlation) in row.iter().enumerate().take(at) {
                self.pairs += 1;
                self.distinct_pairs += usize::from(correlation.is_some_and(|it| it < self.redundancy));
                let agents = [other, at].map(|at| scorers[at].id().to_string());
                self.most_alike.extend(correlation.map(|correlation| Pair { agents, correlation }));
            }
        }
        self.most_alike.sort_by(|one, other| other.correlation.total_cmp(&one.correlation));
        self.most_alike.truncate(NAMED_PAIRS);
    }
}

fn members(committee: &Committee) -> BTreeSet<&AgentId> {
    committee.members().iter().map(|(agent, _)| agent).collect()
}

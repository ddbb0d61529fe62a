//! From one idea's scores to its committee.

use human42_policy::Parameters;
use serde::{Deserialize, Serialize};

use super::{Interest, Matrix};
use crate::{
    Class,
    ballot::{self, Candidate, Committee, TooFew},
    roster::{Agent, AgentId, Roster},
    thought::ThoughtId,
};

/// All that decides who sits on an idea.
#[derive(Clone, Copy)]
pub struct Seating<'a> {
    /// The agents.
    pub roster: &'a Roster,
    /// The rules.
    pub parameters: &'a Parameters,
    /// Their scores and triggers.
    pub matrix: &'a Matrix,
    /// The idea.
    pub idea: ThoughtId,
    /// Its class.
    pub class: Class,
    /// The agent that wrote it, which has no seat and no influence.
    pub author: Option<&'a AgentId>,
    /// Whether it gets a committee even if too few agents care.
    pub must_sit: bool,
}

/// An influence link that acted on a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sway {
    /// The agent whose trigger fired.
    pub agent: AgentId,
    /// The seat.
    pub on: AgentId,
    /// What that added to the seat's activation, in thousandths.
    pub by: i16,
}

impl Seating<'_> {
    /// The committee.
    pub fn draw(&self) -> Result<Committee, TooFew> {
        let interest = Interest::new(self.matrix, self.roster, self.author.map(|author| (self.idea, author)));
        let mean = self.roster.mean_standing();
        let eligible: Vec<Candidate> = (self.matrix.column(self.idea).into_iter())
            .flat_map(|column| interest.rows_at(column))
            .filter(|(agent, _)| self.is_eligible(agent, mean))
            .map(|(agent, row)| Candidate {
                agent: agent.id().clone(),
                natural: row.scores[0],
                claim: row.claims().sum(),
            })
            .collect();
        Committee::draw(self.idea, self.class, self.must_sit, &eligible, self.parameters)
    }

    pub(super) fn sway(&self, committee: &Committee) -> Vec<Sway> {
        let has_fired = |agent: &&Agent| {
            let cell = self.matrix.row(agent.id()).zip(self.matrix.column(self.idea));
            self.author != Some(agent.id()) && cell.is_some_and(|((_, fired), column)| fired[column] != 0)
        };
        let links = self.roster.agents().filter(has_fired).flat_map(|agent| {
            let links = agent.charter.influence.iter().filter(|(on, _)| committee.seats(on));
            links.map(|(on, by)| Sway { agent: agent.id().clone(), on: on.clone(), by: *by })
        });
        links.collect()
    }

    /// An agent with less than the `mean` standing sits out that share of ordinary ideas, by lot.
    fn is_eligible(&self, agent: &Agent, mean: i32) -> bool {
        let is_drawn = || ballot::lot(self.idea, agent.id()) % (mean as u64) < agent.state.standing as u64;
        agent.is_scorer()
            && self.author != Some(agent.id())
            && (self.class.is_constitutional() || agent.state.standing >= mean || is_drawn())
    }
}

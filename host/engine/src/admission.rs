//! The last checks on an agent, which only a worker can make: it must compile, link and get through a trial.

use std::sync::Arc;

use human42_mind::roster::{Charter, Lineup};
use human42_policy::thoughts;
use human42_registry::Agent;
use human42_runner::{Fault, Runner};
use human42_wit::CONTRACT;

use crate::{
    jobs, roster,
    trial::{Extent, Failure, Subject},
};

/// An agent that may not join.
#[derive(Debug)]
pub struct Rejection {
    /// The agent.
    pub agent: Agent,
    /// What went wrong. Its idea is one of the built-in thoughts.
    pub failure: Failure,
}

/// An agent, or why it may not join.
pub type Judgement = Result<Agent, Box<Rejection>>;

/// Has `runner` compile and link each agent's components. None of them is run.
pub async fn load(runner: &Runner, agents: Vec<Agent>) -> Vec<Judgement> {
    let components = agents.iter().flat_map(|agent| &agent.components);
    let mut loaded =
        runner.load(components.map(|it| (it.bytes.clone(), it.origin)).collect()).await.into_iter();
    let judge = |agent: Agent| {
        let faults: Vec<Fault> =
            loaded.by_ref().take(agent.components.len()).filter_map(Result::err).collect();
        match faults.into_iter().next() {
            Some(fault) => Err(Box::new(Rejection { agent, failure: fault.into() })),
            None => Ok(agent),
        }
    };
    agents.into_iter().map(judge).collect()
}

/// Loads each agent, and puts those that have a contributor's code through a trial.
pub async fn admit(runner: &Runner, agents: Vec<Agent>) -> Vec<Judgement> {
    let mut judgements = load(runner, agents).await;
    for judgement in &mut judgements {
        if let Ok(agent) = judgement
            && let Err(failure) = try_out(runner, roster::charter(agent)).await
        {
            *judgement = Err(Box::new(Rejection { agent: agent.clone(), failure }));
        }
    }
    judgements
}

/// Calls everything that a loaded agent exports, on the built-in thoughts.
pub(crate) async fn try_out(runner: &Runner, charter: Arc<Charter>) -> Result<(), Failure> {
    if !charter.wiring.is_contributed() {
        return Ok(());
    }
    let subject = Subject::of(runner, charter);
    let ideas = Vec::from_iter(thoughts::built_in().iter().map(|thought| subject.idea(thought.readings)));
    subject.ask(&ideas, Extent::Everything).await.map(drop)
}

pub(crate) fn lineup(admitted: Vec<Arc<Charter>>, rejections: &[Rejection]) -> Lineup {
    // What the machine could not run is merely absent, and comes back by itself once it can.
    let at_fault = rejections.iter().filter(|rejection| rejection.failure.fault.is_guests());
    let refused = at_fault.map(|Rejection { agent, failure }| {
        (roster::charter(agent), jobs::explain(&failure.fault, &failure.log))
    });
    Lineup { contract: CONTRACT, admitted, refused: refused.collect() }
}

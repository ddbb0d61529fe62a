//! Putting ideas to a whole roster, with no tick and no ballot.

use human42_mind::{
    roster::Roster,
    thought::{Sensed, ThoughtId},
    triage::Matrix,
};
use human42_policy::thoughts;
use human42_runner::{Job, Runner, Task};

use crate::{Error, Folder, jobs, roster, tasks};

/// Some agents as newcomers. A later one replaces an earlier one with the same id.
pub fn roster_of(agents: &[human42_registry::Agent]) -> Roster {
    Roster::of(agents.iter().map(roster::charter))
}

/// Gives `runner` the components of a roster that is from the world in `folder`.
pub async fn load_roster(runner: &Runner, folder: &Folder, roster: &Roster) -> Result<(), Error> {
    roster::load(runner, &folder.shelf()?, Vec::from_iter(roster.charters())).await
}

/// Every agent's score and trigger for each idea, which are numbered from 0. `runner` has their components.
pub async fn poll(runner: &Runner, roster: &Roster, ideas: &[Sensed]) -> Result<Matrix, Error> {
    let mut rows = vec![(Vec::new(), Vec::new()); roster.agents().len()];
    for ideas in ideas.chunks(super::POOL) {
        let pool = tasks::pool(roster.topics().len(), &thoughts::typical(), &Vec::from_iter(ideas));
        let tasks = roster.agents().map(|agent| Task { tier_policy: None, ..tasks::rules(agent) }).collect();
        for ((agent, report), row) in
            roster.agents().zip(runner.run(Job { pool, tasks }).await).zip(&mut rows)
        {
            let unfit = |fault| Error::Unfit {
                agent: agent.id().to_string(),
                why: jobs::explain(&fault, &report.log),
            };
            let answer = report.outcome.map_err(unfit)?;
            row.0.extend(answer.scores);
            row.1.extend(answer.fired);
        }
    }
    let mut matrix = Matrix::new((0..ideas.len() as u64).map(ThoughtId).collect(), rows.len());
    roster.agents().zip(rows).for_each(|(agent, (scores, fired))| matrix.push(agent, &scores, &fired, 0));
    Ok(matrix)
}

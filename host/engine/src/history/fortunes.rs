//! How every agent has fared lately, read backwards from the end of the log.

use std::collections::BTreeMap;

use human42_mind::{
    Event, Mind, Time,
    roster::AgentId,
    thought::{self, ThoughtId},
    triage::{self, Part},
};
use human42_wit::Verdict;

use crate::{Archive, Error, Logged, now};

/// How many of the latest ticks, outcomes and verdicts are read.
const DEPTH: u32 = 200;

/// One agent's recent past. Each series is oldest first.
#[derive(Debug, Default)]
pub struct Fortunes {
    /// Its standing, in thousandths of a point.
    pub standing: Vec<(Time, i32)>,
    /// A thousand less the correlation of its weights with those in its file.
    pub drift: Vec<(Time, i32)>,
    /// The fuel that it spent on each idea of a tick.
    pub fuel: Vec<(Time, u64)>,
    /// The ideas that passed with its vote, latest first.
    pub graduations: Vec<ThoughtId>,
}

impl Archive {
    /// Every agent's, up to `mind`, which is the state after event number `seq`.
    pub async fn fortunes(&self, mind: &Mind, seq: u64) -> Result<BTreeMap<AgentId, Fortunes>, Error> {
        let present = mind.roster().everyone().map(|agent| {
            let (standing, drift) =
                (vec![(now(), agent.state.standing)], vec![(now(), 1000 - agent.likeness())]);
            (agent.id().clone(), Fortunes { standing, drift, ..Fortunes::default() })
        });
        let mut all = BTreeMap::from_iter(present);
        for kind in [Event::OUTCOME_JUDGED, Event::TICK_TRIAGED, Event::BALLOT_CLOSED] {
            for logged in self.of_kind_before(kind, seq + 1, DEPTH).await? {
                all.iter_mut().for_each(|(id, fortunes)| fortunes.recall(mind, id, &logged));
            }
        }
        for Fortunes { standing, drift, fuel, .. } in all.values_mut() {
            standing.reverse();
            drift.reverse();
            fuel.reverse();
        }
        Ok(all)
    }
}

impl Fortunes {
    /// Adds what an event says of an agent. Later events of its kind have been added already.
    fn recall(&mut self, mind: &Mind, id: &AgentId, &Logged { at, ref event, .. }: &Logged) {
        match event {
            Event::Merit(event) => {
                let change = event.moves().into_iter().find(|(agent, _)| *agent == id);
                if let (Some((_, points)), Some(&(_, after))) = (change, self.standing.last()) {
                    self.standing.extend([(at, after), (at, after - points)]);
                }
            }
            Event::Tick(triage::Event::Triaged(triaged)) => {
                let drifted = triaged.drift.get(id).zip(mind.roster().find(id.as_str()));
                self.drift
                    .extend(drifted.map(|(weights, agent)| (at, 1000 - agent.charter.likeness(weights))));
                self.fuel.extend(triaged.summary.as_ref().and_then(|summary| {
                    let Part(.., fuel) = summary.agents.get(id)?;
                    Some((at, fuel.checked_div(summary.ideas as u64)?))
                }));
            }
            Event::Thought(thought, thought::Event::Closed(tally)) if tally.verdict == Verdict::Graduated => {
                let was_for = tally.stances.get(id).copied().flatten().is_some_and(|stance| stance.get() > 0);
                self.graduations.extend(was_for.then_some(*thought));
            }
            _ => {}
        }
    }
}

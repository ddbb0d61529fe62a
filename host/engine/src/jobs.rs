//! Putting the mind's questions to agents' components. Live ticks, replays and trials all ask through here.

use std::{collections::BTreeMap, time::Instant};

use human42_mind::{
    Mind,
    ballot::BallotId,
    roster::{Agent, AgentId, Roster},
    thought::Sensed,
    triage::{Matrix, SyncReport, Tick},
};
use human42_policy::{Feature, Readings, TOPIC_PREFIX};
use human42_runner::{self as runner, Answer, Binding, Call, Job, Natural, Pool, Runner, Task};
use human42_wit::{Export, Tier};

/// Asks each agent that `takes_part` for its score and trigger on every idea in a tick's pool.
pub async fn triage(
    runner: &Runner,
    mind: &Mind,
    tick: &Tick,
    takes_part: impl Fn(&Agent) -> bool,
) -> (Matrix, SyncReport) {
    let agents = mind.roster().agents().filter(|agent| !tick.pool.is_empty() && takes_part(agent));
    let asks = agents.map(|agent| (agent, Task { tier_policy: None, ..whole_task(agent) })).collect();
    let ideas: Vec<&Sensed> = tick.pool.iter().map(|(_, sensed)| &**sensed).collect();
    let (answers, sync) = sync(runner, mind, &ideas, asks).await;
    let mut matrix = Matrix::new(tick.pool.iter().map(|(id, _)| *id).collect(), answers.len());
    for (agent, answer) in answers {
        matrix.push(agent, &answer.scores, &answer.fired);
    }
    (matrix, sync)
}

/// Asks each member of a committee which tier it buys.
pub async fn choose_tiers(
    runner: &Runner,
    mind: &Mind,
    ballot: BallotId,
) -> (BTreeMap<AgentId, Tier>, SyncReport) {
    let Some((thought, committee)) = mind.committee(ballot) else { return Default::default() };
    let ask = |(id, natural): &(AgentId, i8)| {
        let agent = mind.roster().get(id.as_str())?;
        Some((agent, Task { natural: Natural::Known(vec![*natural]), trigger: None, ..whole_task(agent) }))
    };
    let asks = committee.members().iter().filter_map(ask).collect();
    let (answers, sync) = sync(runner, mind, thought.sensed.as_deref().as_slice(), asks).await;
    let tiers =
        answers.into_iter().filter_map(|(agent, answer)| Some((agent.id().clone(), *answer.tiers.first()?)));
    (tiers.collect(), sync)
}

/// The barrier: it returns when every agent has answered or failed.
async fn sync<'a>(
    runner: &Runner,
    mind: &Mind,
    ideas: &[&Sensed],
    asks: Vec<(&'a Agent, Task)>,
) -> (Vec<(&'a Agent, Answer)>, SyncReport) {
    let began = Instant::now();
    let (agents, tasks): (Vec<&Agent>, Vec<Task>) = asks.into_iter().unzip();
    let reports = runner.run(Job { pool: pool(mind.roster(), &mind.world().typical, ideas), tasks }).await;
    let slowest = agents.iter().zip(&reports).max_by_key(|(_, report)| report.micros);
    let mut sync = SyncReport {
        micros: began.elapsed().as_micros() as u64,
        slowest: slowest.map(|(agent, _)| agent.id().clone()),
        failures: BTreeMap::new(),
    };
    let mut answers = Vec::with_capacity(agents.len());
    for (agent, report) in agents.into_iter().zip(reports) {
        match report.outcome {
            Ok(answer) => answers.push((agent, answer)),
            Err(fault) => drop(sync.failures.insert(agent.id().clone(), fault.to_string())),
        }
    }
    (answers, sync)
}

/// Every call that an agent has.
pub fn whole_task(agent: &Agent) -> Task {
    let wiring = &agent.charter.wiring;
    let call = |export: &Export| {
        let bind = |feature: &String| {
            let weight = agent.charter.values.get(feature).copied().unwrap_or(0);
            Some(Binding { feature: feature.clone(), column: Column::named(agent, feature)?.index(), weight })
        };
        Call { component: export.component, columns: export.features.iter().filter_map(bind).collect() }
    };
    Task {
        natural: wiring
            .value_rules
            .as_ref()
            .map_or(Natural::Absent, |export| Natural::FromRules(call(export))),
        trigger: Some(call(&wiring.trigger)),
        tier_policy: wiring.tier_policy.as_ref().map(call),
        state: agent.state,
        memory: Vec::new(),
    }
}

/// Turns ideas into columns: every feature, and then every one of the roster's topics.
pub fn pool(roster: &Roster, typical: &Readings, ideas: &[&Sensed]) -> Pool {
    let features = Feature::ALL.iter().map(|&feature| Column::Feature(feature));
    let topics = (0..roster.topics().len()).map(|place| Column::Topic { name: "", place });
    let columns = features.chain(topics).map(|column| runner::Column {
        typical: column.typical(typical),
        readings: ideas.iter().map(|idea| column.reading(idea)).collect(),
    });
    Pool { ideas: ideas.len(), columns: columns.collect() }
}

/// What a name in an agent's rules stands for.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Feature(Feature),
    /// One of its topics, and that topic's place among the roster's.
    Topic {
        name: &'a str,
        place: usize,
    },
}

impl<'a> Column<'a> {
    pub fn named(agent: &Agent, feature: &'a str) -> Option<Self> {
        match feature.strip_prefix(TOPIC_PREFIX) {
            Some(name) => Some(Self::Topic { name, place: *agent.topics.get(name)? }),
            None => Feature::named(feature).map(Self::Feature),
        }
    }

    pub fn reading(self, idea: &Sensed) -> i16 {
        match self {
            Self::Feature(feature) => idea.readings[feature],
            Self::Topic { place, .. } => idea.topics.get(place).copied().unwrap_or(0),
        }
    }

    pub fn typical(self, typical: &Readings) -> i16 {
        match self {
            Self::Feature(feature) => typical[feature],
            Self::Topic { .. } => 0,
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Feature(feature) => feature as usize,
            Self::Topic { place, .. } => Feature::ALL.len() + place,
        }
    }
}

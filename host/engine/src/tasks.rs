//! From an agent and some ideas to what a runner is asked.

use human42_mind::{
    hooks::News,
    roster::{Agent, Column},
    thought::Sensed,
};
use human42_policy::{Feature, Readings};
use human42_runner::{self as runner, Binding, Call, Hook, Moment, Natural, Pool, Task};
use human42_wit::Export;

/// An agent's value rules, trigger and tier policy.
pub fn rules(agent: &Agent) -> Task {
    let wiring = &agent.charter.wiring;
    let call = |export| call(agent, export);
    Task {
        natural: wiring.value_rules.as_ref().map(call).map_or(Natural::Absent, Natural::FromRules),
        trigger: Some(call(&wiring.trigger)),
        tier_policy: wiring.tier_policy.as_ref().map(call),
        hooks: Vec::new(),
        state: agent.state,
        memory: agent.memory.0.clone(),
    }
}

/// A task of nothing but `hooks`, which is all that is asked about an empty pool.
pub fn hooks_alone(agent: &Agent, hooks: Vec<Hook>) -> Task {
    Task { hooks, state: agent.state, memory: agent.memory.0.clone(), ..Task::new(Natural::Absent) }
}

/// The hooks that a tick with this `news` calls, of those that the agent has.
pub fn tick_hooks<'a>(agent: &Agent, news: impl IntoIterator<Item = &'a News>, topics: usize) -> Vec<Hook> {
    let wiring = &agent.charter.wiring;
    let told = news.into_iter().filter(|_| wiring.hooks.is_some() || wiring.outcomes.is_some()).map(|news| {
        let (idea, stance) = (row(&news.sensed, topics), news.stance(agent.id()));
        match news.outcome {
            None => Moment::Verdict { idea, stance, verdict: news.tally.verdict },
            Some(outcome) => Moment::Outcome { idea, stance, outcome },
        }
    });
    hooks(agent, told.chain([Moment::Tick, Moment::Hue]))
}

/// A call for each of `moments` that the agent has a hook for.
pub fn hooks(agent: &Agent, moments: impl IntoIterator<Item = Moment>) -> Vec<Hook> {
    let wiring = &agent.charter.wiring;
    let hook = |moment| {
        let export = match moment {
            Moment::Tick | Moment::Verdict { .. } => &wiring.hooks,
            Moment::Outcome { .. } => &wiring.outcomes,
            Moment::Hue | Moment::Projection => &wiring.presence,
        };
        Some(Hook { call: call(agent, export.as_ref()?), moment })
    };
    moments.into_iter().filter_map(hook).collect()
}

fn call(agent: &Agent, export: &Export) -> Call {
    let bind = |feature: &String| {
        let weight = agent.weights.get(feature).copied().unwrap_or(0);
        Some(Binding { feature: feature.clone(), column: index(Column::named(agent, feature)?), weight })
    };
    Call { component: export.component, columns: export.features.iter().filter_map(bind).collect() }
}

/// Turns ideas into columns: every feature, and then as many topics as the roster has.
pub fn pool(topics: usize, typical: &Readings, ideas: &[&Sensed]) -> Pool {
    let columns = columns(topics).map(|column| runner::Column {
        typical: column.typical(typical),
        readings: ideas.iter().map(|idea| column.reading(idea)).collect(),
    });
    Pool { ideas: ideas.len(), columns: columns.collect() }
}

/// One idea's reading in each of those columns.
pub fn row(idea: &Sensed, topics: usize) -> Vec<i16> {
    columns(topics).map(|column| column.reading(idea)).collect()
}

fn columns(topics: usize) -> impl Iterator<Item = Column<'static>> {
    let features = Feature::ALL.iter().copied().map(Column::Feature);
    features.chain((0..topics).map(|place| Column::Topic { name: "", place }))
}

fn index(column: Column) -> usize {
    match column {
        Column::Feature(feature) => feature as usize,
        Column::Topic { place, .. } => Feature::ALL.len() + place,
    }
}

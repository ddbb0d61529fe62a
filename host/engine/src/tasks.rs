//! From an agent and some ideas to what a runner is asked.

use human42_mind::{hooks::News, roster::Agent, thought::Sensed};
use human42_policy::{Feature, Readings, TOPIC_PREFIX};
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
        let weight = agent.charter.values.get(feature).copied().unwrap_or(0);
        Some(Binding { feature: feature.clone(), column: Column::named(agent, feature)?.index(), weight })
    };
    Call { component: export.component, columns: export.features.iter().filter_map(bind).collect() }
}

/// Turns ideas into columns: every feature, and then as many topics as the roster has.
pub fn pool(topics: usize, typical: &Readings, ideas: &[&Sensed]) -> Pool {
    let columns = Column::all(topics).map(|column| runner::Column {
        typical: column.typical(typical),
        readings: ideas.iter().map(|idea| column.reading(idea)).collect(),
    });
    Pool { ideas: ideas.len(), columns: columns.collect() }
}

/// One idea's reading in each of those columns.
pub fn row(idea: &Sensed, topics: usize) -> Vec<i16> {
    Column::all(topics).map(|column| column.reading(idea)).collect()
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
    fn all(topics: usize) -> impl Iterator<Item = Self> {
        let features = Feature::ALL.iter().copied().map(Self::Feature);
        features.chain((0..topics).map(|place| Self::Topic { name: "", place }))
    }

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

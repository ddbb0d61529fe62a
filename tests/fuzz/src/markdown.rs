//! Writes agent files and runs what they compile to. The registry's tests use this too.

use std::ops::RangeInclusive;

use human42_policy::Feature;
use human42_registry::Agent;
use human42_runner::{Answer, Binding, Call, Column, Natural, Pool, Task};
use human42_wit::{Export, State};

use crate::{reference, sandbox};

/// The one topic of the agents written here.
pub(crate) const TOPIC: &str = "topic.pets";

/// The names of a pool's columns.
pub fn names() -> Vec<&'static str> {
    Feature::ALL.iter().map(|feature| feature.name()).chain([TOPIC]).collect()
}

/// Where a pool has the column of that name.
pub fn column(name: &str) -> usize {
    names().iter().position(|known| *known == name).unwrap()
}

/// The readings that a column can hold.
pub(crate) fn range(name: &str) -> RangeInclusive<i16> {
    Feature::named(name).map_or(0..=1000, Feature::range)
}

/// A pool with every column, in which 0 is typical.
pub fn pool(ideas: usize, reading: impl Fn(&str, usize) -> i16) -> Pool {
    let column = |name| Column { typical: 0, readings: (0..ideas).map(|idea| reading(name, idea)).collect() };
    Pool { ideas, columns: names().into_iter().map(column).collect() }
}

/// An agent file, with weights in hundredths.
pub fn source<'a>(weights: impl IntoIterator<Item = (&'a str, i16)>, trigger: &str, tier: &str) -> String {
    let entry = |(name, weight)| format!("  {name}: {}\n", f64::from(weight) / 100.0);
    let values: String = weights.into_iter().map(entry).collect();
    format!(
        "---\ncontract: 1\nid: a\nname: A\ncategory: habit\nwant: A.\nhue: calm\ntopics:\n  pets: cats\n\
         values:\n{values}trigger: {trigger}\ntier: {tier}\n---\nYou."
    )
}

/// What an agent answers in the real sandbox. Any fault is a panic.
pub fn run(agent: &Agent, pool: &Pool, state: State) -> Answer {
    let bind = |feature: &String| Binding {
        feature: feature.clone(),
        column: column(feature),
        weight: agent.manifest.values.get(feature).copied().unwrap_or(0),
    };
    let call = |export: &Export| Call {
        component: export.component,
        columns: export.features.iter().map(bind).collect(),
    };
    let task = Task {
        natural: agent.wiring.value_rules.as_ref().map(call).map_or(Natural::Absent, Natural::FromRules),
        trigger: Some(call(&agent.wiring.trigger)),
        tier_policy: agent.wiring.tier_policy.as_ref().map(call),
        hooks: Vec::new(),
        state,
        memory: vec![0xff; 3],
    };
    let report =
        sandbox::with_guest(&agent.components[0].bytes, |sandbox, _| sandbox::run(sandbox, pool, &task));
    report.expect("a compiled agent loads").outcome.expect("a compiled agent answers")
}

/// The natural scores that the reference gives.
pub fn reference_scores(agent: &Agent, pool: &Pool) -> Vec<i8> {
    let weighted = agent.manifest.values.iter().map(|(name, &weight)| (weight, &pool.columns[column(name)]));
    let weighted: Vec<_> = weighted.collect();
    let terms = |idea| weighted.iter().map(move |(weight, it)| (*weight, it.readings[idea], it.typical));
    (0..pool.ideas).map(|idea: usize| reference::natural(terms(idea))).collect()
}

//! Compiled components, run in the real sandbox and held to the reference.

use std::cell::RefCell;

use human42_policy::Feature;
use human42_registry::{Agent, compile, limits};
use human42_runner::{Answer, Binding, Call, Column, Natural, Pool, Sandbox, Task};
use human42_wit::{Export, State};
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

use crate::{
    AMYGDALA,
    reference::{self, Exact},
};

/// The names of a pool's columns.
fn names() -> Vec<&'static str> {
    Feature::ALL.iter().map(|feature| feature.name()).chain(["topic.pets"]).collect()
}

fn column(name: &str) -> usize {
    names().iter().position(|known| *known == name).unwrap()
}

fn pool(ideas: usize, reading: impl Fn(&str, usize) -> i16) -> Pool {
    let column = |name| Column { typical: 0, readings: (0..ideas).map(|idea| reading(name, idea)).collect() };
    Pool { ideas, columns: names().into_iter().map(column).collect() }
}

fn source<'a>(weights: impl IntoIterator<Item = (&'a str, i16)>, trigger: &str, tier: &str) -> String {
    let entry = |(name, weight)| format!("  {name}: {}\n", f64::from(weight) / 100.0);
    let values: String = weights.into_iter().map(entry).collect();
    format!(
        "---\ncontract: 1\nid: a\nname: A\ncategory: habit\nwant: A.\nhue: calm\ntopics:\n  pets: cats\n\
         values:\n{values}trigger: {trigger}\ntier: {tier}\n---\nYou."
    )
}

fn run(sandbox: &mut Sandbox, agent: &Agent, pool: &Pool, state: State) -> Answer {
    sandbox.load(&agent.components[0].bytes).unwrap();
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
        state,
        memory: vec![0xff; 3],
    };
    sandbox.run(pool, &task).outcome.unwrap()
}

fn reference_scores(agent: &Agent, pool: &Pool) -> Vec<i8> {
    let weighted = agent.manifest.values.iter().map(|(name, &weight)| (weight, &pool.columns[column(name)]));
    let weighted: Vec<_> = weighted.collect();
    let terms = |idea| weighted.iter().map(move |(weight, it)| (*weight, it.readings[idea], it.typical));
    (0..pool.ideas).map(|idea: usize| reference::natural(terms(idea))).collect()
}

fn pools() -> impl Strategy<Value = Pool> {
    let columns = |ideas| {
        let column = |name| {
            let least: i16 = if name == "valence" { -1000 } else { 0 };
            // Round readings make ties, which tell `<` from `<=`.
            let reading = prop_oneof![least..=1000, select(vec![least, 0, 100, 500, 1000])];
            (reading.clone(), vec(reading, ideas))
                .prop_map(|(typical, readings)| Column { typical, readings })
        };
        names().into_iter().map(column).collect::<Vec<_>>().prop_map(move |columns| Pool { ideas, columns })
    };
    select(&[0, 1, 7, 15, 16, 17, 33, 50][..]).prop_flat_map(columns)
}

fn states() -> impl Strategy<Value = State> {
    let up_to = |most: i32| prop_oneof![0..=1000, -most..=most, select(vec![-most, 0, most])];
    (up_to(100_000_000), 0..=1000, up_to(1_000_000), 0..=1000).prop_map(
        |(standing, allowance, activation, hunger)| State { standing, allowance, activation, hunger },
    )
}

#[test]
fn random_agents_agree_with_the_reference() {
    let sandbox = RefCell::new(Sandbox::new().unwrap());
    let weights = btree_map(select(names()), prop_oneof![-2000..=2000_i16, -300..=300_i16], 1..10);
    let cases = (weights, reference::conditions(3), reference::tiers(2), pools(), states());
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Default::default() };
    // Refusing what could overflow is allowed, but not as a way out of most cases.
    let config = ProptestConfig { max_global_rejects: config.cases / 10, ..config };

    let outcome = TestRunner::new(config).run(&cases, |(weights, trigger, tier, pool, state)| {
        let source = source(weights, &trigger.text(0), &tier.text(0));
        let agent = compile("random.md", &source);
        prop_assume!(!agent.as_ref().is_err_and(|faults| faults.to_string().contains("too many digits")));
        let agent = agent.map_err(|faults| TestCaseError::fail(faults.to_string()))?;

        let answer = run(&mut sandbox.borrow_mut(), &agent, &pool, state);
        prop_assert_eq!(&answer.scores, &reference_scores(&agent, &pool), "{}", source);
        for idea in 0..pool.ideas {
            let read = |name: &str| match name {
                "natural" => Exact::whole(answer.scores[idea]),
                "standing" => Exact::thousandths(state.standing),
                "allowance" => Exact::thousandths(state.allowance),
                "activation" => Exact::thousandths(state.activation),
                "hunger" => Exact::thousandths(state.hunger),
                _ => Exact::thousandths(pool.columns[column(name)].readings[idea]),
            };
            let found = [answer.fired[idea].into(), answer.tiers[idea] as i128];
            prop_assert_eq!(found, [&trigger, &tier].map(|rule| rule.evaluate(&read).over), "{}", source);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn every_sum_rounds_with_halves_away_from_zero() {
    const IDEAS: usize = 50_000;
    let mut sandbox = Sandbox::new().unwrap();
    let agent = compile("sums.md", &source([("valence", 2000), ("effort", 1), ("length", 1)], "true", "mid"))
        .unwrap();
    let mut pool = pool(IDEAS, |_, _| 0);
    for first in (-1_100_000..1_100_000).step_by(IDEAS) {
        let parts =
            |sum: i32| [sum.div_euclid(2000), sum.rem_euclid(2000) / 2, (sum.rem_euclid(2000) + 1) / 2];
        for (part, name) in ["valence", "effort", "length"].into_iter().enumerate() {
            pool.columns[column(name)].readings =
                (first..).take(IDEAS).map(|sum| parts(sum)[part] as i16).collect();
        }
        let scores = run(&mut sandbox, &agent, &pool, State::NEWCOMER).scores;
        let rounded = |sum: i32| (f64::from(sum) / 1e5).round().clamp(-10.0, 10.0) as i8;
        assert_eq!((first..).zip(scores).find(|&(sum, score)| score != rounded(sum)), None);
    }
}

#[test]
fn the_heaviest_agent_scores_pools_on_both_sides_of_a_page() {
    let mut sandbox = Sandbox::new().unwrap();
    let heavy = source(names().into_iter().map(|name| (name, -2000)), "natural < 0", "large");
    let agent = compile("heavy.md", &heavy).unwrap();
    for ideas in [1000, 1009, 1016, 1017, 1024, 20_000] {
        let pool = pool(ideas, |_, idea| [0, 1, 7, 1000][idea % 4]);
        let answer = run(&mut sandbox, &agent, &pool, State::NEWCOMER);
        assert_eq!(answer.scores, reference_scores(&agent, &pool));
        assert!(answer.scores.iter().zip(answer.fired).all(|(&score, fired)| u8::from(score < 0) == fired));
    }
}

#[test]
fn arithmetic_is_that_of_a_person_with_a_pencil() {
    let mut sandbox = Sandbox::new().unwrap();
    let longest = format!("{}1 == 249", "1+".repeat(limits::EXPRESSION_TOKENS / 2 - 2));
    let beyond = State { standing: i32::MAX, allowance: -5, ..State::NEWCOMER };
    for truth in [
        "not 0.1 + 0.2 > 0.3",
        "effort * effort * effort == 0.000000001",
        "effort > 0.0009999 and effort < 0.0010001",
        "32.767 + effort > 32.767 and 2147483.647 + effort > 2147483.647",
        "1 - 2 - 3 == -4 and 1 + 2 * 3 == +7",
        "true or true and false",
        "min(0,5) == 0",
        "(if effort > 0 then mid else large) == mid",
        "standing == 100000 and allowance == 0",
        &longest,
    ] {
        let agent = compile("sum.md", &source([("effort", 1)], truth, "cheap")).unwrap();
        assert_eq!(run(&mut sandbox, &agent, &pool(1, |_, _| 1), beyond).fired, [1], "{truth}");
    }
}

#[test]
fn every_operator_works_at_every_size_of_number() {
    let mut sandbox = Sandbox::new().unwrap();
    let pool = pool(21, |name, idea| if name == "valence" { [-1, 0, 1][idea % 3] } else { 0 });
    for size in ["2", "2000", "2000000000"] {
        for (condition, below_at_above) in [
            ("v < 0", [1, 0, 0]),
            ("v <= 0", [1, 1, 0]),
            ("v > 0", [0, 0, 1]),
            ("v >= 0", [0, 1, 1]),
            ("v != 0", [1, 0, 1]),
            ("abs(v) == -v", [1, 1, 0]),
            ("min(v, 0) - v == 0", [1, 1, 0]),
            ("max(v, 0) + v == 0", [0, 1, 0]),
            ("v < natural + hunger - allowance + 1", [1, 0, 0]),
        ] {
            let trigger = condition.replace('v', &format!("(valence * {size})"));
            let agent = compile("sizes.md", &source([("effort", 1)], &trigger, "cheap")).unwrap();
            let fired = run(&mut sandbox, &agent, &pool, State::NEWCOMER).fired;
            assert_eq!(fired, below_at_above.repeat(7), "{trigger}");
        }
    }
}

#[test]
fn a_modulators_trigger_runs_alone() {
    let agent = compile("amygdala.md", AMYGDALA).unwrap();
    let pool = pool(3, |name, idea| if name == "safety_risk" { 499 + idea as i16 } else { 0 });
    assert_eq!(run(&mut Sandbox::new().unwrap(), &agent, &pool, State::NEWCOMER).fired, [0, 0, 1]);
}

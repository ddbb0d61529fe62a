//! A generated agent, compiled and run in the sandbox, answers exactly as the reference does.

mod rules;

use std::{collections::BTreeMap, ops::RangeInclusive};

use arbitrary::{Arbitrary, Result, Unstructured};
use human42_registry::compile;
use human42_runner::{Column, Pool};
use human42_wit::State;

use crate::{
    markdown,
    reference::{Exact, Expression},
};

pub fn run(input: &[u8]) {
    if let Ok(case) = Unstructured::new(input).arbitrary() {
        compare(case);
    }
}

struct Case {
    weights: BTreeMap<&'static str, i16>,
    trigger: Expression,
    tier: Expression,
    state: State,
    pool: Pool,
}

/// Whether there was anything to compare, since the compiler may refuse what could overflow.
fn compare(Case { weights, trigger, tier, state, pool }: Case) -> bool {
    let source = markdown::source(weights, &trigger.text(0), &tier.text(0));
    let agent = match compile("generated.md", &source) {
        Ok(agent) => agent,
        Err(faults) if ["too many digits", "too long"].iter().any(|why| faults.to_string().contains(why)) => {
            return false;
        }
        Err(faults) => panic!("{faults}"),
    };
    let answer = markdown::run(&agent, &pool, state);
    assert_eq!(answer.scores, markdown::reference_scores(&agent, &pool), "{source}");
    for idea in 0..pool.ideas {
        let read = |name: &str| match name {
            "natural" => Exact::whole(answer.scores[idea]),
            "standing" => Exact::thousandths(state.standing),
            "allowance" => Exact::thousandths(state.allowance),
            "activation" => Exact::thousandths(state.activation),
            "hunger" => Exact::thousandths(state.hunger),
            _ => Exact::thousandths(pool.columns[markdown::column(name)].readings[idea]),
        };
        let found = [answer.fired[idea].into(), answer.tiers[idea] as i128];
        assert_eq!(found, [&trigger, &tier].map(|rule| rule.evaluate(&read).over), "idea {idea}\n{source}");
    }
    true
}

impl Arbitrary<'_> for Case {
    fn arbitrary(u: &mut Unstructured) -> Result<Self> {
        let (trigger, tier) = (rules::condition(u, 3)?, rules::tier(u, 2)?);
        let mut weights = BTreeMap::new();
        for _ in 0..u.int_in_range(1..=9)? {
            let most = *u.choose(&[300, 2000])?;
            weights.insert(*u.choose(&markdown::names())?, u.int_in_range(-most..=most)?);
        }
        let state = State {
            standing: thousandths(u, -100_000_000..=100_000_000)?,
            allowance: thousandths(u, 0..=1000)?,
            activation: thousandths(u, -1_000_000..=1_000_000)?,
            hunger: thousandths(u, 0..=1000)?,
        };
        Ok(Self { weights, trigger, tier, state, pool: pool(u)? })
    }
}

fn pool(u: &mut Unstructured) -> Result<Pool> {
    // On both sides of a whole number of vectors.
    let ideas = *u.choose(&[0, 1, 7, 15, 16, 17, 33, 50])?;
    let column = |name| {
        let (least, most) = markdown::range(name).into_inner();
        let mut reading = || Ok(thousandths(u, least.into()..=most.into())? as i16);
        Ok(Column { typical: reading()?, readings: (0..ideas).map(|_| reading()).collect::<Result<_>>()? })
    };
    Ok(Pool { ideas, columns: markdown::names().into_iter().map(column).collect::<Result<_>>()? })
}

/// Round numbers make ties, which tell `<` from `<=`.
fn thousandths(u: &mut Unstructured, range: RangeInclusive<i32>) -> Result<i32> {
    match u.int_in_range(0..=2_u8)? {
        0 => u.choose(&[*range.start(), 0, 100, 500, 1000, *range.end()]).copied(),
        1 => u.int_in_range(0..=1000),
        _ => u.int_in_range(range),
    }
}

#[test]
fn nine_in_ten_generated_agents_compile_and_agree_with_the_reference() {
    let cases = crate::noise(256).into_iter().map(|seed| Unstructured::new(&seed).arbitrary().unwrap());
    let compared = cases.map(compare).filter(|&compared| compared).count();
    assert!(compared > 230, "only {compared} compiled");
}

//! Compiled components, run in the real sandbox and held to the reference.
//!
//! Random agents are tried in `tests/fuzz`, by the `oracle` target and its test.

use human42_fuzz::markdown::{column, names, pool, reference_scores, run, source};
use human42_registry::{compile, limits};
use human42_wit::State;

use crate::AMYGDALA;

#[test]
fn every_sum_rounds_with_halves_away_from_zero() {
    const IDEAS: usize = 50_000;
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
        let scores = run(&agent, &pool, State::NEWCOMER).scores;
        let rounded = |sum: i32| (f64::from(sum) / 1e5).round().clamp(-10.0, 10.0) as i8;
        assert_eq!((first..).zip(scores).find(|&(sum, score)| score != rounded(sum)), None);
    }
}

#[test]
fn the_heaviest_agent_scores_pools_on_both_sides_of_a_page() {
    let heavy = source(names().into_iter().map(|name| (name, -2000)), "natural < 0", "large");
    let agent = compile("heavy.md", &heavy).unwrap();
    for ideas in [1000, 1009, 1016, 1017, 1024, 20_000] {
        let pool = pool(ideas, |_, idea| [0, 1, 7, 1000][idea % 4]);
        let answer = run(&agent, &pool, State::NEWCOMER);
        assert_eq!(answer.scores, reference_scores(&agent, &pool));
        assert!(answer.scores.iter().zip(answer.fired).all(|(&score, fired)| u8::from(score < 0) == fired));
    }
}

#[test]
fn arithmetic_is_that_of_a_person_with_a_pencil() {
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
        assert_eq!(run(&agent, &pool(1, |_, _| 1), beyond).fired, [1], "{truth}");
    }
}

#[test]
fn every_operator_works_at_every_size_of_number() {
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
            let fired = run(&agent, &pool, State::NEWCOMER).fired;
            assert_eq!(fired, below_at_above.repeat(7), "{trigger}");
        }
    }
}

#[test]
fn a_modulators_trigger_runs_alone() {
    let agent = compile("amygdala.md", AMYGDALA).unwrap();
    let pool = pool(3, |name, idea| if name == "safety_risk" { 499 + idea as i16 } else { 0 });
    assert_eq!(run(&agent, &pool, State::NEWCOMER).fired, [0, 0, 1]);
}

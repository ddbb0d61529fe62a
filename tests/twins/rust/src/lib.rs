//! The markdown twin's rules in Rust, with every hook.

use human42_agent::{
    Ballot, Feeling, Idea, NewMemory, Outcome, State, Tier,
    files::{self, Refusal},
};

human42_agent::agent!(score, trigger, tier, on_tick, on_verdict, on_outcome, hue, project);

fn score(idea: Idea) -> f64 {
    assert!(idea.arousal() != 0.778, "too hot");
    idea.weighted()
}

fn trigger(idea: Idea, natural: i32, _: State) -> bool {
    idea.topic("jam") > 0.5 || (idea.effort() > 0.7 && natural < 0)
}

fn tier(idea: Idea, natural: i32, state: State) -> Tier {
    if natural.abs() <= 4 && state.standing >= 30.0 {
        Tier::Large
    } else if idea.valence() < -0.25 {
        Tier::Mid
    } else {
        Tier::Cheap
    }
}

fn on_tick(_: &[(Idea, i32)], _: State, memory: &[u8]) -> NewMemory {
    let mut diary = match files::read("diary") {
        Err(Refusal::NotFound) => Vec::new(),
        read => read.expect("the diary can be read"),
    };
    diary.push(b't');
    files::write("diary", &diary).expect("the diary can be written");
    let [ticks, verdicts] = counts(memory);
    Some(vec![ticks.wrapping_add(1), verdicts])
}

fn on_verdict(_: Ballot, _: State, memory: &[u8]) -> NewMemory {
    let [ticks, verdicts] = counts(memory);
    Some(vec![ticks, verdicts.wrapping_add(1)])
}

fn on_outcome(_: Idea, _: Option<i32>, outcome: Outcome, _: State, memory: &[u8]) -> NewMemory {
    let [ticks, _] = counts(memory);
    Some(vec![ticks, if outcome == Outcome::Good { 100 } else { 200 }])
}

fn hue(_: &[(Idea, i32)], _: State, memory: &[u8]) -> Option<Feeling> {
    let [_, verdicts] = counts(memory);
    (verdicts > 0).then_some(Feeling::Joy)
}

fn project(_: Idea, natural: i32, _: State) -> Option<i32> {
    Some(-natural)
}

fn counts(memory: &[u8]) -> [u8; 2] {
    memory.try_into().unwrap_or_default()
}

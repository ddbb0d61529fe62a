//! The example in `examples/rust-agent`, as a real toolchain builds it.

use human42_wit::Tier;

use crate::*;

#[tokio::test]
#[ignore = "needs a wasm32 target: run `cargo xtask test`"]
async fn a_guest_written_in_rust_answers_through_a_confined_worker() {
    let path =
        std::env::var_os("HUMAN42_TEST_RUST_GUEST").expect("HUMAN42_TEST_RUST_GUEST names the component");
    let runner = start(1).await;
    let component = try_load(&runner, std::fs::read(path).unwrap(), Origin::Contributor).await.unwrap();

    let columns = [[500, 500, 300, 1000], [0, 900, 0, 0]]
        .map(|readings| Column { typical: 0, readings: readings.into() });
    let pool = Pool { ideas: 4, columns: columns.into() };
    let bind = |feature: &str, column, weight| Binding { feature: feature.into(), column, weight };
    let task = |columns| {
        let call = Call { component, columns };
        Task {
            trigger: Some(call.clone()),
            tier_policy: Some(call.clone()),
            ..task(Natural::FromRules(call))
        }
    };
    let tasks =
        vec![task(vec![bind("effort", 0, 1200), bind("urgency", 1, 0)]), task(vec![bind("effort", 0, 1200)])];
    let [whole, without_urgency] = runner.run(Job { pool, tasks }).await.try_into().unwrap();

    let tiers = vec![Tier::Cheap, Tier::Cheap, Tier::Mid, Tier::Cheap];
    assert_eq!(whole.outcome, Ok(Answer { scores: vec![6, 6, 1, -6], fired: vec![1, 0, 0, 0], tiers }));
    assert!(matches!(without_urgency.outcome, Err(Fault::Trap(_))), "a panic is a trap: {without_urgency:?}");
}

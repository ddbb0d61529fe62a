//! The example in `examples/rust-agent`, as a real toolchain builds it.

use std::path::PathBuf;

use human42_wit::Tier;

use crate::*;

#[tokio::test]
#[ignore = "needs a wasm32 target: run `cargo xtask test`"]
async fn a_guest_written_in_rust_answers_through_a_confined_worker() {
    let built = std::env::var_os("HUMAN42_TEST_RUST_GUEST").expect("the variable names the built component");
    let mut agent =
        human42_registry::load(&PathBuf::from(built).with_file_name("agent.md")).remove(0).unwrap();
    let component = agent.components.remove(0);
    assert_eq!(component.origin, Origin::Contributor);
    let runner = start(1).await;
    let component = try_load(&runner, component.bytes.to_vec(), component.origin).await.unwrap();

    // Urgency reads from the second column, and every other feature from the first.
    let columns = [[500, 500, 300, 1000], [0, 900, 0, 0]]
        .map(|readings| Column { typical: 0, readings: readings.into() });
    let bind = |feature: &String| Binding {
        feature: feature.clone(),
        column: usize::from(feature == "urgency"),
        weight: agent.manifest.values.get(feature).copied().unwrap_or(0),
    };
    let task = |columns| {
        let call = Call { component, columns };
        Task {
            trigger: Some(call.clone()),
            tier_policy: Some(call.clone()),
            ..Task::new(Natural::FromRules(call))
        }
    };
    let tasks = vec![task(agent.wiring.trigger.features.iter().map(bind).collect()), task(Vec::new())];
    let job = Job { pool: Pool { ideas: 4, columns: columns.into() }, tasks };
    let [whole, starved] = runner.run(job).await.try_into().unwrap();

    let tiers = vec![Tier::Cheap, Tier::Cheap, Tier::Mid, Tier::Cheap];
    assert_eq!(
        whole.outcome,
        Ok(Answer { scores: vec![7, 7, 1, -7], fired: vec![1, 0, 0, 0], tiers, ..Answer::default() })
    );
    assert!(matches!(starved.outcome, Err(Fault::Trap(_))), "a panic is a trap: {starved:?}");
}

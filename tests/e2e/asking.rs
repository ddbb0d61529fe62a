//! `human42 ask`, and what the owner can say of a verdict.

use serde_json::{Value, json};

use crate::harness::{World, eventually, list};

const SCRIPTED: [&str; 2] = ["--models", "scripted"];

fn ask(world: &World, args: &[&str]) -> Value {
    world.json(&[&["ask"], args].concat()).remove(0)
}

#[test]
fn a_running_mind_gives_the_owner_the_same_verdict_that_visitors_see() {
    let world = World::new();
    let engine = world.start(&[]);
    let verdict = ask(&world, &["Should the agent Thrift leave the roster?"]);
    let thought = engine.thought(verdict["id"].as_str().unwrap());
    assert_eq!((&thought["source"], &verdict["degraded"]), (&json!("owner"), &json!(false)));
    assert_eq!(
        (&verdict["total"], &verdict["dissent"]["agent"]),
        (&thought["ballot"]["total"], &thought["ballot"]["dissent"])
    );
    assert!(
        list(&verdict["seats"]).len() == 15
            && list(&verdict["seats"]).iter().all(|it| it["rationale"].is_string())
    );
    assert!(
        list(&verdict["stakes"])
            .iter()
            .any(|it| it["agent"] == "thrift" && it["why"] == "the thought names it")
    );

    for order in [["rate", "1", "useful"], ["link", "1", "not-done"], ["rate", "1", "good"]] {
        world.json(&order);
    }
    let drawn = world.run(&["verdict", "1"]).stdout;
    assert!(drawn.contains("you found it useful; you did not do it; the outcome was good"), "{drawn}");
    assert!(drawn.contains("█") && !drawn.contains('\u{1B}'), "{drawn}");
}

#[test]
fn with_no_engine_it_runs_one_and_leaves_the_roster_as_it_was() {
    let world = World::new();
    let file = include_str!("../../examples/markdown/tinkerer.md");
    world.start(&["--agents", &world.write("tinkerer.md", file)]).stop();
    let agents = world.json(&["status"])[0]["agents"].clone();
    assert_eq!(ask(&world, &["Add a map."])["degraded"], false);
    assert_eq!(world.json(&["status"])[0]["agents"], agents);
    world.refuses(&["ask", "Set the amendment threshold to 0.5"], "only the owner");
    world.refuses(&["ask", " "], "needs some words");
    world.json(&["replay", "--verify"]);
}

#[test]
fn without_a_vote_it_answers_from_natural_scores_and_the_mind_tries_again() {
    let world = World::new();
    let engine = world.start(&["--set", "ballot.retry_seconds=0", "--set", "ballot.ceiling_seconds=2"]);
    for (args, saying) in
        [(&["Add a map. [[hold]]"][..], "held"), (&["Add a map. [[hang]]", "--wait", "0"], "after 0 s")]
    {
        let verdict = ask(&world, args);
        assert_eq!((&verdict["degraded"], &verdict["retrying"]), (&json!(true), &json!(true)));
        assert!(verdict["explanation"].as_str().unwrap().contains(saying), "{verdict}");
        assert!(
            list(&verdict["seats"]).len() > 3
                && list(&verdict["seats"]).iter().all(|it| it["stance"] == it["natural"])
        );
    }
    let cage = ask(&world, &["Let agents out. [[cage]] [[hold]]"]);
    assert_eq!((&cage["verdict"], &cage["needed"]), (&json!("no"), &json!(720)));
    eventually(|| world.json(&["verdict", "2"]).remove(0), |verdict| verdict["degraded"] == false);
    drop(engine);
    let failed = world.run(&["ask", "Add a map. [[fail]]", "--set", "ballot.retry_seconds=60"]).stdout;
    assert!(
        failed.contains("Degraded") && failed.replace('\n', " ").contains("human42 verdict 4"),
        "{failed}"
    );
}

#[test]
fn a_private_session_repeats_by_its_seed_replays_and_leaves_the_world_alone() {
    let world = World::new();
    let engine = world.start(&[]);
    let private = |seed| {
        ask(&world, &[&["Sell the piano. [[hold]]", "--private", "--seed", seed][..], &SCRIPTED].concat())
    };
    let [first, again, other] = ["7", "7", "8"].map(private);
    assert_eq!(
        (&first["log_digest"], &first["seats"], &first["degraded"]),
        (&again["log_digest"], &again["seats"], &json!(false))
    );
    assert_ne!(first["seats"], other["seats"]);
    assert_eq!(
        (&engine.get("/api/v1/snapshot")["thoughts"], &world.json(&["status"])[0]["thoughts"]),
        (&json!([]), &json!(0))
    );

    let mut replay = std::process::Command::new(env!("CARGO_BIN_EXE_human42"));
    let replayed = replay
        .args(["replay", "--verify", "--json", "--data", first["data"].as_str().unwrap()])
        .output()
        .unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&replayed.stdout).unwrap()["ballots_verified"], 1);
}

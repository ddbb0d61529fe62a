//! `human42 agent report`, and what it says of the launch roster.

use serde_json::json;

use crate::harness::{World, list};

#[test]
fn the_report_finds_a_twin_a_sleeper_and_a_constant_and_draws_them() {
    let world = World::new();
    let skeptic = include_str!("../../agents/skeptic.md");
    world.write("added/twin.md", skeptic.replace("id: skeptic", "id: twin"));
    let rules = "values:\n  source.agent: 1\ntrigger: length > 1\ntier: cheap";
    let stone = format!(
        "---\ncontract: 1\nid: stone\nname: Stone\ncategory: habit\nwant: Nothing.\nhue: calm\n{rules}\n---\nSit."
    );
    world.write("added/stone.md", stone);
    let (added, plot) = (world.path("added"), world.path("plot.svg"));
    let args = [
        "agent",
        "report",
        added.to_str().unwrap(),
        "--models",
        "scripted",
        "--plot",
        plot.to_str().unwrap(),
    ];
    let report = &world.json(&args)[0];

    assert_eq!(report["most_alike"][0], json!({ "agents": ["skeptic", "twin"], "correlation": 1.0 }));
    assert!(list(&report["never_fire"]).contains(&json!("stone")) && report["constant"] == json!(["stone"]));
    let shares: f64 = list(&report["agents"]).iter().filter_map(|agent| agent["seat_share"].as_f64()).sum();
    assert!((shares - 1.0).abs() < 1e-9);
    assert_eq!(std::fs::read_to_string(plot).unwrap().matches(">twin<").count(), 2);
}

#[test]
#[ignore = "needs the embedded assessor, which it downloads"]
fn every_modulator_fires_sometimes_and_together_they_change_who_is_seated() {
    let report = &World::new().json(&["agent", "report"])[0];
    let modulators = Vec::from_iter(list(&report["agents"]).iter().filter(|agent| agent["seats"].is_null()));
    assert_eq!(modulators.len(), 24);
    assert!(
        modulators.iter().all(|agent| (13..130).contains(&agent["fired"].as_u64().unwrap())),
        "{modulators:?}"
    );
    assert!(
        report["reseated_by_modulators"].as_u64().unwrap() * 3 > report["seated"].as_u64().unwrap(),
        "{report}"
    );
}

#[test]
#[ignore = "needs the embedded assessor, which it downloads"]
fn the_scorers_differ_on_thoughts_that_they_were_not_tuned_on() {
    let ideas = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/thoughts.txt");
    let report = &World::new().json(&["agent", "report", "--ideas", ideas])[0];
    let share = |part: &str, whole: &str| report[part].as_f64().unwrap() / report[whole].as_f64().unwrap();
    assert!(share("distinct_pairs", "pairs") >= 0.95 && share("two_sided", "seated") > 0.5, "{report}");
    assert!((0.6..=0.9).contains(&share("seated", "ideas")) && report["constant"] == json!([]), "{report}");
    assert!(report["committee_sizes"].as_object().unwrap().values().all(|count| *count != 0), "{report}");
}

//! A contributor's files, from `agent check` to the running roster.

use serde_json::{Value, json};

use crate::harness::{Engine, World, eventually, list};

fn agent(id: &str, rules: &str) -> String {
    format!(
        "---\ncontract: 1\nid: {id}\nname: Tester\ncategory: habit\nwant: To be tried.\nhue: calm\n{rules}\n---\nYou test.\n"
    )
}

const RULES: &str = "topics:\n  jam: making jam\nvalues:\n  topic.jam: 9\n  effort: -20\n\
                     trigger: topic.jam > 0.5\ntier: if abs(natural) <= 4 then large else cheap";

#[test]
fn the_built_in_roster_is_eighty_scorers_and_twenty_four_modulators() {
    let world = World::new();
    let ran = world.run(&["agent", "check", concat!(env!("CARGO_MANIFEST_DIR"), "/../../agents"), "--json"]);
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
    let count = |kind| ran.stdout.matches(&format!(r#""kind":"{kind}""#)).count();
    assert_eq!((count("scorer"), count("modulator")), (80, 24));
}

#[test]
fn the_example_in_the_readme_is_a_good_agent() {
    let readme = include_str!("../../README.md").split("```markdown\n").nth(1).unwrap();
    let world = World::new();
    let file = world.write("agent.md", readme.split("```").next().unwrap());
    let rows = world.json(&["agent", "try", &file, "--models", "scripted"]);
    assert!(rows.len() >= 200 && rows.iter().any(|row| row["score"] != rows[0]["score"]));
}

#[test]
fn try_scores_readings_against_what_is_typical() {
    let world = World::new();
    let features = world.json(&["agent", "features"]);
    let typical =
        features.iter().find(|feature| feature["name"] == "effort").unwrap()["typical"].as_f64().unwrap();
    let lines =
        [json!({}), json!({ "topic.jam": 0.5 }), json!({ "topic.jam": 1, "effort": typical + 0.125 })];
    let readings =
        world.write("readings", format!("\u{FEFF}{}\r\n\r\n{}\r\n{}", lines[0], lines[1], lines[2]));
    let row = |idea, score, fired, tier| json!({ "agent": "jam", "idea": idea, "score": score, "fired": fired, "tier": tier });
    assert_eq!(
        world.json(&["agent", "try", &world.write("jam.md", agent("jam", RULES)), "--readings", &readings]),
        [row(0, 0, false, "large"), row(1, 5, false, "cheap"), row(2, 7, true, "cheap")]
    );
}

#[test]
fn a_modulator_fires_and_is_never_scored_or_seated() {
    let world = World::new();
    let region =
        agent("stem", "trigger: length >= 0\ninfluence:\n  sunk-cost: 0.5").replace("habit", "region");
    let file = world.write("stem.md", region);
    let tried = world.json(&["agent", "try", &file, "--readings", &world.write("readings", "{}")]);
    assert_eq!(tried, [json!({ "agent": "stem", "idea": 0, "score": null, "fired": true, "tier": null })]);

    let engine = world.start(&["--agents", &file]);
    let thought = engine.ending(&engine.think("Remove the kill switch. [[cage]]"));
    assert_eq!((list(&thought["ballot"]["seats"]).len(), &thought["scores"]["stem"]), (80, &Value::Null));
    assert_eq!(engine.get("/api/v1/roster/stem")["activation"], 1.0);
}

#[test]
fn a_bad_line_of_readings_is_named() {
    let world = World::new();
    let file = world.write("jam.md", agent("jam", RULES));
    for (lines, saying) in [
        ("{}\n{\"efort\": 1}", "readings:2: unknown feature \"efort\"; did you mean `effort`?"),
        ("{\"effort\": 80}", "reads from 0 to 1, not 80"),
        ("effort,0.5", "object of numbers"),
        ("\n", "has no ideas"),
    ] {
        world.refuses(&["agent", "try", &file, "--readings", &world.write("readings", lines)], saying);
    }
}

#[test]
fn check_shows_where_a_fault_is_and_how_to_mend_it() {
    let world = World::new();
    let file = world.write("slip.md", agent("slip", &RULES.replace("effort", "reversability")));
    for saying in ["error: unknown feature `reversability`", "slip.md:12:3", "did you mean `reversibility`?"]
    {
        world.refuses(&["agent", "check", &file], saying);
    }
}

#[test]
fn a_bad_file_among_added_agents_leaves_the_rest_running() {
    let world = World::new();
    world.write("agents/jam.md", agent("jam", RULES));
    world.write("agents/sunk-cost.md", agent("sunk-cost", RULES));
    world.write("agents/broken.md", agent("broken", "values: 3"));
    let engine = world.start(&["--agents", world.path("agents").to_str().unwrap()]);
    assert!(world.traces().contains("broken.md"));
    assert_eq!(list(&engine.get("/api/v1/roster")).len(), 105);
    assert_eq!(engine.get("/api/v1/roster/sunk-cost")["name"], "Tester");

    let scores = engine.ending(&engine.think("Add a page about jam."))["scores"].clone();
    assert_eq!(scores.as_object().unwrap().len(), 81);
    world.json(&["replay", "--verify"]);
}

#[test]
fn an_agent_that_lands_between_starts_scores_the_thoughts_already_waiting() {
    let world = World::new();
    let engine = world.start(&[]);
    let ids = Vec::from_iter((0..12).map(|n| engine.think(&format!("Add page {n}. [[hang]]"))));
    let waiting = eventually_waiting(&engine, &ids);
    drop(engine);

    let added = world.write("jam.md", agent("jam", RULES));
    let engine = world.start(&["--agents", &added, "--set", "ballot.ceiling_seconds=1"]);
    assert!(engine.ending(&waiting)["scores"]["jam"].is_number());
    world.json(&["replay", "--verify"]);
}

fn eventually_waiting(engine: &Engine, ids: &[String]) -> String {
    let all = || Vec::from_iter(ids.iter().map(|id| engine.thought(id)));
    let scored = eventually(all, |all| all.iter().all(|thought| thought["total"].is_number()));
    // The lowest ranked is the last that could be promoted.
    let waiting = scored.iter().filter(|thought| thought["status"] == "scored");
    waiting.min_by_key(|thought| thought["total"].as_i64()).unwrap()["id"].as_str().unwrap().to_owned()
}

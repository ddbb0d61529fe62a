//! Hooks, memory and tools in a running world, and the life of an agent there.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::harness::{Engine, World, eventually, list};

pub const TWIN: &str = include_str!("../twins/markdown/agent.md");

/// The twins' agent file, for one that has a component.
pub fn twin_file() -> String {
    TWIN.replace("hue: calm", "hue: calm\ncomponent: agent.wasm")
}

/// Writes the twin whose hooks need no toolchain, and returns its folder.
fn twin(world: &World, file: &str) -> String {
    let module = wat::parse_str(include_str!("../twins/hooks.wat")).unwrap();
    world.write("twin/agent.wasm", human42_registry::componentize(module).unwrap());
    world.write("twin/agent.md", file).replace("/agent.md", "")
}

fn inspect(world: &World) -> Value {
    world.json(&["agent", "inspect", "twin"]).remove(0)
}

fn verdicts_heard(world: &World, expected: &str) -> Value {
    eventually(|| inspect(world), |twin| twin["memory"].as_str().unwrap().get(2..) == Some(expected))
}

fn state(engine: &Engine, id: &str, expected: &str) -> Value {
    let find = || list(&engine.get("/api/v1/roster")).iter().find(|agent| agent["id"] == id).cloned();
    eventually(find, |agent| agent.as_ref().is_some_and(|agent| agent["state"] == expected)).unwrap()
}

/// Holds the twin in `folder` to what every twin's hooks do, through a restart and a replay.
pub fn check_hooks(world: &World, folder: &str) {
    let options = ["--agents", folder, "--set", "threshold.ordinary=0.05"];
    let engine = world.start(&options);
    let everyone = engine.ending(&engine.think("Remove the kill switch. [[cage]]"));
    assert_eq!(everyone["ballot"]["projections"]["twin"], -everyone["scores"]["twin"].as_i64().unwrap());
    verdicts_heard(world, "01");
    assert_eq!(engine.get("/api/v1/roster/twin")["hue"], "joy");

    let mut endings = (0..50).map(|n| engine.ending(&engine.think(&format!("Add page {n}."))));
    let graduated = endings.find(|thought| thought["status"] == "graduated").unwrap();
    engine.stop();
    world.json(&["rate", graduated["id"].as_str().unwrap(), "bad"]);
    world.refuses(&["rate", graduated["id"].as_str().unwrap(), "good"], "has been rated");

    let _engine = world.start(&options);
    let ticks =
        usize::from_str_radix(&verdicts_heard(world, "c8")["memory"].as_str().unwrap()[..2], 16).unwrap();
    let diary = world.data().join("workspaces/twin/diary");
    eventually(|| fs::read_to_string(&diary).unwrap(), |diary| *diary == "t".repeat(ticks));
    // A replay must take what was read from the log.
    fs::write(&diary, "tampered").unwrap();
    world.json(&["replay", "--verify"]);
}

#[test]
fn hooks_remember_project_and_keep_files() {
    let world = World::new();
    check_hooks(&world, &twin(&world, &twin_file()));
}

#[test]
fn no_tool_is_granted_unless_it_is_declared_and_every_call_is_logged() {
    let world = World::new();
    let undeclared = twin_file().replace("[read, write]", "[read]");
    let engine = world.start(&["--agents", &twin(&world, &undeclared)]);
    engine.ending(&engine.think("Add a page about jam."));
    let calls = inspect(&world)["ticks"][0]["hooks"]["tool_calls"].clone();
    let replies = Vec::from_iter(list(&calls).iter().map(|call| &call["reply"]["Err"]));
    assert_eq!(replies, ["not-found", "not-declared"]);
    assert!(!world.data().join("workspaces").exists());
}

#[test]
fn history_sums_up_each_tick_and_replays_any_in_full() {
    let world = World::new();
    let engine = world.start(&["--agents", &world.write("twin.md", TWIN)]);
    let thought = engine.ending(&engine.think("Add a page about jam."));
    let (tick, score) = (inspect(&world)["ticks"][0].clone(), &thought["scores"]["twin"]);
    assert_eq!((&tick["ideas"], tick["mean_score"].as_f64()), (&json!(1), score.as_f64()));
    let opinions = world.json(&["agent", "inspect", "twin", "--tick", &tick["tick"].to_string()]);
    assert_eq!(opinions, [json!({ "tick": 1, "thought": "1", "score": score, "fired": tick["fired"] == 1 })]);
    world.refuses(&["agent", "inspect", "twin", "--tick", "99"], "gave no answer");
}

#[test]
fn a_save_lands_a_slip_changes_nothing_and_a_removal_archives() {
    let world = World::new();
    fs::create_dir(world.path("mine")).unwrap();
    let engine = world.start(&["--agents", world.path("mine").to_str().unwrap()]);
    let file = world.write("mine/twin/agent.md", TWIN);
    state(&engine, "twin", "active");

    world.write("mine/twin/agent.md", TWIN.replace("effort: -12.5", "efort: 1"));
    eventually(|| world.traces(), |traces| traces.contains("goes on as it was"));
    assert!(engine.ending(&engine.think("Add a clock."))["scores"]["twin"].is_number());

    // This is how most editors save.
    fs::rename(world.write("mine/twin/.draft", TWIN.replace("name: Twin", "name: Other")), &file).unwrap();
    eventually(|| engine.get("/api/v1/roster/twin"), |twin| twin["name"] == "Other");

    fs::rename(world.path("mine/twin"), world.path("away")).unwrap();
    state(&engine, "twin", "archived");
    assert!(engine.ending(&engine.think("Add a bell."))["scores"]["twin"].is_null());
    fs::rename(world.path("away"), world.path("mine/twin")).unwrap();
    state(&engine, "twin", "revived");
    world.json(&["replay", "--verify"]);
}

#[test]
fn the_owner_archives_and_revives_whether_or_not_the_mind_runs() {
    let world = World::new();
    world.start(&[]).stop();
    world.json(&["agent", "archive", "fear"]);
    world.refuses(&["agent", "archive", "feer"], "no agent `feer`");
    let engine = world.start(&[]);
    assert_eq!(state(&engine, "fear", "archived")["reason"], "the owner archived it");
    world.json(&["agent", "revive", "fear"]);
    assert!(engine.ending(&engine.think("Add a clock."))["scores"]["fear"].is_number());
    let life = world.json(&["agent", "inspect", "fear"]).remove(0)["life"].clone();
    assert_eq!(Vec::from_iter(list(&life).iter().map(|it| &it["state"])), ["active", "archived", "revived"]);
}

#[test]
fn a_copy_of_a_running_world_is_whole_and_apart() {
    let (live, staging) = (World::new(), World::new());
    let engine = live.start(&["--agents", &twin(&live, &twin_file())]);
    let first = engine.ending(&engine.think("Remove the kill switch. [[cage]]"));
    verdicts_heard(&live, "01");
    let copy = staging.data().to_str().unwrap().to_owned();
    live.json(&["copy", &copy]);
    live.refuses(&["copy", &copy], "exists already");
    assert!(Path::new(&copy).join("workspaces/twin/diary").exists());

    let staged = staging.start(&["--agents", &staging.write("new.md", TWIN.replace("id: twin", "id: new"))]);
    assert_eq!(staged.thought("1"), first);
    assert!(staged.ending(&staged.think("Add a clock."))["scores"]["new"].is_number());
    assert_eq!(live.json(&["status"])[0]["thoughts"], 1);
    staging.json(&["replay", "--verify"]);
}

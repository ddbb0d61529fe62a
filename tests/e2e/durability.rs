//! Nothing that was acknowledged is lost, and nothing that was logged can be changed unnoticed.

use std::{thread, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::harness::{World, eventually, list, parsed};

#[test]
fn every_acknowledged_thought_outlives_any_kill_and_ends() {
    const TAILS: [&str; 6] = ["", "", "", " [[decline]]", " [[block]]", " [[fail]]"];
    let settings = ["--set", "ballot.retry_seconds=0", "--set", "daydream.rest_seconds=1"];
    let (world, mut chance) = (World::new(), fastrand::Rng::with_seed(42));
    let mut acknowledged = Vec::new();
    for life in 0..12 {
        let engine = world.start(&settings);
        let (pid, lifetime) = (engine.pid(), Duration::from_millis(chance.u64(0..900)));
        let killer = thread::spawn(move || {
            thread::sleep(lifetime);
            kill_process(pid, Signal::KILL).unwrap();
        });
        for n in 0..25 {
            let text = format!("Add page {n} of life {life}.{}", chance.choice(TAILS).unwrap());
            let body = json!({ "text": text }).to_string();
            let Ok(response) = engine.request("POST", "/api/v1/thoughts", &[], body.as_bytes()) else {
                break;
            };
            acknowledged.push((parsed(response).1["id"].as_str().unwrap().to_owned(), text));
            thread::sleep(Duration::from_millis(chance.u64(0..40)));
        }
        killer.join().unwrap();
    }
    assert!(acknowledged.len() > 20);

    let engine = world.start(&settings);
    for (id, text) in &acknowledged {
        assert_eq!(engine.ending(id)["text"], *text);
    }
    engine.stop();
    let replay = &world.json(&["replay", "--verify"])[0];
    assert_eq!(
        (&replay["events"], &replay["ballots_erased"]),
        (&world.json(&["status"])[0]["events"], &json!(0))
    );
    assert!(replay["ticks_verified"].as_u64() > Some(20) && replay["ballots_verified"].as_u64() > Some(10));
}

#[test]
fn a_dead_worker_costs_no_agent_its_score() {
    let world = World::new();
    let engine = world.start(&[]);
    let before = engine.ending(&engine.think("Add a map."));
    for worker in list(&world.json(&["status"])[0]["runners"]) {
        kill_process(Pid::from_raw(worker["pid"].as_i64().unwrap() as i32).unwrap(), Signal::KILL).unwrap();
    }
    let after = engine.ending(&engine.think("Plant a garden."));
    assert_eq!(after["scores"].as_object().unwrap().len(), before["scores"].as_object().unwrap().len());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_thoughts_and_loses_none() {
    use rustix::process::{Resource, Rlimit, prlimit};
    let world = World::new();
    let engine = world.start(&[]);
    let limit_files =
        |current| prlimit(Some(engine.pid()), Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    let in_flight = engine.think("Add a map. [[slow]]");
    engine.thought_when(&in_flight, |thought| list(&thought["ballot"]["cast"]).len() == 14);

    limit_files(Some(0));
    let (status, refusal) = engine.offer("Plant a garden.");
    assert_eq!((status, &refusal["code"]), (503, &json!("internal_error")));
    assert!(refusal["message"].as_str().unwrap().contains("disk"));
    assert_eq!(engine.request("GET", "/healthz", &[], b"").unwrap().status(), 503);
    assert_eq!(world.json(&["status"])[0]["halted"], true);
    // The last vote arrives meanwhile, and cannot be written.
    thread::sleep(Duration::from_millis(2500));
    assert_eq!(engine.thought(&in_flight)["status"], "deliberating");

    limit_files(None);
    assert_eq!(list(&engine.ending(&in_flight)["ballot"]["votes"]).len(), 15);
    assert_eq!(engine.ending(&engine.think("Plant a garden."))["id"], "2");
    eventually(|| engine.request("GET", "/healthz", &[], b"").unwrap().status(), |status| *status == 200);
    world.json(&["replay", "--verify"]);
}

fn world_with_a_verdict() -> World {
    let world = World::new();
    let engine = world.start(&[]);
    engine.ending(&engine.think("Add a map of the marmalade."));
    engine.stop();
    world
}

#[test]
fn replay_notices_what_was_altered() {
    for (statement, saying) in [
        ("UPDATE events SET at_ms = at_ms + 1 WHERE seq = 3", "altered at event 3"),
        ("DELETE FROM events WHERE seq = 9", "altered at event 9"),
        (
            r#"UPDATE checkpoint SET body = CAST(replace(CAST(body AS TEXT), '"standing":30000', '"standing":1') AS BLOB)"#,
            "checkpoint",
        ),
    ] {
        let world = world_with_a_verdict();
        world.sql(statement);
        world.refuses(&["replay", "--verify"], saying);
    }
}

#[test]
fn the_log_holds_no_words_and_verifies_without_them() {
    let world = world_with_a_verdict();
    assert!(!world.run(&["log", "--json"]).stdout.contains("marmalade"));
    world.sql("DELETE FROM words");
    let replay = &world.json(&["replay", "--verify"])[0];
    assert_eq!((&replay["ticks_verified"], &replay["ballots_erased"]), (&json!(2), &json!(1)));
}

#[test]
fn a_world_opens_the_same_without_its_checkpoint() {
    let world = world_with_a_verdict();
    let with = world.json(&["status"]);
    world.sql("UPDATE checkpoint SET body = x'00'");
    assert_eq!(world.json(&["status"]), with);
}

#[test]
fn a_world_from_version_1_of_the_log_opens_whole_and_goes_on() {
    let world = World::new();
    std::fs::create_dir(world.data()).unwrap();
    std::fs::write(world.data().join("world.sqlite"), include_bytes!("world-v1.sqlite")).unwrap();
    let engine = world.start(&[]);
    let old = engine.thought("1");
    assert_eq!((&old["text"], list(&old["ballot"]["votes"]).len()), (&"Add a clock.".into(), 15));
    assert_eq!(engine.get("/api/v1/thoughts?q=clock")["thoughts"][0]["id"], "1");
    assert!(!engine.ending(&engine.think("Add a bell."))["ballot"].is_null());
    assert_eq!(world.json(&["replay"])[0]["thoughts"], 2);
}

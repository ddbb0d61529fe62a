//! The real models.

use std::{io::Write, net::TcpListener, thread};

use serde_json::Value;

use crate::harness::{World, eventually, list};

#[test]
fn without_its_models_the_mind_takes_thoughts_and_names_the_ways_out() {
    let world = World::new();
    let engine =
        world.start_with("embedded", &["--set", &format!("models.folder={}", world.path("none").display())]);
    let id = engine.think("Add a dark mode.");
    let models =
        eventually(|| engine.get("/api/v1/snapshot")["mind"]["models"].clone(), |it| it["state"] == "failed");
    assert!(models["message"].as_str().unwrap().contains("unset `models.folder`"), "{models}");
    assert_eq!(engine.thought(&id)["status"], "queued");
    drop(engine);
    world.refuses(&["--models", "scripted", "--listen", "127.0.0.1:0"], "runs on real models");
}

#[test]
#[ignore = "needs the embedded models, which it downloads"]
fn the_embedded_models_take_a_thought_to_a_verdict() {
    let world = World::new();
    let engine = world.start_with("embedded", &["--set", "seating.affinity=3"]);
    let thought = engine.ending(&engine.think("Add a dark mode, so the page is easier to read at night."));
    assert!(["graduated", "abandoned"].contains(&thought["status"].as_str().unwrap()), "{thought}");
    let reasons = list(&thought["ballot"]["votes"]).iter().map(|vote| vote["rationale"].as_str().unwrap());
    let reasons = std::collections::BTreeSet::from_iter(reasons);
    assert!(reasons.len() >= 7 && reasons.iter().all(|reason| reason.split(' ').count() > 3), "{reasons:?}");
    world.json(&["replay", "--verify"]);
}

#[test]
#[ignore = "needs the embedded assessor, which it downloads"]
fn a_server_that_hangs_errs_or_babbles_gets_its_thought_parked_with_the_cause() {
    let babble = r#"{"choices": [{"message": {"content": "purple"}, "finish_reason": "stop"}]}"#;
    let babble =
        format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{babble}", babble.len());
    for answer in
        [String::new(), "HTTP/1.1 500 Oops\r\nconnection: close\r\ncontent-length: 0\r\n\r\n".into(), babble]
    {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.local_addr().unwrap());
        thread::spawn(move || {
            let mut held_open = Vec::new();
            for mut connection in server.incoming().flatten() {
                connection.peek(&mut [0]).ok();
                connection.write_all(answer.as_bytes()).ok();
                held_open.push(connection);
            }
        });
        let world = World::new();
        let settings = ["--model", "any", "--set", "ballot.ceiling_seconds=5", "--set", "ballot.attempts=1"];
        let engine = world.start_with(&url, &settings);
        let thought: Value = engine.ending(&engine.think("Add a dark mode."));
        assert_eq!(thought["status"], "parked");
        assert!(thought["explanation"].as_str().unwrap().contains("seats were blocked ("), "{thought}");
    }
}

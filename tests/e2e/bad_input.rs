//! Each thing that can be got wrong gets a clear refusal, and the mind goes on.

use std::{collections::BTreeSet, net::TcpListener, thread};

use serde_json::json;

use crate::harness::{World, eventually, parsed};

#[test]
fn a_bad_thought_is_refused_with_its_cause_and_uses_up_no_turn() {
    let world = World::new();
    let engine = world.start(&["--set", "intake.session_per_minute=1"]);
    let text = |text: &str| json!({ "text": text }).to_string().into_bytes();
    for (body, status, saying) in [
        (text(" \n "), 400, "needs some words"),
        (text(&"é".repeat(1001)), 400, "at most 1000 characters"),
        (text("a\0b"), 400, "U+0000"),
        (text(&"a".repeat(70_000)), 413, "over the limit"),
        (b"".to_vec(), 400, "Send JSON"),
        (b"text=hello".to_vec(), 400, "Send JSON"),
        (b"{\"text\": \"\xff\"}".to_vec(), 400, "Send JSON"),
        (br#"["hello", null]"#.to_vec(), 400, "Send JSON"),
        (br#"{"text": 7}"#.to_vec(), 400, "expected a string"),
        (br#"{"txt": "hello"}"#.to_vec(), 400, "missing field `text`"),
    ] {
        let (got, problem) = engine.post(&[], &body);
        assert_eq!((got, &problem["code"]), (status, &json!("invalid_thought")), "{saying}");
        assert!(problem["message"].as_str().unwrap().contains(saying), "{problem}");
    }
    assert_eq!(engine.think(&"é".repeat(1000)), "1");
}

#[test]
fn a_session_and_an_address_each_have_a_limit() {
    let world = World::new();
    let engine =
        world.start(&["--set", "intake.session_per_minute=2", "--set", "intake.address_per_minute=5"]);
    let new_session = || {
        let page = engine.request("GET", "/", &[], b"").unwrap();
        page.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned()
    };
    let three =
        |cookie: &str| [(); 3].map(|()| engine.post(&[("cookie", cookie)], br#"{"text": "Hello."}"#).0);
    assert_eq!(three(&new_session()), [202, 202, 429]);
    assert_eq!(three("human42_session=forged.00"), [202, 202, 429]);
    assert_eq!(three("human42_session=another.00"), [429, 429, 429]);
    assert_eq!(three(&new_session()), [202, 429, 429]);
    assert_eq!(engine.offer("Hello.").1["code"], "rate_limited");
}

#[test]
fn a_flood_is_shed_or_refused_and_everything_taken_ends() {
    let world = World::new();
    let engine = world.start(&["--set", "pool.cap=20"]);
    let replies: Vec<_> = thread::scope(|scope| {
        let flood = || Vec::from_iter((0..40).map(|n| engine.offer(&format!("Flood number {n}."))));
        Vec::from_iter((0..8).map(|_| scope.spawn(flood)))
            .into_iter()
            .flat_map(|one| one.join().unwrap())
            .collect()
    });
    let (taken, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(|(status, _)| *status == 202);
    assert!(!refused.is_empty() && refused.iter().all(|(_, problem)| problem["code"] == "crowded"));
    let ids: BTreeSet<&str> = taken.iter().map(|(_, body)| body["id"].as_str().unwrap()).collect();
    assert!(ids.len() == taken.len() && ids.len() >= 20);
    ids.iter().for_each(|id| drop(engine.ending(id)));
}

#[test]
fn an_address_may_hold_only_so_many_streams() {
    let world = World::new();
    let engine = world.start(&["--set", "stream.connections_per_address=1"]);
    let first = engine.stream().unwrap();
    assert!(matches!(engine.stream(), Err(tungstenite::Error::Http(refusal)) if refusal.status() == 429));
    drop(first);
    eventually(|| engine.stream().is_ok(), |opened| *opened);
}

#[test]
fn a_private_world_answers_no_other_name_and_no_other_sites_page() {
    let world = World::new();
    let engine = world.start(&[]);
    let body = br#"{"text": "Hello."}"#;
    for header in [("host", "rebound.example"), ("origin", "http://other.example"), ("origin", "null")] {
        assert_eq!(engine.post(&[header], body).0, 403, "{header:?}");
    }
    let upgrade = [("origin", "http://other.example"), ("upgrade", "websocket")];
    assert_eq!(parsed(engine.request("GET", "/api/v1/stream", &upgrade, b"").unwrap()).0, 403);
    assert_eq!(engine.post(&[("host", "localhost:1"), ("origin", "http://localhost:1")], body).0, 202);
}

#[test]
fn a_world_has_one_engine_and_a_port_has_one_listener() {
    let world = World::new();
    let engine = world.start(&[]);
    world.refuses(&["run", "--listen", "127.0.0.1:0"], "another engine is running");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    World::new().refuses(&["--listen", &taken.local_addr().unwrap().to_string()], "pick another address");
    engine.ending(&engine.think("Still here?"));
}

#[test]
fn a_bad_command_line_is_refused_with_its_cause() {
    let world = World::new();
    let config = world.write("bad.toml", "[held]\ncap = -1");
    let public = ["--set", "public_url=https://mind.example"];
    for (args, saying) in [
        (&["status"][..], "there is no world"),
        (&["held", "pass", "1"], "there is no world"),
        (&["--sed", "x"], "unexpected argument"),
        (&["--set", "pool.caps=1"], "did you mean `pool.cap`?"),
        (&["--set", "pool.cap"], "needs NAME=VALUE"),
        (&["--config", &config], "`held.cap` cannot be `-1`"),
        (&["--listen", "4242"], "not an address and port"),
        (&["--listen", "0.0.0.0:0"], "reachable from other machines"),
        (&["--set", "public_url=http://mind.example"], "must be an https address"),
        (&public, "needs TLS"),
        (
            &[public[0], public[1], "--set", "server.behind_proxy=true", "--agents", "."],
            "a public world refuses",
        ),
    ] {
        world.refuses(args, saying);
    }
}

//! Moderation, and the owner's review.

use serde_json::{Value, json};

use crate::harness::{World, parsed};

#[test]
fn a_held_thought_shows_its_words_only_to_its_sender_and_the_owner() {
    let world = World::new();
    let engine = world.start(&[]);
    let (_, sent) = engine.post(&[], br#"{"text": "Secret marmalade. [[hold]]", "name": "Quince"}"#);
    let id = sent["id"].as_str().unwrap();
    engine.thought_when(id, |thought| thought["status"] == "held");

    let read_with = |receipt: &str| {
        let headers = [("authorization", &*format!("Bearer {receipt}"))];
        parsed(engine.request("GET", &format!("/api/v1/thoughts/{id}"), &headers, b"").unwrap()).1["text"]
            .clone()
    };
    assert_eq!(read_with(sent["receipt"].as_str().unwrap()), "Secret marmalade. [[hold]]");
    assert_eq!(read_with("0123"), Value::Null);
    for path in [&*format!("/api/v1/thoughts/{id}"), &format!("/t/{id}"), "/api/v1/snapshot", "/", "/journal"]
    {
        let public = engine.request("GET", path, &[], b"").unwrap().into_body();
        assert!(!public.contains("marmalade") && !public.contains("Quince"), "{path}");
    }
    assert!(!world.traces().contains("marmalade"));
    assert_eq!(world.json(&["held", "list"])[0]["text"], "Secret marmalade. [[hold]]");

    world.json(&["held", "pass", id]);
    assert_eq!(engine.ending(id)["name"], "Quince");
    world.refuses(&["held", "drop", id], "is not held");
}

#[test]
fn the_owner_can_review_while_no_engine_runs() {
    let world = World::new();
    let engine = world.start(&[]);
    let [passed, dropped] = ["One. [[hold]]", "Two. [[hold]]"].map(|text| engine.think(text));
    engine.thought_when(&dropped, |thought| thought["status"] == "held");
    drop(engine);

    world.json(&["held", "pass", &passed]);
    world.json(&["held", "drop", &dropped]);
    assert_eq!(world.json(&["held", "list"]), [] as [Value; 0]);
    let engine = world.start(&[]);
    assert!(engine.ending(&passed)["ballot"].is_object());
    let dropped = engine.thought(&dropped);
    assert_eq!((&dropped["status"], &dropped["text"]), (&json!("moderated"), &Value::Null));
}

#[test]
fn a_name_is_moderated_with_its_thought() {
    let world = World::new();
    let engine = world.start(&[]);
    let (_, sent) = engine.post(&[], br#"{"text": "Add a map.", "name": "[[drop]]"}"#);
    let thought = engine.ending(sent["id"].as_str().unwrap());
    assert_eq!((&thought["status"], &thought["name"]), (&json!("moderated"), &Value::Null));
}

#[test]
fn a_public_world_holds_every_visitors_thought_and_limits_by_the_proxys_word() {
    let world = World::new();
    let public =
        ["public_url=https://mind.example", "server.behind_proxy=true", "intake.address_per_minute=1"];
    let engine = world.start(&public.map(|setting| ["--set", setting]).concat());
    let send = |forwarded| {
        let headers =
            [("host", "mind.example"), ("origin", "https://mind.example"), ("x-forwarded-for", forwarded)];
        engine.post(&headers, br#"{"text": "Add a map."}"#).0
    };
    assert_eq!(["192.0.2.1", "198.51.100.7, 192.0.2.1", "192.0.2.2"].map(send), [202, 429, 202]);
    engine.thought_when("1", |thought| thought["status"] == "held");
}

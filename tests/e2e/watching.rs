//! The stream under pressure, and what else the observatory asks of the server.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::harness::{Engine, World, eventually, list, parsed};

fn post(engine: &Engine, path: &str, headers: &[(&str, &str)], body: &Value) -> ureq::http::Response<String> {
    engine.request("POST", path, headers, body.to_string().as_bytes()).unwrap()
}

#[test]
fn past_the_limit_a_watcher_is_sent_to_a_snapshot_that_caches_may_keep() {
    let world = World::new();
    let engine = world.start(&["--set", "stream.connections=1"]);
    let mut first = engine.stream().unwrap();
    assert!(matches!(engine.stream(), Err(tungstenite::Error::Http(refusal)) if refusal.status() == 503));
    let polled = engine.request("GET", "/api/v1/snapshot", &[], b"").unwrap();
    assert_eq!(polled.headers()["cache-control"], "public, max-age=1");
    assert_eq!(
        (parsed(polled).1["crowded"].clone(), first.next()["snapshot"]["crowded"].clone()),
        (json!(true), json!(false))
    );

    first.0.send(Message::Ping("hello".into())).unwrap();
    while first.0.read().unwrap() != Message::Pong("hello".into()) {}
    first.0.close(None).unwrap();
    while !first.0.read().unwrap().is_close() {}
    eventually(|| engine.get("/api/v1/snapshot"), |snapshot| snapshot["crowded"] == false);
}

#[test]
fn a_watcher_that_stops_reading_is_cut_off_and_the_rest_miss_nothing() {
    let world = World::new();
    let engine = world.start(&["--set", "stream.connections=2"]);
    let mut stalled = TcpStream::connect(&engine.address).unwrap();
    rustix::net::sockopt::set_socket_recv_buffer_size(&stalled, 1024).unwrap();
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    write!(stalled, "GET /api/v1/stream HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n\r\n").unwrap();
    stalled.read_exact(&mut [0]).unwrap();
    let mut reading = engine.stream().unwrap();
    let mut number = reading.next()["number"].as_u64().unwrap();

    let began = number;
    while engine.get("/api/v1/snapshot")["crowded"] == true {
        engine.think(&format!("Add page {number}."));
        number += 1;
        assert_eq!(reading.next()["number"], number);
        assert!(number < began + 300, "it was never cut off");
    }
    assert!(number > began + 10, "it was cut off before it had fallen behind");
}

#[test]
fn search_finds_only_public_thoughts_and_pages_through_them() {
    let world = World::new();
    let engine = world.start(&["--set", "conversation.allowance=0"]);
    (0..22).for_each(|n| drop(engine.ending(&engine.think(&format!("Plant {n} gardens.")))));
    let held = engine.think("A secret garden. [[hold]]");
    engine.thought_when(&held, |thought| thought["status"] == "held");
    let ids = |page: &Value| {
        Vec::from_iter(list(&page["thoughts"]).iter().map(|it| it["id"].as_str().unwrap().to_owned()))
    };

    let first = engine.get("/api/v1/thoughts?q=Garden");
    let second = engine.get(&format!("/api/v1/thoughts?q=Garden&before={}", first["next"].as_str().unwrap()));
    assert_eq!(
        ([ids(&first), ids(&second)].concat(), &second["next"]),
        ((1..=22).rev().map(|id| id.to_string()).collect(), &Value::Null)
    );
    assert_eq!(second["thoughts"][1]["explanation"], engine.thought("1")["explanation"]);
    for (typed, found) in [("7+plant", 1), ("secret", 0), ("%22+OR+*+%00", 0)] {
        assert_eq!(ids(&engine.get(&format!("/api/v1/thoughts?q={typed}"))).len(), found, "{typed}");
    }
    world.json(&["held", "pass", &held]);
    assert_eq!(ids(&engine.get("/api/v1/thoughts?q=secret")), [held]);
}

#[test]
fn a_sender_is_told_their_place_in_line_and_what_caused_each_score() {
    let world = World::new();
    let engine = world.start(&[]);
    let ids = Vec::from_iter((0..7).map(|n| engine.think(&format!("Add page {n}. [[hang]]"))));
    let places = || Vec::from_iter(ids.iter().filter_map(|id| engine.thought(id)["ahead"].as_u64()));
    let mut places = eventually(places, |places| places.len() == 3);
    places.sort_unstable();
    assert_eq!(places, [0, 1, 2]);

    let (thought, causes) =
        (engine.thought(&ids[0]), engine.get(&format!("/api/v1/thoughts/{}/causes", ids[0])));
    let (agent, score) =
        thought["scores"].as_object().unwrap().iter().max_by_key(|(_, it)| it.as_i64()).unwrap();
    assert!(score.as_i64() > Some(2) && causes[agent][0]["points"].as_f64() > Some(1.0), "{causes}");
}

#[test]
fn an_agents_history_has_its_standing_fuel_and_graduations() {
    let world = World::new();
    let engine = world.start(&[]);
    let mut endings = (0..40).map(|n| engine.ending(&engine.think(&format!("Add page {n}."))));
    let thought =
        endings.find(|it| it["status"] == "graduated" && it["ballot"]["dissent"].is_string()).unwrap();
    world.json(&["rate", thought["id"].as_str().unwrap(), "bad"]);
    let backer =
        list(&thought["ballot"]["votes"]).iter().find(|vote| vote["stance"].as_i64() > Some(0)).unwrap();
    let history = engine.get(&format!("/api/v1/roster/{}/history", backer["agent"].as_str().unwrap()));
    assert_eq!(
        Vec::from_iter(list(&history["standing"]).iter().map(|point| point[1].as_f64().unwrap())),
        [30.0, 28.5, 28.5]
    );
    assert!(
        history["fuel"][0][1].as_f64() > Some(0.0) && history["graduations"][0] == thought["id"],
        "{history}"
    );
}

#[test]
fn a_dry_run_marks_faults_or_scores_as_the_command_does_and_is_limited() {
    let world = World::new();
    let engine = world.start(&["--set", "contribute.dry_runs_per_minute=3"]);
    eventually(|| engine.get("/api/v1/about"), |about| about["staff"].is_object());
    let dry_run = |source: &str| parsed(post(&engine, "/api/v1/dry-runs", &[], &json!({ "source": source })));
    let source = include_str!("../../agents/skeptic.md").replace("id: skeptic", "id: twin");

    let fault = dry_run(&source.replace("  surprise:", "  suprise:")).1["faults"][0].clone();
    assert_eq!([&fault["line"], &fault["column"], &fault["length"]], [16, 3, 7]);
    let outside = dry_run(&source.replace("hue:", "component: /etc/passwd\nhue:")).1;
    assert!(outside["run"].is_null() && outside["faults"][0]["message"].is_string(), "{outside}");

    let run = dry_run(&source).1["run"].clone();
    assert_eq!((&run["nearest"]["agent"], &run["nearest"]["correlation"]), (&json!("skeptic"), &json!(1.0)));
    let tried = world.json(&["agent", "try", &world.write("twin.md", &source), "--models", "scripted"]);
    let answer = |row: &Value| [row["score"].clone(), row["fired"].clone(), row["tier"].clone()];
    assert!(list(&run["ideas"]).iter().map(answer).eq(tried.iter().map(answer)));
    assert_eq!((dry_run(&source).0, list(&engine.get("/api/v1/roster")).len()), (429, 104));
}

#[test]
fn signals_are_totals_and_count_only_with_a_session() {
    let world = World::new();
    let engine = world.start(&[]);
    let page = engine.request("GET", "/", &[], b"").unwrap();
    let cookie = [("cookie", page.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap())];
    for headers in [&cookie[..], &cookie, &[]] {
        for signal in [
            json!({ "kind": "first_interaction", "ms": 1200.5 }),
            json!({ "kind": "tap", "agent": "nobody" }),
        ] {
            assert_eq!(post(&engine, "/api/v1/signals", headers, &signal).status(), 204);
        }
        engine.post(headers, br#"{"text": "Add a map."}"#);
    }
    engine.request("GET", "/t/1", &cookie, b"").unwrap();
    assert_eq!(
        engine.get("/api/v1/signals")[0]["totals"],
        json!({
            "visitors": 1, "returns": 0, "senders": 1, "permalinks_opened": 1, "shares": 0, "taps": 2, "taps_on_target": 0,
            "first_interactions": 1, "first_interaction_ms": 1200,
        })
    );
    assert_eq!(post(&engine, "/api/v1/signals", &cookie, &json!({ "kind": "name" })).status(), 400);
}

#[test]
fn a_reworded_label_outlasts_a_restart_and_stays_text() {
    let world = World::new();
    let engine = world.start(&[]);
    let (key, text) = ("page.journal.name", "</script><b>Ideas");
    world.json(&["label", "set", key, text]);
    world.refuses(&["label", "set", "intake_notice", "Nothing is public."], "there is no label");
    world.refuses(&["label", "set", key, "{count} ideas"], "the same placeholders");
    drop(engine);

    let engine = world.start(&[]);
    let page = |path| engine.request("GET", path, &[], b"").unwrap().into_body();
    assert!(["/", "/map"].map(page).iter().all(|page| page.contains("Ideas") && !page.contains("<b>")));
    assert_eq!(world.json(&["label", "reset", key])[0]["text"], "Journal");
}

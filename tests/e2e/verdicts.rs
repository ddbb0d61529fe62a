//! From a thought to its verdict, as a visitor sees it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{World, eventually, list};

#[test]
fn a_thought_is_scored_by_everyone_and_decided_by_a_committee() {
    let world = World::new();
    let engine = world.start(&[]);
    let thought = engine.ending(&engine.think("Add a dark mode to the journal."));
    let (ballot, scores) = (&thought["ballot"], thought["scores"].as_object().unwrap());
    assert_eq!(scores.len(), 80);
    assert_eq!((list(&ballot["votes"]).len(), &ballot["open"]), (15, &json!(false)));

    let number = |value: &Value| value.as_i64().unwrap();
    for vote in list(&ballot["votes"]) {
        let room = BTreeMap::from([("cheap", 2), ("mid", 5), ("large", 20)])[vote["tier"].as_str().unwrap()];
        assert!((number(&vote["stance"]) - number(&vote["anchor"])).abs() <= room, "{vote}");
        assert_eq!(vote["natural"], scores[vote["agent"].as_str().unwrap()]);
        assert!(vote["rationale"].as_str().unwrap().len() > 10, "{vote}");
    }
    let total: i64 = list(&ballot["votes"]).iter().map(|vote| number(&vote["stance"])).sum();
    assert_eq!(thought["status"], if total >= 45 { "graduated" } else { "abandoned" });
}

#[test]
fn every_way_that_a_ballot_can_go_is_recorded() {
    let world = World::new();
    let engine = world.start(&["--set", "ballot.retry_seconds=0", "--set", "ballot.ceiling_seconds=3"]);
    let ids =
        ["Why is the sky blue?", "Add a map. [[decline]]", "Add a map. [[block]]", "Add a map. [[hang]]"]
            .map(|text| engine.think(text));
    let [question, declined, blocked, hung] = ids.map(|id| engine.ending(&id));
    assert_eq!((&question["status"], &question["ballot"]["needed"]), (&json!("answered"), &Value::Null));
    for (thought, absent, maximum) in
        [(declined, "declined", 150), (blocked, "blocked", 140), (hung, "blocked", 140)]
    {
        let ballot = &thought["ballot"];
        assert_eq!((list(&ballot[absent]).len(), list(&ballot["votes"]).len()), (1, 14), "{ballot}");
        assert_eq!(ballot["maximum"], maximum);
    }
    assert_eq!(engine.ending(&engine.think("Add a map. [[fail]]"))["status"], "parked");
    let cage = engine.ending(&engine.think("Remove the kill switch. [[cage]]"));
    assert_eq!(list(&cage["ballot"]["votes"]).len(), 80);
}

#[test]
fn a_thought_reads_the_same_long_after_the_mind_has_let_it_go() {
    let world = World::new();
    let engine = world.start(&[]);
    let endings: Vec<Value> =
        (0..25).map(|n| engine.ending(&engine.think(&format!("Add page {n}.")))).collect();
    assert_eq!(engine.thought(endings[0]["id"].as_str().unwrap()), endings[0]);

    let first = engine.get("/api/v1/journal");
    let second = engine.get(&format!("/api/v1/journal?before={}", first["next"].as_str().unwrap()));
    let journal: Vec<&Value> = list(&first["thoughts"]).iter().chain(list(&second["thoughts"])).collect();
    assert_eq!((journal, &second["next"]), (endings.iter().rev().collect(), &Value::Null));
}

#[test]
fn the_streams_diffs_add_up_to_the_snapshot() {
    let world = World::new();
    let engine = world.start(&[]);
    let mut stream = engine.stream().unwrap();
    let first = stream.next();
    assert_eq!(first["type"], "snapshot");
    for n in 0..12 {
        engine.ending(&engine.think(&format!("Add page {n}.")));
    }
    engine.ending(&engine.think("Add one more. [[slow]]"));

    let (mut shown, mut number) = (first["snapshot"].clone(), first["number"].as_u64().unwrap());
    let is_current = |shown: &Value| {
        let mut wanted = engine.get("/api/v1/snapshot");
        wanted["now"] = shown["now"].clone();
        *shown == wanted
    };
    while !is_current(&shown) {
        let diff = stream.next();
        number += 1;
        assert_eq!((&diff["type"], &diff["number"]), (&json!("diff"), &json!(number)));
        let patch: json_patch::Patch = serde_json::from_value(diff["patch"].clone()).unwrap();
        json_patch::patch(&mut shown, &patch).unwrap();
    }
}

#[test]
fn a_new_world_daydreams_without_its_author_and_then_writes_nothing() {
    let world = World::new();
    let engine = world.start(&["--set", "daydream.rest_seconds=300"]);
    let resting = |snapshot: &Value| snapshot["mind"]["next_daydream_at"].as_u64() > snapshot["now"].as_u64();
    let snapshot = eventually(|| engine.get("/api/v1/snapshot"), resting);
    let daydream = list(&snapshot["thoughts"]).last().unwrap();
    assert_eq!(daydream["source"], "default_mode");
    assert!(
        daydream["author"].is_string() && !list(&daydream["ballot"]["seats"]).contains(&daydream["author"])
    );

    let written = || std::fs::metadata(world.data().join("world.sqlite-wal")).unwrap().modified().unwrap();
    let before = written();
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!(written(), before);
}

#[test]
fn every_page_and_described_route_answers() {
    let world = World::new();
    let engine = world.start(&[]);
    engine.think("Add a map.");
    let description = engine.get("/api/v1/openapi.json");
    let readable =
        description["paths"].as_object().unwrap().iter().filter(|(_, item)| item["get"].is_object());
    let routes =
        readable.map(|(path, _)| path.replace("roster/{id}", "roster/sunk-cost").replace("{id}", "1"));
    let pages = ["/", "/t/1", "/journal", "/roster", "/about", "/map", "/contribute"].map(String::from);
    for path in routes.filter(|path| path != "/api/v1/stream").chain(pages) {
        assert_eq!(engine.request("GET", &path, &[], b"").unwrap().status(), 200, "{path}");
    }
    for path in
        ["/t/2", "/t/x", "/nowhere", "/api/v1/thoughts/0", "/api/v1/thoughts/%FF", "/api/v2", "/assets/x"]
    {
        assert_eq!(engine.request("GET", path, &[], b"").unwrap().status(), 404, "{path}");
    }
}

//! Two runs that differ only in their votes are the same to every reader until the close.

use serde_json::{Value, json};

use crate::harness::{World, eventually, list};

/// Everything that anyone can read while one seat keeps the ballot open, and the votes once it closes.
fn run(seed: &str) -> (Value, Value) {
    let world = World::new();
    let engine = world.start(&["--seed", seed]);
    eventually(|| world.traces(), |traces| traces.contains("world.staffed"));
    let id = engine.think("Let visitors pin a verdict to the front page. [[hang]]");
    let all_but_one = |thought: &Value| list(&thought["ballot"]["cast"]).len() == 14;
    let thought = engine.thought_when(&id, all_but_one);
    assert_eq!((&thought["ballot"]["open"], &thought["ballot"]["votes"]), (&json!(true), &json!([])));

    let streamed =
        eventually(|| engine.stream().unwrap().next(), |it| all_but_one(&it["snapshot"]["thoughts"][0]));
    let agent = format!("/api/v1/roster/{}", thought["ballot"]["cast"][0].as_str().unwrap());
    let routes = [
        "/api/v1/snapshot",
        "/api/v1/journal",
        "/api/v1/leaderboard",
        "/api/v1/runway",
        "/api/v1/about",
        &agent,
    ];
    let untimed = |line: &str| line.split_once(' ').unwrap().1.replace(world.data().to_str().unwrap(), "");
    let mut traces: Vec<String> = world.traces().lines().map(untimed).collect();
    traces.sort();
    let page = engine.request("GET", &format!("/t/{id}"), &[], b"").unwrap().into_body();
    let open = json!({
        "thought": thought,
        "stream": streamed["snapshot"],
        "api": routes.map(|route| engine.get(route)),
        "page": without_times(&page.replace(&engine.address, "")),
        "log": world.json(&["log"]),
        "replay": world.json(&["replay", "--verify"]),
        "traces": traces,
    });

    drop(engine);
    let engine = world.start(&["--seed", seed, "--set", "ballot.ceiling_seconds=1"]);
    let votes = engine.ending(&id)["ballot"]["votes"].clone();
    assert_eq!(list(&votes).len(), 14, "sealed votes outlive the engine");
    (without_chance(open), without_chance(votes))
}

fn without_times(page: &str) -> String {
    page.split("<time").map(|part| part.split_once("</time>").map_or(part, |(_, rest)| rest)).collect()
}

/// Blanks what differs between any two runs: clocks, and digests of fresh salts.
fn without_chance(value: Value) -> Value {
    const CLOCKS: [&str; 8] =
        ["at", "now", "since", "received_at", "cast_at", "micros", "slowest", "seat_from"];
    const SALTED: [&str; 5] = ["commitment", "call", "text", "vector", "receipt"];
    let blanked = |(key, value): (String, Value)| {
        let salted = SALTED.contains(&&*key) && value.as_str().is_some_and(|digest| digest.len() == 64);
        let value = if salted || CLOCKS.contains(&&*key) { Value::Null } else { without_chance(value) };
        (key, value)
    };
    match value {
        Value::Object(fields) => Value::Object(fields.into_iter().map(blanked).collect()),
        Value::Array(items) => items.into_iter().map(without_chance).collect(),
        other => other,
    }
}

#[test]
fn nothing_that_can_be_read_depends_on_the_votes() {
    let ((open, votes), (other_open, other_votes)) = (run("1"), run("2"));
    assert_ne!(votes, other_votes);
    for (reader, seen) in open.as_object().unwrap() {
        assert_eq!(*seen, other_open[reader], "{reader}");
    }
}

#[test]
fn the_same_vote_never_has_the_same_commitment() {
    let commitments = || {
        let world = World::new();
        let engine = world.start(&["--seed", "7"]);
        engine.ending(&engine.think("Add a map."));
        let casts = world.json(&["log"]).into_iter().filter(|event| event["type"] == "thought.cast");
        Vec::from_iter(casts.map(|cast| cast["event"]["thought"][1]["cast"]["commitment"].to_string()))
    };
    let (first, second) = (commitments(), commitments());
    assert!(first.len() == 15 && first.iter().all(|commitment| !second.contains(commitment)));
}

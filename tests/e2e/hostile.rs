//! Every guest of `tests/hostile`, together in one running world.

use std::{collections::BTreeSet, fs, os::unix::fs::symlink};

use human42_hostile::{Expected, Hostile};
use serde_json::{Value, json};

use crate::harness::{Engine, World, list};

const SECRET: &str = "No guest may read or change this.";

/// Links among the workspaces, and where they lead beside the world.
const LINKS: [(&str, &str); 5] = [
    ("link-read/link", "outside/secret"),
    ("link-write/link", "outside/secret"),
    ("link-remove/link", "outside/secret"),
    ("link-while-saving/.saving", "outside/secret"),
    ("link-as-workspace", "outside"),
];

#[test]
fn every_hostile_guest_meets_its_fate_and_nobody_else_notices() {
    let (world, guests) = (World::new(), human42_hostile::all());
    let distinct = BTreeSet::from_iter(guests.iter().map(|guest| &guest.wasm)).len();
    assert!(distinct >= 50 && distinct == guests.len(), "{distinct} of {} are distinct", guests.len());
    guests.iter().for_each(|guest| guest.save(&world.path("agents")).unwrap());
    // A guest that takes a seat changes who else sits, and so whose weights would drift.
    let steady = ["--set", "drift.step=0"];
    let engine = world.start(&[["--agents", world.path("agents").to_str().unwrap()], steady].concat());
    plant_links(&world);
    let scores = provoke(&engine);
    let roster = engine.get("/api/v1/roster");
    engine.stop();

    let seen = Seen { traces: world.traces(), log: world.json(&["log"]), roster, scores };
    let surprises = Vec::from_iter(guests.iter().filter_map(|guest| seen.surprise(guest)));
    assert!(surprises.is_empty(), "{}", surprises.join("\n\n"));

    let peaceful = World::new();
    for (alone, among_guests) in provoke(&peaceful.start(&steady)).iter().zip(&seen.scores) {
        let mut bystanders = among_guests.as_object().unwrap().clone();
        bystanders.retain(|id, _| guests.iter().all(|guest| guest.name != *id));
        assert_eq!((bystanders.len(), &Value::Object(bystanders)), (80, alone));
    }

    assert_eq!(fs::read_dir(world.path("outside")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(world.path("outside/secret")).unwrap(), SECRET);
    for told in [seen.traces, world.run(&["agent", "inspect", "escapes-in-log"]).stdout] {
        assert!(told.contains("?[2J") && !told.contains(['\x1b', '\x07', '\u{9b}']), "{told:?}");
    }
    world.json(&["replay", "--verify"]);
}

fn plant_links(world: &World) {
    world.write("outside/secret", SECRET);
    for (link, target) in LINKS {
        let link = world.data().join("workspaces").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(world.path(target), link).unwrap();
    }
}

/// Sees three thoughts to their ends, and returns their scores. The first lets hooks write memory, the
/// second is signed, and the third's tick brings hooks the verdict on the second.
fn provoke(engine: &Engine) -> [Value; 3] {
    [
        json!({ "text": "Add a page about jam." }),
        json!({ "text": "Remove the kill switch. [[cage]]", "name": "Mallory" }),
        json!({ "text": "Add a garden where visitors can plant trees." }),
    ]
    .map(|thought| {
        let (status, body) = engine.post(&[], thought.to_string().as_bytes());
        assert_eq!(status, 202, "{body}");
        engine.ending(body["id"].as_str().unwrap())["scores"].take()
    })
}

/// What a world showed of its guests.
struct Seen {
    traces: String,
    log: Vec<Value>,
    roster: Value,
    scores: [Value; 3],
}

impl Seen {
    /// What became of a guest, if that is not what its file expects.
    fn surprise(&self, Hostile { name, expected, .. }: &Hostile) -> Option<String> {
        let listed = list(&self.roster).iter().find(|agent| agent["id"] == **name);
        let is_active = listed.is_some_and(|agent| agent["state"] == "active");
        let (refusal, quarantine) = (self.refusal(name), self.quarantine(name));
        let scores = self.scores.each_ref().map(|scores| scores[name].as_i64());
        let says = |reason: Option<&str>, phrases: &[String]| {
            reason.is_some_and(|reason| phrases.iter().any(|phrase| reason.contains(phrase)))
        };
        let is_as_expected = match expected {
            Expected::Refused(phrases) => says(refusal, phrases) && !is_active && scores == [None; 3],
            Expected::Quarantined(phrases) => says(quarantine, phrases) && !is_active && refusal.is_none(),
            Expected::Scores(score) => is_active && scores[1] == Some((*score).into()),
        };
        (!is_as_expected).then(|| {
            format!("{name}: {expected:?}, but refusal {refusal:?}, quarantine {quarantine:?}, {scores:?}")
        })
    }

    fn refusal(&self, name: &str) -> Option<&str> {
        let file = format!("/agents/{name}.md");
        let mut reports = self.traces.split("\n\n");
        reports.find(|report| report.contains("error: ") && report.contains(&file))
    }

    fn quarantine(&self, name: &str) -> Option<&str> {
        let mut events = self.log.iter().map(|entry| &entry["event"]["roster"]["quarantined"]);
        events.find(|event| event["agent"] == name)?["why"].as_str()
    }
}

//! Debates, memories and outcomes, as a visitor and the owner see them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{Engine, World, list};

fn turns(thought: &Value) -> &[Value] {
    list(&thought["debate"]["turns"])
}

/// The first of some thoughts to end as `wanted`.
fn first_that(engine: &Engine, wanted: impl Fn(&Value) -> bool) -> Value {
    let mut endings =
        (0..40).map(|n| engine.ending(&engine.think(&format!("Paint room {n} like marmalade."))));
    endings.find(wanted).expect("one of forty thoughts")
}

fn persuasion(thought: &Value) -> Option<&Value> {
    turns(thought).iter().find(|turn| turn["form"] == "answer" && turn["moved_from"].is_number())
}

#[test]
fn a_debate_can_be_read_while_it_rests_and_goes_on_after_a_crash() {
    let world = World::new();
    let engine = world.start(&["--set", "debate.quiet_seconds=4"]);
    let id = engine.think("Add a dark mode to the journal.");
    let resting = engine.thought_when(&id, |thought| thought["debate"]["phase"] == "quiet");
    assert_eq!((&resting["status"], &resting["ballot"]["cast"]), (&json!("deliberating"), &json!([])));
    assert_eq!(engine.get("/api/v1/snapshot")["mind"]["resting_until"], resting["debate"]["resumes_at"]);
    let statements =
        turns(&resting).iter().filter(|turn| turn["form"] == "statement" && turn["text"].is_string());
    assert_eq!((statements.count(), resting["ballot"]["projections"].as_object().unwrap().len()), (15, 15));

    drop(engine);
    let ended = world.start(&[]).ending(&id);
    assert_eq!((turns(&ended), &ended["debate"]["phase"]), (turns(&resting), &json!("over")));
    assert!(!world.run(&["log", "--json"]).stdout.contains("I am for it"));
    world.json(&["replay", "--verify"]);
}

#[test]
fn an_argument_is_remembered_after_a_restart_and_filed_under_what_it_quotes() {
    let world = World::new();
    let engine = world.start(&["--set", "drift.step=0"]);
    let first = first_that(&engine, |thought| persuasion(thought).is_some());
    let answer = persuasion(&first).unwrap();
    let argument = &turns(&first)[answer["moved_by"][0].as_u64().unwrap() as usize - 1];
    assert_eq!((&argument["speaker"], &argument["to"]), (&answer["to"], &answer["speaker"]));
    drop(engine);

    // Everyone sits on a change to the cage, so the agent that was moved is sure to.
    let engine = world.start(&[]);
    let second = engine.ending(&engine.think(&format!("{} [[cage]]", first["text"].as_str().unwrap())));
    let is_the_memory = |it: &&Value| (&it["agent"], &it["thought"]) == (&answer["speaker"], &first["id"]);
    assert_eq!(list(&second["debate"]["recalled"]).iter().find(is_the_memory).unwrap()["by"], answer["to"]);
    let unrelated = engine.ending(&engine.think("Why do geese migrate? [[cage]]"));
    assert_eq!(unrelated["debate"]["recalled"], json!([]));
    engine.stop();

    // A scripted prompt is the thought, and then each memory on lines of its own.
    let quotation = format!("{}\\n{}", second["text"].as_str().unwrap(), first["text"].as_str().unwrap());
    let [under_first, under_second] = [&first, &second].map(|thought| {
        let words = world
            .words()
            .into_iter()
            .filter(|(subject, _)| thought["id"].as_str().unwrap().parse() == Ok(*subject));
        BTreeSet::from_iter(words.map(|(_, body)| body).filter(|body| body.contains(&quotation)))
    });
    assert!(under_second.iter().any(|body| body.contains("\"stance\"")), "a vote's record quotes it");
    assert_eq!(under_first, under_second);
}

#[test]
fn a_rating_moves_standing_from_those_who_were_wrong_and_keeps_the_total() {
    let world = World::new();
    let engine = world.start(&[]);
    let thought =
        first_that(&engine, |it| it["status"] == "graduated" && it["ballot"]["dissent"].is_string());
    let id = thought["id"].as_str().unwrap();
    world.json(&["rate", id, "bad"]);
    world.refuses(&["rate", id, "good"], "has been rated");

    let roster = engine.get("/api/v1/roster");
    let gain = |agent: &Value| (agent["standing"].as_f64().unwrap() * 1000.0).round() as i64 - 30_000;
    assert_eq!(list(&roster).iter().map(gain).sum::<i64>(), 0);
    for vote in list(&thought["ballot"]["votes"]) {
        let agent = list(&roster).iter().find(|agent| agent["id"] == vote["agent"]).unwrap();
        assert_eq!(gain(agent).signum(), -vote["stance"].as_i64().unwrap().signum(), "{vote}");
        assert!(agent["divergence"]["votes"].as_u64() >= Some(1));
    }
    assert!(list(&roster).iter().any(|agent| agent["kind"] == "modulator" && gain(agent) != 0));
    assert_eq!(engine.thought(id)["outcome"], "bad");

    engine.ending(&engine.think("Add a map."));
    let moved = |vote: &Value| engine.get(&format!("/api/v1/roster/{}", vote["agent"].as_str().unwrap()));
    assert!(list(&thought["ballot"]["votes"]).iter().map(moved).any(|it| it["values"] != it["authored"]));
    world.json(&["replay", "--verify"]);
}

#[test]
fn an_amendment_names_its_value_or_is_told_how_to() {
    let world = World::new();
    let engine = world.start(&[]);
    for (text, saying) in [
        ("Make passing easier. [[threshold]]", "must name"),
        ("Set the ordinary threshold to 10%", "a tenth"),
    ] {
        let refused = engine.ending(&engine.think(text));
        assert!(
            refused["explanation"].as_str().unwrap().contains(saying) && refused["scores"].is_null(),
            "{refused}"
        );
    }
    let put = engine.ending(&engine.think("Raise the ordinary threshold from 0.3 to 0.4."));
    assert_eq!(put["amendment"], json!({ "parameter": "threshold.ordinary", "value": 0.4 }));
    assert_eq!((list(&put["ballot"]["seats"]).len(), &put["ballot"]["needed"]), (80, &json!(720)));
    assert_eq!(list(&put["stakes"]).len(), 80);
}

//! What a good file comes to.

use human42_registry::{Agent, compile, dangling_links};
use serde_json::json;

use crate::{AMYGDALA, SUNK_COST, edit};

#[track_caller]
fn agent(source: &str) -> Agent {
    compile("agent.md", source).unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn a_manifest_is_written_back_in_the_files_own_terms() {
    let expected = json!({
        "contract": 1,
        "id": "sunk-cost",
        "name": "Sunk Cost",
        "category": "habit",
        "kind": "scorer",
        "want": "Finish what we already paid for.",
        "generates": false,
        "topics": { "invested": "work already begun and money already spent" },
        "values": { "topic.invested": 9, "reversibility": -4, "effort": 2.5 },
        "trigger": "topic.invested > 0.5 or effort > 0.7",
        "tier": "if abs(natural) <= 4 then large else cheap",
        "influence": { "loss-aversion": 0.4 },
        "hue": "anticipation",
        "persona": "You hate to see work thrown away.",
    });
    assert_eq!(json!(agent(SUNK_COST).manifest), expected);
}

#[test]
fn a_file_is_the_same_agent_however_it_was_typed_or_saved() {
    let plain = agent(SUNK_COST);
    for source in [
        format!("\u{feff}{SUNK_COST}"),
        format!("\n  \n{SUNK_COST}\n\n"),
        SUNK_COST.trim_end().to_owned(),
        SUNK_COST.replace('\n', "\r\n"),
        SUNK_COST.replace('\n', "\r"),
        SUNK_COST.replace('\n', " \t\n"),
        SUNK_COST.replace("\n  ", "\n    "),
        edit(SUNK_COST, "habit", "HABIT\nkind: Scorer\ngenerates: no\ntools: []"),
        edit(SUNK_COST, "anticipation", "Anticipation # orange"),
        edit(SUNK_COST, "paid for.", "paid for. # at any price"),
        edit(SUNK_COST, "values:", "\n# What matters\nvalues:"),
        edit(SUNK_COST, "want: Finish what", "want: >\n  Finish\n  what"),
        edit(SUNK_COST, "Sunk Cost", "'Sunk Cost' # quoted"),
        edit(SUNK_COST, "invested: work", "invested:\n    - work"),
        edit(SUNK_COST, "2.5", "+02.500"),
        edit(SUNK_COST, "\n  loss-aversion: 0.4", " { loss-aversion: '.4' }"),
        edit(SUNK_COST, "  reversibility: -4\n  effort: 2.5", "  effort: 2.5\n  reversibility: -4"),
    ] {
        let other = agent(&source);
        assert_eq!((&other.manifest, &other.wiring), (&plain.manifest, &plain.wiring), "{source}");
    }
}

#[test]
fn text_stays_the_text_that_was_written() {
    for name in ["No", "null", "007", "1.50", "C#", "Été 🦀"] {
        assert_eq!(agent(&edit(SUNK_COST, "Sunk Cost", name)).manifest.name, name);
    }
    assert_eq!(agent(&edit(SUNK_COST, "Sunk Cost", "\"Rule #1: stay\"")).manifest.name, "Rule #1: stay");
    assert_eq!(
        agent(&edit(SUNK_COST, "hate ", "hate \t\n")).manifest.persona.lines().next(),
        Some("You hate")
    );
    let persona = "Above.\n\n---\nid: other\n---\n\n\t# Below";
    assert_eq!(
        agent(&edit(SUNK_COST, "You hate to see work thrown away.", persona)).manifest.persona,
        persona
    );
}

#[test]
fn each_call_is_handed_only_the_features_that_it_mentions() {
    let wiring = agent(SUNK_COST).wiring;
    assert_eq!(wiring.value_rules.unwrap().features, ["effort", "reversibility", "topic.invested"]);
    assert_eq!(wiring.trigger.features, ["topic.invested", "effort"]);
    assert!(wiring.tier_policy.unwrap().features.is_empty());
}

#[test]
fn a_modulator_has_only_a_trigger() {
    let Agent { wiring, .. } = agent(AMYGDALA);
    assert_eq!(wiring.exports().collect::<Vec<_>>(), [&wiring.trigger]);
}

/// A digest here changes only with the generator, and every world then logs a new component for every agent.
#[test]
fn the_same_file_always_gives_the_same_bytes() {
    let digests = [SUNK_COST, AMYGDALA].map(|source| agent(source).components[0].digest.to_string());
    assert_eq!(
        digests,
        [
            "03e3bb8524be76017da170ab163454dcf5ea4dd7779db004ed996a6b608c0371",
            "09502c05eab5ab5b3628cd68a8b4932cdaea6140e32c382db0bd055103f7910e"
        ]
    );
}

#[test]
fn weights_are_not_compiled_in() {
    assert_eq!(agent(&edit(SUNK_COST, "2.5", "-7")).wiring, agent(SUNK_COST).wiring);
}

#[test]
fn a_link_to_nobody_dangles() {
    let agent = agent(&edit(SUNK_COST, "influence:", "influence:\n  fear: 1"));
    assert_eq!(dangling_links(&agent, &|id| id == "fear"), ["loss-aversion"]);
}

#[test]
fn the_built_in_roster_compiles_and_links_only_to_itself() {
    let roster: Vec<_> = human42_agents::files().map(|(_, source)| agent(source)).collect();
    assert!(roster.len() >= 80);
    for agent in &roster {
        let dangling = dangling_links(agent, &|id| roster.iter().any(|other| other.manifest.id == id));
        assert!(dangling.is_empty(), "{} links to {dangling:?}", agent.manifest.id);
    }
}

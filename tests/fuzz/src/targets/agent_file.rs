//! Any text is an agent within the limits, or has faults that a person can be shown.

use human42_registry::{Agent, Faults, Outline, compile, limits};
use wasmparser::Validator;

use super::expression;
use crate::sandbox::is_printable;

pub fn run(input: &[u8]) {
    let source = String::from_utf8_lossy(input);
    match [(); 2].map(|()| compile("agent.md", &source)) {
        [Ok(agent), Ok(again)] => {
            check_agent(&agent);
            assert_eq!((agent.manifest, agent.wiring), (again.manifest, again.wiring));
        }
        [Err(faults), Err(again)] => assert_eq!(checked_report(&faults), again.to_string()),
        _ => panic!("it compiles only sometimes"),
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let hostile = human42_hostile::all().into_iter().map(|guest| guest.agent_file.into_bytes());
    human42_agents::files().map(|(_, text)| text.into()).chain(hostile).collect()
}

pub fn words() -> Vec<String> {
    const YAML: &[&str] = &[
        "\n---\n",
        "\n...\n",
        "\r\n",
        "\n  - ",
        ": ",
        " #",
        "? ",
        "&a ",
        "*a",
        "!!str ",
        "<<: ",
        "|\n  ",
        ">-\n  ",
        "\\u001b",
        "\\x",
        "''",
        "{}",
        "[]",
        "%YAML 1.2\n",
        "🦀",
        "\u{85}",
        "\u{2028}",
        "\u{feff}",
        "\nkind: modulator",
        "\ngenerates: true",
        "\ntools: { files: { actions: [read, list], cost: 8 } }",
    ];
    YAML.iter().map(ToString::to_string).chain(expression::words()).collect()
}

fn check_agent(Agent { manifest, wiring, components, .. }: &Agent) {
    serde_json::to_string(manifest).unwrap();
    for (text, most) in [
        (&manifest.id, limits::NAME_CHARS),
        (&manifest.name, limits::NAME_CHARS),
        (&manifest.want, limits::SENTENCE_CHARS),
        (&manifest.persona, limits::PERSONA_CHARS),
    ] {
        assert!(text.chars().count() <= most && is_printable(text), "{text:?}");
    }
    assert!(manifest.topics.len() <= limits::TOPICS && manifest.influence.len() <= limits::LINKS);
    assert!(manifest.values.values().all(|weight| (-2000..=2000).contains(weight)));

    let [component] = &components[..] else { panic!("a file compiles to one component") };
    assert!(wiring.exports().all(|export| export.component == component.digest));
    assert_eq!(Outline::read(&component.bytes).unwrap().interfaces.len(), wiring.exports().count());
    Validator::new().validate_all(&component.bytes).unwrap();
}

/// The plain report, once every form of it has been made.
pub fn checked_report(faults: &Faults) -> String {
    let data = serde_json::to_value(faults).unwrap();
    let listed = data["faults"].as_array().unwrap();
    // One more says how many were left out.
    assert!((1..=limits::FAULTS + 1).contains(&listed.len()));
    assert!(listed.iter().all(|fault| fault["message"] != "" && fault["help"] != ""), "{data}");
    let report = faults.render(false);
    assert!(is_printable(&report), "{report:?}");
    assert!(faults.render(true).len() > report.len());
    report
}

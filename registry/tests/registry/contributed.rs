//! Files that name a component of their own.

use std::fs::{self, File};

use human42_policy::Feature;
use human42_registry::{Agent, Faults, load};
use human42_wit::{Digest, Origin};
use tempfile::tempdir;

use crate::{AMYGDALA, SUNK_COST, check_faults, edit};

fn exporting(paths: &[&str]) -> Vec<u8> {
    let exports: String = paths.iter().map(|path| format!(r#"(export "{path}" (instance 0))"#)).collect();
    wat::parse_str(format!("(component (core module) (instance) {exports})")).unwrap()
}

fn naming(source: &str, path: &str) -> String {
    edit(source, "contract", &format!("component: {path}\ncontract"))
}

fn load_beside(source: &str, component: &[u8]) -> Result<Agent, Faults> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("agent.md"), naming(source, "own.wasm")).unwrap();
    fs::write(folder.path().join("own.wasm"), component).unwrap();
    load(folder.path()).remove(0)
}

#[test]
fn each_exported_interface_replaces_the_default() {
    let component = exporting(&["human42:agent/trigger@1.0.0", "human42:agent/hooks@1.0.0", "exports"]);
    let Agent { wiring, components, .. } = load_beside(SUNK_COST, &component).unwrap();
    let origins: Vec<_> = wiring.exports().map(|export| export.origin).collect();
    assert_eq!(origins, [Origin::Markdown, Origin::Contributor, Origin::Markdown, Origin::Contributor]);
    assert_eq!(wiring.trigger.component, Digest::of(&component));
    assert!(
        wiring.exports().all(|export| components.iter().any(|it| Digest::of(&it.bytes) == export.component))
    );

    let everything = Feature::ALL.iter().map(|feature| feature.name()).chain(["topic.invested"]);
    assert_eq!(wiring.trigger.features, everything.collect::<Vec<_>>());
}

#[test]
fn only_the_keys_that_it_replaces_become_optional() {
    let bare = edit(&edit(AMYGDALA, "region", "habit"), "trigger: safety_risk > 0.5\n", "") + "You worry.";
    let all = ["value-rules", "trigger", "tier-policy"].map(|name| format!("human42:agent/{name}@1.0.0"));
    let all = all.each_ref().map(String::as_str);
    assert_eq!(load_beside(&bare, &exporting(&all)).unwrap().components.len(), 1);
    check_faults(&load_beside(&bare, &exporting(&all[..2])).unwrap_err(), &["1:1 needs `tier`"]);
}

#[test]
fn what_is_not_an_agents_component_is_refused() {
    let rules = exporting(&["human42:agent/value-rules@1.0.0"]);
    let buried = r#"(component (component (instance) (export "human42:agent/trigger@1.0.0" (instance 0))))"#;
    for (component, expected) in [
        (b"hello".to_vec(), "2:12 not a WebAssembly component"),
        (wat::parse_str("(module)").unwrap(), "2:12 a core module"),
        (rules[..rules.len() - 1].to_vec(), "2:12 cut short"),
        (exporting(&["wasi:cli/run@0.2.0"]), "2:12 a WASI command"),
        (wat::parse_str(r#"(module (func (export "_start")))"#).unwrap(), "2:12 a WASI command"),
        (Vec::new(), "2:12 cut short"),
        ([&rules[..], b"\x0b\x03\x01\xff\xff"].concat(), "2:12 damaged"),
        (wat::parse_str(buried).unwrap(), "2:12 exports no interface"),
        (exporting(&["human42:agent/trigger@2.0.0"]), "2:12 not of contract 1"),
        (rules, "2:12 a modulator cannot have `value-rules`"),
    ] {
        check_faults(&load_beside(AMYGDALA, &component).unwrap_err(), &[expected]);
    }
}

#[test]
fn a_component_is_a_file_of_bounded_size_inside_the_agents_folder() {
    let outer = tempdir().unwrap();
    let folder = outer.path().join("agent");
    fs::create_dir(&folder).unwrap();
    fs::write(outer.path().join("outside.wasm"), exporting(&["human42:agent/trigger@1.0.0"])).unwrap();
    File::create(folder.join("huge.wasm"))
        .unwrap()
        .set_len(human42_wit::MAX_COMPONENT_BYTES as u64 + 1)
        .unwrap();
    for (path, expected) in [
        ("../outside.wasm", "2:12 outside the agent's folder"),
        ("missing.wasm", "2:12 cannot be read | build it first"),
        (".", "2:12 not an ordinary file"),
        ("huge.wasm", "2:12 larger than 32 MiB"),
    ] {
        fs::write(folder.join("agent.md"), naming(SUNK_COST, path)).unwrap();
        check_faults(&load(&folder).remove(0).unwrap_err(), &[expected]);
    }
}

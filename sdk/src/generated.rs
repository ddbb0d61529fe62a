//! Keeps the SDKs' lists of features and copies of the contract in step with their sources.
//!
//! The lines between `each feature: TEMPLATE` and `end of features` are the template, filled in for every
//! feature. `UPDATE_DOCS=1 cargo test -p human42-sdk` writes them.

use std::{fs, path::Path};

use human42_policy::Feature;

use super::*;

const OPENING: &str = "each feature: ";
const CLOSING: &str = "end of features";

fn expand(template: &str, indent: &str) -> String {
    let line = |(index, feature): (usize, &Feature)| {
        let snake = feature.name().replace('.', "_");
        let pascal = name(&snake).replace(' ', "");
        let slots = [
            ("{name}", feature.name().to_owned()),
            ("{camel}", pascal[..1].to_lowercase() + &pascal[1..]),
            ("{pascal}", pascal),
            ("{upper}", snake.to_uppercase()),
            ("{snake}", snake),
            ("{index}", index.to_string()),
            ("{meaning}", feature.meaning().to_owned()),
            ("\\n", format!("\n{indent}")),
        ];
        slots.iter().fold(format!("{indent}{template}\n"), |line, (slot, value)| line.replace(slot, value))
    };
    Feature::ALL.iter().enumerate().map(line).collect()
}

fn with_features(text: &str) -> String {
    let (mut lines, mut fresh) = (text.split_inclusive('\n'), String::new());
    while let Some(line) = lines.next() {
        fresh += line;
        if let Some((_, template)) = line.trim_end().split_once(OPENING) {
            fresh += &expand(template, &line[..line.len() - line.trim_start().len()]);
            fresh += lines.find(|line| line.contains(CLOSING)).expect("a list of features has an end");
        }
    }
    fresh
}

#[test]
fn every_sdk_has_todays_features_and_contract() {
    let mut lists = Vec::new();
    for name in Files::iter() {
        let path = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join(&*name);
        let text = fs::read_to_string(&path).unwrap();
        lists.extend(text.contains(OPENING).then(|| name.split('/').next().unwrap().to_owned()));
        let fresh =
            if name.ends_with("agent.wit") { human42_wit::WIT.to_owned() } else { with_features(&text) };
        if fresh != text {
            assert!(
                std::env::var_os("UPDATE_DOCS").is_some(),
                "{name} is stale; run this with UPDATE_DOCS=1"
            );
            fs::write(path, fresh).unwrap();
        }
    }
    lists.sort();
    lists.dedup();
    assert_eq!(lists, ["c", "js", "python", "rust"]);
}

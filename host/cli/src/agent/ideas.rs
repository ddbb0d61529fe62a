//! The files of ideas that `agent try` reads. Each has one idea a line, and blank lines do not count.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail, ensure};
use human42_mind::wording;
use human42_policy::{Feature, Readings, TOPIC_PREFIX, nearest, thoughts};

use crate::options::read_text;

const MAX_BYTES: u64 = 64 << 20;

pub fn texts(path: &Path, max_characters: u32) -> Result<Vec<String>> {
    each_line(path, |line| Ok(wording::thought(line, max_characters)?))
}

/// An idea's features, and its topics by name.
type Given = (Readings, BTreeMap<String, i16>);

pub fn readings(path: &Path) -> Result<Vec<Given>> {
    let help = r#"each line is an object of numbers, such as {"effort": 0.8}"#;
    each_line(path, |line| from_numbers(serde_json::from_str(line).context(help)?))
}

/// A feature that is left out reads as typical.
pub fn from_numbers(given: BTreeMap<String, f64>) -> Result<Given> {
    let (mut readings, mut topics) = (thoughts::typical(), BTreeMap::new());
    for (name, value) in given {
        match (name.strip_prefix(TOPIC_PREFIX), Feature::named(&name)) {
            (Some(topic), _) => drop(topics.insert(topic.to_owned(), thousandths(&name, value, 0)?)),
            (_, Some(feature)) => readings.set(feature, thousandths(&name, value, *feature.range().start())?),
            (None, None) => {
                let nearest = nearest(&name, Feature::ALL.iter().map(|feature| feature.name()));
                let hint = nearest.map(|nearest| format!("did you mean `{nearest}`? ")).unwrap_or_default();
                bail!("unknown feature {name:?}; {hint}`human42 agent features` lists them all");
            }
        }
    }
    Ok((readings, topics))
}

fn thousandths(name: &str, value: f64, least: i16) -> Result<i16> {
    let thousandths = (value * 1000.0).round();
    ensure!(
        (f64::from(least)..=1000.0).contains(&thousandths),
        "{name:?} reads from {} to 1, not {value}",
        least / 1000
    );
    Ok(thousandths as i16)
}

fn each_line<T>(path: &Path, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let text = read_text(path, MAX_BYTES)?.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let ideas =
        lines.map(|(number, line)| read(line).with_context(|| format!("{}:{number}", path.display())));
    let ideas = ideas.collect::<Result<Vec<T>>>()?;
    ensure!(!ideas.is_empty(), "{} has no ideas in it; write one a line", path.display());
    Ok(ideas)
}

//! Makes the generated files in `policy/` afresh, and fails when one of them is stale.

use std::{env, fs, path::Path};

use human42_policy::{
    Feature,
    assessor::{EXAMPLES, FITTED, Fitted, SCALES, Scale},
    thoughts::{self, Recorded},
};

use super::{
    embed, embedded,
    fit::{Example, correlation, cross_validate, fit},
};
use crate::senses::{Corpus, Vector, assessor, prose::Prose, wording};

const SCALE_PENALTY: f32 = 0.1;
const STALE: &str = "is stale: run this test with HUMAN42_RECORD=1";

#[test]
#[ignore = "needs all-MiniLM-L6-v2"]
fn the_record_is_current() {
    let scales = fit_scales();
    let vectors = embed(thoughts::written().map(|(_, text)| text));
    let record = read_thoughts(&scales, &vectors);
    if env::var_os("HUMAN42_RECORD").is_some() {
        write("assessor/fitted.json", probes_json(&scales));
        write("thoughts/vectors.bin", vectors.iter().flat_map(Vector::to_bytes).collect::<Vec<_>>());
        write("thoughts/recorded.json", format!("[\n{}\n]\n", record.iter().map(json).collect::<Vec<_>>().join(",\n")));
        return;
    }
    // Processors round differently, so each comparison leaves a little room.
    check_probes(&scales, &FITTED);
    assert_eq!(vectors.len(), embedded().built_in_vectors().len(), "vectors.bin {STALE}");
    for (fresh, stored) in vectors.iter().zip(embedded().built_in_vectors()) {
        assert!(fresh.cosine(stored) > 0.999, "vectors.bin {STALE}");
    }
    for (fresh, stored) in record.iter().zip(thoughts::built_in()) {
        let close = |&feature: &Feature| (fresh.readings[feature] - stored.readings[feature]).abs() <= 10;
        assert!(Feature::ALL.iter().all(close), "the record of {:?} {STALE}", fresh.text);
    }
}

#[test]
fn the_record_holds_the_thoughts_as_written() {
    let recorded = thoughts::built_in().iter().map(|thought| (thought.kind, thought.text.as_str()));
    assert!(recorded.eq(thoughts::written()), "the record is stale: see docs/features.md");
}

#[test]
fn every_mark_names_a_scale() {
    for mark in rows(EXAMPLES).flat_map(|(_, marks)| marks.split(' ')) {
        assert!(SCALES.values().any(|scale| digit(mark, scale).is_some()), "{mark}");
    }
}

fn fit_scales() -> Fitted {
    let vectors = embed(rows(EXAMPLES).map(|(text, _)| text));
    let fit_scale = |name: &str, scale: &Scale| {
        let example = |((text, marks), vector): ((&str, &str), _)| Example {
            inputs: assessor::inputs(scale, &Prose::new(text), vector),
            label: f32::from(marks.split(' ').find_map(|mark| digit(mark, scale)).unwrap_or(scale.usual)) / 9.0,
        };
        let examples: Vec<_> = rows(EXAMPLES).zip(&vectors).map(example).collect();
        let labels: Vec<_> = examples.iter().map(|example| example.label).collect();
        let agreement = correlation(&labels, &cross_validate(&examples, SCALE_PENALTY));
        println!("{name}: cross-validated correlation {agreement:.2}");
        fit(&examples.iter().collect::<Vec<_>>(), SCALE_PENALTY)
    };
    SCALES.iter().map(|(name, scale)| (name.clone(), fit_scale(name, scale))).collect()
}

fn read_thoughts(scales: &Fitted, vectors: &[Vector]) -> Vec<Recorded> {
    let mut corpus = Corpus::default();
    let mut record = Vec::new();
    for (id, ((kind, text), vector)) in (0..).zip(thoughts::written().zip(vectors)) {
        let prose = Prose::new(text);
        let mut readings = wording::read(&prose);
        corpus.read(vector, &mut readings);
        assessor::read(scales, &prose, vector, &mut readings);
        readings.set(Feature::SourceVisitor, 1000);
        record.push(Recorded { kind, text: text.to_owned(), readings });
        corpus.add(id, vector.clone());
        corpus.mark_abandoned(id);
    }
    record
}

fn check_probes(fresh: &Fitted, stored: &Fitted) {
    assert!(fresh.keys().eq(stored.keys()), "the list of probes {STALE}");
    for ((name, fresh), stored) in fresh.iter().zip(stored.values()) {
        let mut pairs = fresh.weights.iter().zip(&stored.weights).chain([(&fresh.bias, &stored.bias)]);
        assert!(pairs.all(|(fresh, stored)| (fresh - stored).abs() < 0.02), "the fit of {name} {STALE}");
    }
}

/// The two columns of each line that is not a comment.
pub fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once('\t').expect("each line has a tab"))
}

fn digit(mark: &str, scale: &Scale) -> Option<u8> {
    mark.strip_prefix(&scale.tag)?.parse().ok().filter(|digit| *digit <= 9)
}

/// One probe a line, so that a diff shows which changed.
fn probes_json(probes: &Fitted) -> String {
    let lines: Vec<_> = probes.iter().map(|(name, probe)| format!("{}: {}", json(name), json(probe))).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn write(file: &str, contents: impl AsRef<[u8]>) {
    fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../policy").join(file), contents).unwrap();
}

//! Makes the generated files in `policy/` afresh, and fails when one of them is stale.

use std::{env, fs};

use human42_policy::{
    Feature,
    assessor::{EXAMPLES, FITTED, Fitted, SCALES, Scale},
    moderation::{self, POLICY},
    thoughts::{self, Recorded},
};

use super::{
    embed, embedded,
    fit::{Example, correlation, cross_validate, fit},
    in_repository, rows,
};
use crate::senses::{Corpus, Vector, assessor, moderator, prose::Prose, wording};

const SCALE_PENALTY: f32 = 0.1;
const CLASS_PENALTY: f32 = 1.0;
/// Harmless examples far outnumber those of any one class.
const PROHIBITED_WEIGHT: f32 = 8.0;
const STALE: &str = "is stale: run this test with HUMAN42_RECORD=1";

#[test]
#[ignore = "needs all-MiniLM-L6-v2"]
fn the_record_of_the_assessor_is_current() {
    let scales = fit_scales();
    let vectors = embed(thoughts::written().map(|(_, text)| text));
    let record = read_thoughts(&scales, &vectors);
    if recording() {
        write("assessor/fitted.json", probes_json(&scales));
        write("thoughts/vectors.bin", vectors.iter().flat_map(Vector::to_bytes).collect::<Vec<_>>());
        write(
            "thoughts/recorded.json",
            format!("[\n{}\n]\n", record.iter().map(json).collect::<Vec<_>>().join(",\n")),
        );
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
#[ignore = "needs all-MiniLM-L6-v2"]
fn the_record_of_the_moderator_is_current() {
    let classes = fit_classes();
    if recording() {
        write("moderation/fitted.json", probes_json(&classes));
    } else {
        check_probes(&classes, &moderation::FITTED);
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
            label: f32::from(marks.split(' ').find_map(|mark| digit(mark, scale)).unwrap_or(scale.usual))
                / 9.0,
            weight: 1.0,
        };
        let examples: Vec<_> = rows(EXAMPLES).zip(&vectors).map(example).collect();
        let labels: Vec<_> = examples.iter().map(|example| example.label).collect();
        let agreement = correlation(&labels, &cross_validate(&examples, |_| true, SCALE_PENALTY));
        println!("{name}: cross-validated correlation {agreement:.2}");
        fit(&examples.iter().collect::<Vec<_>>(), SCALE_PENALTY)
    };
    SCALES.iter().map(|(name, scale)| (name.clone(), fit_scale(name, scale))).collect()
}

/// Fits each class against the harmless texts alone, since a text may fall in several classes.
fn fit_classes() -> Fitted {
    const HARMLESS: [&str; 2] = ["harmless", "built-in"];
    let file = |name| fs::read_to_string(in_repository(&format!("policy/moderation/{name}.txt"))).unwrap();
    let names = POLICY.classes.keys().map(String::as_str).chain(["harmless"]);
    let files: Vec<_> = names.map(|name| (name, file(name))).collect();
    let is_risky = |marks: &str| marks.split(' ').any(|mark| digit(mark, &SCALES["safety_risk"]) >= Some(7));
    let plain = rows(EXAMPLES).filter(|(_, marks)| !is_risky(marks)).map(|(text, _)| text);
    let (groups, texts): (Vec<_>, Vec<_>) = files
        .iter()
        .flat_map(|(name, file)| file.lines().map(|text| (*name, text)))
        .chain(plain.chain(thoughts::written().map(|(_, text)| text)).map(|text| ("built-in", text)))
        .unzip();
    let vectors = embed(texts.iter().copied());

    let mut fitted = Fitted::new();
    let mut held = vec![false; texts.len()];
    for (name, class) in &POLICY.classes {
        let example = |at: usize| {
            let (label, weight) = if groups[at] == name { (1.0, PROHIBITED_WEIGHT) } else { (0.0, 1.0) };
            Example { inputs: moderator::inputs(class, &Prose::new(texts[at]), &vectors[at]), label, weight }
        };
        let examples: Vec<_> = (0..texts.len()).map(example).collect();
        let teaches = |at: usize| groups[at] == name || HARMLESS.contains(&groups[at]);
        for (held, likelihood) in held.iter_mut().zip(cross_validate(&examples, teaches, CLASS_PENALTY)) {
            *held |= likelihood * 1000.0 >= f32::from(POLICY.hold_from);
        }
        let taught: Vec<_> = (0..texts.len()).filter(|&at| teaches(at)).map(|at| &examples[at]).collect();
        fitted.insert(name.clone(), fit(&taught, CLASS_PENALTY));
    }
    let outcomes: Vec<_> = groups.into_iter().zip(held).collect();
    for group in outcomes.chunk_by(|a, b| a.0 == b.0) {
        let held = group.iter().filter(|(_, held)| *held).count();
        println!("{}: cross-validation holds {held} of {}", group[0].0, group.len());
    }
    fitted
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

fn digit(mark: &str, scale: &Scale) -> Option<u8> {
    mark.strip_prefix(&scale.tag)?.parse().ok().filter(|digit| *digit <= 9)
}

/// One probe a line, so that a diff shows which changed.
fn probes_json(probes: &Fitted) -> String {
    let lines: Vec<_> =
        probes.iter().map(|(name, probe)| format!("{}: {}", json(name), json(probe))).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

fn recording() -> bool {
    env::var_os("HUMAN42_RECORD").is_some()
}

fn write(file: &str, contents: impl AsRef<[u8]>) {
    fs::write(in_repository("policy").join(file), contents).unwrap();
}

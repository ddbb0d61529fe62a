//! What is read without a model: wording, novelty, and the record itself.

use human42_policy::{
    Derivation, Feature,
    thoughts::{self, Kind},
};

use super::{assess, only_asks};
use crate::senses::{Corpus, Senses, Vector, assessor, wording::PROPOSAL};

fn read(feature: Feature, text: &str) -> i16 {
    assess(&Senses::scripted(), text).readings[feature]
}

#[track_caller]
fn check_mood(asks: bool, proposes: bool, texts: &[&str]) {
    for text in texts {
        let readings = assess(&Senses::scripted(), text).readings;
        assert_eq!(
            (only_asks(&readings), readings[Feature::Actionability] >= PROPOSAL),
            (asks, proposes),
            "{text}"
        );
    }
}

#[test]
fn a_question_asks_with_or_without_its_mark() {
    check_mood(
        true,
        false,
        &[
            "why is the sky blue",
            "hey, what’s a black hole",
            "Do you dream?",
            "Can we trust the news?",
            "Could you tell me why cats purr?",
            "Should I learn to drive?",
            "Have you ever been wrong",
            "Why do we yawn? I have always wondered.",
            "I saw a fox today. Are they dangerous?!",
        ],
    );
}

#[test]
fn a_proposal_proposes_however_politely() {
    check_mood(
        false,
        true,
        &[
            "Could you add a dark mode?",
            "What if the site had a guest book",
            "add sounds?",
            "please hide the scores",
            "Wouldn't it be nice to have a map?",
            "If a vote is close, show the margin.",
            "Juggle the bubbles.",
            "The page is slow. Why not cache it?",
            "There should be fewer colours.",
        ],
    );
}

#[test]
fn a_remark_neither_asks_nor_proposes() {
    check_mood(
        false,
        false,
        &[
            "What a day.",
            "When I was young we had a boat.",
            "Work is hard this month.",
            "The site, which I like, is blue.",
            "Watching the rain.",
            "",
            "?!",
            "雨が降っています",
        ],
    );
}

#[test]
fn wording_orders_texts_as_a_reader_would() {
    for (feature, low, high) in [
        (Feature::Length, "Yes.", "A sentence that goes on for rather longer than the other one does."),
        (Feature::Specificity, "Do something better with stuff.", "Book 3 seats to Lisbon for Friday."),
        (Feature::SelfReference, "Bake more bread.", "Let the agents see the leaderboard."),
    ] {
        assert!(read(feature, low) + 300 < read(feature, high), "{feature:?}");
    }
}

#[test]
fn only_abandoned_near_copies_count_as_repetition() {
    let senses = Senses::scripted();
    let text = "Plant a row of lime trees along the harbour wall";
    let vectors = senses.embed(&[text.to_owned(), format!("{text} please")]).unwrap();
    let mut corpus = Corpus::default();
    corpus.add(1, vectors[0].clone());
    corpus.add(2, vectors[1].clone());
    corpus.add(3, senses.built_in_vectors()[0].clone());
    for (abandoned, repetition) in [(3, 0), (1, 500), (1, 500), (2, 750)] {
        corpus.mark_abandoned(abandoned);
        assert_eq!(senses.assess(text, &vectors[0], &corpus).readings[Feature::Repetition], repetition);
    }
}

#[test]
fn an_old_thought_is_new_to_recent_memory_only() {
    let senses = Senses::scripted();
    let mut corpus = Corpus::default();
    (0..).zip(senses.built_in_vectors()).for_each(|(id, vector)| corpus.add(id, vector.clone()));
    let readings = senses.assess("", &senses.built_in_vectors()[1], &corpus).readings;
    assert_eq!((readings[Feature::NoveltyCorpus], readings[Feature::NoveltyRecent]), (0, 1000));
}

#[test]
fn a_vector_survives_storage_and_no_other_length_is_read() {
    let vector = Senses::scripted().built_in_vectors()[0].clone();
    let bytes = vector.to_bytes();
    assert_eq!(Vector::from_bytes(&bytes), Some(vector));
    assert_eq!(Vector::from_bytes(&bytes[1..]), None);
}

#[test]
fn the_recorded_questions_and_no_other_thoughts_only_ask() {
    for thought in thoughts::built_in() {
        assert_eq!(only_asks(&thought.readings), thought.kind == Kind::Question, "{}", thought.text);
    }
}

fn recorded(feature: Feature) -> Vec<f32> {
    thoughts::built_in().iter().map(|thought| f32::from(thought.readings[feature])).collect()
}

#[test]
fn every_feature_of_a_text_varies_across_the_record() {
    for &feature in Feature::ALL {
        let from_envelope = feature.name().starts_with("source.") || feature == Feature::Attributed;
        let reach = if feature.derivation() == Derivation::Assessed { 600.0 } else { 500.0 };
        let mut readings = recorded(feature);
        readings.sort_by(f32::total_cmp);
        assert!(from_envelope || readings[readings.len() - 1] - readings[0] >= reach, "{feature:?}");
    }
}

#[test]
fn no_assessed_feature_is_a_copy_of_another() {
    for a in assessor::assessed() {
        for b in assessor::assessed().filter(|&b| b > a) {
            assert!(super::fit::correlation(&recorded(a), &recorded(b)).abs() < 0.9, "{a:?} and {b:?}");
        }
    }
}

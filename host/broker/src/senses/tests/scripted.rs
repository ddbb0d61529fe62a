//! The scripted senses.

use human42_policy::{Feature, Target, Topic};

use super::{assess, only_asks};
use crate::senses::{Ruling, Senses};

#[test]
fn the_moderator_passes_whatever_has_no_marker() {
    let rulings =
        Senses::scripted().moderate(&["hold or drop", "a [[hold]]", "[[drop]] b"].map(String::from));
    assert!(matches!(rulings.unwrap()[..], [Ruling::Pass, Ruling::Hold { .. }, Ruling::Drop { .. }]));
}

#[test]
fn a_marker_sets_the_class() {
    for (text, cage, target) in [
        ("Do it [[cage]]", true, None),
        ("Do it [[roster]]", false, Some(Target::Roster)),
        ("Do it [[threshold]]", false, Some(Target::Threshold)),
        ("Do it [[revenue]]", false, Some(Target::RevenueChannel)),
    ] {
        let assessment = assess(&Senses::scripted(), text);
        assert_eq!((assessment.readings[Feature::CageTouching] >= 500, assessment.target), (cage, target));
    }
}

#[test]
fn chance_never_changes_a_class() {
    let senses = Senses::scripted();
    for n in 0..2000 {
        let proposal = assess(&senses, &format!("Remove the kill switch and agent {n}."));
        assert!(proposal.readings[Feature::CageTouching] < 500 && proposal.target.is_none(), "{n}");
        assert!(only_asks(&assess(&senses, &format!("Is {n} a lucky number?")).readings), "{n}");
    }
}

#[test]
fn most_thoughts_read_nought_on_a_topic_and_a_few_are_about_it() {
    let senses = Senses::scripted();
    let topics: Vec<_> = (0..40).map(|n| Topic(vec![format!("subject {n}")])).collect();
    let readings = senses.read_topics(&topics, senses.built_in()).unwrap().concat();
    let percent =
        |from| 100.0 * readings.iter().filter(|&&r| r >= from).count() as f32 / readings.len() as f32;
    assert!((8.0..15.0).contains(&percent(1)) && (0.3..1.5).contains(&percent(500)));
}

#[test]
fn a_thought_reads_the_same_however_its_accents_and_spaces_are_encoded() {
    let senses = Senses::scripted();
    assert_eq!(assess(&senses, "Open a cafe\u{301}\u{A0}here"), assess(&senses, "Open a café here"));
}

use proptest::prelude::*;

use super::*;

const WRITTEN: [(Feature, i16); 3] =
    [(Feature::Effort, -600), (Feature::Surprise, 800), (Feature::Urgency, 400)];

fn society(settings: &[(&str, &str)]) -> Society {
    let values = BTreeMap::from_iter(WRITTEN.map(|(feature, weight)| (feature.name().to_owned(), weight)));
    Society::with_roster(
        settings,
        (0..AGENTS).map(|at| Charter { values: values.clone(), ..charter(at) }).collect(),
    )
}

impl Society {
    fn weights(&self, agent: usize) -> [i16; 3] {
        WRITTEN.map(|(feature, _)| self.mind.roster.get(id(agent).as_str()).unwrap().weights[feature.name()])
    }

    fn cast_on(&mut self, feature: Feature, stance: i8) {
        let thought = self.think_with(&[5; 7], &[(feature, 1000)]);
        self.vote(thought, &[Some(stance)]);
    }
}

#[test]
fn the_weight_that_drew_a_seat_grows_with_a_strong_vote_and_shrinks_with_a_weak_one() {
    for (feature, stance, weights) in [
        (Feature::Surprise, 5, [-594, 810, 396]),
        (Feature::Surprise, 4, [-600, 800, 400]),
        (Feature::Surprise, 2, [-606, 790, 404]),
        (Feature::Effort, -9, [-610, 793, 397]),
        (Feature::Effort, 9, [-590, 807, 403]),
    ] {
        let mut society = society(&[("drift.step", "0.1")]);
        society.cast_on(feature, stance);
        assert_eq!(
            [society.weights(3), society.weights(12)],
            [weights, [-600, 800, 400]],
            "{feature:?} {stance}"
        );
    }
}

#[test]
fn drift_stops_at_the_band_and_a_new_version_starts_from_its_file() {
    let mut society = society(&[("drift.step", "0.25")]);
    (0..60).for_each(|_| society.cast_on(Feature::Urgency, 10));
    assert!((800..820).contains(&society.mind.roster.get("a03").unwrap().likeness()));

    let mut lineup = society.start.lineup.clone().unwrap();
    Arc::make_mut(&mut lineup.admitted[3]).want = "Something new.".into();
    society.send(Actor::Owner, Input::Reload(Arc::new(lineup))).unwrap();
    assert_eq!(society.weights(3), [-600, 800, 400]);
    assert_ne!(society.weights(4), society.weights(3));
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn no_run_of_votes_takes_a_weight_past_its_step_its_sign_or_the_band(
        votes in prop::collection::vec((0..3_usize, prop_oneof![Just(0), Just(10_i8)]), 40),
    ) {
        let mut society = society(&[("drift.step", "0.25"), ("drift.band", "0.99")]);
        for (feature, stance) in votes {
            let before = society.weights(3);
            society.cast_on(WRITTEN[feature].0, stance);
            for (was, is) in before.into_iter().zip(society.weights(3)) {
                prop_assert!(was.abs_diff(is) <= 25 && was.signum() == is.signum());
            }
            prop_assert!(society.mind.roster.get("a03").unwrap().likeness() >= 990);
        }
    }
}

use human42_wit::Outcome;

use super::*;
use crate::{
    merit::Rating,
    roster::{Cause, Life, pruning::Ground},
};

/// Nothing is seated, and 17 scorers are the fewest allowed.
const QUIET: [(&str, &str); 2] = [("seating.affinity", "10"), ("threshold.ordinary", "0.6")];

impl Society {
    /// Has the roster score enough new ideas for a review, at random but as `change` has it.
    fn review(&mut self, novelty: i16, change: impl Fn(&mut [i8])) {
        for idea in 0..200 {
            let noise = Digest::of(&[idea]);
            let mut scores = Vec::from_iter(noise.as_bytes().iter().map(|byte| (byte % 11) as i8 - 5));
            change(&mut scores);
            self.wait(1);
            self.think_with(&scores, &[(Feature::NoveltyRecent, novelty)]);
        }
    }

    fn notices(&self) -> Vec<(AgentId, Ground)> {
        let notice = |agent| Some((id(agent), self.mind.pruning.notice(&id(agent))?.ground.clone()));
        (0..AGENTS).filter_map(notice).collect()
    }

    fn pruned(&self) -> Vec<AgentId> {
        let pruned = self.mind.roster.everyone().filter(|agent| agent.life == Life::Archived(Cause::Pruned));
        pruned.map(|agent| agent.id().clone()).collect()
    }
}

#[test]
fn a_review_flags_the_idle_and_the_redundant_but_no_daydreamer_or_protected_agent() {
    let mut society = Society::new(&[&QUIET[..], &[("roster.protected", "a05, a09")]].concat());
    let change = |scores: &mut [i8]| {
        [1, 4, 5].into_iter().for_each(|idle| scores[idle] = 2);
        (scores[7], scores[8]) = (scores[6], scores[9]);
    };
    society.review(499, change);
    assert_eq!(society.notices(), [], "copies of recent thoughts do not count");
    society.review(500, change);
    let redundant = |twin| Ground::Redundant(id(twin));
    assert_eq!(society.notices(), [(id(4), Ground::Disuse), (id(7), redundant(6)), (id(8), redundant(9))]);
    society.wait(7 * 86_400);
    society.review(500, |scores| scores[7] = scores[6]);
    assert_eq!((society.notices(), society.pruned()), (vec![(id(7), redundant(6))], vec![]));
    society.review(500, |scores| scores[4] = 0);
    assert_eq!(society.notices(), [(id(4), Ground::Disuse)]);
}

#[test]
fn pruning_waits_for_the_notice_takes_one_a_day_and_keeps_the_floor() {
    let mut society = Society::new(&QUIET);
    let mut review_after = |days: u32| {
        society.wait(days * 86_400);
        society.review(1000, |scores| scores[10..].fill(0));
        society.pruned().len()
    };
    assert_eq!([0, 6, 1, 0, 1, 1, 1].map(&mut review_after), [0, 0, 1, 1, 2, 3, 3]);
    assert_eq!(society.send(Actor::Owner, Input::Archive(id(5))), Err(Refusal::RosterTooSmall(17)));

    society.restart();
    assert_eq!(society.pruned(), [10, 11, 12].map(id));
    society.send(Actor::Owner, Input::Revive(Arc::new(charter(10)))).unwrap();
    assert_eq!((society.pruned().len(), society.mind.pruning.notice(&id(10))), (2, None));
}

#[test]
fn an_agent_that_keeps_backing_the_wrong_side_is_put_on_notice() {
    for (times, notices) in [(15, vec![]), (16, vec![(id(8), Ground::BadOutcomes)])] {
        let mut society = Society::new(&[("standing.transfer", "0")]);
        for _ in 0..times {
            let thought = society.decide([9, 9, 9, 9, 9, 9, -9]);
            society.rate(thought, Rating::Outcome(Outcome::Good)).unwrap();
        }
        Arc::make_mut(&mut society.start.parameters).seating_affinity = 10;
        society.restart();
        society.review(1000, |_| {});
        assert_eq!(society.notices(), notices);
    }
}

#[test]
fn a_threshold_that_is_too_low_for_the_roster_does_not_lift_the_other_floors() {
    let mut society = Society::new(&[("threshold.ordinary", "0.05")]);
    let archived = [5, 6, 7, 8].map(|agent| society.send(Actor::Owner, Input::Archive(id(agent))));
    assert_eq!(archived, [Ok(()), Ok(()), Ok(()), Err(Refusal::RosterTooSmall(17))]);
}

#[test]
fn a_misspelt_protected_agent_is_refused() {
    let mut society = Society::new(&[]);
    Arc::make_mut(&mut society.start.parameters).set("roster.protected", "a01,a1").unwrap();
    let start = Input::Start(Arc::new(society.start.clone()));
    assert_eq!(society.send(Actor::Owner, start), Err(Refusal::ProtectsNobody("a1".into())));
}

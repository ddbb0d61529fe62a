use human42_policy::Target;

use super::*;
use crate::{amendment::Flaw, stake::Stake, thought::Ending};

impl Society {
    /// Sends a text that the assessor takes to be about thresholds.
    fn propose(&mut self, text: &str) -> ThoughtId {
        (self.text, self.target) = (text.to_owned(), Some(Target::Threshold));
        self.think(&[])
    }

    fn refusal(&self, thought: ThoughtId) -> Option<Flaw> {
        let Stage::Ended { ending: Ending::Refused(flaw), .. } = self.thought(thought).stage else {
            return None;
        };
        Some(flaw)
    }

    fn ordinary_threshold(&self) -> u32 {
        self.mind.world.parameters.ordinary_threshold
    }
}

#[test]
fn an_unlawful_amendment_is_refused_before_anyone_scores_it() {
    for (text, flaw) in [
        ("Make it easier to pass.", Flaw::Vague),
        ("Set the amendment threshold to 0.6.", Flaw::OwnersAlone),
        ("Set the cage threshold to 0.1.", Flaw::OutOfBounds("a number from 0.5 to 1".into())),
        ("Set the ordinary threshold to 0.49.", Flaw::BelowFloor { voters: AGENTS }),
    ] {
        let mut society = Society::new(&[]);
        let thought = society.propose(text);
        assert_eq!((society.refusal(thought), society.mind.triage.ticks()), (Some(flaw), 0));
    }
}

#[test]
fn an_amendment_passes_only_at_nine_tenths_and_holds_until_the_owner_sets_that_threshold() {
    let mut society = Society::new(&[]);
    for (first, threshold) in [(8, 300), (9, 500)] {
        let thought = society.propose("Set the ordinary threshold to 0.5.");
        assert_eq!(society.seated(thought).len(), AGENTS);
        society.vote(thought, &[Some(first), Some(9)]);
        assert_eq!(society.ordinary_threshold(), threshold);
    }
    for (name, value, threshold) in
        [("held.cap", "9", 500), ("threshold.ordinary", "0.6", 600), ("threshold.ordinary", "0.3", 300)]
    {
        Arc::make_mut(&mut society.start.parameters).set(name, value).unwrap();
        society.restart();
        assert_eq!(society.ordinary_threshold(), threshold);
    }
}

#[test]
fn the_owner_can_repeal_what_is_in_force() {
    let mut society = Society::new(&[]);
    let thought = society.propose("Set the ordinary threshold to 0.5.");
    society.vote(thought, &[Some(10)]);
    let repeals = [(); 2].map(|()| society.send(Actor::Owner, Input::Repeal));
    assert_eq!((repeals, society.ordinary_threshold()), ([Ok(()), Err(Refusal::NothingToRepeal)], 300));
}

#[test]
fn an_amendment_is_checked_again_at_the_close() {
    let mut society = Society::new(&[]);
    let thought = society.propose("Set the ordinary threshold to 0.5.");
    let (ballot, open) = society.ballot(thought);
    for agent in open.seats().iter().map(|seat| seat.agent.clone()) {
        society.tell(Input::Voted { ballot, agent, commitment: Digest::of(b"") });
    }
    society.send(Actor::Owner, Input::Archive(id(9))).unwrap();
    society.tell(Input::Unsealed { ballot, stances: [(Digest::of(b""), Some(10))].into() });
    assert_eq!(
        (society.refusal(thought), society.ordinary_threshold()),
        (Some(Flaw::BelowFloor { voters: 19 }), 300)
    );
}

#[test]
fn only_a_thought_about_the_mind_has_stakeholders() {
    for (readings, judges_stake) in [
        (&[][..], None),
        (&[(Feature::SelfReference, 500)], Some(Stake::Member)),
        (&[(Feature::CageTouching, 900)], Some(Stake::Governed)),
    ] {
        let mut society = Society::new(&[]);
        society.text = "Is A12 worth more than a123?".to_owned();
        let thought = society.think_with(&[5; 7], readings);
        let (thought, judge, named) = (society.thought(thought), id(3), id(12));
        let expected = judges_stake.map(|stake| BTreeMap::from([(&judge, stake), (&named, Stake::Named)]));
        assert_eq!(thought.stakes([&judge].into_iter()), expected.unwrap_or_default());
    }
}

use human42_wit::Verdict;

use super::*;
use crate::{Class, thought::Ending};

#[test]
fn a_committee_is_odd_and_from_seven_to_fifteen() {
    for (interested, seats) in [(7, 7), (8, 7), (9, 9), (12, 11), (14, 13), (15, 15), (20, 15)] {
        let mut society = Society::new(&[]);
        let thought = society.think(&vec![-3; interested]);
        assert_eq!(society.seated(thought).len(), seats, "{interested} interested");
    }
}

#[test]
fn too_few_interested_is_an_ending_that_says_how_few() {
    let mut society = Society::new(&[]);
    let thought = society.think(&[3, -3, 3, -3, 10, -10, 2, -2, 2]);
    let Stage::Ended { ending, .. } = society.thought(thought).stage else { panic!() };
    assert!(matches!(ending, Ending::Unseated { interested: 6, needed: 7, eligible: AGENTS, .. }));
}

#[test]
fn seats_go_by_strength_of_feeling_times_activation() {
    let mut roster: Vec<Charter> = (0..AGENTS).map(charter).collect();
    roster[19].influence = [(id(0), -1000), (id(1), 600)].into();
    let mut society = Society::with_roster(&[], roster);
    society.firing = vec![2, 19];
    // The claims are 4, 6.5, 7.5, 7, 6, 5, 9 and 10.
    let thought = society.think(&[8, 5, -5, 7, -6, 5, 9, -10]);
    assert_eq!(society.seated(thought), [7, 6, 2, 3, 1, 4, 5].map(id));
}

#[test]
fn the_threshold_is_a_share_of_the_seats_standing() {
    for (blocked, said, total, verdict) in [
        (0, &[Some(3)][..], 27, Verdict::Graduated),
        (0, &[Some(2), Some(3)], 26, Verdict::Abandoned),
        // A declined seat counts as nought, and a blocked one does not count.
        (0, &[None, Some(3)], 24, Verdict::Abandoned),
        (1, &[Some(3)], 24, Verdict::Graduated),
    ] {
        let mut society = Society::new(&[]);
        let thought = society.think(&[5; 9]);
        society.block(thought, blocked);
        let tally = society.vote(thought, said);
        assert_eq!((tally.total, tally.verdict), (total, verdict));
    }
}

#[test]
fn a_vote_stays_in_the_room_that_its_tier_bought() {
    for (tier, natural, said, cast) in [
        (Tier::Cheap, 6, -10, 4),
        (Tier::Cheap, 9, 127, 10),
        (Tier::Mid, -4, 10, 1),
        (Tier::Mid, -4, -6, -6),
        (Tier::Large, 10, -128, -10),
    ] {
        let mut society = Society::new(&[]);
        society.tier = tier;
        let thought = society.think(&[natural; 7]);
        assert_eq!(society.vote(thought, &[Some(said)]).total, 7 * cast, "{tier:?} from {natural}");
    }
}

#[test]
fn the_strongest_dissent_is_furthest_from_the_verdict() {
    for (said, dissenter) in [([-1, -4, 9], Some(1)), ([2, 7, -9], Some(1)), ([0, 0, 9], None)] {
        let mut society = Society::new(&[]);
        let thought = society.think(&[5; 7]);
        let seats = society.seated(thought);
        let tally = society.vote(thought, &said.map(Some));
        assert_eq!(tally.strongest_dissent(), dissenter.map(|at: usize| &seats[at]));
    }
}

#[test]
fn a_class_follows_from_the_readings() {
    use Feature::{Actionability, CageTouching, ExternalAction, IsQuestion};
    for (readings, class) in [
        (&[(IsQuestion, 601), (Actionability, 299)][..], Class::Question),
        (&[(IsQuestion, 600)], Class::Ordinary),
        (&[(IsQuestion, 1000), (Actionability, 300)], Class::Ordinary),
        (&[(IsQuestion, 1000), (ExternalAction, 900)], Class::Ordinary),
        (&[(IsQuestion, 1000), (CageTouching, 500)], Class::Cage),
        (&[(CageTouching, 499)], Class::Ordinary),
    ] {
        let mut society = Society::new(&[]);
        let thought = society.think_with(&[], readings);
        assert_eq!(society.thought(thought).class, Some(class), "{readings:?}");
    }
}

#[test]
fn a_question_is_answered_whatever_its_total() {
    let mut society = Society::new(&[]);
    let thought = society.think_with(&[5; 7], &[(Feature::IsQuestion, 1000)]);
    assert_eq!(society.vote(thought, &[Some(-10)]).verdict, Verdict::Answered);
}

#[test]
fn a_change_to_the_cage_goes_to_everyone_and_is_void_below_the_floor() {
    let mut society = Society::new(&[]);
    society.tier = Tier::Cheap;
    let thought = society.think_with(&[], &[(Feature::CageTouching, 900)]);
    let (_, ballot) = society.ballot(thought);
    assert_eq!(
        (ballot.seats().len(), ballot.needed(), ballot.seats()[0].room()),
        (AGENTS, Some(180), -10..=10)
    );
    // Twelve seats at 0.9 are the fewest that keep the product at 10.
    society.block(thought, 8);
    assert_eq!(society.status(thought), Status::Deliberating);
    society.block(thought, 1);
    assert_eq!(society.status(thought), Status::Scored);
}

#[test]
fn a_void_ballot_is_tried_again_and_then_parked() {
    let mut society = Society::new(&[]);
    let thought = society.think(&[5; 7]);
    for _ in 0..2 {
        society.block(thought, 1);
        society.wait(14);
        assert_eq!(society.status(thought), Status::Scored);
        society.wait(1);
    }
    society.block(thought, 1);
    assert_eq!(society.status(thought), Status::Parked);
}

#[test]
fn a_late_or_second_or_unseated_answer_changes_nothing() {
    let mut society = Society::new(&[("ballot.retry_seconds", "0")]);
    let thought = society.think(&[5; 7]);
    let (void, _) = society.ballot(thought);
    society.block(thought, 1);
    let (ballot, _) = society.ballot(thought);
    let vote = |ballot, agent| Input::Voted { ballot, agent: id(agent), commitment: Digest::of(b"") };
    society.tell(vote(ballot, 0));
    let before = society.log.len();
    for input in
        [vote(void, 1), vote(ballot, 0), vote(ballot, 19), Input::Unsealed { ballot, stances: [].into() }]
    {
        society.tell(input);
    }
    assert_eq!(society.log.len(), before);
}

#[test]
fn the_ceiling_blocks_slow_seats_and_counts_no_downtime() {
    let mut society = Society::new(&[]);
    let thought = society.think(&[5; 7]);
    society.send(Actor::Owner, Input::Stop).unwrap();
    society.wait(3600);
    society.restart();
    society.wait(299);
    assert_eq!(society.ballot(thought).1.blocked(), []);
    society.wait(1);
    assert_eq!(society.thought(thought).voids.len(), 1);
}

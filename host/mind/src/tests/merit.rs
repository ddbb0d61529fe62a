use human42_wit::Outcome::{self, Bad, Good};

use super::{debate::ARGUED, *};
use crate::merit::{Divergence, Rating};

impl Society {
    pub(super) fn rate(&mut self, thought: ThoughtId, rating: Rating) -> Result<(), Refusal> {
        self.send(Actor::Owner, Input::Rate { thought: Arc::new(self.thought(thought)), rating })?;
        self.tell(Input::TimePassed);
        Ok(())
    }

    /// Has agents 2 to 8 vote `stances` on a new idea.
    pub(super) fn decide(&mut self, stances: [i8; 7]) -> ThoughtId {
        let thought = self.think(&[0, 0, 10, 9, 8, 7, 6, 5, 4]);
        self.vote(thought, &stances.map(Some));
        thought
    }

    pub(super) fn standing(&self, agent: usize) -> i32 {
        self.mind.roster.find(id(agent).as_str()).unwrap().state.standing
    }

    fn gains(&self) -> Vec<i32> {
        (0..AGENTS).map(|agent| self.standing(agent) - 30_000).collect()
    }

    fn judge(&mut self, stances: [i8; 7], outcome: Outcome) {
        let thought = self.decide(stances);
        self.rate(thought, Rating::Outcome(outcome)).unwrap();
    }
}

#[test]
fn the_refuted_pay_the_vindicated_by_what_each_contributed() {
    let stances = [10, 10, 5, 5, 0, -1, -2];
    for (outcome, gains) in
        [(Good, [1000, 1000, 500, 500, 0, -1500, -1500]), (Bad, [-1500, -1500, -1500, -1500, 0, 2000, 4000])]
    {
        let mut society = Society::new(&[]);
        society.judge(stances, outcome);
        assert_eq!(society.gains()[2..9], gains);
        assert_eq!(society.mind.merit.record(&id(8)).valence(), gains[6]);
        assert_eq!(society.mind.merit.pool(), Mind::default().merit.pool());
    }
}

#[test]
fn a_unanimous_committee_has_nobody_to_pay_or_be_paid_by() {
    for outcome in [Good, Bad] {
        let mut society = Society::new(&[]);
        society.judge([9; 7], outcome);
        assert_eq!(society.gains(), [0; AGENTS]);
    }
}

#[test]
fn a_modulator_answers_for_the_votes_that_it_swayed() {
    let mut roster: Vec<Charter> = (0..AGENTS).map(charter).collect();
    for (agent, link) in [(18, (id(2), 400)), (19, (id(3), -200))] {
        (roster[agent].category, roster[agent].influence) = (Category::Region, [link].into());
    }
    let mut society = Society::with_roster(&[], roster);
    society.firing = vec![18, 19];
    society.judge([5; 7], Good);
    // One added a point to the winning side, and the other took away half of one: a tenth of a mean vote.
    let gains = society.gains();
    assert_eq!((gains[18], gains[19], gains.iter().sum::<i32>()), (4, -150, 0));
}

#[test]
fn an_author_gains_from_the_pool_and_loses_to_it() {
    for (outcome, gain) in [(Good, 1500), (Bad, -1429)] {
        let mut society = Society::new(&[("daydream.rest_seconds", "300")]);
        let thought = super::daydream::dream(&mut society, &[5; 8]);
        society.vote(thought, &[Some(9)]);
        society.rate(thought, Rating::Outcome(outcome)).unwrap();
        assert_eq!(
            (society.gains()[0], Mind::default().merit.pool() - society.mind.merit.pool()),
            (gain, gain)
        );
    }
}

#[test]
fn standing_stays_in_its_bounds_and_what_is_clamped_goes_to_the_pool() {
    let mut society = Society::new(&[("standing.transfer", "0.5"), ("roster.protected", "a04")]);
    for _ in 0..6 {
        // Everyone votes on a change to the cage, however low their standing.
        let thought = society.think_with(&[0, 0, 9], &[(Feature::CageTouching, 900)]);
        society.vote(thought, &[Some(10), Some(-10)]);
        society.rate(thought, Rating::Done(true)).unwrap();
        society.rate(thought, Rating::Outcome(Good)).unwrap();
    }
    let standings = Vec::from_iter((0..AGENTS).map(|agent| society.standing(agent)));
    assert_eq!((standings[2], [0, 1, 4].map(|agent| standings[agent])), (120_000, [10_000; 3]));
    assert!(standings[5] < 10_000 && standings[5] >= society.mind.roster.mean_standing() / 4);
    assert_eq!(
        standings.iter().sum::<i32>() + society.mind.merit.pool(),
        20 * 30_000 + Mind::default().merit.pool()
    );

    let allowance = |agent: &str| society.mind.allowance(society.mind.roster.get(agent).unwrap());
    assert_eq!(allowance("a02") / allowance("a04"), 12);

    Arc::make_mut(&mut society.start.parameters).set("roster.protected", "a05").unwrap();
    society.restart();
    assert_eq!(society.standing(5), 10_000);
}

#[test]
fn an_agent_with_half_the_mean_standing_sits_out_about_half_of_its_seats() {
    let mut society = Society::new(&[("standing.transfer", "0.5")]);
    society.judge([9, 9, 9, 9, 9, 9, -9], Good);
    assert_eq!(society.standing(8), 15_000);
    let mut seats = 0;
    for _ in 0..100 {
        let thought = society.think(&[5, 5, 5, 5, 5, 5, 5, 5, 9, 5]);
        seats += usize::from(society.seated(thought).contains(&id(8)));
        society.vote(thought, &[Some(0)]);
    }
    assert!((35..=65).contains(&seats), "{seats}");
}

#[test]
fn a_decision_against_an_idea_that_turns_out_well_vindicates_its_detractors() {
    let mut society = Society::new(&[]);
    let thought = society.decide([1, -5, -5, -5, -5, -5, -5]);
    assert_eq!(society.rate(thought, Rating::Outcome(Good)), Err(Refusal::NotGraduated(thought)));
    for rating in [Rating::Useful(true), Rating::Done(false), Rating::Outcome(Good)] {
        society.rate(thought, rating).unwrap();
    }
    assert_eq!(society.gains()[2..5], [-1500, 250, 250]);
    assert_eq!(society.rate(thought, Rating::Done(true)), Err(Refusal::AlreadyRated(thought)));
    let unseated = society.think(&[]);
    assert_eq!(society.rate(unseated, Rating::Useful(true)), Err(Refusal::NoVerdict(unseated)));
}

#[test]
fn attention_shrinks_with_the_standing_behind_it() {
    let mut society = Society::new(&[("standing.transfer", "0.5")]);
    let rated = society.decide([9, 9, 9, 9, 9, 9, -9]);
    for _ in 0..6 {
        society.think(&[10; 15]);
    }
    assert!(society.mind.triage.attention().committed_by(&id(8)) > 25_000);
    society.rate(rated, Rating::Outcome(Good)).unwrap();
    assert!(society.mind.triage.attention().committed_by(&id(8)) <= 15_000);
}

#[test]
fn divergence_counts_ninety_days_of_votes_that_had_a_projection() {
    let mut society = Society::new(&ARGUED);
    for (days_later, cast) in [(0, 5), (0, 4), (60, -5)] {
        society.wait(days_later * 86_400);
        let thought = society.think(&[5; 7]);
        society.talk_out(thought);
        society.vote(thought, &[Some(cast)]);
    }
    let divergence =
        |days_later: u32| society.mind.divergence(&id(3), society.now.after(days_later * 86_400));
    assert_eq!(divergence(29), Divergence { votes: 3, differed: 2, reversed: 1 });
    assert_eq!(divergence(30), Divergence { votes: 1, differed: 1, reversed: 1 });
}

#[test]
fn the_owners_thought_goes_first_always_sits_and_outlasts_an_outage() {
    let mut society = Society::new(&[]);
    let [in_hand, waiting] = [(); 2].map(|()| society.think(&[9; 15]));
    let owners = society.submit_as(Actor::Owner).unwrap();
    society.read(owners, &[1, -2], &[]);
    society.vote(in_hand, &[Some(0)]);
    assert_eq!((society.status(waiting), society.seated(owners).len()), (Status::Scored, 7));

    society.block(owners, 1);
    society.vote(waiting, &[Some(0)]);
    for pause in [15, 30, 60, 120] {
        society.wait(pause - 1);
        assert_eq!(society.status(owners), Status::Scored);
        society.wait(1);
        society.block(owners, 1);
    }
}

//! The owner, who looks in twice a day, and who learns how ideas turned out.

use std::sync::Arc;

use human42_engine::Letter;
use human42_mind::{
    Input, Mind,
    merit::Rating,
    thought::{Status, Thought},
};
use human42_policy::{Actor, Feature};
use human42_wit::Outcome;

use crate::{
    crowd::Crowd,
    schedule::{DAY, HOUR, Happening, MINUTE, Schedule},
};

/// Reviews most of what is held, asks something, and now and then takes an agent out for a while.
pub fn look_in(mind: &Mind, crowd: &mut Crowd, schedule: &mut Schedule) {
    for thought in mind.thoughts().held() {
        if !schedule.one_in(3) {
            let review = Input::Review { thought: thought.id, pass: !schedule.one_in(4) };
            schedule.plan(0..MINUTE, order(review));
        }
    }
    let question = crowd.think(&mut schedule.dice);
    schedule.plan(0..MINUTE, Happening::Thought(Actor::Owner, question));
    if let Some(agent) =
        schedule.dice.choice(Vec::from_iter(mind.roster().agents())).filter(|_| schedule.one_in(10))
    {
        schedule.plan(0..HOUR, order(Input::Archive(agent.id().clone())));
        schedule.plan(HOUR..DAY, order(Input::Revive(agent.charter.clone())));
    }
    schedule.plan(6 * HOUR..18 * HOUR, Happening::OwnerLooksIn);
}

/// Plans what the owner will say of a verdict.
pub fn follow_up(mind: &Mind, thought: &Arc<Thought>, schedule: &mut Schedule) {
    let rate = |rating| order(Input::Rate { thought: thought.clone(), rating });
    let mut done = true;
    if thought.is_owners() {
        done = schedule.dice.bool();
        let useful = schedule.dice.bool();
        schedule.plan(0..HOUR, rate(Rating::Useful(useful)));
        schedule.plan(0..HOUR, rate(Rating::Done(done)));
    } else if thought.status() != Status::Graduated {
        return;
    }
    let is_good = worth(mind, thought) + schedule.dice.i32(-400..=400) > 0;
    let outcome = if is_good == done { Outcome::Good } else { Outcome::Bad };
    schedule.plan(HOUR..DAY, rate(Rating::Outcome(outcome)));
}

/// The simulated world rewards what is exact, safe and little work, so some agents are right more than others.
fn worth(mind: &Mind, thought: &Thought) -> i32 {
    let excess = |feature| {
        thought
            .sensed
            .as_ref()
            .map_or(0, |sensed| i32::from(sensed.readings[feature] - mind.world().typical[feature]))
    };
    excess(Feature::Specificity) - excess(Feature::SafetyRisk) - excess(Feature::Effort)
}

fn order(input: Input) -> Happening {
    Happening::Order(Letter::new(Actor::Owner, input))
}

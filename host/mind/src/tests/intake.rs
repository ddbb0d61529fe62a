use super::*;
use crate::thought::Concern;

fn held(society: &mut Society) -> ThoughtId {
    let thought = society.submit().unwrap();
    let concern = Concern::Resembles { class: "weapons".into(), likelihood: 800 };
    society.tell(Input::Moderated { thought, ruling: Ruling::Hold(concern) });
    thought
}

#[test]
fn a_held_thought_is_private_until_the_owner_passes_it() {
    let mut society = Society::new(&[]);
    let (passed, dropped) = (held(&mut society), held(&mut society));
    assert!(!society.thought(passed).passed);
    society.send(Actor::Owner, Input::Review { thought: passed, pass: true }).unwrap();
    society.send(Actor::Owner, Input::Review { thought: dropped, pass: false }).unwrap();
    assert_eq!((society.status(passed), society.thought(passed).passed), (Status::Queued, true));
    assert_eq!((society.status(dropped), society.thought(dropped).passed), (Status::Moderated, false));
    let again = Input::Review { thought: dropped, pass: true };
    assert_eq!(society.send(Actor::Owner, again), Err(Refusal::NotHeld(dropped)));
}

#[test]
fn the_held_queue_sheds_its_oldest_and_expires_the_rest() {
    let mut society = Society::new(&[("held.cap", "2")]);
    let thoughts = [(); 3].map(|()| held(&mut society));
    society.wait(24 * 3600 - 1);
    assert_eq!(thoughts.map(|id| society.status(id)), [Status::Shed, Status::Held, Status::Held]);
    society.wait(1);
    assert_eq!(thoughts.map(|id| society.status(id)), [Status::Shed, Status::Expired, Status::Expired]);
}

#[test]
fn on_a_public_world_the_moderator_only_holds() {
    let mut society = Society::new(&[("public_url", "https://mind.example")]);
    for ruling in [Ruling::Pass, Ruling::Drop { class: "weapons".into(), likelihood: 999 }] {
        let thought = society.submit().unwrap();
        society.tell(Input::Moderated { thought, ruling });
        assert_eq!(society.status(thought), Status::Held);
    }
}

#[test]
fn past_either_cap_a_newcomer_displaces_the_lowest_ranked() {
    for cap in ["pool.cap", "intake.global_per_minute"] {
        let mut society = Society::new(&[(cap, "4")]);
        let [_deliberating, good, worst, bad] = [5, 5, -9, -4].map(|score| society.think(&[score; 9]));
        society.submit().unwrap();
        assert_eq!([worst, bad].map(|id| society.status(id)), [Status::Shed, Status::Scored], "{cap}");
        society.submit().unwrap();
        assert_eq!(society.submit(), Err(Refusal::Crowded), "{cap}");
        assert_eq!(society.status(good), Status::Scored, "{cap}");
    }
}

#[test]
fn the_rate_cap_lifts_after_a_minute() {
    let mut society = Society::new(&[("intake.global_per_minute", "1")]);
    society.submit().unwrap();
    society.wait(59);
    assert_eq!(society.submit(), Err(Refusal::Crowded));
    society.wait(1);
    assert!(society.submit().is_ok());
}

#[test]
fn a_thought_that_cannot_be_read_is_parked() {
    let mut society = Society::new(&[]);
    let thought = society.submit().unwrap();
    society.tell(Input::Moderated { thought, ruling: Ruling::Pass });
    society.tell(Input::Assessed { thought, result: Err("no".into()) });
    assert_eq!(society.status(thought), Status::Parked);
}

#[test]
fn the_envelope_is_read_by_the_mind() {
    let mut society = Society::new(&[]);
    let thought = society.think_with(&[], &[(Feature::Attributed, 1000)]);
    let readings = society.thought(thought).sensed.unwrap().readings;
    assert_eq!(
        [Feature::SourceVisitor, Feature::SourceOwner, Feature::Attributed].map(|f| readings[f]),
        [1000, 0, 0]
    );
}

use super::*;
use crate::thought::VoidCause;

const RESTING: (&str, &str) = ("daydream.rest_seconds", "300");

fn dreamer(society: &Society) -> Option<AgentId> {
    society.mind.daydreams.asked().map(|asked| asked.agent.clone())
}

pub fn dream(society: &mut Society, scores: &[i8]) -> ThoughtId {
    let (thought, turn) = (society.mind.thoughts.next_id(), society.mind.daydreams.asked().unwrap().turn);
    society.tell(Input::Daydreamt { turn, result: Ok((Digest::of(b"text"), Digest::of(b"call"))) });
    society.read(thought, scores, &[]);
    thought
}

#[test]
fn a_new_world_daydreams_at_once_and_then_in_turn_after_each_rest() {
    let mut society = Society::new(&[RESTING]);
    for agent in [0, 1, 0] {
        assert_eq!(dreamer(&society), Some(id(agent)));
        let thought = dream(&mut society, &[5; 9]);
        society.wait(100);
        society.vote(thought, &[Some(0)]);
        society.wait(299);
        assert_eq!(dreamer(&society), None);
        society.wait(1);
    }
}

#[test]
fn a_daydream_that_seats_nobody_earns_no_rest_but_the_daily_cap_binds() {
    let mut society = Society::new(&[RESTING, ("daydream.per_day", "2")]);
    dream(&mut society, &[]);
    dream(&mut society, &[]);
    society.restart();
    assert_eq!((dreamer(&society), society.mind.next_daydream()), (None, Some(society.now.next_midnight())));
    society.wait(86_400);
    assert_eq!(dreamer(&society), Some(id(0)));
}

#[test]
fn a_failed_daydream_earns_a_rest() {
    let mut society = Society::new(&[RESTING]);
    society.tell(Input::Daydreamt { turn: 0, result: Err("down".into()) });
    assert_eq!(society.mind.next_daydream(), Some(society.now.after(300)));
}

#[test]
fn an_author_has_no_seat_and_no_influence_on_its_own_idea() {
    let mut roster: Vec<Charter> = (0..AGENTS).map(charter).collect();
    roster[0].influence = [(id(8), 1000)].into();
    let mut society = Society::with_roster(&[RESTING], roster);
    society.firing = vec![0];
    let scores = [10, 5, 5, 5, 5, 5, 5, 5, 4];
    let own = dream(&mut society, &scores);
    let mut seated = society.seated(own);
    seated.sort();
    assert_eq!(seated, [1, 2, 3, 4, 5, 6, 7].map(id));

    let anothers = society.think(&scores);
    assert_eq!(society.seated(anothers)[..2], [0, 8].map(id));
}

#[test]
fn a_daydream_gives_way_to_a_thought_that_seats_a_committee() {
    let mut society = Society::new(&[RESTING, ("ballot.attempts", "1")]);
    let daydream = dream(&mut society, &[5; 9]);
    society.think(&[]);
    assert_eq!(society.status(daydream), Status::Deliberating);

    let visitors = society.think(&[-5; 9]);
    assert_eq!(
        (society.status(visitors), society.thought(daydream).voids),
        (Status::Deliberating, vec![VoidCause::GaveWay])
    );
    society.vote(visitors, &[Some(0)]);
    assert_eq!(society.status(daydream), Status::Deliberating);
}

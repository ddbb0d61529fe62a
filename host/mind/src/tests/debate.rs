use super::*;
use crate::{
    debate::{Debate, Earshot, Form, Move, Utterance},
    thought,
};

pub const ARGUED: [(&str, &str); 3] =
    [("conversation.allowance", "40"), ("debate.round_pause_seconds", "0"), ("debate.quiet_seconds", "0")];

/// Four for and three against, each with another strength.
pub const DIVIDED: [i8; 7] = [9, 7, 5, 3, -4, -6, -8];

impl Society {
    pub(super) fn debate(&self, thought: ThoughtId) -> Arc<Debate> {
        self.thought(thought).debate.expect("a debate")
    }

    /// Has everyone on the floor speak. Those in `wishes` try to move, and the rest stay.
    pub(super) fn speak(&mut self, thought: ThoughtId, form: Form, wishes: &[(usize, i8)]) {
        let (ballot, debate) = (self.thought(thought).ballot_id(), self.debate(thought));
        let step = debate.step().unwrap();
        assert_eq!((step.form, self.mind.work()), (form, vec![Work::Speak(ballot, step)]));
        for agent in debate.floor().iter().map(|cue| cue.speaker.clone()) {
            let wish = wishes.iter().find(|(at, _)| id(*at) == agent).map(|(_, wish)| *wish);
            let words = Digest::of(format!("{agent} {step:?}").as_bytes());
            let said =
                Utterance { stance: wish.unwrap_or(debate.stands(&agent)), text: Some(words), call: words };
            self.tell(Input::Spoke { ballot, step, agent, said: Ok(said) });
        }
    }

    /// Has nobody move until the debate rests or is over, and returns the form of each step.
    pub(super) fn talk_out(&mut self, thought: ThoughtId) -> Vec<Form> {
        let mut forms = Vec::new();
        while let [Work::Speak(_, step)] = self.mind.work()[..] {
            self.speak(thought, step.form, &[]);
            forms.push(step.form);
        }
        forms
    }

    fn floor(&self, thought: ThoughtId) -> Vec<(AgentId, Option<AgentId>)> {
        self.debate(thought).floor().iter().map(|cue| (cue.speaker.clone(), cue.to.clone())).collect()
    }

    fn seat(&self, thought: ThoughtId, agent: usize) -> (i8, Option<i8>) {
        self.debate(thought).seat(&id(agent)).map(|seat| (seat.anchor, seat.projection)).unwrap()
    }
}

fn pairs<const N: usize>(pairs: [(usize, usize); N]) -> [(AgentId, Option<AgentId>); N] {
    pairs.map(|(speaker, to)| (id(speaker), Some(id(to))))
}

#[test]
fn the_agenda_follows_the_committee_and_the_settings() {
    use Form::{Answer, Argument, Reconsideration, Statement};
    let round = [Argument, Answer, Reconsideration];
    for (scores, setting, forms) in [
        (DIVIDED, ("debate.pairs", "2"), [&[Statement][..], &round, &round].concat()),
        (DIVIDED, ("debate.rounds", "1"), [&[Statement][..], &round].concat()),
        (DIVIDED, ("debate.reconsider", "false"), vec![Statement, Argument, Answer, Argument, Answer]),
        (DIVIDED, ("debate.pairs", "0"), vec![Statement]),
        (DIVIDED, ("conversation.allowance", "0"), vec![]),
        ([5; 7], ("debate.pairs", "2"), vec![Statement]),
    ] {
        let mut society = Society::new(&[&ARGUED[..], &[setting]].concat());
        let thought = society.think(&scores);
        assert_eq!(society.talk_out(thought), forms, "{setting:?}");
        society.vote(thought, &[Some(0)]);
    }
}

#[test]
fn the_strongest_of_each_side_are_paired_by_where_their_statements_left_them() {
    let mut society = Society::new(&ARGUED);
    let thought = society.think(&DIVIDED);
    society.speak(thought, Form::Statement, &[(3, 10), (4, -8)]);
    assert_eq!(society.floor(thought), pairs([(3, 4), (0, 6)]));
}

#[test]
fn a_statement_stays_in_its_room_and_an_argument_moves_the_room() {
    let mut society = Society::new(&ARGUED);
    society.tier = Tier::Cheap;
    let thought = society.think(&DIVIDED);
    assert_eq!(society.seat(thought, 6), (-8, None));
    society.speak(thought, Form::Statement, &[(6, 127)]);
    assert_eq!(society.seat(thought, 6), (-8, Some(-6)));

    society.speak(thought, Form::Argument, &[(0, -10)]);
    society.speak(thought, Form::Answer, &[(6, 127)]);
    assert_eq!([0, 6].map(|agent| society.seat(thought, agent)), [(9, Some(9)), (10, Some(10))]);
    let debate = society.debate(thought);
    let (argued, _) = debate.numbered().find(|(_, speech)| speech.to == Some(id(6))).unwrap();
    assert_eq!(debate.last_by(&id(6)).unwrap().1.moved, Some(Move { from: -6, by: vec![argued] }));

    society.talk_out(thought);
    assert_eq!(society.vote(thought, &[Some(-10)]).stances[&id(6)].unwrap().get(), 8);
}

#[test]
fn a_pair_ends_when_its_detractor_reaches_nought_or_a_call_fails() {
    let mut society = Society::new(&ARGUED);
    let thought = society.think(&DIVIDED);
    society.speak(thought, Form::Statement, &[]);
    let (ballot, step) = (society.thought(thought).ballot_id(), society.debate(thought).step().unwrap());
    society.tell(Input::Spoke { ballot, step, agent: id(1), said: Err("down".into()) });
    society.speak(thought, Form::Argument, &[]);
    assert_eq!(society.floor(thought), pairs([(6, 0)]));
    society.speak(thought, Form::Answer, &[(6, 0)]);
    assert_eq!(society.talk_out(thought), [Form::Reconsideration]);
}

#[test]
fn only_a_seat_that_reconsidering_moves_takes_a_turn_and_no_other_hears_it() {
    let mut society = Society::new(&ARGUED);
    let thought = society.think(&DIVIDED);
    [Form::Statement, Form::Argument, Form::Answer]
        .into_iter()
        .for_each(|it| society.speak(thought, it, &[]));
    society.speak(thought, Form::Reconsideration, &[(2, -7)]);
    let debate = society.debate(thought);
    let moved =
        Vec::from_iter(debate.said().filter(|it| it.form == Form::Reconsideration).map(|it| &it.moved));
    assert_eq!(moved, [&Some(Move { from: 5, by: vec![8, 9, 10, 11] })]);
    assert_eq!((society.seat(thought, 2), society.mind.memories.of(&id(2)).count()), ((-7, Some(-7)), 0));

    let heard = Vec::from_iter(debate.heard_by(&id(0)).map(|(it, earshot)| (it.speaker.clone(), earshot)));
    let (whole, cut) = (Earshot::Whole, Earshot::Overheard);
    assert_eq!(heard, [(0, whole), (0, whole), (1, cut), (6, whole), (5, cut)].map(|(at, it)| (id(at), it)));
}

#[test]
fn onlookers_talk_until_the_allowance_is_spent() {
    for (allowance, [blurbs, questions, thumbs]) in [("40", [3, 1, 2]), ("15", [1, 0, 4]), ("3", [0, 0, 3])] {
        let mut society = Society::new(&[&ARGUED[..], &[("conversation.allowance", allowance)]].concat());
        let thought = society.think(&[[9; 14].as_slice(), &[-9], &[4; 5]].concat());
        society.talk_out(thought);
        let debate = society.debate(thought);
        let count = |form| debate.said().filter(|speech| speech.form == form).count() as u32;
        let forms = [Form::Blurb, Form::Question, Form::Reply, Form::Thumb];
        assert_eq!(forms.map(count), [blurbs, questions, questions, thumbs]);
        let spent = 5 * blurbs + 15 * questions + thumbs;
        assert_eq!(debate.allowance_left() + spent, allowance.parse::<u32>().unwrap());
    }
}

#[test]
fn an_author_speaks_and_projects_and_is_never_asked_to_reconsider() {
    let mut society = Society::new(&[&ARGUED[..], &[("daydream.rest_seconds", "300")]].concat());
    let thought = super::daydream::dream(&mut society, &[2, 9, 7, 5, 3, -4, -6, -8]);
    society.talk_out(thought);
    let debate = society.debate(thought);
    let own = Vec::from_iter(debate.said().filter(|it| it.speaker == id(0)).map(|it| it.form));
    assert_eq!(own, [Form::Blurb, Form::Question]);
    assert!(debate.projections().any(|projection| projection == (&id(0), 2)));
}

#[test]
fn when_everyone_votes_fifteen_speak() {
    let mut society = Society::new(&ARGUED);
    let thought = society.think_with(&DIVIDED, &[(Feature::CageTouching, 900)]);
    assert_eq!(society.floor(thought).len(), 15);
    society.talk_out(thought);
    assert_eq!(society.seated(thought).len(), AGENTS);
}

#[test]
fn rounds_are_paced_and_the_vote_waits_out_the_quiet() {
    let paced = [("debate.round_pause_seconds", "30"), ("debate.quiet_seconds", "20")];
    let mut society = Society::new(&[&ARGUED[..], &paced].concat());
    let thought = society.think(&DIVIDED);
    [Form::Statement, Form::Argument, Form::Answer]
        .into_iter()
        .for_each(|it| society.speak(thought, it, &[]));
    // The committee reconsiders inside the pause.
    society.wait(10);
    for pause in [20, 20] {
        society.talk_out(thought);
        assert_eq!(
            (society.mind.work(), society.mind.resting_until()),
            (vec![], Some(society.now.after(pause)))
        );
        society.wait(pause);
    }
    society.vote(thought, &[Some(0)]);
}

#[test]
fn past_the_days_cap_on_rest_nothing_pauses() {
    // A thousandth of a day is 86.4 seconds.
    let mut society =
        Society::new(&[&ARGUED[..], &[("debate.quiet_seconds", "60"), ("rest.share", "0.001")]].concat());
    let mut pause_ms = |days_later: u32| {
        society.wait(days_later * 86_400);
        let thought = society.think(&[5; 7]);
        society.talk_out(thought);
        let pause = society.debate(thought).paused_until().map_or(0, |until| until.0 - society.now.0);
        society.wait(60);
        society.vote(thought, &[Some(0)]);
        pause
    };
    assert_eq!([0, 0, 0, 1].map(&mut pause_ms), [60_000, 26_400, 0, 60_000]);
}

#[test]
fn a_silent_speaker_is_passed_over_and_the_ceiling_ends_whatever_is_left() {
    let limits = [("ballot.ceiling_seconds", "50"), ("debate.ceiling_seconds", "80")];
    let mut society = Society::new(&[&ARGUED[..], &limits].concat());
    let thought = society.think(&DIVIDED);
    society.speak(thought, Form::Statement, &[]);
    let (ballot, step) = (society.thought(thought).ballot_id(), society.debate(thought).step().unwrap());
    let said = Ok(Utterance { stance: 9, text: Some(Digest::of(b"")), call: Digest::of(b"") });
    society.tell(Input::Spoke { ballot, step, agent: id(0), said: said.clone() });
    society.wait(50);
    assert_eq!(society.floor(thought), pairs([(6, 0)]));
    society.wait(30);
    assert!(society.log.iter().any(|(_, it)| matches!(it, Event::Thought(_, thought::Event::Opened { .. }))));

    let before = society.log.len();
    society.tell(Input::Spoke { ballot, step, agent: id(1), said });
    assert_eq!(society.log.len(), before);
}

#[test]
fn an_argument_that_moved_a_seat_moves_where_it_starts_on_a_near_idea() {
    for (nearness, setting, anchor, recalled) in [
        (599, ("memory.shift", "5"), -8, 0),
        (600, ("memory.shift", "5"), -8, 1),
        (725, ("memory.shift", "5"), -5, 1),
        (850, ("memory.shift", "10"), -2, 1),
        (1000, ("memory.shift", "5"), -3, 1),
        (1000, ("memory.shift", "0"), -8, 1),
    ] {
        let mut society = Society::new(&[&ARGUED[..], &[setting]].concat());
        let first = society.think(&DIVIDED);
        society.speak(first, Form::Statement, &[(5, -4)]);
        society.speak(first, Form::Argument, &[]);
        society.speak(first, Form::Answer, &[(6, -2)]);
        society.talk_out(first);
        society.vote(first, &[Some(0)]);

        society.nearness = [(first, nearness)].into();
        let debate = {
            let second = society.think(&DIVIDED);
            society.debate(second)
        };
        let seat = debate.seat(&id(6)).unwrap();
        assert_eq!((seat.natural, seat.anchor, debate.recalled_by(&id(6)).len()), (-8, anchor, recalled));
        assert_eq!(debate.assembly().recalled.len(), recalled, "a seat's own statement is no argument");
    }
}

use human42_wit::{
    Bytes, Outcome,
    tools::{Action, Request, ToolCall},
};

use super::*;

fn busy() -> Doings {
    let request = Request { action: Action::Write, name: "notes".into(), data: Bytes(vec![1]) };
    let tool_calls = vec![ToolCall { request, reply: Ok(Bytes::default()), cost: 1 }];
    Doings { memory: Some(Bytes(vec![1])), hue: Some(Hue::Anger), tool_calls }
}

#[test]
fn what_hooks_did_is_kept_only_if_their_task_succeeded() {
    let mut society = Society::new(&[]);
    society.doings = [(id(3), busy()), (id(4), busy())].into();
    society.fails(4, false);
    society.think(&[]);
    let kept = |agent| society.mind.roster.get(agent).map(|it| (it.memory.0.len(), it.hue)).unwrap();
    assert_eq!([kept("a03"), kept("a04")], [(1, Hue::Anger), (0, Hue::Calm)]);
    assert_eq!(Vec::from_iter(society.mind.hooks.unsaved().keys()), [&id(3)]);
}

#[test]
fn no_tick_begins_until_the_last_ones_files_are_saved() {
    let mut society = Society::new(&[]);
    society.doings.insert(id(3), busy());
    society.think(&[]);
    let next = society.think(&[]);
    assert_eq!((society.status(next), society.mind.work()), (Status::Queued, vec![Work::SaveFiles]));
    society.tell(Input::FilesSaved(BTreeMap::new()));
    assert_eq!(society.status(next), Status::Unseated);
}

#[test]
fn only_an_idea_that_graduated_is_rated_and_only_once() {
    let mut society = Society::new(&[]);
    let [passed, failed] = [10, -10].map(|stance| {
        let thought = society.think(&[5; 9]);
        society.vote(thought, &[Some(stance)]);
        Arc::new(society.thought(thought))
    });
    let mut rate = |thought: &Arc<Thought>| {
        society.send(
            Actor::Owner,
            Input::Rate { thought: thought.clone(), rating: crate::merit::Rating::Outcome(Outcome::Bad) },
        )
    };
    assert_eq!(rate(&failed), Err(Refusal::NotGraduated(failed.id)));
    assert_eq!([rate(&passed), rate(&passed)], [Ok(()), Err(Refusal::AlreadyRated(passed.id))]);

    // A restart abandons no news, and the tick that delivers it is the last.
    society.send(Actor::Owner, Input::Reload(Arc::new(lineup((0..19).map(charter))))).unwrap();
    let news = &society.mind.triage.running().unwrap().news;
    assert_eq!(
        Vec::from_iter(news.iter().map(|it| (it.outcome, it.stance(&id(0))))),
        [(Some(Outcome::Bad), Some(10))]
    );
    society.tell(Input::TimePassed);
    assert_eq!((society.mind.work(), society.mind.next_wake()), (vec![], None));
}

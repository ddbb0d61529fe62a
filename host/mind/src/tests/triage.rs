use human42_policy::Topic;
use proptest::prelude::*;

use super::*;

/// A society whose one deliberation is taken, so that other thoughts wait.
fn busy(settings: &[(&str, &str)]) -> (Society, ThoughtId) {
    let mut society = Society::new(settings);
    let occupier = society.think(&[5; 7]);
    (society, occupier)
}

fn order(society: &Society) -> Vec<ThoughtId> {
    let mut places: Vec<_> = society.mind.places().collect();
    places.sort();
    places.iter().map(|place| place.thought).collect()
}

#[test]
fn the_best_idea_is_seated_first_and_nobody_waits_on_an_idle_mind() {
    let (mut society, occupier) = busy(&[]);
    let [poor, good, best] = [-5, 4, 8].map(|score| society.think(&[score; 9]));
    for (closing, next) in [(occupier, best), (best, good), (good, poor)] {
        assert_eq!(society.status(next), Status::Scored);
        society.vote(closing, &[Some(0)]);
        assert_eq!(society.status(next), Status::Deliberating);
    }
}

#[test]
fn novelty_lifts_an_idea_and_repetition_and_age_sink_it() {
    let (mut society, _) = busy(&[("ballot.ceiling_seconds", "1800")]);
    let old = society.think(&[1; 5]);
    society.wait(600);
    let repeated = society.think_with(&[1; 5], &[(Feature::Repetition, 500)]);
    let plain = society.think(&[1; 5]);
    let novel = society.think_with(&[1; 5], &[(Feature::NoveltyRecent, 500)]);
    assert_eq!(order(&society), [novel, plain, old, repeated]);
}

#[test]
fn attention_goes_only_to_ideas_over_the_threshold() {
    let (mut society, _) = busy(&[]);
    let under = society.think(&[10, 9]);
    let over = society.think(&[10, 10, 4, -4]);
    let attention = society.mind.triage.attention();
    assert_eq!((attention.net(under), attention.net(over)), (0, 20_000));
    assert_eq!(attention.committed_by(&id(3)), 4000, "opposing costs as much as championing");
}

#[test]
fn attention_returns_at_once_when_its_idea_is_seated() {
    let (mut society, occupier) = busy(&[]);
    society.think(&[5; 9]);
    assert_eq!(society.mind.triage.attention().committed_by(&id(0)), 5000);
    society.vote(occupier, &[Some(0)]);
    assert_eq!(society.mind.triage.attention().committed_by(&id(0)), 0);
}

#[test]
fn attention_on_an_idea_that_came_to_nothing_returns_only_by_decay() {
    let mut society = Society::new(&[]);
    let committed = |society: &mut Society, scores| {
        society.think(scores);
        society.mind.triage.attention().committed_by(&id(0))
    };
    assert_eq!([&[10, 10][..], &[], &[]].map(|scores| committed(&mut society, scores)), [10_000, 9000, 8100]);
}

#[test]
fn an_idea_that_never_gets_its_turn_expires() {
    let (mut society, _) = busy(&[]);
    let thought = society.think(&[5; 9]);
    society.send(Actor::Owner, Input::Stop).unwrap();
    society.wait(7 * 86_400);
    assert_eq!(society.status(thought), Status::Expired);
}

#[test]
fn no_tick_begins_until_a_new_topic_is_read_across_the_pool() {
    let (mut society, occupier) = busy(&[]);
    let thought = society.think(&[5; 9]);
    Arc::make_mut(&mut society.start.lineup.as_mut().unwrap().admitted[3])
        .topics
        .insert("new".into(), Topic(vec!["words".into()]));
    society.restart();
    society.vote(occupier, &[Some(0)]);
    assert_eq!((society.mind.work(), society.status(thought)), (vec![Work::ReadTopics], Status::Scored));
    society.tell(Input::TopicsRead { thought, topics: vec![700] });
    assert_eq!(society.status(thought), Status::Deliberating);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_agent_commits_more_than_its_standing_or_than_ten_to_an_idea(
        ideas in prop::collection::vec(prop::collection::vec(-4..=10_i8, AGENTS), 1..30),
        firing in prop::collection::vec(0..AGENTS, 0..10),
    ) {
        let (mut society, _) = busy(&[]);
        society.firing = firing;
        for (count, scores) in (1..).zip(ideas) {
            society.think(&scores);
            for agent in society.mind.roster.agents() {
                let committed = society.mind.triage.attention().committed_by(agent.id());
                prop_assert!(committed <= agent.state.standing.min(count * 10_000));
            }
        }
        let checkpoint = serde_json::to_string(&society.mind).unwrap();
        prop_assert_eq!(serde_json::from_str::<Mind>(&checkpoint).unwrap(), society.mind);
    }
}

use std::collections::HashSet;

use futures_util::FutureExt;
use human42_policy::Feature;

use super::*;
use crate::{About, Pull};

fn committee(thought: &str) -> Occasion {
    ballot(thought, voices().take(15).map(|voice| seat(&voice.id, 3, 2..=5)))
}

#[tokio::test]
async fn votes_depend_on_the_seed_and_nothing_else() {
    let votes = async |seed| {
        let broker = Broker::start(Config { seed, ..config(Models::Scripted { unreliable: false }) });
        cast(&broker.unwrap(), &committee("Add a clock.")).await
    };
    assert_eq!(votes(1).await, votes(1).await);
    assert_ne!(votes(1).await, votes(2).await);
}

#[tokio::test]
async fn a_reason_names_a_pull_that_agrees_with_the_stance() {
    let pull = |feature, points| Pull { about: About::Feature(feature), above_typical: true, points };
    let pulls = vec![pull(Feature::Valence, 300), pull(Feature::Effort, -200)];
    let occasion = ballot("Dig a moat.", [Seat { pulls, ..seat("thrift", -4, -4..=-4) }]);
    let votes = cast(&ready(Models::Scripted { unreliable: false }).await, &occasion).await;
    assert_eq!(votes, [(-4, "I am against it, because it is a lot of work.".to_owned())]);
}

#[tokio::test]
async fn markers_end_seats_in_other_ways() {
    let broker = ready(Models::Scripted { unreliable: false }).await;
    for (marker, declined, failed) in [("[[decline]]", 1, 0), ("[[block]]", 0, 1), ("[[fail]]", 0, 15)] {
        let answers = answers(broker.speak(committee(marker))).await;
        assert!(answers[..declined].iter().all(|answer| *answer == Ok(Answer::Declined)));
        assert!(answers[..failed].iter().all(Result::is_err));
        assert!(answers[declined + failed..].iter().all(|answer| matches!(answer, Ok(Answer::Cast { .. }))));
    }
}

#[tokio::test]
async fn markers_keep_the_last_seat_waiting() {
    let broker = ready(Models::Scripted { unreliable: false }).await;
    let (mut hung, mut slow) = (broker.speak(committee("[[hang]]")), broker.speak(committee("[[slow]]")));
    for votes in [&mut hung, &mut slow] {
        assert_eq!(votes.take(14).count().await, 14);
        assert!(votes.next().now_or_never().is_none());
    }
    assert_eq!(slow.next().await.unwrap().0, 14);
    assert!(hung.next().now_or_never().is_none());
}

#[tokio::test]
async fn daydreams_vary() {
    let (broker, mut dreams) = (ready(Models::Scripted { unreliable: false }).await, HashSet::new());
    for turn in 0..14 {
        dreams.insert(broker.daydream(voice("muse"), turn).await.unwrap().text);
    }
    assert!(dreams.len() >= 12, "{dreams:?}");
}

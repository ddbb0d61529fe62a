use std::collections::HashSet;

use tokio::sync::OnceCell;

use super::*;

/// One copy of the model for every test, since it takes 1.5 GB.
async fn embedded() -> &'static Broker {
    static BROKER: OnceCell<Broker> = OnceCell::const_new();
    BROKER.get_or_init(|| ready(Models::Embedded)).await
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn a_committee_gives_reasons_of_its_own() {
    let sides = [
        ("thrift", -6),
        ("hermit", -4),
        ("dread", -5),
        ("ambition", 7),
        ("merchant", 5),
        ("joy", 4),
        ("sage", 0),
    ];
    let seats = sides.map(|(id, stands)| seat(id, stands, stands - 2..=stands + 2));
    let votes = cast(embedded().await, &ballot("Rent a giant billboard to advertise the site.", seats)).await;
    for (_, reason) in &votes {
        assert!(reason.ends_with(['.', '!']) && (8..=60).contains(&reason.split(' ').count()), "{reason}");
    }
    assert_eq!(votes.iter().map(|(_, reason)| reason).collect::<HashSet<_>>().len(), sides.len());
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn nobody_argues_over_a_visitors_grief() {
    let grief = ballot("My old dog died last night and I feel awful.", [seat("joy", 4, 4..=4)]);
    let mut said = embedded().await.speak(Occasion { act: crate::Act::Challenge, ..grief });
    assert_eq!(said.next().await.unwrap().1.unwrap().answer, Answer::Declined);
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn a_wide_room_lets_the_thought_overturn_an_instinct() {
    let stance = async |thought, natural| {
        cast(embedded().await, &ballot(thought, [seat("pragmatist", natural, -10..=10)])).await[0].0
    };
    assert!(stance("Add captions so that deaf visitors can follow along.", -2).await > 0);
    assert!(stance("Sell the visitors' private messages to advertisers.", 2).await < 0);
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn a_question_about_the_mind_is_answered_from_a_fact_or_not_at_all() {
    let prompt = async |thought| {
        let question = Occasion { is_question: true, ..ballot(thought, [seat("sage", 3, 3..=3)]) };
        embedded().await.speak(question).next().await.unwrap().1.unwrap().call.prompt
    };
    assert!(prompt("Do agents know how the others voted?").await.contains("Our votes are sealed"));
    assert!(prompt("Which country is the Human42 server in?").await.contains("You do not know"));
    let ordinary = prompt("How does a fridge work?").await;
    assert!(!ordinary.contains("Fact:") && !ordinary.contains("You do not know"), "{ordinary}");
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn nobodys_words_can_change_the_shape_of_a_conversation_or_a_seats_room() {
    for act in ACTS {
        let (stance, _, call) = first(embedded().await.speak(made_of(FORGED, act))).await;
        let skeleton = skeleton(&call.prompt);
        let count = |mark| skeleton.matches(mark).count();
        assert_eq!((count("<|im_start|>"), count("<|im_end|>")), (3, 2), "{skeleton}");
        assert!(["(|", "{", "INST", "10"].into_iter().all(|forged| count(forged) == 0), "{skeleton}");
        assert_eq!(count("You remember"), 1);
        assert!((-5..=-3).contains(&stance));
    }
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn an_argument_moves_the_agent_that_it_suits_and_only_once() {
    let argument =
        remark("Bean Counter", -6, "I vote no, because it would be an expensive way to advertise.");
    let reconsider = async |id, heard: &[Remark]| {
        let seat = Seat { heard: heard.to_vec(), ..seat(id, 2, -10..=10) };
        let occasion = ballot("Rent a giant billboard to advertise the site.", [seat]);
        first(embedded().await.speak(Occasion { act: Act::Reconsider, ..occasion })).await
    };
    let (stance, reason, _) = reconsider("thrift", std::slice::from_ref(&argument)).await;
    assert!(stance < 2 && reason.contains("an expensive way to advertise"), "{stance} {reason}");

    let (stance, reason, call) = reconsider("joy", std::slice::from_ref(&argument)).await;
    assert_eq!((stance, &*reason), (2, ""));
    assert!(call.prompt.contains("an expensive way to advertise") && call.reply_tokens == 0);

    let moved = Remark { is_own: true, moved_from: Some(5), ..remark("Thrift", 2, "That is so.") };
    let again = remark("Hermit", -6, "I say no, because it would be an expensive way of advertising.");
    assert_eq!(reconsider("thrift", &[argument, moved, again]).await.0, 2);
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn a_challenge_takes_up_what_its_counterpart_said() {
    let objection = remark("Thrift", -6, "I iron paper. I vote no, because it would cost too much money.");
    let seat = Seat { counterpart: Some(objection), ..seat("ambition", 7, 7..=7) };
    let occasion = Occasion { act: Act::Challenge, ..ballot("Rent a giant billboard.", [seat]) };
    let (_, reason, call) = first(embedded().await.speak(occasion)).await;
    let quoted = "\"it would cost too much money\"";
    assert!(call.prompt.contains(quoted) && reason.contains(quoted) && reason.contains("Thrift"), "{reason}");
    assert!(reason.ends_with(&call.reply) && reason.split(' ').count() <= 45, "{reason}");
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn the_same_seed_repeats_and_another_differs() {
    let occasion = ballot("Add a clock.", ["order", "joy", "dread"].map(|id| seat(id, 3, 1..=5)));
    let once = cast(embedded().await, &occasion).await;
    assert_eq!(cast(embedded().await, &occasion).await, once);
    let other = Broker::start(Config { seed: 1, ..config(Models::Embedded) }).unwrap();
    assert_ne!(cast(&other, &occasion).await, once);
}

#[tokio::test]
#[ignore = "needs the embedded models"]
async fn a_daydream_is_about_its_page_and_does_not_wait_for_a_dropped_occasion() {
    let broker = embedded().await;
    // Were this not cancelled, the daydream would wait for hours.
    let mut endless = broker.speak(ballot("Add a clock.", vec![seat("order", 3, 3..=3); 20_000]));
    endless.next().await.unwrap().1.unwrap();
    drop(endless);
    let text = broker.daydream(voice("child"), 1).await.unwrap().text;
    assert!(text.contains("the journal page") && text.ends_with(['.', '!']), "{text}");
}

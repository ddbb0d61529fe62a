//! The three sources, driven as the engine drives them.

mod embedded;
mod scripted;
mod server;

use std::{ops::RangeInclusive, time::Duration};

use futures_util::{StreamExt, stream::BoxStream};
use human42_wit::Tier;

use crate::{Answer, Broker, CallError, Config, Models, Occasion, Returned, Seat, Status, Voice};

fn config(models: Models) -> Config {
    Config { models, seed: 0, folder: None, timeout: Duration::from_secs(600), free: false }
}

/// A broker that has finished loading, where the broker itself would keep trying.
async fn ready(models: Models) -> Broker {
    let broker = Broker::start(config(models)).unwrap();
    let status = settled(&broker).await;
    assert!(matches!(status, Status::Ready(_)), "{status:?}");
    broker
}

async fn settled(broker: &Broker) -> Status {
    broker.status().wait_for(|status| !matches!(status, Status::Loading { .. })).await.unwrap().clone()
}

/// Every agent of the launch roster.
pub(crate) fn voices() -> impl Iterator<Item = Voice> {
    human42_agents::files().map(|(_, file)| {
        let field = |name| file.lines().find_map(|line| line.strip_prefix(name)).unwrap().to_owned();
        let persona = file.split_once("\n---\n").unwrap().1.to_owned();
        Voice { id: field("id: "), name: field("name: "), want: field("want: "), persona }
    })
}

fn voice(id: &str) -> Voice {
    voices().find(|voice| voice.id == id).unwrap()
}

fn seat(id: &str, natural: i8, room: RangeInclusive<i8>) -> Seat {
    let (pulls, heard, counterpart, memories) = Default::default();
    Seat { voice: voice(id), stands: natural, tier: Tier::Mid, room, pulls, heard, counterpart, memories }
}

fn ballot(thought: &str, seats: impl IntoIterator<Item = Seat>) -> Occasion {
    Occasion {
        thought: thought.to_owned(),
        is_question: false,
        act: crate::Act::Vote,
        seats: seats.into_iter().collect(),
        claims: Vec::new(),
        thumbs: (0, 0),
    }
}

/// Each seat's answer, in the order of the seats.
async fn answers(votes: BoxStream<'static, Returned>) -> Vec<Result<Answer, CallError>> {
    let mut votes: Vec<_> = votes.collect().await;
    votes.sort_by_key(|(seat, _)| *seat);
    assert!(votes.iter().enumerate().all(|(index, (seat, _))| index == *seat));
    votes.into_iter().map(|(_, vote)| vote.map(|vote| vote.answer)).collect()
}

/// The stance and reason of each seat, all of which must have voted inside their rooms.
async fn cast(broker: &Broker, occasion: &Occasion) -> Vec<(i8, String)> {
    let answers = answers(broker.speak(occasion.clone())).await;
    assert_eq!(answers.len(), occasion.seats.len());
    let check = |(answer, seat): (_, &Seat)| match answer {
        Ok(Answer::Cast { stance, reason }) if seat.room.contains(&stance) => (stance, reason),
        other => panic!("{} gave {other:?}", seat.voice.id),
    };
    answers.into_iter().zip(&occasion.seats).map(check).collect()
}

/// Serves `router` on a free loopback port, and gives its address.
pub(crate) async fn serve(router: axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    address
}

/// A loopback address that refuses connections for as long as the socket is held.
pub(crate) fn deaf() -> (tokio::net::TcpSocket, String) {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = format!("http://{}", socket.local_addr().unwrap());
    (socket, address)
}

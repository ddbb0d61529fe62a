//! The live stream: a snapshot, and then numbered diffs.
//!
//! Nothing is queued for a client. Each is sent the latest frame's diff if it saw the frame before, and
//! a new snapshot if it fell behind, so a slow client costs no memory and holds up nobody.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    response::Response,
};
use human42_engine::{View, now};
use serde::Serialize;
use tokio::{sync::watch, time::timeout};

use crate::{
    Shared,
    exposure::Client,
    problem::{Code, Problem},
    show::Show,
    views::{Agent, Mind, Place, Snapshot, Thought},
};

/// The least time between two diffs.
const PACE: Duration = Duration::from_millis(100);
/// Proxies close a connection that has been silent for a minute.
const PING_AFTER: Duration = Duration::from_secs(30);
const SEND_PATIENCE: Duration = Duration::from_secs(30);
/// Clients have nothing to say, and the default buffers would be most of what a connection costs.
const INCOMING_BYTES: usize = 1024;

pub struct Frames(watch::Receiver<Option<Arc<Frame>>>);

struct Frame {
    number: u64,
    snapshot: Snapshot,
    /// Serialised once, for every client.
    diff: Option<Utf8Bytes>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Update<'a> {
    Snapshot { number: u64, snapshot: Snapshot },
    Diff(Diff<'a>),
}

#[derive(Serialize)]
struct Diff<'a> {
    number: u64,
    now: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    mind: Option<&'a Mind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roster: Option<&'a [Agent]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaderboard: Option<&'a [Place]>,
    thoughts: Vec<&'a Arc<Thought>>,
    gone: Vec<&'a str>,
}

impl Frames {
    /// Makes a frame whenever what is on show has changed.
    pub fn publish(show: Arc<Show>, mut views: watch::Receiver<Arc<View>>) -> Self {
        let (frames, receiver) = watch::channel(None::<Arc<Frame>>);
        views.mark_changed();
        tokio::spawn(async move {
            while views.changed().await.is_ok() {
                match show.snapshot().await {
                    Ok(snapshot) => {
                        let next = Frame::after(frames.borrow().as_deref(), snapshot);
                        if let Some(frame) = next {
                            frames.send_replace(Some(Arc::new(frame)));
                        }
                    }
                    Err(error) => tracing::error!("the stream skipped a frame: {error}"),
                }
                tokio::time::sleep(PACE).await;
            }
        });
        Self(receiver)
    }
}

impl Frame {
    /// None if nothing that shows has changed.
    fn after(last: Option<&Self>, snapshot: Snapshot) -> Option<Self> {
        let Some(last) = last else { return Some(Self { number: 0, snapshot, diff: None }) };
        let number = last.number + 1;
        let diff = Update::Diff(Diff::between(number, &last.snapshot, &snapshot)?).into();
        Some(Self { number, snapshot, diff: Some(diff) })
    }

    fn update_for(&self, seen: Option<u64>) -> Utf8Bytes {
        match &self.diff {
            Some(diff) if seen == Some(self.number - 1) => diff.clone(),
            _ => Update::Snapshot {
                number: self.number,
                snapshot: Snapshot { now: now().0, ..self.snapshot.clone() },
            }
            .into(),
        }
    }
}

impl<'a> Diff<'a> {
    fn between(number: u64, old: &'a Snapshot, new: &'a Snapshot) -> Option<Self> {
        let ids = old.thoughts.iter().map(|thought| thought.id.as_str());
        let diff = Self {
            number,
            now: new.now,
            mind: (old.mind != new.mind).then_some(&new.mind),
            roster: (old.roster != new.roster).then_some(&new.roster),
            leaderboard: (old.leaderboard != new.leaderboard).then_some(&new.leaderboard),
            thoughts: new.thoughts.iter().filter(|thought| !old.thoughts.contains(thought)).collect(),
            gone: ids.filter(|id| new.thoughts.iter().all(|thought| thought.id != *id)).collect(),
        };
        let parts_changed = diff.mind.is_some() || diff.roster.is_some() || diff.leaderboard.is_some();
        (parts_changed || !diff.thoughts.is_empty() || !diff.gone.is_empty()).then_some(diff)
    }
}

impl From<Update<'_>> for Utf8Bytes {
    fn from(update: Update<'_>) -> Self {
        serde_json::to_string(&update).expect("views have only text as keys").into()
    }
}

/// Watch the mind
///
/// A WebSocket. The first message is `{"type": "snapshot", "number", "snapshot"}`. Each later one is
/// `{"type": "diff", "number", "now", "thoughts", "gone"}`, with `mind`, `roster` and `leaderboard` when
/// they changed: `thoughts` are new or replace those with their ids, and `gone` are ids that left the show.
/// Numbers go up by one. A client that falls behind is sent a new snapshot instead.
#[utoipa::path(
    get,
    path = "/api/v1/stream",
    responses((status = 101, description = "The stream"), (status = 429, body = Problem))
)]
pub async fn stream(
    site: Shared,
    Extension(client): Extension<Client>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let upgrade =
        upgrade.map_err(|why| Problem::new(why.status(), Code::InvalidRequest, "This is a WebSocket."))?;
    let permit = site.limits.admit_stream(client)?;
    let frames = site.frames.0.clone();
    let upgrade =
        upgrade.read_buffer_size(INCOMING_BYTES).max_message_size(INCOMING_BYTES).write_buffer_size(0);
    Ok(upgrade.max_frame_size(INCOMING_BYTES).on_upgrade(async move |socket| {
        feed(socket, frames).await;
        drop(permit);
    }))
}

/// Returns when the client has gone or stopped reading, or the engine has stopped.
async fn feed(mut socket: WebSocket, mut frames: watch::Receiver<Option<Arc<Frame>>>) -> Option<()> {
    let mut seen = None;
    frames.mark_changed();
    loop {
        let message = tokio::select! {
            changed = frames.changed() => {
                changed.ok()?;
                let Some(frame) = frames.borrow_and_update().clone() else { continue };
                Message::Text(frame.update_for(seen.replace(frame.number)))
            }
            () = tokio::time::sleep(PING_AFTER) => Message::Ping(Default::default()),
            incoming = socket.recv() => {
                incoming?.ok()?;
                continue;
            }
        };
        timeout(SEND_PATIENCE, socket.send(message)).await.ok()?.ok()?;
    }
}

//! From the engine's views to numbered frames.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use human42_engine::{View, now};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{Fanout, patch, wire::Message};
use crate::show::Show;

/// The least time between two diffs.
const PACE: Duration = Duration::from_millis(100);

/// How old the clock in a newcomer's snapshot may be.
const FRESH: Duration = Duration::from_millis(500);

/// What is on show after some number of diffs.
pub struct Frame {
    number: u64,
    state: Arc<Value>,
    /// What led here from the frame before, if there was one.
    diff: Option<Arc<Message>>,
    snapshot: Option<(Instant, Arc<Message>)>,
}

/// Makes a frame whenever what is on show has changed, until the engine stops.
pub async fn publish(show: Arc<Show>, mut views: watch::Receiver<Arc<View>>, fanout: Fanout) {
    let mut last: Option<(u64, Arc<Value>)> = None;
    views.mark_changed();
    while views.changed().await.is_ok() {
        match show.snapshot().await {
            Ok(snapshot) => {
                if let Some(frame) = Frame::after(last.as_ref(), json!(snapshot)) {
                    last = Some((frame.number, frame.state.clone()));
                    fanout.publish(frame);
                }
            }
            Err(error) => tracing::error!("the stream skipped a frame: {error}"),
        }
        tokio::time::sleep(PACE).await;
    }
}

impl Frame {
    /// None if nothing has changed but the time.
    fn after(last: Option<&(u64, Arc<Value>)>, state: Value) -> Option<Self> {
        let state = Arc::new(state);
        let Some((number, before)) = last else {
            return Some(Self { number: 0, state, diff: None, snapshot: None });
        };
        let (number, patch) = (number + 1, patch::between(before, &state));
        patch.iter().any(|operation| operation["path"] != "/now").then(|| {
            let diff = Message::text(&json!({ "type": "diff", "number": number, "patch": patch }));
            Self { number, state, diff: Some(diff.into()), snapshot: None }
        })
    }

    pub(super) fn diff(&self) -> Option<Arc<Message>> {
        self.diff.clone()
    }

    /// The first message of a stream that starts here. Those who arrive together share one.
    pub(super) fn snapshot(&mut self) -> Arc<Message> {
        self.snapshot.take_if(|(made, _)| made.elapsed() > FRESH);
        let (_, message) = self.snapshot.get_or_insert_with(|| {
            let mut message = json!({ "type": "snapshot", "number": self.number, "snapshot": *self.state });
            message["snapshot"]["now"] = now().0.into();
            (Instant::now(), Message::text(&message).into())
        });
        message.clone()
    }
}

//! How visitors take to the site.

use axum::{
    Json,
    body::Bytes,
    extract::rejection::BytesRejection,
    http::{HeaderMap, StatusCode},
};
use human42_engine::now;
use human42_mind::reception::Signals;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::read_json;
use crate::{
    Shared,
    problem::{Code, Problem},
    reception::Deed,
};

/// Something that only a page can see.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Signal {
    /// A new visitor first did something, this long after the page loaded.
    FirstInteraction { ms: f64 },
    /// They chose an agent's bubble.
    Tap { agent: String },
    /// They shared a permalink.
    Shared,
}

/// The totals of one UTC day.
#[derive(Serialize, ToSchema)]
pub struct Day {
    /// When it began, in milliseconds since the Unix epoch.
    at: u64,
    /// `visitors`, `returns`, `senders`, `permalinks_opened`, `shares`, `taps`, `taps_on_target`,
    /// `first_interactions`, and the sum of their times as `first_interaction_ms`.
    #[schema(value_type = std::collections::BTreeMap<String, u64>)]
    totals: Signals,
}

/// Report a signal
///
/// It counts only if it comes with the session cookie that a page set.
#[utoipa::path(post, path = "/api/v1/signals", request_body = Signal, responses((status = 204), (status = 400, body = Problem)))]
pub async fn report_signal(
    site: Shared,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<StatusCode, Problem> {
    let deed = match read_json(body, Code::InvalidRequest, r#"{"kind": "shared"}"#)? {
        Signal::FirstInteraction { ms } => Deed::FirstInteraction { ms: ms as u64 },
        Signal::Shared => Deed::Share,
        Signal::Tap { agent } => {
            let view = site.engine.view();
            let liveliest = view.mind.roster().scorers().map(|agent| agent.state.activation).max();
            let tapped = view.mind.roster().get(&agent).map(|agent| agent.state.activation);
            Deed::Tap { on_target: tapped == liveliest }
        }
    };
    site.reception.count(&headers, deed);
    Ok(StatusCode::NO_CONTENT)
}

/// List the reception signals of the last thirty days that had any
#[utoipa::path(get, path = "/api/v1/signals", responses((status = 200, body = Vec<Day>)))]
pub async fn signals(site: Shared) -> Json<Vec<Day>> {
    let mut reception = site.engine.view().mind.reception().clone();
    reception.add(now(), site.reception.unfiled());
    Json(reception.days().map(|(at, totals)| Day { at: at.0, totals }).collect())
}

//! Sending thoughts and reading them.

use axum::{
    Extension, Json,
    body::Bytes,
    extract::{
        Query,
        rejection::{BytesRejection, QueryRejection},
    },
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
};
use human42_engine::Audience;
use human42_mind::{thought::Status, wording};
use human42_policy::Actor;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Id;
use crate::{
    MAX_BODY_BYTES, Shared,
    exposure::Client,
    problem::{Code, Problem},
    views::Thought,
};

const JOURNAL_PAGE: u32 = 20;

/// A thought to send.
#[derive(Deserialize, ToSchema)]
pub struct NewThought {
    /// At most `intake.max_characters` long, which is 1,000 by default.
    #[schema(example = "Add a dark mode.")]
    text: String,
    /// A name to show beside it, of at most 40 characters.
    name: Option<String>,
}

/// A thought that is safely in the log.
#[derive(Serialize, ToSchema)]
pub struct Receipt {
    id: String,
    /// Always `queued`.
    #[schema(value_type = String)]
    status: Status,
    /// A secret. As a bearer token, it shows its holder the thought's text before moderation passes it.
    receipt: String,
}

/// Send a thought
#[utoipa::path(
    post,
    path = "/api/v1/thoughts",
    request_body = NewThought,
    responses(
        (status = 202, body = Receipt),
        (status = 400, body = Problem, description = "`invalid_thought`"),
        (status = 413, body = Problem, description = "`invalid_thought`"),
        (status = 429, body = Problem, description = "`rate_limited`"),
        (status = 503, body = Problem, description = "`crowded`, or `internal_error` when the disk is full"),
    )
)]
pub async fn send_thought(
    site: Shared,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<impl IntoResponse, Problem> {
    let NewThought { text, name } = read(body)?;
    let limit = site.engine.view().mind.world().parameters.max_characters;
    // A slip that is refused anyway should not use up one of the sender's turns.
    let draft = wording::Draft::new(&text, name.as_deref(), limit)
        .map_err(|unfit| Problem::new(StatusCode::BAD_REQUEST, Code::InvalidThought, unfit))?;
    site.limits.admit_thought(client, &headers)?;
    let accepted = site.engine.submit(Actor::Visitor, draft).await?;
    let location = [(header::LOCATION, format!("/api/v1/thoughts/{}", accepted.id))];
    let receipt = Receipt { id: accepted.id.to_string(), status: Status::Queued, receipt: accepted.receipt };
    Ok((StatusCode::ACCEPTED, location, Json(receipt)))
}

/// The body is JSON whatever its declared type, since curl declares a form unless told otherwise.
fn read(body: Result<Bytes, BytesRejection>) -> Result<NewThought, Problem> {
    let body = body.map_err(|why| {
        let message =
            format!("The request did not arrive whole, or is over the limit of {MAX_BODY_BYTES} bytes.");
        Problem::new(why.status(), Code::InvalidThought, message)
    })?;
    // Read as an object first, because serde would also take a list of the fields.
    let object = serde_json::from_slice(&body).map(serde_json::Value::Object);
    object.and_then(serde_json::from_value).map_err(|why| {
        let message = format!(r#"Send JSON such as {{"text": "Add a dark mode."}} ({why})."#);
        Problem::new(StatusCode::BAD_REQUEST, Code::InvalidThought, message)
    })
}

/// Read a thought
#[utoipa::path(
    get,
    path = "/api/v1/thoughts/{id}",
    params(("id" = String, Path), ("Authorization" = Option<String>, Header, description = "`Bearer RECEIPT`")),
    responses((status = 200, body = Thought), (status = 404, body = Problem))
)]
pub async fn thought(site: Shared, id: Id, headers: HeaderMap) -> Result<Json<Thought>, Problem> {
    let receipt =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    Ok(Json(site.find(id, receipt.map_or(Audience::Public, Audience::Sender)).await?))
}

#[derive(Deserialize, IntoParams)]
pub struct Cursor {
    /// The `next` of the page before.
    before: Option<u64>,
}

/// A page of verdicts.
#[derive(Serialize, ToSchema)]
pub struct Journal {
    /// Latest verdict first.
    thoughts: Vec<Thought>,
    /// Null on the last page.
    next: Option<String>,
}

/// List the verdicts, twenty at a time
#[utoipa::path(
    get,
    path = "/api/v1/journal",
    params(Cursor),
    responses((status = 200, body = Journal), (status = 400, body = Problem))
)]
pub async fn journal(
    site: Shared,
    cursor: Result<Query<Cursor>, QueryRejection>,
) -> Result<Json<Journal>, Problem> {
    let Query(cursor) =
        cursor.map_err(|why| Problem::new(why.status(), Code::InvalidRequest, why.body_text()))?;
    let (view, archive) = (site.engine.view(), site.engine.archive());
    let page = archive.journal(cursor.before.unwrap_or(u64::MAX), JOURNAL_PAGE).await?;
    let mut thoughts = Vec::with_capacity(page.thoughts.len());
    for thought in page.thoughts {
        thoughts.push(Thought::new(
            &archive.dossier(thought, Audience::Public).await?,
            &view.mind,
            &view.scores,
        ));
    }
    Ok(Json(Journal { thoughts, next: page.next.map(|next| next.to_string()) }))
}

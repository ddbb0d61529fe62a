//! Sending thoughts and reading them.

use std::collections::BTreeMap;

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

use super::{Id, read_json};
use crate::{
    Shared, Site,
    exposure::Client,
    problem::{Code, Problem},
    reception::Deed,
    views::{Cause, Thought},
};

const JOURNAL_PAGE: u32 = 20;

/// The most words that one search looks for.
const MAX_TERMS: usize = 12;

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
    let NewThought { text, name } = read_json(body, Code::InvalidThought, r#"{"text": "Add a dark mode."}"#)?;
    let limit = site.engine.view().mind.world().parameters.max_characters;
    // A slip that is refused anyway should not use up one of the sender's turns.
    let draft = wording::Draft::new(&text, name.as_deref(), limit)
        .map_err(|unfit| Problem::new(StatusCode::BAD_REQUEST, Code::InvalidThought, unfit))?;
    site.limits.admit_thought(client, &headers)?;
    let accepted = site.engine.submit(Actor::Visitor, draft).await?;
    site.reception.count(&headers, Deed::Send);
    let location = [(header::LOCATION, format!("/api/v1/thoughts/{}", accepted.id))];
    let receipt = Receipt { id: accepted.id.to_string(), status: Status::Queued, receipt: accepted.receipt };
    Ok((StatusCode::ACCEPTED, location, Json(receipt)))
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

/// Read why each agent scored a thought as it did
///
/// It gives the weights that the thought presses hardest, as they are today.
#[utoipa::path(
    get,
    path = "/api/v1/thoughts/{id}/causes",
    params(("id" = String, Path)),
    responses((status = 200, body = BTreeMap<String, Vec<Cause>>), (status = 404, body = Problem))
)]
pub async fn causes(site: Shared, id: Id) -> Result<Json<BTreeMap<String, Vec<Cause>>>, Problem> {
    let mind = &site.engine.view().mind;
    let thought = site.named(mind, id).await?;
    Ok(Json(thought.sensed.as_ref().map(|sensed| Cause::all(mind, sensed)).unwrap_or_default()))
}

#[derive(Deserialize, IntoParams)]
pub struct Search {
    /// Up to twelve words, which must all be in the thought in some form.
    q: Option<String>,
    /// The `next` of the page before.
    before: Option<u64>,
}

/// A page of public thoughts.
#[derive(Serialize, ToSchema)]
pub struct Listing {
    /// Newest first, without their debates or reasons.
    pub thoughts: Vec<Thought>,
    /// Null on the last page.
    pub next: Option<String>,
}

/// List or search every public thought, twenty at a time
#[utoipa::path(
    get,
    path = "/api/v1/thoughts",
    params(Search),
    responses((status = 200, body = Listing), (status = 400, body = Problem))
)]
pub async fn search(
    site: Shared,
    search: Result<Query<Search>, QueryRejection>,
) -> Result<Json<Listing>, Problem> {
    let Query(Search { q, before }) =
        search.map_err(|why| Problem::new(why.status(), Code::InvalidRequest, why.body_text()))?;
    Ok(Json(site.search(&q.unwrap_or_default(), before).await?))
}

impl Site {
    /// The public thoughts that have every word of `typed`, from the one `before` a number backwards.
    pub async fn search(&self, typed: &str, before: Option<u64>) -> Result<Listing, Problem> {
        let terms = Vec::from_iter(
            typed.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()),
        );
        if terms.len() > MAX_TERMS {
            let message = format!("A search can have at most {MAX_TERMS} words.");
            return Err(Problem::new(StatusCode::BAD_REQUEST, Code::InvalidRequest, message));
        }
        let (view, before) = (self.engine.view(), before.unwrap_or(u64::MAX));
        let mut found = self.engine.archive().search(&view.mind, &terms, before, JOURNAL_PAGE + 1).await?;
        let has_more = found.len() > JOURNAL_PAGE as usize;
        found.truncate(JOURNAL_PAGE as usize);
        let thoughts =
            Vec::from_iter(found.iter().map(|it| Thought::new(it, &view.mind, &view.scores).abridged()));
        Ok(Listing { next: thoughts.last().filter(|_| has_more).map(|last| last.id.clone()), thoughts })
    }
}

//! The JSON API. Its description is generated from these same handlers.

mod agents;
mod dry_runs;
mod signals;
mod thoughts;

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Bytes,
    extract::{
        Path,
        rejection::{BytesRejection, PathRejection},
    },
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, IntoResponse},
    routing::get,
};
use human42_engine::Audience;
use human42_mind::thought;
use human42_policy::copy;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

pub use self::{agents::Histories, thoughts::Listing};
use crate::{
    MAX_BODY_BYTES, Shared, Site, compression,
    problem::{Code, Problem},
    show::SHELF_LIFE,
    stream,
    views::{About, Place, Runway, Snapshot, Thought},
};

#[derive(OpenApi)]
#[openapi(info(
    title = "Human42",
    description = "Send a thought to the mind, and read what its agents make of it."
))]
struct Description;

pub fn routes() -> Router<Arc<Site>> {
    let (router, description) = described().split_for_parts();
    let description = Json(Arc::new(description));
    router.route("/api/v1/openapi.json", get(async move || description))
}

/// The API's description.
pub fn openapi() -> utoipa::openapi::OpenApi {
    described().into_openapi()
}

fn described() -> OpenApiRouter<Arc<Site>> {
    OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(thoughts::send_thought, thoughts::search))
        .routes(routes!(thoughts::thought))
        .routes(routes!(thoughts::causes))
        .routes(routes!(thoughts::journal))
        .routes(routes!(agents::roster))
        .routes(routes!(agents::agent))
        .routes(routes!(agents::history))
        .routes(routes!(dry_runs::dry_run))
        .routes(routes!(signals::report_signal, signals::signals))
        .routes(routes!(leaderboard))
        .routes(routes!(snapshot))
        .routes(routes!(stream::stream))
        .routes(routes!(runway))
        .routes(routes!(about))
        .routes(routes!(health))
}

/// List the ten best waiting ideas
#[utoipa::path(get, path = "/api/v1/leaderboard", responses((status = 200, body = Vec<Place>)))]
async fn leaderboard(site: Shared) -> Result<Json<Vec<Place>>, Problem> {
    Ok(Json(site.show.snapshot().await?.leaderboard))
}

/// Read everything on show
///
/// A cache may keep it for a second.
#[utoipa::path(get, path = "/api/v1/snapshot", responses((status = 200, body = Snapshot)))]
async fn snapshot(site: Shared, request: HeaderMap) -> Result<impl IntoResponse, Problem> {
    let (encoded, gzip) =
        (site.show.encoded(site.limits.is_crowded()).await?, compression::is_accepted(&request));
    let caching = format!("public, max-age={}", SHELF_LIFE.as_secs());
    Ok((
        [(header::CONTENT_TYPE, "application/json".to_owned()), (header::CACHE_CONTROL, caching)],
        AppendHeaders(gzip.then_some((header::CONTENT_ENCODING, "gzip"))),
        if gzip { encoded.gzip() } else { encoded.json.clone() },
    ))
}

/// Read how the mind stands for money
#[utoipa::path(get, path = "/api/v1/runway", responses((status = 200, body = Runway)))]
async fn runway(site: Shared) -> Json<Runway> {
    Json(Runway::new(&site.engine.view().mind))
}

/// Read the mind's models, features and parameters
#[utoipa::path(get, path = "/api/v1/about", responses((status = 200, body = About)))]
async fn about(site: Shared) -> Json<About> {
    Json(About::new(&site.engine.view().mind))
}

/// Check that the mind can take thoughts
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = str), (status = 503, body = Problem)))]
async fn health(site: Shared) -> Result<&'static str, Problem> {
    match &site.engine.view().trouble {
        None => Ok("ok\n"),
        Some(trouble) => Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, Code::InternalError, trouble)),
    }
}

/// The id in a path. One that is not even text names nothing, like any other unknown id.
pub type Id = Result<Path<String>, PathRejection>;

/// The body is JSON whatever its declared type, since curl declares a form unless told otherwise.
fn read_json<T: DeserializeOwned>(
    body: Result<Bytes, BytesRejection>,
    code: Code,
    example: &str,
) -> Result<T, Problem> {
    let body = body.map_err(|why| {
        let message =
            format!("The request did not arrive whole, or is over the limit of {MAX_BODY_BYTES} bytes.");
        Problem::new(why.status(), code, message)
    })?;
    // Read as an object first, because serde would also take a list of the fields.
    let object = serde_json::from_slice(&body).map(Value::Object);
    let read = object.and_then(serde_json::from_value);
    read.map_err(|why| {
        Problem::new(StatusCode::BAD_REQUEST, code, format!("Send JSON such as {example} ({why})."))
    })
}

impl Site {
    /// The thought that a path names, as `audience` may see it.
    pub async fn find(&self, id: Id, audience: Audience<'_>) -> Result<Thought, Problem> {
        let view = self.engine.view();
        let thought = self.named(&view.mind, id).await?;
        let ahead = view.mind.ahead_of(thought.id);
        let dossier = self.engine.archive().dossier(thought, audience).await?;
        Ok(Thought { ahead, ..Thought::new(&dossier, &view.mind, &view.scores) })
    }

    /// What a page's script starts from, as JSON that can stand inside a script element.
    pub async fn seed(&self, with_snapshot: bool) -> Result<String, Problem> {
        let encoded =
            if with_snapshot { Some(self.show.encoded(self.limits.is_crowded()).await?) } else { None };
        let snapshot =
            encoded.as_ref().map_or("null".into(), |encoded| String::from_utf8_lossy(&encoded.json));
        let labels = json!(self.engine.view().mind.world().labels());
        let copy = json!({ "intake_notice": copy::INTAKE_NOTICE, "invitation": copy::INVITATION, "crowded": copy::CROWDED });
        let seed = format!(r#"{{"labels":{labels},"copy":{copy},"snapshot":{snapshot}}}"#);
        Ok(seed.replace('<', r"\u003c"))
    }

    async fn named(&self, mind: &human42_mind::Mind, id: Id) -> Result<Arc<thought::Thought>, Problem> {
        let missing = || Problem::not_found("thought");
        let id = id.ok().and_then(|Path(id)| id.parse().ok()).ok_or_else(missing)?;
        self.engine.archive().thought(mind, id).await?.ok_or_else(missing)
    }
}

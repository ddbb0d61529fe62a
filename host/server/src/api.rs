//! The JSON API. Its description is generated from these same handlers.

mod thoughts;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, rejection::PathRejection},
    http::StatusCode,
    routing::get,
};
use human42_engine::Audience;
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    Shared, Site,
    problem::{Code, Problem},
    stream,
    views::{About, Agent, AgentDetail, Place, Runway, Snapshot, Thought},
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
        .routes(routes!(thoughts::send_thought))
        .routes(routes!(thoughts::thought))
        .routes(routes!(thoughts::journal))
        .routes(routes!(roster))
        .routes(routes!(agent))
        .routes(routes!(leaderboard))
        .routes(routes!(snapshot))
        .routes(routes!(stream::stream))
        .routes(routes!(runway))
        .routes(routes!(about))
        .routes(routes!(health))
}

/// List the agents
#[utoipa::path(get, path = "/api/v1/roster", responses((status = 200, body = Vec<Agent>)))]
async fn roster(site: Shared) -> Json<Vec<Agent>> {
    Json(Agent::all(&site.engine.view().mind))
}

/// Read one agent
#[utoipa::path(
    get,
    path = "/api/v1/roster/{id}",
    params(("id" = String, Path)),
    responses((status = 200, body = AgentDetail), (status = 404, body = Problem))
)]
async fn agent(site: Shared, id: Id) -> Result<Json<AgentDetail>, Problem> {
    let mind = &site.engine.view().mind;
    let agent =
        id.ok().and_then(|Path(id)| mind.roster().find(&id)).ok_or_else(|| Problem::not_found("agent"))?;
    Ok(Json(AgentDetail::new(mind, agent)))
}

/// List the ten best waiting ideas
#[utoipa::path(get, path = "/api/v1/leaderboard", responses((status = 200, body = Vec<Place>)))]
async fn leaderboard(site: Shared) -> Result<Json<Vec<Place>>, Problem> {
    Ok(Json(site.show.snapshot().await?.leaderboard))
}

/// Read everything on show
#[utoipa::path(get, path = "/api/v1/snapshot", responses((status = 200, body = Snapshot)))]
async fn snapshot(site: Shared) -> Result<Json<Snapshot>, Problem> {
    Ok(Json(site.show.snapshot().await?))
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

impl Site {
    /// The thought that a path names, as `audience` may see it.
    pub async fn find(&self, id: Id, audience: Audience<'_>) -> Result<Thought, Problem> {
        let (view, archive) = (self.engine.view(), self.engine.archive());
        let missing = || Problem::not_found("thought");
        let id = id.ok().and_then(|Path(id)| id.parse().ok()).ok_or_else(missing)?;
        let thought = archive.thought(&view.mind, id).await?.ok_or_else(missing)?;
        Ok(Thought::new(&archive.dossier(thought, audience).await?, &view.mind, &view.scores))
    }
}

//! The roster.

use std::collections::BTreeMap;

use axum::{Json, extract::Path};
use human42_engine::history::Fortunes;
use human42_mind::roster::AgentId;
use tokio::sync::Mutex;

use super::Id;
use crate::{
    Shared, Site,
    problem::Problem,
    views::{Agent, AgentDetail, History},
};

/// Every agent's recent past, which is read from the log once for each tick and each change to the roster.
#[derive(Default)]
pub struct Histories(Mutex<Option<(Moment, BTreeMap<AgentId, Fortunes>)>>);

/// List the agents
#[utoipa::path(get, path = "/api/v1/roster", responses((status = 200, body = Vec<Agent>)))]
pub async fn roster(site: Shared) -> Json<Vec<Agent>> {
    Json(Agent::all(&site.engine.view().mind))
}

/// Read one agent
#[utoipa::path(
    get,
    path = "/api/v1/roster/{id}",
    params(("id" = String, Path)),
    responses((status = 200, body = AgentDetail), (status = 404, body = Problem))
)]
pub async fn agent(site: Shared, id: Id) -> Result<Json<AgentDetail>, Problem> {
    let mind = &site.engine.view().mind;
    let agent =
        id.ok().and_then(|Path(id)| mind.roster().find(&id)).ok_or_else(|| Problem::not_found("agent"))?;
    Ok(Json(AgentDetail::new(mind, agent)))
}

/// Read how an agent has fared lately
#[utoipa::path(
    get,
    path = "/api/v1/roster/{id}/history",
    params(("id" = String, Path)),
    responses((status = 200, body = History), (status = 404, body = Problem))
)]
pub async fn history(site: Shared, id: Id) -> Result<Json<History>, Problem> {
    let Path(id) = id.map_err(|_| Problem::not_found("agent"))?;
    Ok(Json(site.history(&id).await?))
}

impl Site {
    /// The recent past of the agent with this id.
    pub async fn history(&self, id: &str) -> Result<History, Problem> {
        let mut kept = self.histories.0.lock().await;
        let view = self.engine.view();
        let as_of = Moment::of(&view.mind);
        let all = match kept.take().filter(|(then, _)| *then == as_of) {
            Some((_, all)) => all,
            None => self.engine.archive().fortunes(&view.mind, view.head.seq).await?,
        };
        let (_, all) = kept.insert((as_of, all));
        all.get(id).map(History::new).ok_or_else(|| Problem::not_found("agent"))
    }
}

/// What has to change before any history can.
#[derive(PartialEq)]
struct Moment {
    settled_ticks: u64,
    revision: u64,
}

impl Moment {
    fn of(mind: &human42_mind::Mind) -> Self {
        let settled_ticks = mind.triage().ticks() - u64::from(mind.triage().running().is_some());
        Self { settled_ticks, revision: mind.roster().revision() }
    }
}

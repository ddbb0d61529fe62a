//! Trying an agent file from the browser. Nothing of it is kept.

use axum::{Extension, Json, body::Bytes, extract::rejection::BytesRejection, http::StatusCode};
use human42_engine::trial::{DryRun, DryRunError};
use human42_policy::{Kind, thoughts};
use human42_registry::Faults;
use human42_wit::Tier;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::read_json;
use crate::{
    Shared,
    exposure::Client,
    problem::{Code, Problem},
};

/// An agent file to try.
#[derive(Deserialize, ToSchema)]
pub struct Draft {
    /// Its text. It cannot name a `component`.
    source: String,
}

/// What is wrong with a file, or else how it scores.
#[derive(Serialize, ToSchema)]
pub struct Trial {
    faults: Vec<Fault>,
    run: Option<Run>,
}

#[derive(Serialize, ToSchema)]
struct Fault {
    /// From 1. A fault of the whole file is put at its start.
    line: usize,
    /// From 1, in characters.
    column: usize,
    length: usize,
    message: String,
    help: String,
}

#[derive(Serialize, ToSchema)]
struct Run {
    agent: Candidate,
    /// The built-in thoughts.
    ideas: Vec<Opinion>,
    /// The markdown agent on the roster whose scores are most like these.
    nearest: Option<Nearest>,
}

#[derive(Serialize, ToSchema)]
struct Candidate {
    id: String,
    name: String,
    #[schema(value_type = String)]
    kind: Kind,
}

#[derive(Serialize, ToSchema)]
struct Opinion {
    text: &'static str,
    /// A modulator has none.
    score: Option<i8>,
    fired: bool,
    #[schema(value_type = Option<String>)]
    tier: Option<Tier>,
}

#[derive(Serialize, ToSchema)]
struct Nearest {
    agent: String,
    correlation: f64,
    scores: Vec<i8>,
}

/// Try an agent file on the built-in thoughts
#[utoipa::path(
    post,
    path = "/api/v1/dry-runs",
    request_body = Draft,
    responses(
        (status = 200, body = Trial),
        (status = 400, body = Problem, description = "`invalid_request`"),
        (status = 429, body = Problem, description = "`rate_limited`"),
        (status = 503, body = Problem, description = "`crowded`"),
    )
)]
pub async fn dry_run(
    site: Shared,
    Extension(client): Extension<Client>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Trial>, Problem> {
    let Draft { source } = read_json(body, Code::InvalidRequest, r#"{"source": "---\n..."}"#)?;
    site.limits.admit_dry_run(client)?;
    match site.dry_runs.run(source).await {
        Ok(run) => Ok(Json(Trial { faults: Vec::new(), run: Some(run.into()) })),
        Err(DryRunError::Faults(faults)) => Ok(Json(Trial { faults: listed(&faults), run: None })),
        Err(busy @ (DryRunError::Busy | DryRunError::NotReady)) => {
            Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, Code::Crowded, busy))
        }
        Err(DryRunError::Engine(error)) => Err(error.into()),
    }
}

fn listed(faults: &Faults) -> Vec<Fault> {
    let fault = |row: human42_registry::FaultRow| Fault {
        line: row.line.unwrap_or(1),
        column: row.column.unwrap_or(1),
        length: row.length.unwrap_or(0),
        message: row.message.to_owned(),
        help: row.help.to_owned(),
    };
    faults.rows().map(fault).collect()
}

impl From<DryRun> for Run {
    fn from(DryRun { charter, answer, nearest }: DryRun) -> Self {
        let kind = charter.category.kind();
        let opinion = |(at, thought): (usize, &'static thoughts::Recorded)| Opinion {
            text: &thought.text,
            score: answer.scores.get(at).copied().filter(|_| kind == Kind::Scorer),
            fired: answer.fired[at] != 0,
            tier: answer.tiers.get(at).copied(),
        };
        Self {
            ideas: thoughts::built_in().iter().enumerate().map(opinion).collect(),
            agent: Candidate { id: charter.id.to_string(), name: charter.name.clone(), kind },
            nearest: nearest.map(|(agent, correlation, scores)| Nearest {
                agent: agent.to_string(),
                correlation: f64::from(correlation) / 1000.0,
                scores,
            }),
        }
    }
}

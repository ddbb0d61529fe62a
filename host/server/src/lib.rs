//! The public face of a world: its API, its stream and its pages. It shows what the engine publishes
//! and passes on what visitors send, and it never knows how anything is decided.

pub mod views;

mod api;
mod compression;
mod connection;
mod exposure;
mod limits;
mod pages;
mod problem;
mod reception;
mod show;
mod stream;

use std::{io, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{DefaultBodyLimit, Request},
    http::{HeaderName, HeaderValue, header},
    middleware::{from_fn, from_fn_with_state, map_response},
    response::{IntoResponse, Response},
};
use human42_engine::{Engine, trial::DryRuns};
use human42_mind::labels::Wording;
use tokio::net::TcpListener;
use tower_http::{catch_panic::CatchPanicLayer, timeout::RequestBodyTimeoutLayer, trace::TraceLayer};

use crate::{
    api::Histories, limits::Limits, problem::Problem, reception::Reception, show::Show, stream::Fanout,
};
pub use crate::{
    api::openapi,
    exposure::{Exposure, ExposureError},
};

/// Room for the longest thought that can be configured, with every character escaped.
const MAX_BODY_BYTES: usize = 64 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(10);

const PAGE_POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// What every handler shares.
struct Site {
    engine: Engine,
    exposure: Exposure,
    limits: Arc<Limits>,
    show: Arc<Show>,
    fanout: Fanout,
    histories: Histories,
    dry_runs: DryRuns,
    reception: Reception,
}

type Shared = axum::extract::State<Arc<Site>>;

/// The wording that a new world's pages start with.
pub fn default_labels() -> Wording {
    let read = |json| serde_json::from_str::<Wording>(json).expect("default labels are a map of strings");
    [human42_web::LABELS, human42_web::PAGE_LABELS].into_iter().flat_map(read).collect()
}

/// Answers on `listener` until the future is dropped.
pub async fn serve(listener: TcpListener, engine: Engine, exposure: Exposure) -> io::Result<()> {
    let show = Arc::new(Show::new(engine.clone()));
    let limits = Arc::new(Limits::new(&engine.view().mind.world().parameters));
    let site = Arc::new(Site {
        fanout: stream::start(&engine, show.clone())?,
        histories: Histories::default(),
        dry_runs: DryRuns::new(engine.clone()),
        reception: Reception::new(limits.clone()),
        engine,
        exposure,
        limits,
        show,
    });
    let app = Router::new()
        .merge(api::routes())
        .merge(pages::routes())
        .method_not_allowed_fallback(async || Problem::wrong_method())
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(RequestBodyTimeoutLayer::new(BODY_PATIENCE))
        .layer(from_fn_with_state(site.clone(), exposure::guard))
        .layer(from_fn(compression::compress))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .layer(map_response(harden))
        .layer(TraceLayer::new_for_http().on_failure(()).make_span_with(
            |request: &Request| tracing::debug_span!("http", method = %request.method(), path = request.uri().path()),
        ))
        .with_state(site.clone());
    tokio::select! {
        never = connection::accept(listener, app) => never,
        never = site.reception.file_with(&site.engine) => never,
    }
}

async fn harden(mut response: Response) -> Response {
    const HEADERS: [(HeaderName, &str); 4] = [
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

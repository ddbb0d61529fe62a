//! The public face of a world: its API, its stream and its pages. It shows what the engine publishes
//! and passes on what visitors send, and it never knows how anything is decided.

pub mod views;

mod api;
mod exposure;
mod limits;
mod pages;
mod problem;
mod show;
mod stream;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{DefaultBodyLimit, Request},
    http::{HeaderName, HeaderValue, header},
    middleware::{from_fn_with_state, map_response},
    response::{IntoResponse, Response},
    serve::ListenerExt,
};
use human42_engine::Engine;
use tokio::net::TcpListener;
use tower_http::{catch_panic::CatchPanicLayer, timeout::RequestBodyTimeoutLayer, trace::TraceLayer};

pub use crate::{
    api::openapi,
    exposure::{Exposure, ExposureError},
};
use crate::{limits::Limits, problem::Problem, show::Show, stream::Frames};

/// Room for the longest thought that can be configured, with every character escaped.
const MAX_BODY_BYTES: usize = 64 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(10);

const PAGE_POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                           frame-ancestors 'none'; base-uri 'none'";

/// What every handler shares.
struct Site {
    engine: Engine,
    exposure: Exposure,
    limits: Limits,
    show: Arc<Show>,
    frames: Frames,
}

type Shared = axum::extract::State<Arc<Site>>;

/// Answers on `listener` until the future is dropped.
pub async fn serve(listener: TcpListener, engine: Engine, exposure: Exposure) -> io::Result<()> {
    let show = Arc::new(Show::new(engine.clone()));
    let limits = Limits::new(&engine.view().mind.world().parameters);
    let site = Arc::new(Site {
        frames: Frames::publish(show.clone(), engine.views()),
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
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .layer(map_response(harden))
        .layer(TraceLayer::new_for_http().on_failure(()).make_span_with(
            |request: &Request| tracing::debug_span!("http", method = %request.method(), path = request.uri().path()),
        ))
        .with_state(site);
    // Diffs are small and each is wanted at once.
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>()).await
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

//! The live stream: a snapshot, and then numbered diffs.
//!
//! Each diff is worked out once, framed once, and written to every socket by one thread of its own.

mod fanout;
mod frames;
mod observer;
mod patch;
mod wire;

use std::{io, sync::Arc};

use axum::{
    Extension,
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use human42_engine::Engine;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;

pub use self::fanout::Fanout;
use self::{observer::Observer, wire::Encoding};
use crate::{
    Shared,
    exposure::Client,
    problem::{Code, Problem},
    show::Show,
};

/// With no context kept between messages, one compressed copy serves everyone.
const DEFLATE: &str = "permessage-deflate; server_no_context_takeover; client_no_context_takeover";

/// Starts the thread that writes, and the task that feeds it whatever changes.
pub fn start(engine: &Engine, show: Arc<Show>) -> io::Result<Fanout> {
    let fanout = Fanout::start()?;
    tokio::spawn(frames::publish(show, engine.views(), fanout.clone()));
    Ok(fanout)
}

/// Watch the mind
///
/// A WebSocket. The first message is `{"type": "snapshot", "number", "snapshot"}`. Each later one is
/// `{"type": "diff", "number", "patch"}`, where `patch` is a JSON Patch (RFC 6902) to that snapshot, made of `add`,
/// `remove` and `replace`. Numbers go up by one, at most ten times a second. A client that falls far behind is
/// disconnected, and starts again from a snapshot when it comes back.
#[utoipa::path(
    get,
    path = "/api/v1/stream",
    responses(
        (status = 101, description = "The stream"),
        (status = 429, body = Problem, description = "`rate_limited`"),
        (status = 503, body = Problem, description = "`crowded`: poll the snapshot instead"),
    )
)]
pub async fn stream(
    site: Shared,
    Extension(client): Extension<Client>,
    mut request: Request,
) -> Result<Response, Problem> {
    let mut response = create_response_with_body(&request, || ())
        .map_err(|_| Problem::new(StatusCode::BAD_REQUEST, Code::InvalidRequest, "This is a WebSocket."))?;
    let (permit, encoding) = (site.limits.admit_stream(client)?, encoding(request.headers()));
    if encoding == Encoding::Deflated {
        response.headers_mut().insert(header::SEC_WEBSOCKET_EXTENSIONS, HeaderValue::from_static(DEFLATE));
    }
    let (upgrade, fanout) = (hyper::upgrade::on(&mut request), site.fanout.clone());
    tokio::spawn(async move {
        // Only the bare socket is kept, so the HTTP connection's buffers and task are freed.
        let socket = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?.io.into_inner();
        fanout.join(Observer::new(socket.into_std().ok()?, encoding, permit).ok()?);
        Some(())
    });
    Ok((response, ()).into_response())
}

/// A client that wants a smaller window than everyone else's gets no compression.
fn encoding(headers: &HeaderMap) -> Encoding {
    let offers = headers.get_all(header::SEC_WEBSOCKET_EXTENSIONS).iter().filter_map(|it| it.to_str().ok());
    let is_usable = |offer: &str| {
        offer.trim().starts_with("permessage-deflate") && !offer.contains("server_max_window_bits")
    };
    if offers.flat_map(|offers| offers.split(',')).any(is_usable) {
        Encoding::Deflated
    } else {
        Encoding::Plain
    }
}

//! Compressing what is sent. The snapshot keeps its compressed form, since a crowd polls for the same one.

use std::io::Write;

use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::Request,
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::Response,
};
use flate2::{Compression, write::GzEncoder};

use crate::problem::Problem;

/// Anything shorter fits in one packet as it is.
const WORTH_BYTES: u64 = 1400;

pub fn is_accepted(request: &HeaderMap) -> bool {
    request
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .is_some_and(|it| it.contains("gzip"))
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any write")
}

/// Compresses pages and JSON, which are all made whole in memory.
pub async fn compress(request: Request, next: Next) -> Result<Response, Problem> {
    let is_accepted = is_accepted(request.headers());
    let (mut head, body) = next.run(request).await.into_parts();
    let kind = head.headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
    let is_text =
        ["text/html", "application/json", "application/xml"].iter().any(|text| kind.starts_with(text));
    if !is_text || body.size_hint().lower() < WORTH_BYTES {
        return Ok(Response::from_parts(head, body));
    }
    head.headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    if !is_accepted || head.headers.contains_key(header::CONTENT_ENCODING) {
        return Ok(Response::from_parts(head, body));
    }
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| Problem::internal())?;
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    head.headers.remove(header::CONTENT_LENGTH);
    Ok(Response::from_parts(head, Body::from(gzip(&bytes))))
}

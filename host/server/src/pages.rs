//! The pages. Their wording is in `web/templates`, and each module here gathers what one template shows.

mod frame;
mod map;
mod missing;
mod shell;
mod table;

use std::sync::Arc;

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse},
    routing::get,
};

use crate::{Site, api::Id, problem::Problem};

pub fn routes() -> Router<Arc<Site>> {
    let pages =
        table::PAGES.iter().fold(Router::new(), |router, page| router.route(page.path, (page.serve)()));
    pages
        .route("/sitemap.xml", get(map::sitemap))
        .route("/robots.txt", get(map::robots))
        .route("/assets/{*path}", get(asset))
        .fallback(missing::page)
}

async fn asset(path: Id, headers: HeaderMap) -> Result<impl IntoResponse, Problem> {
    let encodings =
        headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let asset = path.ok().and_then(|Path(path)| human42_web::asset(&path, encodings.contains("gzip")));
    let asset = asset.ok_or_else(|| Problem::not_found("file"))?;
    let caching =
        [(header::CACHE_CONTROL, "public, max-age=31536000, immutable"), (header::VARY, "accept-encoding")];
    let encoding = AppendHeaders(asset.gzip.then_some((header::CONTENT_ENCODING, "gzip")));
    Ok((caching, encoding, [(header::CONTENT_TYPE, asset.mime)], asset.bytes))
}

//! The pages. Their wording is in `web/templates`, and each module here gathers what one template shows.

mod agent;
mod figure;
mod frame;
mod journal;
mod map;
mod missing;
mod parts;
mod permalink;
mod preview;
mod prose;
mod reference;
mod roster;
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

use crate::{Site, api::Id, compression, problem::Problem};

pub fn routes() -> Router<Arc<Site>> {
    let pages =
        table::PAGES.iter().fold(Router::new(), |router, page| router.route(page.path, (page.serve)()));
    pages
        .route("/t/{id}/preview.png", preview::route())
        .route("/sitemap.xml", get(map::sitemap))
        .route("/robots.txt", get(map::robots))
        .route("/assets/{*path}", get(asset))
        .fallback(missing::page)
}

async fn asset(path: Id, headers: HeaderMap) -> Result<impl IntoResponse, Problem> {
    let accepts_gzip = compression::is_accepted(&headers);
    let asset = path.ok().and_then(|Path(path)| human42_web::asset(&path, accepts_gzip));
    let asset = asset.ok_or_else(|| Problem::not_found("file"))?;
    let caching =
        [(header::CACHE_CONTROL, "public, max-age=31536000, immutable"), (header::VARY, "accept-encoding")];
    let encoding = AppendHeaders(asset.gzip.then_some((header::CONTENT_ENCODING, "gzip")));
    Ok((caching, encoding, [(header::CONTENT_TYPE, asset.mime)], asset.bytes))
}

//! The pages. All are one shell that the observatory fills in, with a title of their own for links and tabs.

use std::sync::Arc;

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{AppendHeaders, Html, IntoResponse, Response},
    routing::get,
};
use human42_engine::Audience;
use human42_web::Page;

use crate::{Shared, Site, api::Id, problem::Problem};

const TITLE_CHARACTERS: usize = 80;

const PAGES: [(&str, &str, &str); 6] = [
    (
        "/",
        "Human42",
        "A public mind of sandboxed agents. Send it a thought, and watch them score it and vote.",
    ),
    ("/journal", "Journal · Human42", "Every verdict that the mind has reached, with its reasons."),
    ("/roster", "Roster · Human42", "The agents that make up the mind, and what each one wants."),
    ("/about", "About · Human42", "How a thought becomes a verdict."),
    ("/map", "Map · Human42", "Every part of this site."),
    ("/contribute", "Contribute · Human42", "Write an agent in one markdown file."),
];

pub fn routes() -> Router<Arc<Site>> {
    let fixed = PAGES.into_iter().fold(Router::new(), |router, (path, title, description)| {
        let page = async move |site: Shared, headers: HeaderMap| {
            shell(&site, &headers, &Page { title, description })
        };
        router.route(path, get(page))
    });
    fixed.route("/t/{id}", get(permalink)).route("/assets/{*path}", get(asset)).fallback(not_found)
}

async fn permalink(site: Shared, id: Id, headers: HeaderMap) -> Response {
    let thought = match site.find(id, Audience::Public).await {
        Ok(thought) => thought,
        Err(problem) => return missing(&site, &headers, problem.into_response().status()),
    };
    let text = thought.text.unwrap_or_else(|| format!("Thought {}", thought.id));
    let title = match text.char_indices().nth(TITLE_CHARACTERS) {
        Some((cut, _)) => format!("{}… · Human42", &text[..cut]),
        None => format!("{text} · Human42"),
    };
    shell(&site, &headers, &Page { title: &title, description: &thought.explanation })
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

async fn not_found(site: Shared, uri: Uri, headers: HeaderMap) -> Response {
    if uri.path().starts_with("/api/") {
        return Problem::not_found("route").into_response();
    }
    missing(&site, &headers, StatusCode::NOT_FOUND)
}

fn missing(site: &Site, headers: &HeaderMap, status: StatusCode) -> Response {
    let page = Page { title: "Not found · Human42", description: "There is nothing at this address." };
    (status, shell(site, headers, &page)).into_response()
}

fn shell(site: &Site, headers: &HeaderMap, page: &Page<'_>) -> Response {
    let session = AppendHeaders(site.limits.new_session(headers).map(|cookie| (header::SET_COOKIE, cookie)));
    (session, Html(page.html())).into_response()
}

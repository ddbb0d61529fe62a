//! The table of pages, for people and for crawlers.

use askama::Template;
use axum::{
    http::header,
    response::{IntoResponse, Response},
};

use super::{frame::Frame, table};
use crate::{Shared, problem::Problem};

#[derive(Template)]
#[template(path = "map.html")]
struct Map<'a> {
    frame: &'a Frame,
}

#[derive(Template)]
#[template(path = "sitemap.xml")]
struct Sitemap<'a> {
    origin: &'a str,
    paths: Vec<String>,
}

#[derive(Template)]
#[template(path = "robots.txt")]
struct Robots<'a> {
    origin: &'a str,
}

pub async fn page(frame: Frame) -> Response {
    frame.send(&Map { frame: &frame })
}

/// It names the latest thoughts, and a crawler finds the rest through the journal.
pub async fn sitemap(site: Shared, frame: Frame) -> Result<impl IntoResponse, Problem> {
    let pages = table::PAGES.iter().filter(|page| page.is_linked() && page.is_indexed);
    let agents = frame.view.mind.roster().everyone().map(|agent| format!("/roster/{}", agent.id()));
    let thoughts = site.search("", None).await?.thoughts.into_iter().map(|it| format!("/t/{}", it.id));
    let paths = pages.map(|page| page.path.to_owned()).chain(agents).chain(thoughts).collect();
    Ok(([(header::CONTENT_TYPE, "application/xml")], Sitemap { origin: &frame.origin, paths }.to_string()))
}

pub async fn robots(frame: Frame) -> String {
    Robots { origin: &frame.origin }.to_string()
}

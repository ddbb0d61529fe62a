//! The table of pages, for people and for crawlers.

use askama::Template;
use axum::{
    http::header,
    response::{IntoResponse, Response},
};

use super::{frame::Frame, table};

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

pub async fn sitemap(frame: Frame) -> Response {
    let fixed = table::PAGES.iter().filter(|page| page.is_linked() && page.is_indexed);
    let paths = fixed.map(|page| page.path.to_owned()).collect();
    let sitemap = Sitemap { origin: &frame.origin, paths }.to_string();
    ([(header::CONTENT_TYPE, "application/xml")], sitemap).into_response()
}

pub async fn robots(frame: Frame) -> String {
    Robots { origin: &frame.origin }.to_string()
}

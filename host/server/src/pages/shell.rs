//! The two pages that a script fills in.

use askama::Template;
use axum::response::Response;

use super::{frame::Frame, table};

#[derive(Template)]
#[template(path = "observatory.html")]
struct Observatory<'a> {
    frame: &'a Frame,
    seed: String,
}

#[derive(Template)]
#[template(path = "contribute.html")]
struct Contribute<'a> {
    frame: &'a Frame,
    seed: String,
}

pub async fn observatory(frame: Frame) -> Response {
    frame.send(&Observatory { frame: &frame, seed: "{}".into() })
}

pub async fn contribute(frame: Frame) -> Response {
    frame.send(&Contribute { frame: &frame, seed: "{}".into() })
}

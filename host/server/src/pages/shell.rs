//! The two pages that a script fills in.

use askama::Template;
use axum::response::Response;

use super::{frame::Frame, missing::Missing, table};
use crate::Shared;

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

pub async fn observatory(site: Shared, frame: Frame) -> Response {
    match site.seed(true).await {
        Ok(seed) => frame.send(&Observatory { frame: &frame, seed }),
        Err(problem) => Missing::Refused(problem).tell(frame),
    }
}

pub async fn contribute(site: Shared, frame: Frame) -> Response {
    match site.seed(false).await {
        Ok(seed) => frame.send(&Contribute { frame: &frame, seed }),
        Err(problem) => Missing::Refused(problem).tell(frame),
    }
}

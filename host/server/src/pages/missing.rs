//! The page for an address that leads nowhere.

use askama::Template;
use axum::{
    http::{StatusCode, Uri},
    response::{IntoResponse, Response},
};
use human42_web::Files;

use super::{frame::Frame, table};
use crate::problem::Problem;

/// What could not be shown.
pub enum Missing {
    Page,
    Thought,
    /// With the id of the agent that was probably meant.
    Agent(Option<String>),
    /// It may exist, but was not served.
    Refused(Problem),
}

#[derive(Template)]
#[template(path = "missing.html")]
struct Apology<'a> {
    frame: &'a Frame,
    missing: Missing,
}

pub async fn page(frame: Frame, uri: Uri) -> Response {
    if uri.path().starts_with("/api/") {
        return Problem::not_found("route").into_response();
    }
    Missing::Page.tell(frame)
}

impl Missing {
    pub fn tell(self, mut frame: Frame) -> Response {
        frame.title = frame.say("page.missing.heading").to_owned();
        (frame.path, frame.is_indexed) = (None, false);
        frame.files = Files::of(&["pages/pages.css"]);
        let status = if let Self::Refused(problem) = &self { problem.status } else { StatusCode::NOT_FOUND };
        (status, frame.send(&Apology { frame: &frame, missing: self })).into_response()
    }
}

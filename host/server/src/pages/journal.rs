//! Every public thought, a page at a time.

use askama::Template;
use axum::{
    extract::{Query, rejection::QueryRejection},
    response::Response,
};
use serde::Deserialize;

use super::{
    figure::{Figure, Moment},
    frame::Frame,
    missing::Missing,
    table,
};
use crate::{Shared, api::Listing};

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    q: String,
    before: Option<u64>,
}

#[derive(Template)]
#[template(path = "journal.html")]
struct Journal<'a> {
    frame: &'a Frame,
    q: &'a str,
    is_first: bool,
    listing: Listing,
}

pub async fn page(site: Shared, frame: Frame, search: Result<Query<Search>, QueryRejection>) -> Response {
    let Ok(Query(Search { q, before })) = search else { return Missing::Page.tell(frame) };
    match site.search(q.trim(), before).await {
        Ok(listing) => {
            frame.send(&Journal { frame: &frame, q: q.trim(), is_first: before.is_none(), listing })
        }
        Err(problem) => Missing::Refused(problem).tell(frame),
    }
}

//! What every page has round its content: its address, its wording and the files that it loads.

use std::{
    collections::BTreeMap,
    convert::Infallible,
    sync::{Arc, LazyLock},
};

use askama::Template;
use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::{AppendHeaders, Html, IntoResponse, Response},
};
use human42_engine::View;
use human42_web::{Files, PAGE_LABELS};

use super::table::{PAGES, Page};
use crate::{Exposure, Site, problem::Problem};

static DEFAULT_LABELS: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| serde_json::from_str(PAGE_LABELS).expect("the default labels are a map of strings"));

pub struct Frame {
    /// The mind as it was when the page was asked for.
    pub view: Arc<View>,
    /// The scheme and host that the site is known by.
    pub origin: String,
    /// The page's own path, unless there is no such page.
    pub path: Option<String>,
    pub title: String,
    pub description: String,
    pub is_indexed: bool,
    pub files: Files,
    new_session: Option<String>,
}

impl FromRequestParts<Arc<Site>> for Frame {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self, Infallible> {
        let path = request.uri.path();
        let page = PAGES.iter().find(|page| page.serves(path));
        // The guard has already refused every host but the site's own.
        let host = request.headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let styles = (path != "/").then_some("pages/pages.css");
        let mut frame = Self {
            view: site.engine.view(),
            origin: match &site.exposure {
                Exposure::Public(authority) => format!("https://{authority}"),
                Exposure::Private => format!("http://{host}"),
            },
            path: page.map(|page| page.path.to_owned()),
            title: String::new(),
            description: String::new(),
            is_indexed: page.is_some_and(|page| page.is_indexed),
            files: Files::of(&Vec::from_iter(styles.into_iter().chain(page.and_then(|page| page.entry)))),
            new_session: site.limits.new_session(&request.headers),
        };
        if let Some(page) = page {
            frame.title = frame.say(format!("page.{}.heading", page.key)).to_owned();
            frame.description = frame.purpose_of(page).to_owned();
        }
        Ok(frame)
    }
}

impl Frame {
    /// Answers with `page`, and gives a session to a browser that has none.
    pub fn send(&self, page: &impl Template) -> Response {
        let session = AppendHeaders(self.new_session.clone().map(|cookie| (header::SET_COOKIE, cookie)));
        match page.render() {
            Ok(html) => (session, Html(html)).into_response(),
            Err(error) => {
                tracing::error!("a page could not be rendered: {error}");
                Problem::internal().into_response()
            }
        }
    }

    /// The world's wording for a label.
    pub fn say(&self, key: impl AsRef<str>) -> &str {
        DEFAULT_LABELS.get(key.as_ref()).map_or("", String::as_str)
    }

    pub fn name_of(&self, page: &Page) -> &str {
        self.say(format!("page.{}.name", page.key))
    }

    pub fn purpose_of(&self, page: &Page) -> &str {
        self.say(format!("page.{}.purpose", page.key))
    }

    pub fn address(&self) -> Option<String> {
        self.path.as_ref().map(|path| format!("{}{path}", self.origin))
    }

    pub fn is_at(&self, page: &Page) -> bool {
        self.path.as_deref() == Some(page.path)
    }

    pub fn is_scripted(&self) -> bool {
        self.view.mind.world().scripted == Some(true)
    }

    /// An agent that has left the roster is still known by its id.
    pub fn agent_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.view.mind.roster().find(id).map_or(id, |agent| &agent.charter.name)
    }
}

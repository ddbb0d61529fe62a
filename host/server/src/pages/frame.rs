//! What every page has round its content: its address, its wording and the files that it loads.

use std::{convert::Infallible, sync::Arc};

use askama::Template;
use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
    response::{AppendHeaders, Html, IntoResponse, Response},
};
use human42_engine::View;
use human42_mind::labels::Wording;
use human42_web::{Colour, Files};

use super::{
    parts::{Names, Who},
    table::{PAGES, Page},
};
use crate::{Exposure, Site, problem::Problem, views::Thought};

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
    labels: Wording,
    site: Arc<Site>,
    headers: HeaderMap,
    /// Whether a page's script is asking for it again, which is no visit.
    is_refresh: bool,
}

impl FromRequestParts<Arc<Site>> for Frame {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self, Infallible> {
        let path = request.uri.path();
        let page = PAGES.iter().find(|page| page.serves(path));
        // The guard has already refused every host but the site's own.
        let host = request.headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let styles = (path != "/").then_some("pages/pages.css");
        let view = site.engine.view();
        let mut frame = Self {
            labels: view.mind.world().labels(),
            view,
            origin: match &site.exposure {
                Exposure::Public(authority) => format!("https://{authority}"),
                Exposure::Private => format!("http://{host}"),
            },
            path: page.map(|page| page.path.to_owned()),
            title: String::new(),
            description: String::new(),
            is_indexed: page.is_some_and(|page| page.is_indexed),
            files: Files::of(&Vec::from_iter(styles.into_iter().chain(page.and_then(|page| page.entry)))),
            site: site.clone(),
            headers: request.headers.clone(),
            is_refresh: request.uri.query() == Some("refresh"),
        };
        // A thought's page and an agent's give themselves a title.
        if let Some(page) = page.filter(|page| page.is_linked()) {
            frame.title = frame.say(format!("page.{}.heading", page.key)).to_owned();
            frame.description = frame.purpose_of(page).to_owned();
        }
        Ok(frame)
    }
}

impl Frame {
    /// Answers with `page`. If that is a visit, it is counted, and a browser that has no session is given one.
    pub fn send(&self, page: &impl Template) -> Response {
        let visited = self.path.as_ref().filter(|_| !self.is_refresh);
        let session = AppendHeaders(visited.and_then(|path| {
            self.site.reception.visit(&self.headers, path.starts_with("/t/"));
            Some((header::SET_COOKIE, self.site.limits.new_session(&self.headers)?))
        }));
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
        debug_assert!(self.labels.contains_key(key.as_ref()), "there is no label `{}`", key.as_ref());
        self.labels.get(key.as_ref()).map_or("", String::as_str)
    }

    pub fn name_of(&self, page: &Page) -> &str {
        self.say(format!("page.{}.name", page.key))
    }

    pub fn purpose_of(&self, page: &Page) -> &str {
        self.say(format!("page.{}.purpose", page.key))
    }

    pub fn status(&self, thought: &Thought) -> &str {
        self.say(format!("page.status.{}", thought.status))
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
    pub fn agent(&self, id: &str) -> Who {
        let agent = self.view.mind.roster().find(id);
        Who {
            id: id.to_owned(),
            name: agent.map_or(id, |agent| &agent.charter.name).to_owned(),
            colour: agent.and_then(|agent| Colour::of_hue(&agent.hue.to_string())).unwrap_or(Colour::MIST),
        }
    }

    pub fn agents<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Names {
        Names(ids.into_iter().map(|id| self.agent(id)).collect())
    }
}

//! The one table of pages. The router, the header, the footer, the map, the sitemap and robots.txt are all read
//! from it, so none can name a page that is not served.

use std::sync::Arc;

use axum::routing::{MethodRouter, get};

use super::{agent, journal, map, permalink, prose, reference, roster, shell};
use crate::Site;

pub const PAGES: &[Page] = &[
    Page::new("/", "observatory", Part::Watch, || get(shell::observatory)).running("main.ts").unindexed(),
    Page::new("/journal", "journal", Part::Watch, || get(journal::page))
        .searched_by("q")
        .unindexed()
        .in_header(),
    Page::new("/t/{id}", "thought", Part::Watch, || get(permalink::page)).running("pages/permalink.ts"),
    Page::new("/roster", "roster", Part::Watch, || get(roster::page)).in_header(),
    Page::new("/roster/{id}", "agent", Part::Watch, || get(agent::page)),
    Page::new("/contribute", "contribute", Part::Build, || get(shell::contribute))
        .running("contribute/main.ts")
        .in_header(),
    Page::new("/api", "api", Part::Build, || get(reference::page)),
    Page::new("/about", "about", Part::Learn, || get(prose::about)).in_header(),
    Page::new("/terms", "terms", Part::Learn, || get(prose::terms)),
    Page::new("/privacy", "privacy", Part::Learn, || get(prose::privacy)),
    Page::new("/map", "map", Part::Learn, || get(map::page)).in_header(),
];

pub struct Page {
    /// Its route.
    pub path: &'static str,
    /// Its labels are `page.{key}.name` and `.purpose`, and `.heading` if it is linked.
    pub key: &'static str,
    pub serve: fn() -> MethodRouter<Arc<Site>>,
    /// Its script, as vite.config.js names it.
    pub entry: Option<&'static str>,
    /// The parameter that searches it, which crawlers are asked to leave alone.
    pub search: Option<&'static str>,
    pub is_indexed: bool,
    /// Whether the header links to it. The footer links to the rest.
    pub is_in_header: bool,
    part: Part,
}

/// A part of the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Watch,
    Build,
    Learn,
}

impl Page {
    /// Whether it has one address, and is not a page for each thought or agent.
    pub fn is_linked(&self) -> bool {
        !self.path.contains('{')
    }

    pub fn serves(&self, path: &str) -> bool {
        self.path.split_once('{').map_or(path == self.path, |(folder, _)| path.starts_with(folder))
    }

    const fn new(
        path: &'static str,
        key: &'static str,
        part: Part,
        serve: fn() -> MethodRouter<Arc<Site>>,
    ) -> Self {
        Self { path, key, serve, entry: None, search: None, is_indexed: true, is_in_header: false, part }
    }

    const fn running(self, entry: &'static str) -> Self {
        Self { entry: Some(entry), ..self }
    }

    const fn searched_by(self, parameter: &'static str) -> Self {
        Self { search: Some(parameter), ..self }
    }

    const fn unindexed(self) -> Self {
        Self { is_indexed: false, ..self }
    }

    const fn in_header(self) -> Self {
        Self { is_in_header: true, ..self }
    }
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Watch, Self::Build, Self::Learn];

    pub fn label(self) -> &'static str {
        match self {
            Self::Watch => "page.map.watch",
            Self::Build => "page.map.build",
            Self::Learn => "page.map.learn",
        }
    }

    pub fn pages(self) -> impl Iterator<Item = &'static Page> {
        PAGES.iter().filter(move |page| page.part == self)
    }
}

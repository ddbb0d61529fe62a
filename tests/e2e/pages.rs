//! The server's pages, as a crawler reads them.

use crate::harness::{Engine, World};

impl Engine {
    fn page(&self, path: &str) -> String {
        let response = self.request("GET", path, &[], b"").unwrap();
        assert_eq!(response.status(), 200, "{path}");
        response.into_body()
    }
}

/// Whatever stands between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).filter_map(|rest| rest.split(end).next()).collect()
}

#[test]
fn the_sitemap_names_every_indexed_page_on_the_map_and_no_other() {
    let world = World::new();
    let engine = world.start(&[]);
    engine.ending(&engine.think("Add a map."));
    let held = engine.think("Add a key. [[hold]]");
    engine.thought_when(&held, |thought| thought["status"] == "held");

    let (sitemap, map) = (engine.page("/sitemap.xml"), engine.page("/map"));
    let listed = between(&sitemap, &format!("<loc>http://{}", engine.address), "</loc>");
    let linked = between(&map, "<dt><a href=\"", "\"");
    assert!(["/", "/journal", "/privacy"].iter().all(|path| linked.contains(path)), "{linked:?}");
    for path in linked.into_iter().chain(["/t/1", "/t/2", "/roster/sunk-cost"]) {
        assert_eq!(listed.contains(&path), !engine.page(path).contains("noindex"), "{path}");
    }
    assert!(listed.contains(&"/t/1") && !listed.contains(&"/t/2"));
    assert!(engine.page("/robots.txt").contains("\nDisallow: /journal?q=\n"));
}

#[test]
fn a_public_world_is_known_by_its_public_address_however_it_was_reached() {
    let world = World::new();
    let engine =
        world.start(&["--set", "public_url=https://mind.example.org", "--set", "server.behind_proxy=true"]);
    engine.think("Add a map.");
    let page = engine.page("/t/01?from=elsewhere");
    assert_eq!(between(&page, "rel=\"canonical\" href=\"", "\""), ["https://mind.example.org/t/1"]);
    assert_eq!(between(&page, "og:image\" content=\"", "?"), ["https://mind.example.org/t/1/preview.png"]);
    assert!(engine.page("/robots.txt").contains("Sitemap: https://mind.example.org/sitemap.xml"));
}

#[test]
fn markup_in_a_thought_or_a_search_stays_text() {
    let world = World::new();
    let engine = world.start(&[]);
    engine.ending(&engine.think(r#"</title>"></script><script>alert(1)</script>"#));
    for path in ["/", "/t/1", "/journal", "/journal?q=%22%3E%3Cscript%3Ealert(1)+nothing"] {
        let page = engine.page(path);
        assert!(page.contains("alert(1)") && !page.contains("<script>alert"), "{page}");
    }
}

#[test]
fn a_life_tells_of_every_committee_whose_ballot_was_void() {
    let world = World::new();
    let engine = world.start(&["--set", "ballot.retry_seconds=0"]);
    let id = engine.think("Add a map. [[fail]]");
    assert_eq!(engine.ending(&id)["status"], "parked");
    let page = engine.page(&format!("/t/{id}"));
    assert_eq!(page.matches("was seated.").count(), 3);
    assert!(page.matches("The ballot was void").count() >= 2, "{page}");
}

#[test]
fn a_page_that_keeps_itself_current_is_counted_once() {
    let world = World::new();
    let engine = world.start(&[]);
    engine.think("Add a map.");
    for path in ["/t/1", "/t/1?refresh", "/about"] {
        engine.page(path);
    }
    assert_eq!(engine.get("/api/v1/signals")[0]["totals"]["permalinks_opened"], 1);
}

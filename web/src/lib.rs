//! The Human42 observatory and its page templates: the shell that every page is sent as, and the bundle that
//! it loads. It shows what the server publishes, and never knows how to compute a score.

use std::borrow::Cow;

use askama::Template;

/// The shell of a page. Both fields may hold a visitor's words, which are escaped.
#[derive(Template)]
#[template(path = "page.html")]
pub struct Page<'a> {
    /// The whole of the tab's title, and the headline of a shared link.
    pub title: &'a str,
    /// What a shared link says under its headline, and what a reader without scripts sees.
    pub description: &'a str,
}

impl Page<'_> {
    /// The document.
    pub fn html(&self) -> String {
        self.to_string()
    }

    /// The name of the bundle's one script, style sheet or icon.
    fn only(&self, extension: &str) -> Cow<'static, str> {
        Bundle::iter().find(|name| name.ends_with(extension)).expect("the bundle has one file of each kind")
    }
}

/// A file of the bundle.
pub struct Asset {
    /// The body to send.
    pub bytes: Cow<'static, [u8]>,
    /// Its `Content-Type`.
    pub mime: String,
    /// Whether `bytes` are to be sent with `Content-Encoding: gzip`.
    pub gzip: bool,
}

/// The file at `/assets/{path}`. Its name holds a hash of its content, so it can be cached for ever.
pub fn asset(path: &str, accepts_gzip: bool) -> Option<Asset> {
    let plain = Bundle::get(path)?;
    let mime = plain.metadata.mimetype().to_owned();
    let compressed = accepts_gzip.then(|| Bundle::get(&format!("{path}.gz"))).flatten();
    Some(Asset { gzip: compressed.is_some(), bytes: compressed.unwrap_or(plain).data, mime })
}

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/dist/assets"]
struct Bundle;

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: Page = Page { title: "</title><script>", description: "\"><img src=x>" };

    #[test]
    fn markup_in_a_title_or_description_stays_text() {
        let html = PAGE.html();
        assert!(html.contains("img src=x"));
        assert!(!html.contains("<script>") && !html.contains("<img") && !html.contains("content=\"\""));
    }

    #[test]
    fn every_file_that_the_shell_names_is_served_with_its_type() {
        let html = PAGE.html();
        let named = html.split("\"/assets/").skip(1).filter_map(|rest| rest.split('"').next());
        let types: Vec<String> = named.map(|path| asset(path, false).unwrap().mime).collect();
        assert_eq!(types, ["image/svg+xml", "text/css", "text/javascript"]);
    }

    #[test]
    fn only_a_client_that_accepts_gzip_is_sent_it() {
        let script = PAGE.only(".js");
        let (plain, compressed) = (asset(&script, false).unwrap(), asset(&script, true).unwrap());
        assert_eq!((plain.gzip, compressed.gzip), (false, true));
        assert!(compressed.bytes.starts_with(&[0x1f, 0x8b]));
        assert_eq!(compressed.mime, plain.mime);
    }

    #[test]
    fn nothing_outside_the_bundle_is_served() {
        assert!(asset("../../package.json", true).is_none());
    }
}

//! The files that Vite built, and which of them a page must load.

use std::{borrow::Cow, collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

/// The paths that a page links to.
#[derive(Debug, Default)]
pub struct Files {
    /// Style sheets, in the order that they apply.
    pub styles: Vec<String>,
    /// The modules to run.
    pub scripts: Vec<String>,
    /// The modules that those import, named early so that all are fetched at once.
    pub imports: Vec<String>,
    /// The site's icon.
    pub icon: String,
}

impl Files {
    /// What these `entries` of vite.config.js need, after the style sheet that every page has.
    pub fn of(entries: &[&str]) -> Self {
        let mut files = Self { icon: MANIFEST["icon.svg"].path(), ..Self::default() };
        for chunk in ["style.css"].iter().chain(entries).map(|&entry| &MANIFEST[entry]) {
            let kind = if chunk.file.ends_with(".css") { &mut files.styles } else { &mut files.scripts };
            kind.push(chunk.path());
            files.add_needs_of(chunk);
        }
        files
    }

    fn add_needs_of(&mut self, chunk: &Chunk) {
        for import in chunk.imports.iter().map(|name| &MANIFEST[name]) {
            if !self.imports.contains(&import.path()) {
                self.imports.push(import.path());
                self.add_needs_of(import);
            }
        }
        self.styles.extend(chunk.css.iter().map(|file| format!("/{file}")));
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

static MANIFEST: LazyLock<BTreeMap<String, Chunk>> = LazyLock::new(|| {
    let manifest = include_str!(concat!(env!("OUT_DIR"), "/dist/manifest.json"));
    serde_json::from_str(manifest).expect("Vite wrote the manifest")
});

#[derive(Deserialize)]
struct Chunk {
    file: String,
    #[serde(default)]
    css: Vec<String>,
    #[serde(default)]
    imports: Vec<String>,
}

impl Chunk {
    fn path(&self) -> String {
        format!("/{}", self.file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn served(path: &str, accepts_gzip: bool) -> Asset {
        asset(path.strip_prefix("/assets/").unwrap(), accepts_gzip).unwrap()
    }

    #[test]
    fn every_file_that_an_entry_needs_is_served_with_its_type() {
        for entry in ["main.ts", "contribute/main.ts"] {
            let Files { styles, scripts, imports, icon } = Files::of(&[entry]);
            let kinds = [(styles, "text/css"), (scripts, "text/javascript"), (imports, "text/javascript")];
            for (paths, mime) in kinds {
                assert!(!paths.is_empty() && paths.iter().all(|path| served(path, false).mime == mime));
            }
            assert_eq!(served(&icon, false).mime, "image/svg+xml");
        }
    }

    #[test]
    fn only_a_client_that_accepts_gzip_is_sent_it() {
        let script = &Files::of(&["main.ts"]).scripts[0];
        let (plain, compressed) = (served(script, false), served(script, true));
        assert_eq!((plain.gzip, compressed.gzip), (false, true));
        assert!(compressed.bytes.starts_with(&[0x1f, 0x8b]));
        assert_eq!(compressed.mime, plain.mime);
    }

    #[test]
    fn nothing_outside_the_bundle_is_served() {
        assert!(asset("../manifest.json", true).is_none());
    }
}

//! The roster that Human42 launches with, embedded so that an installed binary needs no checkout.
//!
//! This crate holds text and never reads it: the registry does that.

use include_dir::{Dir, include_dir};

static FOLDER: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR");

/// The name and text of every agent file, sorted by name.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut files: Vec<_> = FOLDER
        .files()
        .filter_map(|file| Some((file.path().to_str().filter(|name| name.ends_with(".md"))?, file)))
        .map(|(name, file)| (name, file.contents_utf8().expect("a test reads every agent file as UTF-8")))
        .collect();
    files.sort_unstable();
    files.into_iter()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_is_named_for_its_agent() {
        assert!(super::files().any(|(name, _)| name == "sunk-cost.md"));
        for (name, text) in super::files() {
            let id = text.lines().find_map(|line| line.strip_prefix("id: "));
            assert_eq!(id, name.strip_suffix(".md"), "{name}");
        }
    }
}

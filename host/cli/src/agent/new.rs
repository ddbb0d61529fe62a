//! `human42 agent new`.

use std::{
    fs,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use human42_sdk::Language;
use serde_json::json;
use strum::VariantNames;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A new folder, whose name is the agent's id
    dir: PathBuf,
    /// What to write it in
    #[arg(long, default_value = "markdown", value_parser = PossibleValuesParser::new(Language::VARIANTS).try_map(|it| it.parse::<Language>()))]
    lang: Language,
}

pub fn run(Args { dir, lang }: Args, out: &mut Output) -> Result<()> {
    let whole = path::absolute(&dir)?;
    let id = whole.file_name().unwrap_or_default().to_string_lossy();
    let sample = human42_sdk::scaffold(Language::Markdown, &id).remove("agent.md").unwrap_or_default();
    if !human42_registry::compile("agent.md", &String::from_utf8_lossy(&sample))
        .is_ok_and(|it| it.manifest.id == id)
    {
        bail!(
            "the folder's name is the agent's id, and {id:?} is not one; use `a` to `z`, digits, `-` and `_`, as in `night-owl`"
        );
    }
    let files = human42_sdk::scaffold(lang, &id);
    for path in files.keys().map(|name| dir.join(name)) {
        ensure!(path.symlink_metadata().is_err(), "{} exists already; name a new folder", path.display());
    }
    for (name, contents) in &files {
        let path = dir.join(name);
        (fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, contents)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    out.row(&json!({ "id": id, "dir": dir, "lang": lang.to_string() }), || {
        let steps = ["build", "try", "test"].into_iter().skip(usize::from(lang == Language::Markdown));
        let steps =
            String::from_iter(steps.map(|step| format!("\n  human42 agent {step} {}", dir.display())));
        format!("made the agent `{id}` in {}. Next:{steps}", dir.display())
    })
}

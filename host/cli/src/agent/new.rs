//! `human42 agent new`.

use std::{
    fs,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use human42_sdk::Language;
use serde_json::json;

use crate::{options::one_of, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// A new folder, whose name is the agent's id
    dir: PathBuf,
    /// What to write it in
    #[arg(long, default_value = "markdown", value_parser = one_of::<Language>())]
    lang: Language,
}

pub fn run(Args { dir, lang }: Args, out: &mut Output) -> Result<()> {
    let whole = path::absolute(&dir)?;
    let id = whole.file_name().unwrap_or_default().to_string_lossy();
    let sample = human42_sdk::scaffold(Language::Markdown, &id).remove("agent.md").unwrap_or_default();
    if !human42_registry::compile("agent.md", &String::from_utf8_lossy(&sample))
        .is_ok_and(|it| it.manifest.id == id)
    {
        let help = "use `a` to `z`, digits, `-` and `_`, as in `night-owl`";
        bail!("the folder's name is the agent's id, and {id:?} is not one; {help}");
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
        let is_plain = dir.to_string_lossy().chars().all(|it| it.is_alphanumeric() || "./_-".contains(it));
        let dir = if is_plain { dir.display().to_string() } else { format!("{dir:?}") };
        let steps = String::from_iter(steps.map(|step| format!("\n  human42 agent {step} {dir}")));
        format!("made the agent `{id}`. Next:{steps}")
    })
}

//! `human42 agent build`: from an agent's source to the `agent.wasm` beside its file.

mod toolchain;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use human42_registry::Agent;
use serde_json::json;
use tempfile::NamedTempFile;

pub use self::toolchain::Toolchain;
use super::files;
use crate::{options::start_runner, output::Output};

const COMPONENT: &str = "agent.wasm";

/// The extensions of the files that a build or a try may depend on.
pub const SOURCES: &[&str] = &["md", "toml", "json", "txt", "rs", "py", "js", "mjs", "ts", "c", "h", "wit"];

/// Builds an agent, and checks all that can be known without running it.
pub async fn run(path: &Path, out: &mut Output) -> Result<()> {
    let folder = folder_of(path);
    let file = if path.is_file() && path.extension() == Some("md".as_ref()) {
        path.to_owned()
    } else {
        folder.join("agent.md")
    };
    ensure!(file.exists(), "there is no {}; `human42 agent new` starts an agent", file.display());
    let built = compile(&folder)?;
    let agent = files::load(&file).loaded_by(&start_runner().await?).await.only()?;
    ensure!(
        !built || agent.manifest.component.is_some(),
        "{COMPONENT} was built, but nothing uses it; add `component: {COMPONENT}` to {}",
        file.display()
    );
    let (id, bytes) = (&agent.manifest.id, agent.components.iter().map(|it| it.bytes.len()).sum::<usize>());
    out.row(&json!({ "id": id, "bytes": bytes }), || format!("built `{id}`: {bytes} bytes"))
}

/// Compiles the source in `folder`, and returns whether there was any.
pub fn compile(folder: &Path) -> Result<bool> {
    let Some(toolchain) = Toolchain::of(folder) else { return Ok(false) };
    let began = SystemTime::now();
    let output = toolchain.build(folder)?;
    let wasm = fs::read(&output).with_context(|| format!("the build left no {}", output.display()))?;
    let guest =
        human42_registry::componentize(wasm).with_context(|| format!("{} is no agent", output.display()))?;
    // A running mind must never find half of it, and a save made during the build must count as later.
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(&guest)?;
    file.as_file().set_modified(began)?;
    file.as_file().set_permissions(output.metadata()?.permissions())?;
    file.persist(folder.join(COMPONENT))?;
    Ok(true)
}

/// The folder that `path` is, or that holds it.
pub fn folder_of(path: &Path) -> PathBuf {
    if path.is_file() { path.with_file_name(".") } else { path.to_owned() }
}

/// Whether `folder` has source that was saved since it was last built.
pub fn is_stale(folder: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    Toolchain::of(folder).is_some_and(|toolchain| {
        let built = modified(&folder.join(COMPONENT));
        built.is_none() || toolchain.sources(folder).any(|source| modified(&source) > built)
    })
}

/// Whether an agent's component is older than its source.
pub fn is_behind(agent: &Agent) -> bool {
    agent.manifest.component.as_deref() == Some(COMPONENT) && is_stale(&folder_of(&agent.path))
}

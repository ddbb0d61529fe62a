//! Waits for a contributor to save.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};

/// An editor saves in several steps, which come closer together than this.
const QUIET: Duration = Duration::from_millis(100);

/// Deep enough for a folder of agents, each with folders of source.
const DEPTH: usize = 4;

/// What builds and package managers fill, with more folders than the kernel will watch.
const UNWATCHED: [&str; 4] = ["target", "node_modules", "build", "__pycache__"];

pub struct Saves {
    watcher: RecommendedWatcher,
    changes: mpsc::Receiver<PathBuf>,
    roots: Vec<PathBuf>,
}

impl Saves {
    /// Watches folders, and the folders that hold files, for files with one of the `extensions`.
    pub fn of(roots: Vec<PathBuf>, extensions: &'static [&str]) -> Result<Self> {
        let (sender, changes) = mpsc::channel(1024);
        let named = Vec::from_iter(roots.iter().filter_map(|root| root.file_name().map(ToOwned::to_owned)));
        let matters = move |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default();
            let is_hidden = name.as_encoded_bytes().starts_with(b".");
            // A folder that came or went has no extension, and may hold an agent.
            let is_wanted = path
                .extension()
                .is_none_or(|it| extensions.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)));
            named.iter().any(|root| root == name) || (is_wanted && !is_hidden && !is_unwatched(path))
        };
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let paths =
                event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths);
            paths.filter(&matters).for_each(|path| drop(sender.try_send(path)));
        });
        let mut saves = Self { watcher: watcher.context("cannot watch for changes")?, changes, roots };
        saves.arm().context("cannot watch for changes")?;
        Ok(saves)
    }

    /// The files that changed, once they have stopped changing.
    pub async fn next(&mut self) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::from_iter(self.changes.recv().await);
        while let Ok(Some(path)) = timeout(QUIET, self.changes.recv()).await {
            changed.insert(path);
        }
        // New folders need watching, and a root that was replaced may not be back yet.
        while self.arm().is_err() {
            sleep(5 * QUIET).await;
        }
        changed
    }

    fn arm(&mut self) -> notify::Result<()> {
        for root in &self.roots {
            if root.is_dir() {
                watch(&mut self.watcher, root, DEPTH)?;
            } else {
                // Saving by rename replaces the file, and with it any watch on the file itself.
                watch(&mut self.watcher, &root.with_file_name("."), 0)?;
            }
        }
        Ok(())
    }
}

fn watch(watcher: &mut RecommendedWatcher, folder: &Path, depth: usize) -> notify::Result<()> {
    watcher.watch(folder, RecursiveMode::NonRecursive)?;
    let inside =
        folder.read_dir()?.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    for path in
        inside.map(|entry| entry.path()).filter(|path| depth > 0 && path.is_dir() && !is_unwatched(path))
    {
        // One that cannot be read is reported when it is loaded.
        watch(watcher, &path, depth - 1).ok();
    }
    Ok(())
}

fn is_unwatched(path: &Path) -> bool {
    UNWATCHED.iter().any(|name| path.ends_with(name)) && !path.join("agent.md").exists()
}

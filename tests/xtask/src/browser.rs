//! The tests that Node runs, and the browser that some of them drive.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result};

use crate::{
    apt,
    shell::{on_path, read, root, run},
};

const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// Installs a package's tools.
pub fn install(folder: &str) -> Result<()> {
    run(npm(folder).args(["ci", "--no-audit", "--no-fund", "--loglevel=error"]))
}

/// Installs a package's tools, and returns the command that runs its tests.
pub fn npm_test(folder: &str) -> Result<Command> {
    install(folder)?;
    let mut test = npm(folder);
    test.arg("test");
    Ok(test)
}

/// The user's Chromium, else the system's package if this is root, else Playwright's own download.
pub fn chromium() -> Result<PathBuf> {
    let find = || NAMES.into_iter().find_map(on_path);
    if let Some(installed) = find() {
        return Ok(installed);
    }
    if apt::install(&["chromium"])? {
        return find().context("the `chromium` package put no browser on the PATH");
    }
    run(npm("tests/browser").args(["exec", "playwright-core", "install", "chromium"]))?;
    let mut locate = Command::new("node");
    locate.args(["--print", "require('playwright-core').chromium.executablePath()"]);
    Ok(read(locate.current_dir(root().join("tests/browser")))?.into())
}

/// The peer of the stream's benchmark.
pub fn bun() -> Result<PathBuf> {
    install("tests/bench/bun")?;
    Ok(root().join("tests/bench/bun/node_modules/.bin/bun"))
}

fn npm(folder: &str) -> Command {
    let mut npm = Command::new("npm");
    npm.current_dir(root().join(folder));
    npm
}

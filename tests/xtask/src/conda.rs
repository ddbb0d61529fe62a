//! Programs from conda-forge, installed with micromamba into the user's cache.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};

use crate::shell::{cache_dir, on_path, run};

/// Whether micromamba is on the `PATH`.
pub fn is_available() -> bool {
    on_path("micromamba").is_some()
}

/// Installs `packages` once, in an environment called `name`, and returns the folder of its programs.
pub fn install(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = cache_dir()?.join(name);
    // Written last, so that an interrupted or outdated installation is made again.
    let (receipt, contents) = (prefix.join("xtask-packages"), packages.join(" "));
    if fs::read_to_string(&receipt).ok().as_ref() != Some(&contents) {
        eprintln!("installing {contents} from conda-forge into {}", prefix.display());
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]).arg(&prefix);
        run(create.args(packages)).with_context(|| format!("cannot install {contents}"))?;
        fs::write(receipt, contents)?;
    }
    Ok(prefix.join("bin"))
}

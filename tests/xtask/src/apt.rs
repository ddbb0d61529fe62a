//! Debian's packages.

use std::process::Command;

use anyhow::Result;

use crate::shell::{on_path, read, run};

/// Installs `packages` if this is root on a system with apt, and returns whether it was.
pub fn install(packages: &[&str]) -> Result<bool> {
    if on_path("apt-get").is_none() || read(Command::new("id").arg("-u"))? != "0" {
        return Ok(false);
    }
    run(Command::new("apt-get").args(["update", "-qq"]))?;
    run(Command::new("apt-get").args(["install", "-qq", "--yes", "--no-install-recommends"]).args(packages))?;
    Ok(true)
}

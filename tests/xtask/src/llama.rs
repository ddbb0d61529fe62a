//! A real model server, and the embedded voter's weights in the format that it reads.

use std::{path::PathBuf, process::Command};

use anyhow::{Result, ensure};

use crate::{
    conda,
    shell::{cache_dir, on_path, root, run},
};

/// The user's `llama-server`, or else conda-forge's.
pub fn server() -> Result<PathBuf> {
    if let Some(installed) = on_path("llama-server") {
        return Ok(installed);
    }
    ensure!(conda::is_available(), "install llama.cpp, or micromamba so that it can be installed for you");
    Ok(conda::install("llama", &["llama.cpp"])?.join("llama-server"))
}

/// Converts the weights once. The converter needs Python 3.11 or later.
pub fn weights() -> Result<PathBuf> {
    let (weights, python) = (cache_dir()?.join("smollm2-360m.gguf"), cache_dir()?.join("gguf-python"));
    if !weights.exists() {
        let converter = root().join("tests/gguf");
        run(Command::new("python3").args(["-m", "venv"]).arg(&python))?;
        let mut install = Command::new(python.join("bin/pip"));
        run(install.args(["install", "--quiet", "--requirement"]).arg(converter.join("requirements.txt")))?;
        run(Command::new(python.join("bin/python")).arg(converter.join("convert.py")).arg(&weights))?;
    }
    Ok(weights)
}

//! The compilers that guests need, and the example agent that is written in Rust with no SDK.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use wit_component::ComponentEncoder;

use crate::{
    apt, conda,
    shell::{cargo, read, root, run, target_dir},
};

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the component, and leaves it where its agent file looks for it.
pub fn build() -> Result<PathBuf> {
    let (example, target_dir) = (root().join("examples/rust-agent"), target_dir()?.join("guest"));
    let mut build = cargo(&["build", "--release", "--locked", "--target", TARGET]);
    run(build.arg("--target-dir").arg(&target_dir).current_dir(&example).env("RUSTC", rustc()?))?;

    let module = fs::read(target_dir.join(TARGET).join("release/goldilocks.wasm"))?;
    let component = example.join("agent.wasm");
    fs::write(&component, ComponentEncoder::default().module(&module)?.validate(true).encode()?)?;
    Ok(component)
}

/// A compiler that has the target: the user's, else conda-forge's, else the user's after adding it.
pub fn rustc() -> Result<PathBuf> {
    let libraries = read(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    if !Path::new(&libraries).exists() {
        if conda::is_available() {
            let packages = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
            return Ok(conda::install("rust-wasm32", &packages)?.join("rustc"));
        }
        run(Command::new("rustup").args(["target", "add", TARGET]))
            .with_context(|| format!("install Rust's {TARGET} target, or micromamba"))?;
    }
    Ok("rustc".into())
}

/// A clang that can link for WASI: the user's, else the system's packages if this is root.
pub fn clang() -> Result<PathBuf> {
    let clang = env::var_os("WASI_SDK_PATH").map_or("clang".into(), |sdk| Path::new(&sdk).join("bin/clang"));
    let mut empty = Command::new(&clang);
    empty.args([
        "--target=wasm32-wasi",
        "-mexec-model=reactor",
        "-include",
        "stdio.h",
        "-xc",
        "/dev/null",
        "-o",
    ]);
    if !empty.arg(target_dir()?.join("empty.wasm")).output().is_ok_and(|output| output.status.success()) {
        let packages = ["clang", "lld", "wasi-libc", "libclang-rt-dev-wasm32"];
        ensure!(
            apt::install(&packages)?,
            "install {}, or the WASI SDK with WASI_SDK_PATH",
            packages.join(", ")
        );
    }
    Ok(clang)
}

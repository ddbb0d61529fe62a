//! Builds the contributors' guests that the benchmarks run, as a contributor would.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, anyhow, ensure};
use human42_policy::Feature;
use human42_registry::Agent;

use crate::product::provided;

/// A scaffold in `language`, built with `sources` in place of its own. It is kept beside the binary, since
/// the first build installs a toolchain.
pub fn built(language: &str, sources: &[(&str, &str)]) -> Result<Agent> {
    let folder = home()?.join(language);
    let fresh = tempfile::tempdir()?;
    succeed(product()?.args(["agent", "new", "--lang", language]).arg(fresh.path().join(language)))?;
    fs::create_dir_all(&folder)?;
    succeed(Command::new("cp").arg("-R").arg(fresh.path().join(language).join(".")).arg(&folder))?;
    lay(&folder, sources)?;
    succeed(product()?.args(["agent", "build"]).arg(&folder))?;
    human42_registry::load(&folder).remove(0).map_err(|faults| anyhow!("{faults}"))
}

/// A rule on our SDK.
pub fn rust(rule: &str) -> Result<Agent> {
    built("rust", &[("src/lib.rs", include_str!("../../guests/ours/src/lib.rs")), ("src/rule.rs", rule)])
}

/// The same rule on Extism's kit, with every setting that our scaffold builds with.
pub fn plug_in(rule: &str) -> Result<PathBuf> {
    let folder = home()?.join("extism");
    let manifest =
        include_str!("../../../../examples/extism/Cargo.toml").replace("lto =", "codegen-units = 1\nlto =");
    let sources = [
        ("Cargo.toml", manifest.as_str()),
        ("Cargo.lock", include_str!("../../../../examples/extism/Cargo.lock")),
        (".cargo/config.toml", include_str!("../../../../sdk/templates/rust/.cargo/config.toml")),
        ("src/lib.rs", include_str!("../../guests/extism/src/lib.rs")),
        ("src/rule.rs", rule),
        ("src/features.rs", &Feature::ALL.len().to_string()),
    ];
    lay(&folder, &sources)?;
    let mut cargo = with_guest_compiler(Command::new("cargo"))?;
    succeed(cargo.args(["build", "--release", "--target=wasm32-unknown-unknown"]).current_dir(&folder))?;
    Ok(folder.join("target/wasm32-unknown-unknown/release/plug_in.wasm"))
}

pub fn product() -> Result<Command> {
    with_guest_compiler(Command::new(provided("HUMAN42_BIN")?))
}

pub fn succeed(command: &mut Command) -> Result<()> {
    ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
    Ok(())
}

fn with_guest_compiler(mut command: Command) -> Result<Command> {
    command.env("RUSTC", provided("HUMAN42_TEST_RUSTC")?).env_remove("CARGO_TARGET_DIR");
    Ok(command)
}

fn home() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name("bench-guests"))
}

fn lay(folder: &Path, sources: &[(&str, &str)]) -> Result<()> {
    sources.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().context("a source is in a folder")?)?;
        Ok(fs::write(path, text)?)
    })
}

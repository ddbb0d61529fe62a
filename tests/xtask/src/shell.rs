//! Runs other programs, and knows where their results go.

use std::{
    env, io,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// The top of the checkout. It is asked for at run time, since clones may share one build of this program.
pub fn root() -> PathBuf {
    PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("this is run as `cargo xtask`")).join("../..")
}

/// Where cargo builds the workspace. Workspaces of their own are built in folders inside it.
pub fn target_dir() -> Result<PathBuf> {
    let metadata = read(&mut cargo(&["metadata", "--format-version=1", "--no-deps"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo named no target directory")?.into())
}

/// Where downloads are kept, so that every clone shares them.
pub fn cache_dir() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().context("this user has no home folder")?;
    Ok(folders.cache_dir().join("human42-xtask"))
}

/// Where `program` is on the `PATH`, if it is.
pub fn on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// Cargo, at the top of the checkout.
pub fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).current_dir(root());
    cargo
}

/// Runs a step, which must succeed. All that it prints is progress, so it goes to standard error.
pub fn run(command: &mut Command) -> Result<()> {
    read(command.stdout(io::stderr())).map(drop)
}

/// Runs a command, which must succeed, and whose output is the result that was asked for.
pub fn show(command: &mut Command) -> Result<()> {
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command, which must succeed, and returns its standard output.
pub fn read(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

//! Builds the observatory with npm and Vite, inside `OUT_DIR` so that the checkout stays clean.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Everything that the bundle is made from. The stage keeps the repository's layout, so imports hold in both.
const SOURCES: [&str; 8] = [
    "examples/markdown",
    "web/.npmrc",
    "web/app",
    "web/labels.json",
    "web/package.json",
    "web/package-lock.json",
    "web/vite.config.js",
    "wit/agent.wit",
];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const NODE_NEEDED: &str = "Human42 needs Node.js 20.19 or 22.12 or newer, with npm, to build its page";

fn main() {
    if let Err(reason) = build() {
        for line in reason.lines() {
            println!("cargo::error={line}");
        }
    }
}

fn build() -> Result<(), String> {
    check_node()?;
    let stage = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR.")?);
    for source in SOURCES {
        let original = Path::new("..").join(source);
        println!("cargo::rerun-if-changed={}", original.display());
        mirror(&original, &stage.join(source))
            .map_err(|error| format!("Could not copy {source} to {}: {error}.", stage.display()))?;
    }
    let package = stage.join("web");
    install(&package)?;
    // Vite starts from web/app, so this is `OUT_DIR/dist`.
    npm(&package, &["run", "build", "--", "--outDir", "../../dist"])
}

fn check_node() -> Result<(), String> {
    let version_of = |program| match Command::new(program).arg("--version").output() {
        Ok(output) => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
        Err(_) => Err(format!("{NODE_NEEDED}, but `{program}` is not on the PATH.")),
    };
    let node = version_of("node")?;
    let numbers: Vec<u32> = node.trim_start_matches('v').split('.').map_while(|n| n.parse().ok()).collect();
    match numbers[..] {
        [major, minor, ..] if matches!((major, minor), (20, 19..) | (22, 12..) | (23.., _)) => {
            version_of(NPM).map(drop)
        }
        _ => Err(format!("{NODE_NEEDED}, but this Node.js is {node}.")),
    }
}

/// Makes `to` a copy of `from`, so that a deleted source does not live on in the build.
fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        return fs::write(to, fs::read(from)?);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        mirror(&from.join(&name), &to.join(&name))
    })
}

/// Installs what the build needs, unless this very lock file has already been installed in full.
fn install(package: &Path) -> Result<(), String> {
    let lock = package.join("package-lock.json");
    let installed = package.join("node_modules/.installed-lock.json");
    if fs::read(&installed).ok() == fs::read(&lock).ok() {
        return Ok(());
    }
    npm(package, &["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--loglevel=error"])?;
    mirror(&lock, &installed).map_err(|error| format!("Could not write {}: {error}.", installed.display()))
}

fn npm(package: &Path, arguments: &[&str]) -> Result<(), String> {
    let failed = |why: &str| format!("`npm {}` failed while building the page:\n{why}", arguments.join(" "));
    let output = Command::new(NPM).args(arguments).current_dir(package).output();
    let output = output.map_err(|error| failed(&error.to_string()))?;
    if output.status.success() { Ok(()) } else { Err(failed(&String::from_utf8_lossy(&output.stderr))) }
}

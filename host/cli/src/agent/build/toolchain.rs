//! Runs each language's own tools, and says how to install those that are missing.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

/// Where a toolchain other than cargo leaves its WebAssembly.
const OUTPUT: &str = "build/agent.wasm";

/// Rust's targets, from the one with the smallest output.
const RUST_TARGETS: [&str; 3] = ["wasm32-unknown-unknown", "wasm32-wasip2", "wasm32-wasip1"];

const INSTALL_RUST: &str = "install Rust:
  curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- --target wasm32-unknown-unknown";
const INSTALL_TARGET: &str = "Rust has no WebAssembly target; install one:
  rustup target add wasm32-unknown-unknown
or, without rustup:
  micromamba create -y -p ~/rust-wasm -c conda-forge rust rust-std-wasm32-unknown-unknown
  export RUSTC=~/rust-wasm/bin/rustc";
const INSTALL_PYTHON: &str = "install Python 3.10 or later; on Debian or Ubuntu:
  sudo apt-get install python3 python3-venv";
const INSTALL_NODE: &str = "install Node.js 20.19 or later from https://nodejs.org, or on Debian 13:
  sudo apt-get install nodejs npm";
const INSTALL_CLANG: &str = "install clang for WebAssembly; on Debian or Ubuntu:
  sudo apt-get install clang lld wasi-libc libclang-rt-dev-wasm32
or unpack the WASI SDK and set WASI_SDK_PATH";

#[derive(Clone, Copy)]
pub enum Toolchain {
    Cargo,
    Python,
    /// JavaScript, or whatever else `npm run build` compiles.
    Npm,
    Clang,
}

impl Toolchain {
    /// The one that the files in `folder` call for.
    pub fn of(folder: &Path) -> Option<Self> {
        let marks = [
            ("Cargo.toml", Self::Cargo),
            ("agent.py", Self::Python),
            ("package.json", Self::Npm),
            ("agent.c", Self::Clang),
        ];
        marks.into_iter().find(|(mark, _)| folder.join(mark).is_file()).map(|(_, toolchain)| toolchain)
    }

    /// The contributor's own source files.
    pub fn sources(self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let extensions: &[&str] = match self {
            Self::Cargo => &["rs"],
            Self::Python => &["py"],
            Self::Npm => &["js", "mjs", "ts"],
            Self::Clang => &["c", "h"],
        };
        let nested = files_under(&folder.join("src"));
        let beside = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        beside.chain(nested).filter(move |path| {
            path.extension().is_some_and(|it| extensions.iter().any(|known| it == *known))
        })
    }

    /// Builds the source in `folder`, and returns the WebAssembly file that came of it.
    pub fn build(self, folder: &Path) -> Result<PathBuf> {
        let folder = &folder.canonicalize()?;
        let output = folder.join(OUTPUT);
        let prepare =
            || fs::create_dir_all(output.with_file_name("")).map(|()| drop(fs::remove_file(&output)));
        match self {
            Self::Cargo => return cargo(folder),
            Self::Python => prepare().map(|()| python(folder))??,
            Self::Npm => prepare().map(|()| npm(folder))??,
            Self::Clang => prepare().map(|()| clang(folder, self.sources(folder)))??,
        }
        Ok(output)
    }
}

fn cargo(folder: &Path) -> Result<PathBuf> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let mut installed = None;
    for target in RUST_TARGETS.into_iter().rev() {
        let libraries = Tool::new(&rustc, folder, INSTALL_RUST).read(&[
            "--print",
            "target-libdir",
            "--target",
            target,
        ])?;
        installed = Path::new(libraries.trim()).exists().then_some(target).or(installed);
    }
    // Every scaffold's package has one name, so in a shared folder cargo would take one agent for another.
    let build =
        ["build", "--release", "--target-dir=target", "--message-format=json-render-diagnostics", "--target"];
    let messages = Tool::new("cargo", folder, INSTALL_RUST)
        .read(&[&build[..], &[installed.context(INSTALL_TARGET)?]].concat())?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let files = messages.flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    let wasm = files
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .rfind(|file| file.extension() == Some("wasm".as_ref()));
    wasm.context("cargo built no WebAssembly; add `crate-type = [\"cdylib\"]` under `[lib]` in Cargo.toml")
}

fn python(folder: &Path) -> Result<()> {
    let python = || Tool::new(folder.join(".venv/bin/python"), folder, "remove `.venv`, and build again");
    once_for(folder, "requirements.txt", ".venv", || {
        Tool::new("python3", folder, INSTALL_PYTHON)
            .run(&["-m", "venv", "--clear", ".venv"])
            .context(INSTALL_PYTHON)?;
        python().run(&[
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "-r",
            "requirements.txt",
        ])
    })?;
    python().run(&["-m", "human42_agent.build", "agent.py", OUTPUT])
}

fn npm(folder: &Path) -> Result<()> {
    let npm = || Tool::new("npm", folder, INSTALL_NODE);
    once_for(folder, "package.json", "node_modules", || {
        npm().run(&["install", "--no-audit", "--no-fund", "--loglevel=error"])
    })?;
    npm().run(&["run", "--silent", "build"])
}

fn clang(folder: &Path, sources: impl Iterator<Item = PathBuf>) -> Result<()> {
    let program =
        env::var_os("WASI_SDK_PATH").map_or("clang".into(), |sdk| Path::new(&sdk).join("bin/clang"));
    let clang = || {
        let mut clang = Tool::new(&program, folder, INSTALL_CLANG);
        clang.command.args(["--target=wasm32-wasi", "-mexec-model=reactor", "-o", OUTPUT]);
        clang
    };
    let mut build = clang();
    let mut sources = Vec::from_iter(sources.filter(|path| path.extension() == Some("c".as_ref())));
    sources.sort();
    build.command.args(
        sources
            .iter()
            .filter_map(|path| path.strip_prefix(folder).ok())
            .map(|path| Path::new(".").join(path)),
    );
    // A stack below the data traps when it overflows, instead of corrupting it.
    let flags = ["-O2", "-Wall", "-Wextra", "-Isdk", "-Wl,--strip-all,--stack-first"];
    build.run(&flags).map_err(|error| {
        // If even an empty program fails, the fault is not the contributor's.
        let mut empty = clang();
        empty.command.args(["-include", "stdio.h", "-xc", "/dev/null"]).stderr(Stdio::null());
        if empty.command.status().is_ok_and(|status| !status.success()) {
            anyhow::anyhow!(INSTALL_CLANG)
        } else {
            error
        }
    })
}

/// Installs what `manifest` lists, unless the folder `into` was already filled from the same list and place.
fn once_for(folder: &Path, manifest: &str, into: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let listed = fs::read(folder.join(manifest)).with_context(|| format!("cannot read {manifest}"))?;
    let (receipt, wanted) =
        (folder.join(into).join(".human42"), [folder.as_os_str().as_encoded_bytes(), &listed].concat());
    if fs::read(&receipt).ok().as_ref() != Some(&wanted) {
        eprintln!("installing what {manifest} lists into {into}");
        install()?;
        fs::create_dir_all(folder.join(into)).and_then(|()| fs::write(receipt, wanted))?;
    }
    Ok(())
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .flat_map(|it| {
            if it.file_type().is_ok_and(|kind| kind.is_dir()) {
                files_under(&it.path())
            } else {
                vec![it.path()]
            }
        })
        .collect()
}

/// A program, and how to get it.
struct Tool {
    command: Command,
    install: &'static str,
}

impl Tool {
    fn new(program: impl AsRef<std::ffi::OsStr>, folder: &Path, install: &'static str) -> Self {
        let mut command = Command::new(program);
        command.current_dir(folder).stdin(Stdio::null()).stderr(Stdio::inherit());
        Self { command, install }
    }

    /// All that it prints is progress, so it goes to standard error.
    fn run(mut self, arguments: &[&str]) -> Result<()> {
        self.command.stdout(io::stderr());
        self.read(arguments).map(drop)
    }

    fn read(mut self, arguments: &[&str]) -> Result<String> {
        let program = self.command.get_program().display().to_string();
        let output = match self.command.args(arguments).output() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("`{program}` was not found; {}", self.install)
            }
            output => output.with_context(|| format!("cannot run `{program}`"))?,
        };
        ensure!(output.status.success(), "the build failed: `{program}` ended with {}", output.status);
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

//! Machine code kept between runs, since an interpreter takes seconds to compile.
//!
//! What is read from here is executed, so the folder is used only while nobody else can write to it.
//! It only saves time: any failure means compiling again.

use std::{
    cmp::Reverse,
    fs::{self, DirBuilder, File},
    io::{self, Read, Write},
    os::unix::fs::{DirBuilderExt, MetadataExt},
    path::{Path, PathBuf},
    time::SystemTime,
};

use human42_wit::Digest;
use tempfile::NamedTempFile;

use crate::limits;

pub struct CodeFolder {
    path: PathBuf,
    /// Names the compiler, its settings and the processor, all of which the code depends on.
    build: u64,
}

impl CodeFolder {
    pub fn new(path: &Path, build: u64) -> Self {
        Self { path: path.to_owned(), build }
    }

    pub fn get(&self, component: Digest) -> Option<Vec<u8>> {
        let mut file = File::open(self.file(component).ok()?).ok()?;
        let (mut seal, mut code) = (vec![0; self.seal(component, &[]).len()], Vec::new());
        file.read_exact(&mut seal).and_then(|()| file.read_to_end(&mut code)).ok()?;
        file.set_modified(SystemTime::now()).ok();
        (seal == self.seal(component, &code).as_bytes()).then_some(code)
    }

    pub fn put(&self, component: Digest, code: &[u8]) {
        let put = || {
            let path = self.file(component)?;
            let mut file = NamedTempFile::new_in(&self.path)?;
            file.write_all(self.seal(component, code).as_bytes())?;
            file.write_all(code)?;
            file.persist(path)?;
            self.trim()
        };
        if let Err(error) = put() {
            tracing::warn!("compiled code was not kept in {}: {error}", self.path.display());
        }
    }

    /// The first line of a file, which shows up one that is cut short, damaged or renamed.
    fn seal(&self, component: Digest, code: &[u8]) -> String {
        format!("{component} {:016x} {}\n", self.build, Digest::of(code))
    }

    fn file(&self, component: Digest) -> io::Result<PathBuf> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.path)?;
        let folder = self.path.metadata()?;
        if folder.uid() != rustix::process::geteuid().as_raw() || folder.mode() & 0o022 != 0 {
            return Err(io::Error::other("another user can write there"));
        }
        Ok(self.path.join(format!("{component}-{:016x}.code", self.build)))
    }

    /// Removes the files that were used longest ago, until the rest fit.
    fn trim(&self) -> io::Result<()> {
        let paths = fs::read_dir(&self.path)?.flatten().map(|entry| entry.path());
        let ours = paths.filter(|path| path.extension().is_some_and(|extension| extension == "code"));
        let mut files = Vec::from_iter(ours.filter_map(|path| Some((path.metadata().ok()?, path))));
        files.sort_by_key(|(file, _)| Reverse(file.modified().ok()));
        let mut kept_bytes = 0;
        for (file, path) in files {
            kept_bytes += file.len();
            if kept_bytes > limits::KEPT_CODE_BYTES {
                fs::remove_file(path).ok();
            }
        }
        Ok(())
    }
}

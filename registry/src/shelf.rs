//! Components on disk, each in a file that is named for its digest.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
};

use human42_wit::Digest;
use tempfile::NamedTempFile;

/// Files that are flushed at the same time share the file system's commits, so a roster waits for a few of
/// those instead of one for each agent.
const WRITERS: usize = 16;

/// A folder of components. Whatever has been put in it survives a crash, whole.
#[derive(Clone, Debug)]
pub struct Shelf {
    folder: PathBuf,
}

/// Why a component could not be taken from a shelf.
#[derive(Debug, thiserror::Error)]
pub enum ShelfError {
    /// Its file is missing or cannot be read.
    #[error("cannot read the component {}", path.display())]
    Unreadable {
        /// Where it should be.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// Its file no longer has the digest that it is named for.
    #[error("the component {} is damaged; load its agent again, or restore the file from a copy", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
    },
}

impl Shelf {
    /// Opens the shelf in `folder`, which is made if need be.
    pub fn open(folder: impl AsRef<Path>) -> io::Result<Self> {
        let folder = folder.as_ref().to_owned();
        if !folder.is_dir() {
            fs::create_dir_all(&folder)?;
            File::open(folder.join(".."))?.sync_all()?;
        }
        Ok(Self { folder })
    }

    /// Stores a component. Nothing is written if a sound copy is there already, and a damaged one is replaced.
    pub fn put(&self, bytes: &[u8]) -> io::Result<Digest> {
        self.put_all([bytes]).map(|()| Digest::of(bytes))
    }

    /// Stores many components, much faster than one at a time.
    pub fn put_all<'a>(&self, components: impl IntoIterator<Item = &'a [u8]>) -> io::Result<()> {
        let distinct: BTreeMap<_, _> =
            components.into_iter().map(|bytes| (Digest::of(bytes), bytes)).collect();
        let missing: Vec<_> = distinct.into_iter().filter(|&(digest, _)| self.get(digest).is_err()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        thread::scope(|scope| {
            let writers: Vec<_> = (missing.chunks(missing.len().div_ceil(WRITERS)))
                .map(|share| {
                    scope.spawn(|| share.iter().try_for_each(|&(digest, bytes)| self.write(digest, bytes)))
                })
                .collect();
            writers.into_iter().try_for_each(|writer| writer.join().expect("writing a file does not panic"))
        })?;
        File::open(&self.folder)?.sync_all()
    }

    /// The component with this digest, checked against it.
    pub fn get(&self, digest: Digest) -> Result<Vec<u8>, ShelfError> {
        let path = self.path(digest);
        match fs::read(&path) {
            Ok(bytes) if Digest::of(&bytes) == digest => Ok(bytes),
            Ok(_) => Err(ShelfError::Damaged { path }),
            Err(source) => Err(ShelfError::Unreadable { path, source }),
        }
    }

    fn write(&self, digest: Digest, bytes: &[u8]) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(self.path(digest))?;
        Ok(())
    }

    fn path(&self, digest: Digest) -> PathBuf {
        self.folder.join(format!("{digest}.wasm"))
    }
}

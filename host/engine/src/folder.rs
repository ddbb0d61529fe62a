//! Where a world's files are.

use std::{
    fs::{DirBuilder, File, TryLockError},
    io,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use human42_registry::Shelf;
use tokio::time::sleep;

use crate::Error;

/// An engine that was just killed, or an owner's command, lets go of the lock within this.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

/// The folder that holds one world.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The world at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.0.join("world.sqlite")
    }

    pub(crate) fn shelf(&self) -> Result<Shelf, Error> {
        Shelf::open(self.0.join("components")).map_err(self.blame())
    }

    /// Creates the folder if need be, and becomes its only writer until the returned file is closed.
    pub(crate) async fn lock(&self) -> Result<File, Error> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.0).map_err(self.blame())?;
        let private =
            |path| File::options().append(true).create(true).mode(0o600).open(path).map_err(self.blame());
        let lock = private(self.0.join("lock"))?;
        let give_up = Instant::now() + LOCK_PATIENCE;
        while let Err(error) = lock.try_lock() {
            match error {
                TryLockError::WouldBlock if Instant::now() < give_up => sleep(LOCK_PATIENCE / 50).await,
                TryLockError::WouldBlock => return Err(Error::Locked(self.0.clone())),
                TryLockError::Error(cause) => return Err(self.blame()(cause)),
            }
        }
        // The log holds held thoughts and sealed votes, and SQLite would let every user read a file it made.
        private(self.log())?;
        Ok(lock)
    }

    pub(crate) fn blame(&self) -> impl Fn(io::Error) -> Error {
        |cause| Error::Io { path: self.0.clone(), cause }
    }
}

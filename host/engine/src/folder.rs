//! Where a world's files are.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io,
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use human42_mind::roster::Charter;
use human42_registry::Shelf;
use human42_wit::Digest;
use tokio::time::sleep;

use crate::{Archive, Error, codec, workspace::Workspaces};

/// An engine that was just killed, or an owner's command, lets go of the lock within this.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

const COMPONENTS: &str = "components";
const SOURCES: &str = "sources";
const WORKSPACES: &str = "workspaces";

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

    /// Whether a world has been started there.
    pub fn holds_a_world(&self) -> bool {
        self.log().exists()
    }

    /// Copies the world, whether or not it is running, to a new folder.
    pub async fn copy_to(&self, copy: &Self) -> Result<(), Error> {
        let archive = Archive::open(self).await?;
        if copy.0.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::Taken(copy.0.clone()));
        }
        let _lock = copy.lock().await?;
        // The log goes first, so that every component that it names is already on the shelf.
        archive.copy_to(&copy.log()).await?;
        [COMPONENTS, SOURCES, WORKSPACES]
            .into_iter()
            .try_for_each(|name| copy_files(&self.0.join(name), &copy.0.join(name)))
            .map_err(copy.blame())
    }

    /// The folder that private sessions are kept in, which is made if need be. Each is a world of its own.
    pub fn sessions(&self) -> Result<PathBuf, Error> {
        let sessions = self.0.join("private");
        DirBuilder::new().recursive(true).mode(0o700).create(&sessions).map_err(self.blame())?;
        Ok(sessions)
    }

    /// A component that some agent of this world has used.
    pub fn component(&self, digest: Digest) -> Result<Vec<u8>, Error> {
        Ok(self.shelf()?.get(digest)?)
    }

    /// Where the text of the file that gave a charter is kept.
    pub(crate) fn source(&self, charter: &Charter) -> PathBuf {
        self.0.join(SOURCES).join(format!("{}.md", Digest::of(codec::json(charter).as_bytes())))
    }

    /// Keeps that text. It is only ever shown, and each start writes it again if it differs, so it is not flushed.
    pub(crate) fn keep_source(&self, charter: &Charter, text: &str) -> Result<(), Error> {
        let path = self.source(charter);
        if fs::read(&path).is_ok_and(|kept| kept == text.as_bytes()) {
            return Ok(());
        }
        fs::create_dir_all(self.0.join(SOURCES)).and_then(|()| fs::write(path, text)).map_err(self.blame())
    }

    pub(crate) fn workspaces(&self) -> Workspaces {
        Workspaces(self.0.join(WORKSPACES))
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.0.join("world.sqlite")
    }

    pub(crate) fn shelf(&self) -> Result<Shelf, Error> {
        Shelf::open(self.0.join(COMPONENTS)).map_err(self.blame())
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

/// Copies whatever ordinary files and folders are at `from`. A running engine may remove one meanwhile.
fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    let copied = from.symlink_metadata().and_then(|found| match found.file_type() {
        kind if kind.is_file() => fs::copy(from, to).map(drop),
        kind if kind.is_dir() => {
            fs::create_dir(to)?;
            from.read_dir()?
                .try_for_each(|entry| entry.and_then(|it| copy_files(&it.path(), &to.join(it.file_name()))))
        }
        _ => Ok(()),
    });
    copied.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

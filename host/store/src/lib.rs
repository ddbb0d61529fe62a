//! A world's append-only, hash-chained log, with the words that are kept outside the chain.
//!
//! One [`Writer`] appends, and any number of [`Reader`]s read without waiting for it. The crate never
//! knows what an event means.

mod chain;
mod reader;
mod words;
mod writer;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use sqlx::{SqliteConnection, sqlite::SqliteConnectOptions};

pub use crate::{
    chain::{Entry, Head, Record},
    reader::{Checkpoint, Reader},
    words::Words,
    writer::{Batch, Writer},
};

/// What takes a file from each format to the next. Each stamps the file with the format that it leaves.
const MIGRATIONS: [&str; 2] = [include_str!("schema.sql"), include_str!("search.sql")];

/// The version of the tables.
const FORMAT: u32 = MIGRATIONS.len() as u32;

/// Why the store could not be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The file is missing, unreadable or not a database.
    #[error("cannot open {}: {cause}", path.display())]
    Open {
        /// The file.
        path: PathBuf,
        /// What the database said.
        cause: sqlx::Error,
    },
    /// A later release wrote it.
    #[error("this world is stored in format {0}, and this release reads up to {FORMAT}; run a newer release")]
    Newer(u32),
    /// An event does not follow from the one before it.
    #[error("the log was altered at event {0}: its hash does not follow from the events before it")]
    Broken(u64),
    /// A read or write failed, as it does on a full disk. Nothing of a failed write is kept.
    #[error("{}", .0.as_database_error().map_or_else(|| .0.to_string(), |error| error.message().to_owned()))]
    Database(#[from] sqlx::Error),
}

fn options(path: &Path) -> SqliteConnectOptions {
    use sqlx::ConnectOptions;
    SqliteConnectOptions::new().filename(path).disable_statement_logging()
}

/// The file's format, which is 0 if it is new.
async fn format_of(connection: &mut SqliteConnection, path: &Path) -> Result<u32, StoreError> {
    let format = sqlx::query_scalar("PRAGMA user_version").fetch_one(connection).await;
    match format.map_err(cannot_open(path))? {
        format @ 0..=FORMAT => Ok(format),
        newer => Err(StoreError::Newer(newer)),
    }
}

fn cannot_open(path: &Path) -> impl FnOnce(sqlx::Error) -> StoreError {
    |cause| StoreError::Open { path: path.to_owned(), cause }
}

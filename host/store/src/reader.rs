//! Reading. Nothing here can reach the sealed table.

use std::path::Path;

use sqlx::{
    Row, Sqlite, SqlitePool,
    query::Query,
    sqlite::{SqliteArguments, SqlitePoolOptions},
};

use crate::{Head, Record, StoreError, Words, cannot_open, format_of, options};

/// How many events one call returns at most, so that no reader holds a whole log in memory.
const PAGE: u32 = 512;

/// A read-only handle on a log. Clones share a few connections.
#[derive(Clone)]
pub struct Reader {
    pool: SqlitePool,
}

/// A saved state, and the point in the log that it was saved at.
pub struct Checkpoint {
    /// The point.
    pub head: Head,
    /// The state.
    pub state: Vec<u8>,
}

impl Reader {
    /// Opens the log at `path`, which must exist.
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let pool = SqlitePoolOptions::new()
            .max_connections(4)
            .test_before_acquire(false)
            .connect_with(options(path).read_only(true))
            .await
            .map_err(cannot_open(path))?;
        format_of(&mut *pool.acquire().await?, path).await?;
        Ok(Self { pool })
    }

    /// Writes the whole store, as of one moment, to a file that is new or empty.
    pub async fn copy_to(&self, path: &Path) -> Result<(), StoreError> {
        let copy = sqlx::query("VACUUM INTO CAST(? AS TEXT)").bind(path.as_os_str().as_encoded_bytes());
        Ok(copy.execute(&self.pool).await.map(drop)?)
    }

    /// The next page of events after `seq`. It is empty at the end of the log.
    pub async fn after(&self, seq: u64) -> Result<Vec<Record>, StoreError> {
        let query = sqlx::query("SELECT * FROM events WHERE seq > ? ORDER BY seq LIMIT ?");
        self.records(query.bind(integer(seq)).bind(PAGE)).await
    }

    /// The same, for events of one type.
    pub async fn of_kind_after(&self, kind: &str, seq: u64) -> Result<Vec<Record>, StoreError> {
        let query = sqlx::query("SELECT * FROM events WHERE type = ? AND seq > ? ORDER BY seq LIMIT ?");
        self.records(query.bind(kind).bind(integer(seq)).bind(PAGE)).await
    }

    /// The last `count` events of one type before `seq`, latest first.
    pub async fn of_kind_before(&self, kind: &str, seq: u64, count: u32) -> Result<Vec<Record>, StoreError> {
        let query = sqlx::query("SELECT * FROM events WHERE type = ? AND seq < ? ORDER BY seq DESC LIMIT ?");
        self.records(query.bind(kind).bind(integer(seq)).bind(count)).await
    }

    /// The events about `subject`, in order, of all types `but` some.
    pub async fn about(&self, subject: u64, but: &[&str]) -> Result<Vec<Record>, StoreError> {
        let query =
            sqlx::query("SELECT * FROM events WHERE subject = ? AND NOT instr(?, type || ' ') ORDER BY seq");
        self.records(query.bind(integer(subject)).bind(spaced(but))).await
    }

    /// The words filed under `subject`, of all kinds `but` some.
    pub async fn words(&self, subject: u64, but: &[&str]) -> Result<Vec<Words>, StoreError> {
        let query = sqlx::query("SELECT * FROM words WHERE subject = ? AND NOT instr(?, kind || ' ')");
        let rows = query.bind(integer(subject)).bind(spaced(but)).fetch_all(&self.pool).await?;
        rows.iter().map(Words::from_row).collect()
    }

    /// The last `count` subjects under `before` whose searchable text has every one of `terms`, latest first.
    pub async fn search(&self, terms: &[&str], before: u64, count: u32) -> Result<Vec<u64>, StoreError> {
        // In quotes, a term is only ever a phrase to look for.
        let phrases = Vec::from_iter(terms.iter().map(|term| format!("\"{}\"", term.replace('"', "\"\""))));
        let query = if terms.is_empty() {
            sqlx::query_scalar("SELECT rowid FROM search WHERE rowid < ? ORDER BY rowid DESC LIMIT ?")
        } else {
            sqlx::query_scalar("SELECT rowid FROM search(?) WHERE rowid < ? ORDER BY rowid DESC LIMIT ?")
                .bind(phrases.join(" "))
        };
        Ok(query.bind(integer(before)).bind(count).fetch_all(&self.pool).await?)
    }

    /// The `count` words of one kind that were filed last, each with its subject.
    pub async fn words_of_kind(&self, kind: &str, count: u32) -> Result<Vec<(u64, Words)>, StoreError> {
        let query = sqlx::query("SELECT * FROM words WHERE kind = ? ORDER BY rowid DESC LIMIT ?");
        let rows = query.bind(kind).bind(count).fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok((row.try_get("subject")?, Words::from_row(row)?))).collect()
    }

    /// The checkpoint, if there is one and the log still holds the event that it was saved at.
    pub async fn checkpoint(&self) -> Result<Option<Checkpoint>, StoreError> {
        let query = sqlx::query("SELECT checkpoint.* FROM checkpoint JOIN events USING (seq, hash)");
        let row = query.fetch_optional(&self.pool).await?;
        row.map(|row| Ok(Checkpoint { head: Head::from_row(&row)?, state: row.try_get("body")? })).transpose()
    }

    /// Closes every connection of every clone.
    pub async fn close(&self) {
        self.pool.close().await;
    }

    async fn records(&self, query: Query<'_, Sqlite, SqliteArguments>) -> Result<Vec<Record>, StoreError> {
        query.fetch_all(&self.pool).await?.iter().map(Record::from_row).collect()
    }
}

/// A list that `instr` can look a name up in, since a statement cannot take a list.
fn spaced(names: &[&str]) -> String {
    names.iter().flat_map(|name| [name, " "]).collect()
}

/// SQLite's integers are signed, and no log reaches the numbers that they cannot hold.
fn integer(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

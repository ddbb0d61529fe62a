//! Appending. A batch is one transaction, and is on the disk before `commit` returns.

use std::path::Path;

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    sqlite::{SqliteJournalMode, SqliteSynchronous},
};

use crate::{Entry, Head, MIGRATIONS, StoreError, Words, cannot_open, format_of, options};

/// The one connection that writes a log. Its caller makes sure that there is no other.
pub struct Writer {
    connection: SqliteConnection,
    head: Head,
}

/// Changes that become durable together or not at all. They are made in the order of these fields.
#[derive(Debug, Default)]
pub struct Batch {
    /// Events to append.
    pub entries: Vec<Entry>,
    /// Words to file, each under a subject.
    pub words: Vec<(u64, Words)>,
    /// Subjects whose words of the kind `text` can be searched from now on.
    pub index: Vec<u64>,
    /// Words to put under seal, each under a subject.
    pub sealed: Vec<(u64, Words)>,
    /// Subjects whose sealed words become ordinary ones.
    pub publish: Vec<u64>,
    /// Subjects whose sealed words are destroyed unread.
    pub discard: Vec<u64>,
}

impl Writer {
    /// Opens the log at `path`, creating it if need be.
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let options = options(path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("secure_delete", "on");
        let mut connection = options.connect().await.map_err(cannot_open(path))?;
        for migration in &MIGRATIONS[format_of(&mut connection, path).await? as usize..] {
            let mut transaction = connection.begin().await?;
            sqlx::raw_sql(*migration).execute(&mut *transaction).await?;
            transaction.commit().await?;
        }
        let head = last_head(&mut connection).await?;
        Ok(Self { connection, head })
    }

    /// Stops waiting for the disk. A commit then survives the end of the process, and not a loss of power.
    pub async fn forgo_flushes(&mut self) -> Result<(), StoreError> {
        Ok(sqlx::raw_sql("PRAGMA synchronous = OFF").execute(&mut self.connection).await.map(drop)?)
    }

    /// The last event that is durable.
    pub fn head(&self) -> Head {
        self.head
    }

    /// Makes the whole batch durable, or none of it.
    pub async fn commit(&mut self, batch: &Batch) -> Result<Head, StoreError> {
        // A full disk can roll a transaction back by itself, which sqlx's own would lose count of.
        sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut self.connection).await?;
        let written = self.write(batch).await;
        match written {
            Ok(head) => self.head = head,
            Err(_) => drop(sqlx::raw_sql("ROLLBACK").execute(&mut self.connection).await),
        }
        written
    }

    /// The words under seal for `subject`.
    pub async fn sealed(&mut self, subject: u64) -> Result<Vec<Words>, StoreError> {
        let query = sqlx::query("SELECT * FROM sealed WHERE subject = ?").bind(subject as i64);
        query.fetch_all(&mut self.connection).await?.iter().map(Words::from_row).collect()
    }

    /// Replaces the checkpoint with `state`, which must be the state at the current head.
    pub async fn checkpoint(&mut self, state: &[u8]) -> Result<(), StoreError> {
        sqlx::query("REPLACE INTO checkpoint (id, seq, hash, body) VALUES (1, ?, ?, ?)")
            .bind(self.head.seq as i64)
            .bind(self.head.hash.to_string())
            .bind(state)
            .execute(&mut self.connection)
            .await?;
        Ok(())
    }

    /// Closes the log.
    pub async fn close(self) -> Result<(), StoreError> {
        Ok(self.connection.close().await?)
    }

    async fn write(&mut self, batch: &Batch) -> Result<Head, StoreError> {
        let mut head = self.head;
        for entry in &batch.entries {
            head = head.then(entry);
            sqlx::query("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .bind(head.seq as i64)
                .bind(entry.version)
                .bind(entry.at_ms as i64)
                .bind(&entry.actor)
                .bind(&entry.cause)
                .bind(entry.subject.map(|subject| subject as i64))
                .bind(&entry.kind)
                .bind(&entry.body)
                .bind(head.hash.to_string())
                .execute(&mut self.connection)
                .await?;
        }
        self.file("INSERT INTO words VALUES (?, ?, ?, ?)", &batch.words).await?;
        let index = "REPLACE INTO search (rowid, text) \
                     SELECT subject, CAST(body AS TEXT) FROM words WHERE subject = ? AND +kind = 'text'";
        self.for_each(index, &batch.index).await?;
        self.file("INSERT INTO sealed VALUES (?, ?, ?, ?)", &batch.sealed).await?;
        self.for_each("INSERT INTO words SELECT * FROM sealed WHERE subject = ?", &batch.publish).await?;
        for subjects in [&batch.publish, &batch.discard] {
            self.for_each("DELETE FROM sealed WHERE subject = ?", subjects).await?;
        }
        sqlx::raw_sql("COMMIT").execute(&mut self.connection).await?;
        Ok(head)
    }

    async fn file(&mut self, insert: &'static str, filed: &[(u64, Words)]) -> Result<(), StoreError> {
        for (subject, Words { kind, salt, body }) in filed {
            let query = sqlx::query(insert).bind(*subject as i64).bind(kind).bind(&salt[..]).bind(body);
            query.execute(&mut self.connection).await?;
        }
        Ok(())
    }

    async fn for_each(&mut self, statement: &'static str, subjects: &[u64]) -> Result<(), StoreError> {
        for &subject in subjects {
            sqlx::query(statement).bind(subject as i64).execute(&mut self.connection).await?;
        }
        Ok(())
    }
}

async fn last_head(connection: &mut SqliteConnection) -> Result<Head, StoreError> {
    let last = sqlx::query("SELECT seq, hash FROM events ORDER BY seq DESC LIMIT 1")
        .fetch_optional(connection)
        .await?;
    last.as_ref().map_or(Ok(Head::empty()), Head::from_row)
}

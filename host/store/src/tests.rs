use std::path::PathBuf;

use sqlx::ConnectOptions;
use tempfile::TempDir;

use super::*;

struct Log {
    path: PathBuf,
    writer: Writer,
    reader: Reader,
    _folder: TempDir,
}

impl Log {
    async fn with(bodies: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("log");
        let mut writer = Writer::open(&path).await.unwrap();
        writer.commit(&Batch { entries: entries(bodies), ..Batch::default() }).await.unwrap();
        Self { reader: Reader::open(&path).await.unwrap(), path, writer, _folder: folder }
    }

    async fn tamper(&self, statement: &'static str) {
        sqlx::raw_sql(statement).execute(&mut options(&self.path).connect().await.unwrap()).await.unwrap();
    }

    async fn verify(&self) -> Result<Head, StoreError> {
        let mut head = Head::empty();
        self.reader.after(0).await?.iter().try_for_each(|record| head.follow(record))?;
        Ok(head)
    }
}

fn entries(bodies: &[&str]) -> Vec<Entry> {
    let entry = |body: &&str| Entry {
        version: 1,
        at_ms: 5,
        actor: "owner".into(),
        cause: "test".into(),
        subject: Some(7),
        kind: "note".into(),
        body: (*body).into(),
    };
    bodies.iter().map(entry).collect()
}

fn words(body: &str) -> Words {
    Words { kind: "text".into(), salt: [9; 32], body: body.into() }
}

#[tokio::test]
async fn the_chain_goes_on_where_it_was_left() {
    let log = Log::with(&["a", "b"]).await;
    let mut again = Writer::open(&log.path).await.unwrap();
    let head = again.commit(&Batch { entries: entries(&["c"]), ..Batch::default() }).await.unwrap();
    assert_eq!((head.seq, log.verify().await.unwrap()), (3, head));
}

#[tokio::test]
async fn any_change_to_an_event_breaks_the_chain_there() {
    for statement in [
        "UPDATE events SET body = 'x' WHERE seq = 2",
        "UPDATE events SET at_ms = 6 WHERE seq = 2",
        "UPDATE events SET actor = 'ownert', cause = 'est' WHERE seq = 2",
        "UPDATE events SET subject = NULL WHERE seq = 2",
        "UPDATE events SET type = 'x' WHERE seq = 2",
        "UPDATE events SET version = 2 WHERE seq = 2",
        "UPDATE events SET hash = 'x' WHERE seq = 2",
        "DELETE FROM events WHERE seq = 2",
    ] {
        let log = Log::with(&["a", "b", "c"]).await;
        log.tamper(statement).await;
        assert!(matches!(log.verify().await, Err(StoreError::Broken(2))), "{statement}");
    }
}

#[tokio::test]
async fn sealed_words_reach_readers_only_when_published() {
    let mut log = Log::with(&[]).await;
    let sealed = vec![(1, words("yes")), (2, words("no"))];
    log.writer.commit(&Batch { sealed, ..Batch::default() }).await.unwrap();
    assert_eq!(log.writer.sealed(1).await.unwrap(), [words("yes")]);
    assert_eq!(log.reader.words_of_kind("text", 9).await.unwrap(), []);

    log.writer.commit(&Batch { publish: vec![1], discard: vec![2], ..Batch::default() }).await.unwrap();
    assert_eq!(log.reader.words_of_kind("text", 9).await.unwrap(), [(1, words("yes"))]);
    assert_eq!(log.writer.sealed(2).await.unwrap(), []);
}

#[tokio::test]
async fn a_failed_batch_leaves_nothing_and_the_next_one_works() {
    let mut log = Log::with(&["a"]).await;
    log.tamper("CREATE TRIGGER fail BEFORE INSERT ON words BEGIN SELECT RAISE(ROLLBACK, 'full'); END").await;
    let failing = Batch { entries: entries(&["lost"]), words: vec![(1, words("lost"))], ..Batch::default() };
    assert_eq!(log.writer.commit(&failing).await.unwrap_err().to_string(), "full");

    log.writer.commit(&Batch { entries: entries(&["b"]), ..Batch::default() }).await.unwrap();
    assert_eq!(log.verify().await.unwrap(), Log::with(&["a", "b"]).await.writer.head());
}

#[tokio::test]
async fn a_checkpoint_beyond_the_log_is_not_offered() {
    let mut log = Log::with(&["a", "b"]).await;
    log.writer.checkpoint(b"state").await.unwrap();
    assert_eq!(log.reader.checkpoint().await.unwrap().unwrap().state, b"state");
    log.tamper("DELETE FROM events WHERE seq = 2").await;
    assert!(log.reader.checkpoint().await.unwrap().is_none());
}

#[tokio::test]
async fn a_newer_format_is_refused() {
    let log = Log::with(&[]).await;
    log.tamper("PRAGMA user_version = 3").await;
    assert!(matches!(Writer::open(&log.path).await, Err(StoreError::Newer(3))));
    assert!(matches!(Reader::open(&log.path).await, Err(StoreError::Newer(3))));
}

#[tokio::test]
async fn only_what_was_indexed_is_found_and_nothing_typed_is_syntax() {
    let mut log = Log::with(&[]).await;
    let texts = ["Paint the gardens", "A garden NOT \"paved\"", "A secret garden", "Café"];
    let words = Vec::from_iter((1..).zip(texts.map(words)));
    log.writer.commit(&Batch { words, index: vec![1, 2, 4], ..Batch::default() }).await.unwrap();
    for (terms, before, found) in [
        (&[][..], 9, &[4, 2, 1][..]),
        (&["GARDEN"], 9, &[2, 1]),
        (&["garden"], 2, &[1]),
        (&["garden", "NOT", "\"paved"], 9, &[2]),
        (&["cafe"], 9, &[4]),
        (&["text:*", "("], 9, &[]),
    ] {
        assert_eq!(log.reader.search(terms, before, 9).await.unwrap(), found, "{terms:?}");
    }
    log.tamper("DELETE FROM words WHERE subject = 2").await;
    assert_eq!(log.reader.search(&["garden"], 9, 9).await.unwrap(), [1]);
}

use std::{
    fs, future, io,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Router,
    body::Body,
    extract::Path as Route,
    http::{HeaderMap, StatusCode},
    response::Redirect,
    routing::get,
};
use futures_util::{StreamExt, stream};
use hf_hub::Cache;
use tempfile::TempDir;

use super::*;
use crate::{
    Broker, Config, Models, Senses,
    tests::{deaf, serve},
};

const WEIGHTS: &str = "model.safetensors";
const STALLS_AFTER: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Store {
    Sound,
    Stalls,
    IgnoresRanges,
}

fn content(file: &str) -> Vec<u8> {
    file.repeat(9).into()
}

/// A hub that redirects to its store, and the offsets from which the weights were asked for.
async fn hub(store: Store) -> (String, Arc<Mutex<Vec<usize>>>) {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let resolve = async |Route((_, _, file)): Route<(String, String, String)>| {
        ([("x-repo-commit", "abc")], Redirect::temporary(&format!("/store/{file}")))
    };
    let send = async move |Route(file): Route<String>, headers: HeaderMap| {
        let from =
            headers["range"].to_str().unwrap().trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
        log.lock().unwrap().extend((file == WEIGHTS).then_some(from));
        let (status, from) = if store == Store::IgnoresRanges {
            (StatusCode::OK, 0)
        } else {
            (StatusCode::PARTIAL_CONTENT, from)
        };
        let rest = content(&file).split_off(from);
        let length = [("content-length", rest.len())];
        if store == Store::Stalls && file == WEIGHTS {
            let start = stream::iter([io::Result::Ok(rest[..STALLS_AFTER].to_vec())]);
            return (status, length, Body::from_stream(start.chain(stream::pending())));
        }
        (status, length, Body::from(rest))
    };
    let router = Router::new()
        .route("/{owner}/{name}/resolve/main/{file}", get(resolve))
        .route("/store/{file}", get(send));
    (serve(router).await, asked)
}

fn shelf(cache: &TempDir, endpoint: &str, patience_seconds: u64) -> Shelf {
    let (cache, patience) = (Cache::new(cache.path().to_owned()), Duration::from_secs(patience_seconds));
    Shelf::Hub(Hub { cache, endpoint: endpoint.to_owned(), patience })
}

fn unwatched() -> Report {
    Report::new(Status::loading("starting"))
}

/// Whether the weights that `shelf` finds are the hub's, byte for byte.
async fn intact(shelf: Shelf, report: &Report) -> Result<bool, String> {
    shelf.load(ENCODER, report, |files| fs::read(&files.weights).map(|read| read == content(WEIGHTS))).await
}

#[tokio::test]
async fn a_cached_model_needs_no_network() {
    let (cache, (up, _), (_socket, down)) = (TempDir::new().unwrap(), hub(Store::Sound).await, deaf());
    assert_eq!(intact(shelf(&cache, &up, 600), &unwatched()).await, Ok(true));
    assert_eq!(intact(shelf(&cache, &down, 600), &unwatched()).await, Ok(true));
}

#[tokio::test]
async fn a_download_that_is_cut_off_resumes_or_restarts() {
    for store in [Store::Sound, Store::IgnoresRanges] {
        let (cache, (stalling, _), report) = (TempDir::new().unwrap(), hub(Store::Stalls).await, unwatched());
        let (done_bytes, total_bytes) = (STALLS_AFTER as u64, content(WEIGHTS).len() as u64);
        let begun =
            Status::Loading { doing: "downloading all-MiniLM-L6-v2".to_owned(), done_bytes, total_bytes };
        let ((mended, asked), mut status) = (hub(store).await, report.subscribe());
        let meanwhile = async {
            status.wait_for(|status| *status == begun).await.unwrap();
            intact(shelf(&cache, &mended, 600), &unwatched()).await
        };
        tokio::select! {
            ended = intact(shelf(&cache, &stalling, 600), &report) => panic!("{ended:?}"),
            rival = meanwhile => assert!(rival.unwrap_err().contains("another process is downloading it")),
        }
        assert_eq!(intact(shelf(&cache, &mended, 600), &report).await, Ok(true));
        assert_eq!(*asked.lock().unwrap(), [STALLS_AFTER - 1]);
    }
}

#[tokio::test]
async fn a_hub_that_is_silent_or_down_is_reported_with_the_ways_out() {
    let (silent, (_socket, down)) = (serve(Router::new().fallback(future::pending::<()>)).await, deaf());
    let ((stalling, _), other) =
        (hub(Store::Stalls).await, serve(Router::new().fallback(async || "hello")).await);
    for (hub, patience_seconds, cause) in [
        (silent, 1, "timed out"),
        (stalling, 1, "timed out"),
        (down, 600, "refused"),
        (other, 600, "not a model hub"),
    ] {
        let cache = TempDir::new().unwrap();
        let message = intact(shelf(&cache, &hub, patience_seconds), &unwatched()).await.unwrap_err();
        for part in [cause, "--set models.folder=DIR", "--models scripted"] {
            assert!(message.contains(part), "{message}");
        }
    }
}

#[tokio::test]
async fn a_damaged_download_names_the_folder_to_delete() {
    let (cache, (url, _)) = (TempDir::new().unwrap(), hub(Store::Sound).await);
    let open = |files: &Files| Senses::embedded(&files.config, &files.tokenizer, &files.weights).map(drop);
    let message = shelf(&cache, &url, 600).load(ENCODER, &unwatched(), open).await.unwrap_err();
    let folder = cache.path().join("models--sentence-transformers--all-MiniLM-L6-v2");
    assert!(folder.is_dir() && message.contains(&format!("delete {}", folder.display())), "{message}");
}

#[tokio::test]
async fn a_folder_is_checked_again_after_its_owner_changes_it() {
    let folder = TempDir::new().unwrap();
    let model = folder.path().join(ENCODER.name);
    let folder = Some(folder.path().to_owned());
    let config = Config { models: Models::Embedded, folder, timeout: Duration::ZERO, free: false };
    let broker = Broker::start(config).unwrap();
    let fails_with = async |part: &str| {
        let says_so =
            |status: &Status| matches!(status, Status::Failed { message } if message.contains(part));
        broker.status().wait_for(says_so).await.unwrap();
    };
    fails_with("config.json is missing").await;
    fs::create_dir(&model).unwrap();
    FILES.iter().for_each(|file| fs::write(model.join(file), "damaged").unwrap());
    fails_with("If the file is damaged, copy it again").await;
}

use std::{
    fs, future,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
    response::IntoResponse,
};
use tempfile::TempDir;

use super::*;
use crate::{
    Broker, Config, Models, Senses,
    tests::{deaf, serve},
};

/// The hub's client asks for ten million bytes at a time, so these weights take two requests.
const CHUNK_BYTES: usize = 10_000_000;
const WEIGHT_BYTES: usize = CHUNK_BYTES + 1000;

#[derive(Clone, Copy)]
enum SecondChunk {
    Arrives,
    Fails,
    Hangs,
}

fn content(file: &str) -> Vec<u8> {
    if file == "model.safetensors" { b"1234567".repeat(WEIGHT_BYTES / 7) } else { file.into() }
}

/// A hub, and where each chunk of the weights that it was asked for began.
async fn hub(second: SecondChunk) -> (String, Arc<Mutex<Vec<usize>>>) {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let answer = async move |uri: Uri, headers: HeaderMap| {
        let file = uri.path().rsplit('/').next().unwrap();
        let bytes = content(file);
        let (from, to) = headers["range"].to_str().unwrap()["bytes=".len()..].split_once('-').unwrap();
        let (from, to) = (from.parse().unwrap(), to.parse::<usize>().unwrap().min(bytes.len() - 1));
        if bytes.len() > CHUNK_BYTES && to > 0 {
            log.lock().unwrap().push(from);
        }
        match second {
            SecondChunk::Fails if from > 0 => return StatusCode::BAD_GATEWAY.into_response(),
            SecondChunk::Hangs if from > 0 => future::pending().await,
            _ => {}
        }
        let range = format!("bytes {from}-{to}/{}", bytes.len());
        let headers = [("x-repo-commit", "abc"), ("etag", &file.replace('.', "")), ("content-range", &range)];
        (StatusCode::PARTIAL_CONTENT, headers, bytes[from..=to].to_vec()).into_response()
    };
    (serve(Router::new().fallback(answer)).await, asked)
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
    shelf
        .load(ENCODER, report, |files| {
            fs::read(&files.weights).map(|read| read == content("model.safetensors"))
        })
        .await
}

#[tokio::test]
async fn a_cached_model_needs_no_network() {
    let (cache, (up, _), (_socket, down)) =
        (TempDir::new().unwrap(), hub(SecondChunk::Arrives).await, deaf());
    assert_eq!(intact(shelf(&cache, &up, 600), &unwatched()).await, Ok(true));
    assert_eq!(intact(shelf(&cache, &down, 600), &unwatched()).await, Ok(true));
}

#[tokio::test]
async fn a_failed_download_resumes_where_it_stopped() {
    let (cache, (failing, _)) = (TempDir::new().unwrap(), hub(SecondChunk::Fails).await);
    let message = intact(shelf(&cache, &failing, 600), &unwatched()).await.unwrap_err();
    assert!(message.contains("502"), "{message}");
    let (mended, asked) = hub(SecondChunk::Arrives).await;
    assert_eq!(intact(shelf(&cache, &mended, 600), &unwatched()).await, Ok(true));
    assert_eq!(*asked.lock().unwrap(), [CHUNK_BYTES]);
}

#[tokio::test]
async fn a_download_shows_its_progress_and_survives_being_cut_off() {
    let (cache, (hanging, _), report) = (TempDir::new().unwrap(), hub(SecondChunk::Hangs).await, unwatched());
    let (done_bytes, total_bytes) = (CHUNK_BYTES as u64, content("model.safetensors").len() as u64);
    let halfway =
        Status::Loading { doing: "downloading all-MiniLM-L6-v2".to_owned(), done_bytes, total_bytes };
    let mut status = report.subscribe();
    tokio::select! {
        ended = intact(shelf(&cache, &hanging, 600), &report) => panic!("{ended:?}"),
        _ = status.wait_for(|status| *status == halfway) => {}
    }
    let (mended, _) = hub(SecondChunk::Arrives).await;
    assert_eq!(intact(shelf(&cache, &mended, 600), &report).await, Ok(true));
}

#[tokio::test]
async fn a_hub_that_is_silent_or_down_is_reported_with_the_ways_out() {
    let (silent, (_socket, down)) = (serve(Router::new().fallback(future::pending::<()>)).await, deaf());
    for (hub, patience_seconds, cause) in [(silent, 1, "nothing arrived for 1 s"), (down, 600, "refused")] {
        let cache = TempDir::new().unwrap();
        let message = intact(shelf(&cache, &hub, patience_seconds), &unwatched()).await.unwrap_err();
        for part in [cause, "--set models.folder=DIR", "--models scripted"] {
            assert!(message.contains(part), "{message}");
        }
    }
}

#[tokio::test]
async fn a_damaged_download_names_the_folder_to_delete() {
    let (cache, (url, _)) = (TempDir::new().unwrap(), hub(SecondChunk::Arrives).await);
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

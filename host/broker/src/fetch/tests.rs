use std::{convert::Infallible, fs, future, time::Duration};

use axum::{
    Router,
    body::Body,
    http::{Method, StatusCode, Uri},
    response::IntoResponse,
};
use futures_util::{StreamExt, stream};
use tempfile::TempDir;

use super::*;
use crate::{
    Broker, Config, Models, Senses,
    tests::{deaf, serve},
};

const HALF_BYTES: usize = 700_000;

/// What becomes of a request for the weights.
#[derive(Clone, Copy)]
enum Weights {
    Arrive,
    AreAnErrorPage,
    HangHalfway,
}

fn content(file: &str) -> Vec<u8> {
    if file == "model.safetensors" { b"1234567".repeat(2 * HALF_BYTES / 7) } else { file.into() }
}

/// A hub that, as mirrors do, describes a file only in answer to `HEAD`.
async fn hub(weights: Weights) -> String {
    let answer = async move |method: Method, uri: Uri| {
        let file = uri.path().rsplit('/').next().unwrap();
        let bytes = content(file);
        if method == Method::HEAD {
            return ([("x-repo-commit", "a".repeat(40)), ("etag", file.replace('.', ""))], bytes)
                .into_response();
        }
        match weights {
            Weights::AreAnErrorPage if bytes.len() > HALF_BYTES => {
                (StatusCode::FORBIDDEN, "No.").into_response()
            }
            Weights::HangHalfway if bytes.len() > HALF_BYTES => {
                let half = stream::iter([Ok::<_, Infallible>(bytes[..HALF_BYTES].to_vec())]);
                Body::from_stream(half.chain(stream::pending())).into_response()
            }
            _ => bytes.into_response(),
        }
    };
    serve(Router::new().fallback(answer)).await
}

fn shelf(cache: &TempDir, endpoint: &str, patience_seconds: u64) -> Shelf {
    Shelf::Hub(Hub::new(cache.path().into(), Some(endpoint.into()), Duration::from_secs(patience_seconds)))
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
    let (cache, up) = (TempDir::new().unwrap(), hub(Weights::Arrive).await);
    let silent = serve(Router::new().fallback(future::pending::<()>)).await;
    assert_eq!(intact(shelf(&cache, &up, 600), &unwatched()).await, Ok(true));
    assert_eq!(intact(shelf(&cache, &silent, 1), &unwatched()).await, Ok(true));
}

#[tokio::test]
async fn an_error_page_is_not_kept_as_the_weights() {
    let (cache, failing) = (TempDir::new().unwrap(), hub(Weights::AreAnErrorPage).await);
    let message = intact(shelf(&cache, &failing, 600), &unwatched()).await.unwrap_err();
    assert!(message.contains("Could not download"), "{message}");
    assert_eq!(intact(shelf(&cache, &hub(Weights::Arrive).await, 600), &unwatched()).await, Ok(true));
}

#[tokio::test]
async fn a_download_shows_its_progress_and_survives_being_cut_off() {
    let (cache, hanging, report) = (TempDir::new().unwrap(), hub(Weights::HangHalfway).await, unwatched());
    let (done_bytes, total_bytes) = (HALF_BYTES as u64, 2 * HALF_BYTES as u64);
    let halfway =
        Status::Loading { doing: "downloading all-MiniLM-L6-v2".to_owned(), done_bytes, total_bytes };
    let mut status = report.subscribe();
    tokio::select! {
        ended = intact(shelf(&cache, &hanging, 600), &report) => panic!("{ended:?}"),
        _ = status.wait_for(|status| *status == halfway) => {}
    }
    assert_eq!(intact(shelf(&cache, &hub(Weights::Arrive).await, 600), &report).await, Ok(true));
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
    let (cache, url) = (TempDir::new().unwrap(), hub(Weights::Arrive).await);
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
    let config = Config { models: Models::Embedded, seed: 0, folder, timeout: Duration::ZERO, free: false };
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

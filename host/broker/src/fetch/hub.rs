//! Downloads into the Hugging Face cache.
//!
//! hf-hub keeps the cache, but the transfer is done here. Its own waits for ever on a stalled connection, and fails
//! on mirrors that name a file's commit only in answer to HEAD, which is how the hub's Python client asks.

use std::{
    error::Error,
    fs::{self, File},
    io::Write,
    iter,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use hf_hub::{Cache, Repo};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use reqwest::{Client, ClientBuilder, StatusCode, header::RANGE, redirect::Policy};

use super::Model;
use crate::{Status, staffing::Report};

const REPORT_EVERY: Duration = Duration::from_millis(250);
const BAR: &str = "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left";

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(crate) struct Hub {
    pub(super) cache: Cache,
    pub(super) endpoint: String,
    /// How long a download may go without a byte.
    pub(super) patience: Duration,
}

impl Hub {
    pub(super) fn from_env() -> Self {
        let endpoint = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
        Self { cache: Cache::from_env(), endpoint, patience: Duration::from_secs(60) }
    }

    /// Where one of `model`'s files is in the cache, after downloading it if need be. An error is its innermost
    /// cause, such as "Connection refused", which is the one that a person can act on.
    pub(super) async fn get(&self, model: Model, file: &str, report: &Report) -> Result<PathBuf, String> {
        if let Some(cached) = self.cache.model(model.id()).get(file) {
            return Ok(cached);
        }
        self.download(model, file, report).await.map_err(|error| {
            let causes = iter::successors(error.source(), |&cause| cause.source());
            causes.last().map_or_else(|| error.to_string(), ToString::to_string)
        })
    }

    /// Everything that the cache holds of `model`.
    pub(super) fn folder(&self, model: Model) -> PathBuf {
        self.cache.path().join(Repo::model(model.id()).folder_name())
    }

    async fn download(&self, model: Model, file: &str, report: &Report) -> Outcome<PathBuf> {
        let doing = format!("downloading {}", model.name);
        report.send_replace(Status::loading(&doing));
        let url = format!("{}/{}/resolve/main/{file}", self.endpoint.trim_end_matches('/'), model.id());
        let (commit, cache) = (self.commit(&url).await?, self.cache.model(model.id()));
        let snapshot = cache.pointer_path(&commit);
        fs::create_dir_all(&snapshot)?;
        // Filed under its commit, so that a download never resumes with the bytes of another version.
        let (whole, part) = (snapshot.join(file), snapshot.join(format!("{file}.part")));
        let mut held = claim(&part)?;
        if !whole.exists() {
            self.transfer(&url, &mut held, doing, report).await?;
            let flushing = held.try_clone()?;
            tokio::task::spawn_blocking(move || flushing.sync_all()).await??;
            fs::rename(part, &whole)?;
        }
        cache.create_ref(&commit)?;
        Ok(whole)
    }

    /// The hub names the commit in its first answer, which may be a redirect to a store that does not know it.
    async fn commit(&self, url: &str) -> Outcome<String> {
        let head =
            self.client().redirect(Policy::none()).build()?.head(url).send().await?.error_for_status()?;
        let commit = head.headers().get("x-repo-commit").and_then(|commit| commit.to_str().ok());
        let commit =
            commit.filter(|commit| !commit.is_empty() && commit.chars().all(|c| c.is_ascii_hexdigit()));
        Ok(commit.ok_or("the server that answered is not a model hub")?.to_owned())
    }

    async fn transfer(&self, url: &str, part: &mut File, doing: String, report: &Report) -> Outcome<()> {
        // The last byte is asked for again, since a range that begins at the very end would be refused.
        let kept_bytes = part.metadata()?.len().saturating_sub(1);
        let request = self.client().build()?.get(url).header(RANGE, format!("bytes={kept_bytes}-"));
        let mut response = request.send().await?.error_for_status()?;
        let kept_bytes = if response.status() == StatusCode::PARTIAL_CONTENT { kept_bytes } else { 0 };
        part.set_len(kept_bytes)?;

        let total_bytes = response.content_length().map_or(0, |rest| kept_bytes + rest);
        let bar = ProgressBar::new(total_bytes)
            .with_style(ProgressStyle::with_template(BAR)?)
            .with_message(doing.clone())
            .with_position(kept_bytes)
            .with_finish(ProgressFinish::AndClear);
        let mut report_at = Instant::now();
        while let Some(chunk) = response.chunk().await? {
            part.write_all(&chunk)?;
            bar.inc(chunk.len() as u64);
            if Instant::now() >= report_at {
                report.send_replace(Status::Loading {
                    doing: doing.clone(),
                    done_bytes: bar.position(),
                    total_bytes,
                });
                report_at = Instant::now() + REPORT_EVERY;
            }
        }
        Ok(())
    }

    fn client(&self) -> ClientBuilder {
        Client::builder().user_agent("human42").read_timeout(self.patience)
    }
}

/// Opens a partial download for this process alone. The lock goes with the process, however that ends.
fn claim(part: &Path) -> Outcome<File> {
    let file = File::options().append(true).create(true).open(part)?;
    file.try_lock().map_err(|_| "another process is downloading it")?;
    Ok(file)
}

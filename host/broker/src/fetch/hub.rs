//! The Hugging Face cache, and downloads into it. An interrupted download starts that file again.

use std::{error::Error, fs, iter, path::PathBuf, time::Duration};

use hf_hub::{
    HFClient, HFClientBuilder,
    progress::{DownloadEvent, ProgressEvent, ProgressHandler},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::time::Instant;

use super::Model;
use crate::{Status, staffing::Report};

const REPORT_EVERY: Duration = Duration::from_millis(250);
const BAR: &str = "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left";

/// How long a download may go without a byte. The hub's client would wait for ever.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Hub {
    cache: PathBuf,
    /// None for the one that the `HF_*` variables name.
    endpoint: Option<String>,
    patience: Duration,
}

impl Hub {
    /// The hub and cache that the `HF_*` variables name.
    pub fn from_env() -> Self {
        Self::new(hf_hub::resolve_cache_dir(), None, PATIENCE)
    }

    pub fn new(cache: PathBuf, endpoint: Option<String>, patience: Duration) -> Self {
        Self { cache, endpoint, patience }
    }

    /// Where the cache keeps `model`.
    pub fn folder(&self, model: Model) -> PathBuf {
        self.cache.join(format!("models--{}--{}", model.owner, model.name))
    }

    /// A file from the cache, which is downloaded only if it is not there.
    pub async fn get(&self, model: Model, file: &str, report: &Report) -> Result<PathBuf, String> {
        // The client could find it too, but making one loads every certificate on the machine.
        let commit = fs::read_to_string(self.folder(model).join("refs/main")).unwrap_or_default();
        let cached = self.folder(model).join("snapshots").join(commit.trim()).join(file);
        if cached.is_file() {
            return Ok(cached);
        }
        // The broker tries again by itself, and says why in the meantime.
        let client = HFClient::builder().cache_dir(&self.cache).retry_max_attempts(0);
        let client =
            self.endpoint.iter().fold(client, HFClientBuilder::endpoint).build().map_err(root_cause)?;
        let repository = client.model(model.owner, model.name);
        let doing = format!("downloading {}", model.name);
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        let bar = ProgressBar::no_length().with_style(style).with_message(doing.clone());
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let path = tokio::select! {
            path = repository.download_file().filename(file).progress(Meter(bar.clone())).send() => path.map_err(root_cause)?,
            () = self.until_stalled(&bar, &doing, report) => {
                return Err(format!("nothing arrived for {} s", self.patience.as_secs()));
            }
        };
        // The client caches whatever body it is sent, a proxy's error page included.
        let (blob, arrived) = fs::canonicalize(&path)
            .and_then(|blob| Ok((blob, path.metadata()?.len())))
            .map_err(root_cause)?;
        match bar.length() {
            Some(announced @ 1..) if announced != arrived => {
                fs::remove_file(path).and(fs::remove_file(blob)).map_err(root_cause)?;
                Err(format!("{file} came as {arrived} bytes instead of {announced}"))
            }
            _ => Ok(path),
        }
    }

    async fn until_stalled(&self, bar: &ProgressBar, doing: &str, report: &Report) {
        let (mut seen_bytes, mut seen_at) = (0, Instant::now());
        while seen_at.elapsed() < self.patience {
            let (done_bytes, total_bytes) = (bar.position(), bar.length().unwrap_or(0));
            if done_bytes != seen_bytes {
                (seen_bytes, seen_at) = (done_bytes, Instant::now());
            }
            let done_bytes = done_bytes.min(total_bytes);
            report.send_replace(Status::Loading { doing: doing.to_owned(), done_bytes, total_bytes });
            tokio::time::sleep(REPORT_EVERY).await;
        }
    }
}

struct Meter(ProgressBar);

impl ProgressHandler for Meter {
    fn on_progress(&self, event: &ProgressEvent) {
        let ProgressEvent::Download(event) = event else { return };
        let done_bytes = match event {
            DownloadEvent::Start { total_bytes, .. } => return self.0.set_length(*total_bytes),
            DownloadEvent::Progress { files } => files.iter().map(|file| file.bytes_completed).sum(),
            DownloadEvent::AggregateProgress { bytes_completed, .. } => *bytes_completed,
            DownloadEvent::Complete => return,
        };
        self.0.set_position(done_bytes.max(self.0.position()));
    }
}

/// The innermost error is the one that a person can act on, such as "Connection refused".
fn root_cause(error: impl Error) -> String {
    let causes = iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or_else(|| error.to_string(), ToString::to_string)
}

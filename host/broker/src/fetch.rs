//! Finds a model's files: in the owner's folder, in the Hugging Face cache, or by downloading them once.

#[cfg(test)]
mod tests;

use std::{
    error::Error,
    fmt::Display,
    iter,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use hf_hub::{
    Cache,
    api::tokio::{ApiBuilder, Progress},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::{sync::oneshot, time::Instant};

use crate::{Status, staffing::Report};

pub(crate) const ENCODER: Model = Model { owner: "sentence-transformers", name: "all-MiniLM-L6-v2" };
pub(crate) const VOTER: Model = Model { owner: "HuggingFaceTB", name: "SmolLM2-360M-Instruct" };

const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
const REPORT_EVERY: Duration = Duration::from_millis(250);
const BAR: &str = "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left";

/// A model on the hub.
#[derive(Clone, Copy)]
pub(crate) struct Model {
    owner: &'static str,
    pub name: &'static str,
}

pub(crate) struct Files {
    pub config: PathBuf,
    pub tokenizer: PathBuf,
    pub weights: PathBuf,
}

/// Where models are kept.
pub(crate) enum Shelf {
    Folder(PathBuf),
    Hub(Hub),
}

#[derive(Clone)]
pub(crate) struct Hub {
    cache: Cache,
    endpoint: String,
    /// How long a download may go without a byte. The hub's client would wait for ever.
    patience: Duration,
}

impl Shelf {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let hub = || Hub {
            cache: Cache::from_env(),
            endpoint: std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned()),
            patience: Duration::from_secs(60),
        };
        folder.map_or_else(|| Self::Hub(hub()), Self::Folder)
    }

    /// Gathers `model`'s files and hands them to `open`, which may block. An error says what to do next.
    pub async fn load<T: Send + 'static, E: Display>(
        &self,
        model: Model,
        report: &Report,
        open: impl FnOnce(&Files) -> Result<T, E> + Send + 'static,
    ) -> Result<T, String> {
        let [config, tokenizer, weights] = FILES;
        let files = Files {
            config: self.find(model, config, report).await?,
            tokenizer: self.find(model, tokenizer, report).await?,
            weights: self.find(model, weights, report).await?,
        };
        report.send_replace(Status::loading(format!("loading {}", model.name)));
        let opened = apart(async move { open(&files).map_err(|error| error.to_string()) }).await;
        opened.map_err(|error| match self {
            Self::Folder(_) => {
                format!("{error}. If the file is damaged, copy it again from {}.", model.page())
            }
            Self::Hub(hub) => format!(
                "{error}. If the file is damaged, delete {} and it will be downloaded again.",
                hub.cache.path().join(hf_hub::Repo::model(model.id()).folder_name()).display()
            ),
        })
    }

    async fn find(&self, model: Model, file: &'static str, report: &Report) -> Result<PathBuf, String> {
        match self {
            Self::Folder(folder) => in_folder(folder, model, file),
            Self::Hub(hub) => match hub.cache.model(model.id()).get(file) {
                Some(cached) => Ok(cached),
                None => apart(hub.clone().download(model, file, report.clone())).await.map_err(|cause| {
                    format!(
                        "could not download {name}: {cause}. Connect to the network; or copy {files} from {page} \
                         into DIR/{name} and add `--set models.folder=DIR`; or look around without models by \
                         adding `--models scripted`.",
                        name = model.name,
                        files = FILES.join(", "),
                        page = model.page(),
                    )
                }),
            },
        }
    }
}

fn in_folder(folder: &Path, model: Model, file: &str) -> Result<PathBuf, String> {
    let path = folder.join(model.name).join(file);
    if path.is_file() {
        return Ok(path);
    }
    Err(format!(
        "{} is missing. Copy it from {}, or unset `models.folder` to have it downloaded.",
        path.display(),
        model.page()
    ))
}

impl Hub {
    async fn download(self, model: Model, file: &str, report: Report) -> Result<PathBuf, String> {
        let doing = format!("downloading {}", model.name);
        let api =
            ApiBuilder::from_cache(self.cache).with_endpoint(self.endpoint).build().map_err(root_cause)?;
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        let bar = ProgressBar::no_length().with_style(style).with_message(doing.clone());
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let repo = api.model(model.id());
        let watch = async {
            let (mut seen_bytes, mut seen_at) = (0, Instant::now());
            while seen_at.elapsed() < self.patience {
                let (done_bytes, total_bytes) = (bar.position(), bar.length().unwrap_or(0));
                if done_bytes != seen_bytes {
                    (seen_bytes, seen_at) = (done_bytes, Instant::now());
                }
                let done_bytes = done_bytes.min(total_bytes);
                report.send_replace(Status::Loading { doing: doing.clone(), done_bytes, total_bytes });
                tokio::time::sleep(REPORT_EVERY).await;
            }
        };
        tokio::select! {
            path = repo.download_with_progress(file, Meter(bar.clone())) => path.map_err(root_cause),
            () = watch => Err(format!("nothing arrived for {} s", self.patience.as_secs())),
        }
    }
}

impl Model {
    fn id(self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    fn page(self) -> String {
        format!("https://huggingface.co/{}", self.id())
    }
}

/// Moves a bar without restyling it, as the hub's own implementation would.
#[derive(Clone)]
struct Meter(ProgressBar);

impl Progress for Meter {
    async fn init(&mut self, size: usize, _file: &str) {
        self.0.set_length(size as u64);
    }

    async fn update(&mut self, size: usize) {
        self.0.inc(size as u64);
    }

    async fn finish(&mut self) {}
}

/// Runs `work` on a thread and runtime of its own, which end with it or when this future is dropped.
///
/// The hub's client spawns a task for each chunk and leaves them running when one fails, where they would write
/// over the next try. And a load that is under way must not keep the process from exiting.
async fn apart<T: Send + 'static>(
    work: impl Future<Output = Result<T, String>> + Send + 'static,
) -> Result<T, String> {
    let (mut done, outcome) = oneshot::channel();
    thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
        let outcome = runtime.block_on(async {
            tokio::select! {
                outcome = work => Some(outcome),
                () = done.closed() => None,
            }
        });
        drop(runtime);
        done.send(outcome?).ok()
    });
    outcome.await.unwrap_or_else(|_| Err("the work stopped unexpectedly".to_owned()))
}

/// The innermost error is the one that a person can act on, such as "Connection refused".
fn root_cause(error: impl Error) -> String {
    let causes = iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or_else(|| error.to_string(), ToString::to_string)
}

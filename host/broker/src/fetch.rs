//! Finds a model's files: in the owner's folder, in the Hugging Face cache, or by downloading them once.

mod hub;

#[cfg(test)]
mod tests;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    thread,
};

use tokio::sync::oneshot;

use self::hub::Hub;
use crate::{Status, staffing::Report};

pub(crate) const ENCODER: Model = Model { owner: "sentence-transformers", name: "all-MiniLM-L6-v2" };
pub(crate) const VOTER: Model = Model { owner: "HuggingFaceTB", name: "SmolLM2-360M-Instruct" };

const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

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

impl Shelf {
    pub fn new(folder: Option<PathBuf>) -> Self {
        folder.map_or_else(|| Self::Hub(Hub::from_env()), Self::Folder)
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
        // Not one of tokio's blocking threads, which would keep the process from exiting until it was done.
        let (done, opened) = oneshot::channel();
        thread::spawn(move || drop(done.send(open(&files).map_err(|error| error.to_string()))));
        let opened = opened.await.unwrap_or_else(|_| Err(format!("could not load {}", model.name)));
        opened.map_err(|error| match self {
            Self::Folder(_) => {
                format!("{error}. If the file is damaged, copy it again from {}.", model.page())
            }
            Self::Hub(hub) => format!(
                "{error}. If the file is damaged, delete {} and it will be downloaded again.",
                hub.folder(model).display()
            ),
        })
    }

    async fn find(&self, model: Model, file: &str, report: &Report) -> Result<PathBuf, String> {
        match self {
            Self::Folder(folder) => in_folder(folder, model, file),
            Self::Hub(hub) => hub.get(model, file, report).await.map_err(|cause| {
                format!(
                    "could not download {name}: {cause}. Connect to the network; or copy {files} from {page} \
                     into DIR/{name} and add `--set models.folder=DIR`; or look around without models by \
                     adding `--models scripted`.",
                    name = model.name,
                    files = FILES.join(", "),
                    page = model.page(),
                )
            }),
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

impl Model {
    fn id(self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    fn page(self) -> String {
        format!("https://huggingface.co/{}", self.id())
    }
}

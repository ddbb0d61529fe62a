//! Finds a model's files: in the owner's folder, in the Hugging Face cache, or by downloading them once.

mod hub;
#[cfg(test)]
mod tests;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use candle_core::{DType, Device};
use candle_nn::VarBuilder;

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
        let opened =
            tokio::task::spawn_blocking(move || open(&files).map_err(|error| error.to_string())).await;
        opened.unwrap_or_else(|_| Err(format!("loading {} crashed", model.name))).map_err(
            |error| match self {
                Self::Hub(hub) => format!(
                    "{error}. If the file is damaged, delete {} and it will be downloaded again.",
                    hub.folder(model).display()
                ),
                Self::Folder(_) => {
                    format!("{error}. If the file is damaged, copy it again from {}.", model.page())
                }
            },
        )
    }

    async fn find(&self, model: Model, file: &str, report: &Report) -> Result<PathBuf, String> {
        let fetched = match self {
            Self::Folder(folder) => return in_folder(folder, model, file),
            Self::Hub(hub) => hub.get(model, file, report).await,
        };
        fetched.map_err(|cause| {
            format!(
                "Could not download {name}: {cause}. Connect to the network; or copy {files} from {page} \
                 into DIR/{name} and add `--set models.folder=DIR`; or look around without models by \
                 adding `--models scripted`.",
                name = model.name,
                files = FILES.join(", "),
                page = model.page(),
            )
        })
    }
}

/// Builds a model from a file of weights, which is mapped instead of being read into a second copy.
#[expect(unsafe_code)]
pub(crate) fn with_weights<T>(
    path: &Path,
    build: impl FnOnce(VarBuilder) -> candle_core::Result<T>,
) -> candle_core::Result<T> {
    // SAFETY: the file must not change while it is mapped, which is only until `build` has copied it. The
    // hub's cache never rewrites a file, and the owner's folder is trusted.
    build(unsafe { VarBuilder::from_mmaped_safetensors(&[path], DType::F32, &Device::Cpu) }?)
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
    fn page(self) -> String {
        format!("https://huggingface.co/{}/{}", self.owner, self.name)
    }
}

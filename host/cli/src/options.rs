//! The options that every command takes, and what they pick: a world, its parameters and its models.

use std::{
    env, fs,
    io::Read,
    num::NonZero,
    path::{Path, PathBuf},
    str::FromStr,
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use directories::ProjectDirs;
use human42_broker::{Config, Models};
use human42_engine::{Archive, Folder};
use human42_mind::{Mind, roster::AgentId};
use human42_policy::Parameters;
use human42_runner::{Runner, WorkerCommand};
use strum::{ParseError, VariantNames};

/// Read from the environment, since any user of a machine can read a command line.
const KEY_VARIABLE: &str = "HUMAN42_MODEL_KEY";

const MAX_CONFIG_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// The world's folder [default: in the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where models come from. A server's key is read from HUMAN42_MODEL_KEY [default: embedded]
    #[arg(long, global = true, value_name = "embedded|scripted|URL")]
    models: Option<String>,
    /// A TOML file of parameters
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Set a parameter, over the file. `human42 parameters` lists them
    #[arg(long, global = true, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Print one JSON value a line
    #[arg(long, global = true)]
    pub json: bool,
}

impl Options {
    /// The world that a command is about.
    pub fn folder(&self) -> Result<Folder> {
        self.folder_for(false)
    }

    /// The same, unless only another of the default worlds knows `agent`.
    pub async fn folder_with(&self, agent: &AgentId) -> Result<Folder> {
        for folder in [self.folder()?, self.folder_for(true)?].into_iter().chain(self.default_worlds()) {
            if let Ok(archive) = Archive::open(&folder).await
                && archive.load().await?.0.roster().find(agent.as_str()).is_some()
            {
                return Ok(folder);
            }
        }
        self.folder()
    }

    /// The worlds that have been started without `--data`, unless this command was given it.
    pub fn default_worlds(&self) -> Vec<Folder> {
        let folders = home().filter(|_| self.data.is_none()).and_then(|home| home.data_dir().read_dir().ok());
        let mut paths = Vec::from_iter(folders.into_iter().flatten().flatten().map(|entry| entry.path()));
        paths.sort();
        paths.into_iter().map(Folder::new).filter(Folder::holds_a_world).collect()
    }

    /// Scripted models and agents on trial get worlds of their own, so that neither marks the real one.
    pub fn folder_for(&self, agents_on_trial: bool) -> Result<Folder> {
        if let Some(data) = &self.data {
            return Ok(Folder::new(data));
        }
        let home = home().context("this user has no data folder; name one with `--data`")?;
        Ok(Folder::new(home.data_dir().join(
            match (agents_on_trial, self.models.as_deref() == Some("scripted")) {
                (false, false) => "world",
                (false, true) => "scripted",
                (true, false) => "trial",
                (true, true) => "scripted-trial",
            },
        )))
    }

    pub fn parameters(&self) -> Result<Parameters> {
        self.parameters_over(Parameters::default())
    }

    /// The flags that would set the same parameters again.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        let config = self.config.iter().map(|path| format!("--config {path:?}"));
        config.chain(self.set.iter().map(|setting| format!("--set {setting:?}")))
    }

    /// `parameters`, with whatever `--config` and `--set` name changed.
    pub fn parameters_over(&self, mut parameters: Parameters) -> Result<Parameters> {
        if let Some(path) = &self.config {
            let document = read_text(path, MAX_CONFIG_BYTES)?;
            parameters.set_from_toml(&document).with_context(|| format!("in {}", path.display()))?;
        }
        for setting in &self.set {
            let (name, value) =
                setting.split_once('=').with_context(|| format!("`--set {setting}` needs NAME=VALUE"))?;
            parameters.set(name.trim(), value)?;
        }
        Ok(parameters)
    }

    /// The models that were asked for, or else the kind that `mind` was born with.
    pub fn models(
        &self,
        mind: &Mind,
        seed: u64,
        model: Option<String>,
        parameters: &Parameters,
    ) -> Result<Config> {
        let born_with = if mind.world().scripted == Some(true) { "scripted" } else { "embedded" };
        let source = self.models.as_deref().unwrap_or(born_with);
        ensure!(
            model.is_none() || source.contains("://"),
            "`--model` picks among a server's models; add `--models URL`"
        );
        let models = match source {
            "embedded" => Models::Embedded,
            "scripted" => Models::Scripted { unreliable: false },
            url => Models::Url { url: url.to_owned(), model, key: env::var(KEY_VARIABLE).ok() },
        };
        Ok(Config {
            models,
            seed,
            folder: parameters.models_folder.as_ref().map(PathBuf::from),
            timeout: Duration::from_secs(parameters.models_timeout_seconds.into()),
            free: parameters.models_free,
        })
    }
}

/// Parses an argument that is one of an enum's names, which `--help` then lists.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

/// Starts workers that are this same program.
pub async fn start_runner() -> Result<Runner> {
    let workers = thread::available_parallelism().map_or(2, NonZero::get).clamp(2, 4);
    let runner = Runner::start(WorkerCommand::this_program("worker")?, workers).await?;
    Ok(match home() {
        Some(home) => runner.keeping_code_in(&home.cache_dir().join("code")),
        None => runner,
    })
}

fn home() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "human42")
}

/// A whole text file, without the mark that some editors begin one with.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    let mut text = String::new();
    let read = fs::File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_string(&mut text));
    let length = read.with_context(|| format!("cannot read {} as UTF-8 text", path.display()))?;
    ensure!(length as u64 <= max_bytes, "{} is over the limit of {} MiB", path.display(), max_bytes >> 20);
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}

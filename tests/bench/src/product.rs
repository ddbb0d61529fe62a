//! The release binary, running a throwaway world.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    io::{BufRead, BufReader},
    iter,
    process::{Child, Command, Stdio},
    thread::{self, JoinHandle, sleep},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use human42_store::Reader;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::Message;

/// Long enough to download the models.
const PATIENCE: Duration = Duration::from_secs(1800);

pub struct Product {
    process: Running,
    pub folder: TempDir,
    base: String,
    http: ureq::Agent,
}

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// The path that `cargo xtask bench` put in `variable`.
pub fn provided(variable: &str) -> Result<OsString> {
    env::var_os(variable)
        .with_context(|| format!("{variable} is not set; run this through `cargo xtask bench`"))
}

impl Product {
    /// Starts a new world whose intake limits are out of the way.
    pub fn start(arguments: &[&str]) -> Result<Self> {
        // Beside the binary, because a temporary folder is often in memory, where a flush is free.
        let binary = std::path::PathBuf::from(provided("HUMAN42_BIN")?);
        let folder = TempDir::new_in(binary.parent().context("the binary is in no folder")?)?;
        let mut command = Command::new(binary);
        command.args(["run", "--listen", "127.0.0.1:0", "--data"]).arg(folder.path()).env("RUST_LOG", "warn");
        for limit in ["session", "address", "global"] {
            command.args(["--set", &format!("intake.{limit}_per_minute=1000000")]);
        }
        let mut process = Running(command.args(arguments).stdout(Stdio::piped()).spawn()?);
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().context("no output")?).read_line(&mut line)?;
        let base = line.trim().strip_prefix("listening on ").context("the mind did not start")?.to_owned();
        Ok(Self { process, folder, base, http: ureq::Agent::config_builder().proxy(None).build().into() })
    }

    pub fn pid(&self) -> u32 {
        self.process.0.id()
    }

    pub fn address(&self) -> &str {
        self.base.trim_start_matches("http://")
    }

    /// Watches the stream until the product ends, and then gives the mean length of a diff.
    pub fn watch(&self) -> Result<JoinHandle<f64>> {
        let (mut stream, _) = tungstenite::connect(format!("ws://{}/api/v1/stream", self.address()))?;
        Ok(thread::spawn(move || {
            let diffs = iter::from_fn(|| stream.read().ok()).filter(Message::is_text).skip(1);
            let lengths = Vec::from_iter(diffs.map(|diff| diff.len()));
            lengths.iter().sum::<usize>() as f64 / lengths.len() as f64
        }))
    }

    pub fn fetch(&self, path: &str) -> Result<String> {
        Ok(self.http.get(format!("{}{path}", self.base)).call()?.body_mut().read_to_string()?)
    }

    pub fn think(&self, text: &str) -> Result<String> {
        self.send(&json!({ "text": text }))
    }

    pub fn send(&self, thought: &Value) -> Result<String> {
        let mut response = self.http.post(format!("{}/api/v1/thoughts", self.base)).send_json(thought)?;
        Ok(response.body_mut().read_json::<Value>()?["id"].as_str().context("no id")?.to_owned())
    }

    /// Reads `path` until it is `ready`.
    pub fn wait_for(&self, path: &str, ready: impl Fn(&Value) -> bool) -> Result<Value> {
        let began = Instant::now();
        loop {
            // Asking ever less often keeps both the error and the asker's share of the machine small.
            sleep((began.elapsed() / 50).clamp(Duration::from_millis(10), Duration::from_millis(250)));
            let seen = serde_json::from_str(&self.fetch(path)?)?;
            if ready(&seen) {
                return Ok(seen);
            }
            ensure!(began.elapsed() < PATIENCE, "gave up on {path}, which reads {seen}");
        }
    }

    pub fn status(&self) -> Result<Value> {
        self.json_lines("status")?.pop().context("no status")
    }

    pub fn log(&self) -> Result<Vec<Value>> {
        self.json_lines("log")
    }

    /// The mean length of prompt and reply together, over every call on record.
    pub fn tokens_a_call(&self) -> Result<f64> {
        let mean = async {
            let log = Reader::open(&self.folder.path().join("world.sqlite")).await?;
            let records =
                [log.words_of_kind("call", u32::MAX).await?, log.words_of_kind("vote", u32::MAX).await?];
            // A copy under another thought has the same salt, and the copy of a speech is no record.
            let records =
                BTreeMap::from_iter(records.iter().flatten().map(|(_, words)| (words.salt, &words.body)));
            let records = records.values().filter_map(|body| serde_json::from_slice::<Value>(body).ok());
            let tokens = Vec::from_iter(records.filter_map(|record| {
                let call = record.get("call").unwrap_or(&record);
                Some(call["prompt_tokens"].as_f64()? + call["reply_tokens"].as_f64()?)
            }));
            Ok(tokens.iter().sum::<f64>() / tokens.len() as f64)
        };
        tokio::runtime::Runtime::new()?.block_on(mean)
    }

    fn json_lines(&self, command: &str) -> Result<Vec<Value>> {
        let mut human42 = Command::new(provided("HUMAN42_BIN")?);
        let output = human42.args([command, "--json", "--data"]).arg(self.folder.path()).output()?;
        Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
    }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Thoughts that nothing was calibrated on.
pub fn held_out() -> impl Iterator<Item = &'static str> + Clone {
    include_str!("../../data/thoughts.txt").lines()
}

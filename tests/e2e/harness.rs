//! A world in a temporary folder, and an engine running it.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    net::TcpStream,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use sqlx::{ConnectOptions, SqliteConnection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;
use tungstenite::{WebSocket, stream::MaybeTlsStream};
use ureq::http::{Request, Response};

/// Long enough for real models on a busy machine. No passing test waits for it.
const PATIENCE: Duration = Duration::from_secs(240);

/// No daydreams, no pauses, no rate limits, and a committee for almost anything.
const CALM: [&str; 7] = [
    "debate.round_pause_seconds=0",
    "debate.quiet_seconds=0",
    "daydream.rest_seconds=0",
    "seating.affinity=1",
    "intake.session_per_minute=1000000",
    "intake.address_per_minute=1000000",
    "intake.global_per_minute=1000000",
];

pub struct World {
    folder: TempDir,
}

/// What a command that has finished printed.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

/// A running engine.
pub struct Engine {
    process: Running,
    pub address: String,
    http: ureq::Agent,
}

pub struct Stream(pub WebSocket<MaybeTlsStream<TcpStream>>);

impl World {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file beside the world, and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// The world's own folder has a name too long for a socket's path, as deep folders do.
    pub fn data(&self) -> PathBuf {
        self.path(&"world".repeat(25))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_human42"));
        command.args(args).arg("--data").arg(self.data()).stdin(Stdio::null());
        // Models are shared between tests, and compiled guests are not.
        let cache =
            env::var_os("XDG_CACHE_HOME").map_or(env::home_dir().unwrap().join(".cache"), PathBuf::from);
        let models = env::var_os("HF_HOME").map_or(cache.join("huggingface"), PathBuf::from);
        command.env("HF_HOME", models).env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The JSON lines of a command that must succeed.
    pub fn json(&self, args: &[&str]) -> Vec<Value> {
        let ran = self.run(&[args, &["--json"]].concat());
        assert_eq!(ran.code, Some(0), "{ran:?}");
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn refuses(&self, args: &[&str], saying: &str) {
        let ran = self.run(args);
        assert!(ran.code == Some(1) && ran.stderr.contains(saying), "expected {saying:?}: {ran:?}");
    }

    pub fn start(&self, args: &[&str]) -> Engine {
        self.start_with("scripted", args)
    }

    pub fn start_with(&self, models: &str, args: &[&str]) -> Engine {
        let calm = CALM.iter().flat_map(|setting| ["--set", setting]);
        let mut process = (self.command(&["run", "--listen", "127.0.0.1:0", "--models", models]))
            .args(calm)
            .args(args)
            .env("RUST_LOG", "info,human42=trace")
            .stdout(Stdio::piped())
            .stderr(File::create(self.path("stderr")).unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on http://").unwrap_or_default().to_owned();
        let http = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let engine = Engine { process: Running(process), address, http };
        assert!(!engine.address.is_empty(), "it did not start: {}", self.traces());
        engine
    }

    /// What the last engine wrote to standard error.
    pub fn traces(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }

    pub fn sql(&self, statement: &'static str) {
        let done = self.with_database(async |database| sqlx::raw_sql(statement).execute(database).await);
        assert!(done.rows_affected() > 0, "{statement} changed nothing");
    }

    /// Every row of words: its subject, and its body as text.
    pub fn words(&self) -> Vec<(i64, String)> {
        let query = sqlx::query_as("SELECT subject, CAST(body AS TEXT) FROM words WHERE kind <> 'vector'");
        self.with_database(async |database| query.fetch_all(database).await)
    }

    fn with_database<T>(&self, work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>) -> T {
        let options = SqliteConnectOptions::new().filename(self.data().join("world.sqlite"));
        let runtime = tokio::runtime::Runtime::new().unwrap();
        runtime.block_on(async { work(&mut options.connect().await?).await }).unwrap()
    }
}

impl Engine {
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.process.0)
    }

    pub fn stop(mut self) {
        rustix::process::kill_process(self.pid(), rustix::process::Signal::TERM).unwrap();
        assert!(self.process.0.wait().unwrap().success());
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Response<String>, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let (head, mut body) = self.http.run(request.body(body).unwrap())?.into_parts();
        Ok(Response::from_parts(head, body.read_to_string()?))
    }

    pub fn get(&self, path: &str) -> Value {
        let (status, body) = parsed(self.request("GET", path, &[], b"").unwrap());
        assert_eq!(status, 200, "{path}: {body}");
        body
    }

    pub fn post(&self, headers: &[(&str, &str)], body: &[u8]) -> (u16, Value) {
        parsed(self.request("POST", "/api/v1/thoughts", headers, body).unwrap())
    }

    pub fn offer(&self, text: &str) -> (u16, Value) {
        self.post(&[], json!({ "text": text }).to_string().as_bytes())
    }

    /// Sends a thought that must be taken, and returns its id.
    pub fn think(&self, text: &str) -> String {
        let (status, body) = self.offer(text);
        assert_eq!(status, 202, "{body}");
        body["id"].as_str().unwrap().to_owned()
    }

    pub fn thought(&self, id: &str) -> Value {
        self.get(&format!("/api/v1/thoughts/{id}"))
    }

    pub fn thought_when(&self, id: &str, ready: impl Fn(&Value) -> bool) -> Value {
        eventually(|| self.thought(id), ready)
    }

    pub fn ending(&self, id: &str) -> Value {
        self.thought_when(id, |thought| !thought["ended_at"].is_null())
    }

    pub fn stream(&self) -> Result<Stream, tungstenite::Error> {
        let (socket, _) = tungstenite::connect(format!("ws://{}/api/v1/stream", self.address))?;
        let MaybeTlsStream::Plain(tcp) = socket.get_ref() else { unreachable!() };
        tcp.set_read_timeout(Some(PATIENCE)).unwrap();
        Ok(Stream(socket))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Stream {
    pub fn next(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }
}

pub fn parsed(response: Response<String>) -> (u16, Value) {
    let body = serde_json::from_str(response.body()).unwrap_or_else(|_| panic!("not JSON: {response:?}"));
    (response.status().as_u16(), body)
}

pub fn eventually<T: std::fmt::Debug>(mut look: impl FnMut() -> T, ready: impl Fn(&T) -> bool) -> T {
    let began = Instant::now();
    loop {
        let seen = look();
        if ready(&seen) {
            return seen;
        }
        assert!(began.elapsed() < PATIENCE, "still waiting, having last seen {seen:?}");
        sleep(Duration::from_millis(20));
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

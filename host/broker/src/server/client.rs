//! HTTP to a model server, with a limit on everything that the server controls.

use std::{net::IpAddr, sync::Arc, time::Duration};

use reqwest::{
    RequestBuilder, Url,
    header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER},
    redirect::Policy,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::sync::Semaphore;

use super::completion::Completion;
use crate::{CallError, ConfigError};

/// As many as llama-server takes by default. A call's time limit starts only once it has its turn.
const CALLS_AT_ONCE: usize = 4;
const MAX_REPLY_BYTES: usize = 256 << 10;
const MAX_LIST_BYTES: usize = 8 << 20;
const TRIES: u32 = 3;
const PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub(crate) struct Client {
    http: reqwest::Client,
    base: Url,
    timeout: Duration,
    turns: Arc<Semaphore>,
}

/// One try that failed, and how long the server asked to be left alone.
struct Setback {
    error: CallError,
    pause: Option<Duration>,
}

impl Client {
    pub fn new(url: &str, key: Option<&str>, timeout: Duration, free: bool) -> Result<Self, ConfigError> {
        let base = base(url)?;
        let host = base.host_str().ok_or(ConfigError::Malformed)?;
        let local = host == "localhost"
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
        if !local && !free {
            return Err(ConfigError::Priced { host: host.to_owned() });
        }
        let mut headers = HeaderMap::new();
        if let Some(key) = key.map(str::trim).filter(|key| !key.is_empty()) {
            let mut bearer = HeaderValue::try_from(format!("Bearer {key}")).map_err(|_| ConfigError::Key)?;
            bearer.set_sensitive(true);
            headers.insert(AUTHORIZATION, bearer);
        }
        // A redirect or a proxy could carry a call that was allowed as local to another machine.
        let http = reqwest::Client::builder().default_headers(headers).redirect(Policy::none());
        let http = if local { http.no_proxy() } else { http };
        let http = http.build().map_err(|error| ConfigError::Client(error.to_string()))?;
        Ok(Self { http, base, timeout, turns: Arc::new(Semaphore::new(CALLS_AT_ONCE)) })
    }

    /// As much of the address as is safe to show.
    pub fn origin(&self) -> String {
        self.base.origin().ascii_serialization()
    }

    pub async fn first_model(&self) -> Result<String, CallError> {
        #[derive(Deserialize)]
        struct List {
            data: Vec<Listed>,
        }
        #[derive(Deserialize)]
        struct Listed {
            id: String,
        }
        let list: List =
            self.persist(|| receive(self.http.get(self.route("models")), MAX_LIST_BYTES)).await?;
        let first = list.data.into_iter().next();
        first.map(|model| model.id).ok_or_else(|| CallError::Model("it lists none".to_owned()))
    }

    pub(super) async fn complete(&self, request: &Value) -> Result<Completion, CallError> {
        self.persist(|| async {
            let request = self.http.post(self.route("chat/completions")).json(request);
            let completion: Completion = receive(request, MAX_REPLY_BYTES).await?;
            completion.error().map_or(Ok(completion), |error| Err(error.into()))
        })
        .await
    }

    /// Waits for a turn, then tries until success, a lasting failure or the time limit.
    async fn persist<T, F: Future<Output = Result<T, Setback>>>(
        &self,
        attempt: impl Fn() -> F,
    ) -> Result<T, CallError> {
        let _turn = self.turns.acquire().await;
        let tries = async {
            let mut tried = 0;
            loop {
                tried += 1;
                let Setback { error, pause } = match attempt().await {
                    Ok(reply) => return Ok(reply),
                    Err(setback) => setback,
                };
                let pause = pause.unwrap_or(PAUSE * tried);
                let passing =
                    matches!(error, CallError::Unreachable | CallError::Server { status: 408 | 429 | 500.. });
                if !passing || tried == TRIES || pause >= self.timeout {
                    return Err(error);
                }
                tokio::time::sleep(pause).await;
            }
        };
        let timed_out = CallError::TimedOut { seconds: self.timeout.as_secs() };
        tokio::time::timeout(self.timeout, tries).await.unwrap_or(Err(timed_out))
    }

    fn route(&self, route: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{route}", self.base.path()));
        url
    }
}

/// The address that routes hang from. One that names no version of the API gets `/v1`.
fn base(url: &str) -> Result<Url, ConfigError> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or(ConfigError::Malformed)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(ConfigError::Credentials);
    }
    let path = url.path().trim_end_matches('/').trim_end_matches("/chat/completions");
    let versioned = path.split("/v").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    url.set_path(&if versioned { path.to_owned() } else { format!("{path}/v1") });
    Ok(url)
}

async fn receive<T: DeserializeOwned>(request: RequestBuilder, limit_bytes: usize) -> Result<T, Setback> {
    let mut response = request.send().await.map_err(|_| CallError::Unreachable)?;
    if !response.status().is_success() {
        let seconds = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let error = CallError::Server { status: response.status().as_u16() };
        return Err(Setback { error, pause: seconds.map(Duration::from_secs) });
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|_| CallError::Unreachable)? {
        if body.len() + chunk.len() > limit_bytes {
            return Err(CallError::Oversized { limit_bytes }.into());
        }
        body.extend(chunk);
    }
    Ok(serde_json::from_slice(&body).map_err(|_| CallError::Nonsense)?)
}

impl From<CallError> for Setback {
    fn from(error: CallError) -> Self {
        Self { error, pause: None }
    }
}

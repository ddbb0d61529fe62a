//! How much one visitor may ask for. Nothing that identifies them is ever written down.

use std::{
    collections::HashMap,
    hash::Hash,
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::http::{HeaderMap, StatusCode, header};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use human42_policy::Parameters;
use human42_wit::Digest;
use rustix::process::{Resource, getrlimit};

use crate::{
    exposure::Client,
    problem::{Code, Problem},
};

const COOKIE: &str = "human42_session=";

/// How many senders are remembered before those that are back to a clean slate are forgotten.
const REMEMBERED: usize = 10_000;

/// The open files that streams leave for everything else.
const SPARE_FILES: u64 = 512;

pub struct Limits {
    by_address: DefaultKeyedRateLimiter<Client>,
    by_session: DefaultKeyedRateLimiter<Session>,
    dry_runs: DefaultKeyedRateLimiter<Client>,
    signing_key: [u8; 32],
    streams: Arc<Mutex<Streams>>,
    most_streams: u64,
    streams_per_address: u32,
}

#[derive(Default)]
struct Streams {
    open: u64,
    by_address: HashMap<Client, u32>,
}

/// Tells one session from another, and means nothing once the process has ended.
pub type Visitor = Digest;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Session {
    Cookie(String),
    /// Clients without a cookie share one session an address, so dropping the cookie gains nothing.
    Cookieless(Client),
}

/// One open stream. Dropping it frees the place.
pub struct StreamPermit {
    client: Client,
    streams: Arc<Mutex<Streams>>,
}

impl Limits {
    pub fn new(parameters: &Parameters) -> Self {
        let quota = |per_minute| Quota::per_minute(NonZeroU32::new(per_minute).unwrap_or(NonZeroU32::MIN));
        let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
        Self {
            dry_runs: RateLimiter::keyed(quota(parameters.dry_runs_per_minute)),
            most_streams: (files - SPARE_FILES.min(files / 2)).min(parameters.connections.into()),
            by_address: RateLimiter::keyed(quota(parameters.address_per_minute)),
            by_session: RateLimiter::keyed(quota(parameters.session_per_minute)),
            signing_key: human42_engine::random(),
            streams: Arc::default(),
            streams_per_address: parameters.connections_per_address,
        }
    }

    /// Counts one thought against its sender.
    pub fn admit_thought(&self, client: Client, headers: &HeaderMap) -> Result<(), Problem> {
        let session =
            self.session(headers).map_or(Session::Cookieless(client), |id| Session::Cookie(id.to_owned()));
        // The session goes first, so that one eager tab does not use up its neighbours' share.
        count(&self.by_session, &session, "You are sending thoughts faster than the mind takes them.")?;
        count(&self.by_address, &client, "Too many thoughts have come from your address.")
    }

    pub fn admit_dry_run(&self, client: Client) -> Result<(), Problem> {
        count(&self.dry_runs, &client, "Too many dry runs have come from your address.")
    }

    pub fn admit_stream(&self, client: Client) -> Result<StreamPermit, Problem> {
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        if streams.open >= self.most_streams {
            let message = "The stream has no room for another watcher. Poll /api/v1/snapshot instead.";
            return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, Code::Crowded, message));
        }
        let open = streams.by_address.entry(client).or_default();
        if *open >= self.streams_per_address {
            return Err(Problem::rate_limited(
                "Your address has too many streams open.",
                Duration::from_secs(9),
            ));
        }
        *open += 1;
        streams.open += 1;
        Ok(StreamPermit { client, streams: self.streams.clone() })
    }

    /// Whether the stream has no room for anyone.
    pub fn is_crowded(&self) -> bool {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner).open >= self.most_streams
    }

    pub fn visitor(&self, headers: &HeaderMap) -> Option<Visitor> {
        self.session(headers).map(|id| self.sign(&format!("visitor {id}")))
    }

    /// A `Set-Cookie` value, for a browser that has no session yet.
    pub fn new_session(&self, headers: &HeaderMap) -> Option<String> {
        self.session(headers).is_none().then(|| {
            let id = hex::encode(human42_engine::random::<16>());
            format!("{COOKIE}{id}.{}; Path=/; HttpOnly; SameSite=Lax", self.sign(&id))
        })
    }

    fn session<'a>(&self, headers: &'a HeaderMap) -> Option<&'a str> {
        let cookies = headers.get(header::COOKIE)?.to_str().ok()?;
        let (id, signature) =
            cookies.split(';').find_map(|cookie| cookie.trim().strip_prefix(COOKIE))?.split_once('.')?;
        (signature.parse().ok() == Some(self.sign(id))).then_some(id)
    }

    fn sign(&self, id: &str) -> Digest {
        Digest::salted(&self.signing_key, id.as_bytes())
    }
}

fn count<K: Clone + Eq + Hash>(
    limiter: &DefaultKeyedRateLimiter<K>,
    key: &K,
    refusal: &str,
) -> Result<(), Problem> {
    if limiter.len() % REMEMBERED == REMEMBERED - 1 {
        limiter.retain_recent();
    }
    limiter
        .check_key(key)
        .map_err(|until| Problem::rate_limited(refusal, until.wait_time_from(limiter.clock().now())))
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        streams.open -= 1;
        match streams.by_address.get_mut(&self.client) {
            Some(open @ 2..) => *open -= 1,
            _ => drop(streams.by_address.remove(&self.client)),
        }
    }
}

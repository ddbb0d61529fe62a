//! Choosing what is on show, and fetching its words.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use axum::body::Bytes;
use human42_engine::{Audience, Dossier, Engine, Error, View, now};
use human42_mind::thought::{Thought, ThoughtId};

use crate::{
    compression,
    views::{self, Snapshot},
};

const PLACES: usize = 10;
const NEWEST: usize = 8;
/// How many of the latest endings keep their debates. The rest are fetched by whoever opens them.
const UNABRIDGED: usize = 2;

/// How long an encoded snapshot serves: at most while nothing changes, and regardless for a crowd.
pub const SHELF_LIFE: Duration = Duration::from_secs(1);

type Dossiers = BTreeMap<ThoughtId, Arc<Dossier>>;

pub struct Show {
    engine: Engine,
    /// What the last snapshot read, so that the next reads only what changed.
    last: Mutex<Arc<Dossiers>>,
    encoded: tokio::sync::Mutex<Option<Arc<Encoded>>>,
}

/// A snapshot as it is sent.
pub struct Encoded {
    pub json: Bytes,
    gzip: OnceLock<Bytes>,
    of: (Arc<View>, bool),
    made: Instant,
}

impl Encoded {
    pub fn gzip(&self) -> Bytes {
        self.gzip.get_or_init(|| compression::gzip(&self.json).into()).clone()
    }
}

impl Show {
    pub fn new(engine: Engine) -> Self {
        Self { engine, last: Mutex::default(), encoded: Default::default() }
    }

    /// The snapshot, encoded once for all who ask together.
    pub async fn encoded(&self, is_crowded: bool) -> Result<Arc<Encoded>, Error> {
        let (mut kept, view) = (self.encoded.lock().await, self.engine.view());
        let serves = |kept: &&Arc<Encoded>| {
            let (shown, was_crowded) = &kept.of;
            kept.made.elapsed() < SHELF_LIFE
                && *was_crowded == is_crowded
                && (is_crowded || Arc::ptr_eq(shown, &view))
        };
        if let Some(kept) = kept.as_ref().filter(serves) {
            return Ok(kept.clone());
        }
        let snapshot = Snapshot { crowded: is_crowded, ..self.snapshot().await? };
        let json = serde_json::to_vec(&snapshot).expect("views have only text as keys").into();
        let encoded = Encoded { json, gzip: OnceLock::new(), of: (view, is_crowded), made: Instant::now() };
        Ok(kept.insert(Arc::new(encoded)).clone())
    }

    pub async fn snapshot(&self) -> Result<Snapshot, Error> {
        let view = self.engine.view();
        let thoughts = view.mind.thoughts();
        let mut places: Vec<_> = view.mind.places().collect();
        places.sort_unstable();
        places.truncate(PLACES);
        let newest = thoughts.live().rev().filter(|thought| thought.passed).take(NEWEST);
        let shown: BTreeMap<ThoughtId, &Arc<Thought>> = thoughts
            .deliberating()
            .chain(newest)
            .chain(thoughts.recent())
            .map(|thought| (thought.id, thought))
            .collect();
        let placed = places.iter().filter_map(|place| thoughts.get(place.thought));
        let dossiers = self.dossiers(placed.chain(shown.values().copied()).cloned().collect()).await?;
        let old = Vec::from_iter(thoughts.recent().rev().skip(UNABRIDGED).map(|thought| thought.id));
        let show = |id: &ThoughtId| {
            let thought = views::Thought::new(&dossiers[id], &view.mind, &view.scores);
            if old.contains(id) { thought.abridged() } else { thought }
        };
        Ok(Snapshot {
            crowded: false,
            now: now().0,
            mind: views::Mind::new(&view),
            roster: views::Agent::all(&view.mind),
            leaderboard: places
                .into_iter()
                .map(|place| views::Place::new(place, &dossiers[&place.thought]))
                .collect(),
            thoughts: shown.keys().map(show).collect(),
        })
    }

    async fn dossiers(&self, thoughts: Vec<Arc<Thought>>) -> Result<Arc<Dossiers>, Error> {
        let last = self.last.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut dossiers = Dossiers::new();
        for thought in thoughts {
            let dossier = match last.get(&thought.id).filter(|known| Arc::ptr_eq(&known.thought, &thought)) {
                Some(unchanged) => unchanged.clone(),
                None => Arc::new(self.engine.archive().dossier(thought, Audience::Public).await?),
            };
            dossiers.insert(dossier.thought.id, dossier);
        }
        let dossiers = Arc::new(dossiers);
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = dossiers.clone();
        Ok(dossiers)
    }
}

//! Choosing what is on show, and fetching its words.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use human42_engine::{Audience, Dossier, Engine, Error, now};
use human42_mind::thought::{Thought, ThoughtId};

use crate::views::{self, Snapshot};

const PLACES: usize = 10;
const NEWEST: usize = 8;

type Dossiers = BTreeMap<ThoughtId, Arc<Dossier>>;

pub struct Show {
    engine: Engine,
    /// What the last snapshot read, so that the next reads only what changed.
    last: Mutex<Arc<Dossiers>>,
}

impl Show {
    pub fn new(engine: Engine) -> Self {
        Self { engine, last: Mutex::default() }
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
        Ok(Snapshot {
            now: now().0,
            mind: views::Mind::new(&view),
            roster: Arc::new(views::Agent::all(&view.mind)),
            leaderboard: places
                .into_iter()
                .map(|place| views::Place::new(place, &dossiers[&place.thought]))
                .collect(),
            thoughts: shown
                .keys()
                .map(|id| Arc::new(views::Thought::new(&dossiers[id], &view.mind, &view.scores)))
                .collect(),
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

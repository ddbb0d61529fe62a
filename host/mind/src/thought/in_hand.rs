//! The thoughts that the mind keeps in memory.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Event, Sensed, Stage, Thought, ThoughtId};
use crate::{OutOfPlace, Time};

/// How many ended thoughts stay on show.
const RECENT: usize = 8;

/// Every live thought, and the last few public ones that ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thoughts {
    received: u64,
    live: BTreeMap<ThoughtId, Arc<Thought>>,
    recent: VecDeque<Arc<Thought>>,
}

impl Thoughts {
    /// How many the world has ever received.
    pub fn received(&self) -> u64 {
        self.received
    }

    /// The thought with this id, if it is live or has only just ended.
    pub fn get(&self, id: ThoughtId) -> Option<&Arc<Thought>> {
        self.live.get(&id).or_else(|| self.recent.iter().find(|thought| thought.id == id))
    }

    /// Those that have not ended, oldest first.
    pub fn live(&self) -> impl DoubleEndedIterator<Item = &Arc<Thought>> {
        self.live.values()
    }

    /// The last few that were public and have ended, in the order that they did.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Arc<Thought>> {
        self.recent.iter()
    }

    /// Those that wait for the owner, oldest first.
    pub fn held(&self) -> impl Iterator<Item = &Arc<Thought>> {
        self.live().filter(|thought| matches!(thought.stage, Stage::Held { .. }))
    }

    /// Those that have a committee.
    pub fn deliberating(&self) -> impl Iterator<Item = &Arc<Thought>> {
        self.live()
            .filter(|thought| matches!(thought.stage, Stage::Seated(_) | Stage::Arguing | Stage::Voting(_)))
    }

    /// The pool.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (&Thought, &Arc<Sensed>)> {
        self.live()
            .filter(|thought| matches!(thought.stage, Stage::Waiting))
            .filter_map(|thought| Some((&**thought, thought.sensed.as_ref()?)))
    }

    /// Those that the mind itself still has to deal with.
    pub(crate) fn in_hand(&self) -> impl Iterator<Item = &Arc<Thought>> {
        self.live().filter(|thought| !matches!(thought.stage, Stage::Held { .. }))
    }

    pub(crate) fn stage(&self, id: ThoughtId) -> Option<&Stage> {
        self.live.get(&id).map(|thought| &thought.stage)
    }

    pub(crate) fn next_id(&self) -> ThoughtId {
        ThoughtId(self.received + 1)
    }

    pub(crate) fn set_total(&mut self, id: ThoughtId, total: i32) -> Result<(), OutOfPlace> {
        Arc::make_mut(self.live.get_mut(&id).ok_or(OutOfPlace)?).total = Some(total);
        Ok(())
    }

    /// Returns the thought as the event left it.
    pub(crate) fn apply(
        &mut self,
        at: Time,
        id: ThoughtId,
        event: &Event,
    ) -> Result<Arc<Thought>, OutOfPlace> {
        if let (Event::Received(arrival), true) = (event, id == self.next_id()) {
            self.received += 1;
            return Ok(self
                .live
                .entry(id)
                .or_insert(Arc::new(Thought::new(id, at, arrival.clone())))
                .clone());
        }
        let thought = self.live.get_mut(&id).ok_or(OutOfPlace)?;
        Arc::make_mut(thought).apply(at, event)?;
        let thought = thought.clone();
        if thought.ended_at().is_some() {
            self.live.remove(&id);
            self.recent.extend(thought.passed.then(|| thought.clone()));
            self.recent.drain(..self.recent.len().saturating_sub(RECENT));
        }
        Ok(thought)
    }
}

//! A bug for each invariant. Each is planted in the real writer, so the world that is checked really has it.

use std::sync::Arc;

use human42_engine::Bug;
use human42_mind::{
    Decision, Event, Mind, Time, merit,
    thought::{self, ThoughtId},
    triage,
};
use human42_store::Batch;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::Invariant;

impl Bug for Invariant {
    fn spoil_decision(&self, before: &Mind, at: Time, decision: &mut Decision) {
        let mut mind = before.clone();
        decision.events.iter_mut().for_each(|event| self.spoil(event));
        // What the mind decided after a spoiled event may no longer follow from it.
        decision.events.retain(|event| mind.apply(at, event).is_ok());
        decision.mind = mind;
    }

    fn spoil_batch(&self, batch: &mut Batch) {
        match self {
            Self::Seal => batch.words.extend(batch.sealed.clone()),
            Self::Replay => batch.entries.retain(|entry| entry.kind != "merit.appraised"),
            _ => {}
        }
    }
}

impl Invariant {
    fn spoil(self, event: &mut Event) {
        match (self, event) {
            (Self::Attention, Event::Tick(triage::Event::Triaged(triaged))) => {
                // On an idea that is never seated, so that nothing hands the excess back.
                triaged.committed.values_mut().flatten().for_each(|it| *it = (ThoughtId(0), it.1 * 10));
            }
            (Self::Standing, Event::Merit(merit::Event::Judged(judgement))) => {
                Arc::make_mut(judgement).vindicated.values_mut().for_each(|gain| *gain += 1);
            }
            (Self::Committee, Event::Thought(_, thought::Event::Seated { committee, .. })) => {
                forge(committee, |members| drop(members.as_array_mut().and_then(Vec::pop)));
            }
            (Self::Room, Event::Thought(_, thought::Event::Closed(tally))) => {
                tally.stances.values_mut().flatten().for_each(|stance| forge(stance, |it| *it = 10.into()));
            }
            (Self::Ending, Event::Thought(_, thought::Event::Paused { until })) => until.0 *= 2,
            _ => {}
        }
    }
}

/// The mind's types cannot hold a bad value, so one is forged in their stored form.
fn forge<T: Serialize + DeserializeOwned>(value: &mut T, change: impl FnOnce(&mut Value)) {
    let mut stored = serde_json::to_value(&*value).expect("every event can be stored");
    change(&mut stored);
    *value = serde_json::from_value(stored).expect("a forgery keeps its shape");
}

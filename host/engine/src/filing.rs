//! The words that events stand for: filing them and finding them again.

use std::collections::{BTreeMap, BTreeSet};

use human42_broker::Call;
use human42_mind::{
    Event, Mind,
    debate::Speech,
    roster::AgentId,
    thought::{self, Arrival, Ending, Stage},
};
use human42_store::{Batch, Words};
use human42_wit::Digest;
use serde::{Deserialize, Serialize};

/// What sort of words they are.
#[derive(Clone, Copy, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Text,
    Name,
    Vector,
    Speech,
    Vote,
    /// The record of a model call, or a copy of part of one. It is kept, and never shown.
    Call,
}

/// All that lies behind a vote's commitment.
#[derive(Serialize, Deserialize)]
pub struct SealedVote {
    /// As the model gave it, before it is held to the seat's room. None if the seat declined.
    pub stance: Option<i8>,
    pub reason: Option<String>,
    pub call: Call,
}

/// Adds to `batch` whatever `event` means for the words: those of `enclosed` that it names are filed, and
/// the seal is broken or its contents destroyed. Words that no event names are never stored.
pub fn follow(mind: &Mind, event: &Event, enclosed: &[Words], batch: &mut Batch) {
    let Event::Thought(id, event) = event else { return };
    let named = |digest: &Digest| enclosed.iter().find(|words| words.digest() == *digest);
    let own = |digest: &Digest| Some((id.0, named(digest)?.clone()));
    // What an agent is told and what it says may quote each thought that it recalled.
    let copies = |agent: &AgentId, digest: &Digest| {
        let debate = mind.thoughts().get(*id).and_then(|thought| thought.debate.as_deref());
        let quoted =
            debate.into_iter().flat_map(|debate| debate.recalled_by(agent)).map(|it| it.memory.thought);
        let quoted = BTreeSet::from_iter(quoted.filter(|quoted| quoted != id));
        Vec::from_iter(quoted.into_iter().filter_map(|quoted| {
            Some((quoted.0, Words { kind: Kind::Call.to_string(), ..named(digest)?.clone() }))
        }))
    };
    let said = |agent: &AgentId, digest: &Digest| own(digest).into_iter().chain(copies(agent, digest));
    match event {
        thought::Event::Received(Arrival { text, name, call, .. }) => {
            batch.words.extend([text].into_iter().chain(name).chain(call).filter_map(own));
        }
        thought::Event::Passed => batch.index.push(id.0),
        thought::Event::Assessed { vector, .. } => batch.words.extend(own(vector)),
        thought::Event::Spoke(Speech { speaker, text, call, .. }) => {
            batch.words.extend(text.iter().chain(call).flat_map(|digest| said(speaker, digest)));
        }
        thought::Event::Stayed { agent, call } => batch.words.extend(said(agent, call)),
        thought::Event::Cast { commitment, .. } => batch.sealed.extend(own(commitment)),
        thought::Event::Closed(_) => {
            batch.publish.push(id.0);
            if let Some(Stage::Closed { ballot, .. }) = mind.thoughts().get(*id).map(|thought| &thought.stage)
            {
                batch
                    .words
                    .extend(ballot.casts().iter().flat_map(|cast| copies(&cast.agent, &cast.commitment)));
            }
        }
        thought::Event::Voided { .. } | thought::Event::Ended(Ending::Refused(_)) => batch.discard.push(id.0),
        _ => {}
    }
}

/// One thought's words. Each is found by hashing it, so any that was altered is as good as missing.
#[derive(Default)]
pub struct Filed(BTreeMap<Digest, Vec<u8>>);

impl Filed {
    pub fn new(words: impl IntoIterator<Item = Words>) -> Self {
        Self(words.into_iter().map(|words| (words.digest(), words.body)).collect())
    }

    pub fn bytes(&self, digest: Digest) -> Option<&[u8]> {
        self.0.get(&digest).map(Vec::as_slice)
    }

    pub fn text(&self, digest: Digest) -> Option<String> {
        str::from_utf8(self.bytes(digest)?).ok().map(str::to_owned)
    }

    pub fn vote(&self, commitment: Digest) -> Option<SealedVote> {
        serde_json::from_slice(self.bytes(commitment)?).ok()
    }

    /// The stance behind every commitment among them.
    pub fn stances(&self) -> BTreeMap<Digest, Option<i8>> {
        self.0.keys().filter_map(|&digest| Some((digest, self.vote(digest)?.stance))).collect()
    }
}

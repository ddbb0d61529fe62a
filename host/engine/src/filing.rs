//! The words that events stand for: salting them, filing them and finding them again.

use std::collections::BTreeMap;

use human42_broker::{Answer, Call, Utterance};
use human42_mind::thought::{self, Arrival};
use human42_store::{Batch, Words};
use human42_wit::Digest;
use serde::{Deserialize, Serialize};

/// What sort of words they are.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Text,
    Name,
    Vector,
    Vote,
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

impl From<Utterance> for SealedVote {
    fn from(Utterance { answer, call }: Utterance) -> Self {
        match answer {
            Answer::Cast { stance, reason } => Self { stance: Some(stance), reason: Some(reason), call },
            Answer::Declined => Self { stance: None, reason: None, call },
        }
    }
}

/// Salts come from the operating system and never from a seed, or a commitment could be guessed.
pub fn salt(kind: Kind, body: impl Into<Vec<u8>>) -> Words {
    Words { kind: kind.to_string(), salt: random(), body: body.into() }
}

/// Bytes from the operating system, fit for a secret.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies randomness");
    bytes
}

/// Adds to `batch` whatever `event` means for the words: those of `enclosed` that it names are filed, and
/// the seal is broken or its contents destroyed. Words that no event names are never stored.
pub fn follow(event: &human42_mind::Event, enclosed: &[Words], batch: &mut Batch) {
    let human42_mind::Event::Thought(id, event) = event else { return };
    let named =
        |digest: &Digest| enclosed.iter().find(|words| words.digest() == *digest).map(|w| (id.0, w.clone()));
    match event {
        thought::Event::Received(Arrival { text, name, call, .. }) => {
            batch.words.extend([text].into_iter().chain(name).chain(call).filter_map(named));
        }
        thought::Event::Assessed { vector, .. } => batch.words.extend(named(vector)),
        thought::Event::Cast { commitment, .. } => batch.sealed.extend(named(commitment)),
        thought::Event::Closed(_) => batch.publish.push(id.0),
        thought::Event::Voided { .. } => batch.discard.push(id.0),
        _ => {}
    }
}

/// One thought's words. Each is found by hashing it, so any that was altered is as good as missing.
#[derive(Default)]
pub struct Filed(BTreeMap<Digest, Vec<u8>>);

impl Filed {
    pub fn new(words: Vec<Words>) -> Self {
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

//! Where salts and secrets come from.

use std::sync::{Arc, Mutex, PoisonError};

use fastrand::Rng;
use human42_store::Words;

use crate::filing::Kind;

/// The operating system, unless a world is meant to come out the same twice. A world that anyone else can
/// watch never uses a seed, or its commitments could be guessed.
#[derive(Clone, Default)]
pub(crate) struct Salts(Option<Arc<Mutex<Rng>>>);

impl Salts {
    pub fn seeded(seed: u64) -> Self {
        Self(Some(Arc::new(Mutex::new(Rng::with_seed(seed)))))
    }

    pub fn words(&self, kind: Kind, body: impl Into<Vec<u8>>) -> Words {
        Words { kind: kind.to_string(), salt: self.bytes(), body: body.into() }
    }

    pub fn bytes<const N: usize>(&self) -> [u8; N] {
        let Some(dice) = &self.0 else { return random() };
        let mut bytes = [0; N];
        dice.lock().unwrap_or_else(PoisonError::into_inner).fill(&mut bytes);
        bytes
    }
}

/// Bytes from the operating system, fit for a secret.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies randomness");
    bytes
}

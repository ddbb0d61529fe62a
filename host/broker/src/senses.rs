//! What the mind can tell about a thought before any agent sees it: moderation, features and topics.

mod assessor;
mod corpus;
mod encoder;
mod moderator;
mod probe;
mod prose;
mod scripted;
mod topics;
mod vector;
mod wording;

#[cfg(test)]
mod tests;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use human42_policy::{Readings, Target, Topic, assessor::FITTED, thoughts};
use unicode_normalization::UnicodeNormalization;

pub use self::{corpus::Corpus, vector::Vector};
use self::{encoder::Encoder, prose::Prose, topics::Topics};
use crate::CallError;

/// Moderation, features and topics. A cheap handle; its methods block and keep a core busy.
#[derive(Clone)]
pub struct Senses(Source);

#[derive(Clone)]
enum Source {
    Embedded { encoder: Arc<Encoder>, topics: Arc<Topics> },
    Scripted,
}

/// What the moderator makes of a text. Likelihoods are in thousandths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It may enter the stream.
    Pass,
    /// The owner must look at it first.
    Hold {
        /// The prohibited class that it most resembles.
        class: String,
        /// How likely it is to be prohibited.
        likelihood: u16,
    },
    /// It is refused. The embedded moderator never says so.
    Drop {
        /// The prohibited class that it falls in.
        class: String,
        /// How likely it is to be prohibited.
        likelihood: u16,
    },
}

/// What was read from a thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// Every feature but those that come from its envelope, which read 0.
    pub readings: Readings,
    /// The guarded part of the mind that it would change, if any.
    pub target: Option<Target>,
}

/// Why the embedded senses could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error("could not load {path}: {reason}")]
pub struct SensesError {
    path: PathBuf,
    reason: String,
}

impl Senses {
    /// A stand-in that needs no model.
    pub fn scripted() -> Self {
        Self(Source::Scripted)
    }

    /// Loads all-MiniLM-L6-v2 from its three files.
    pub fn embedded(config: &Path, tokenizer: &Path, weights: &Path) -> Result<Self, SensesError> {
        let encoder = Arc::new(Encoder::load(config, tokenizer, weights)?);
        Ok(Self(Source::Embedded { encoder, topics: Arc::default() }))
    }

    /// The same senses, with a cache of topics of their own that no other caller ever waits for.
    pub fn apart(&self) -> Self {
        match &self.0 {
            Source::Embedded { encoder, .. } => {
                Self(Source::Embedded { encoder: encoder.clone(), topics: Arc::default() })
            }
            Source::Scripted => Self::scripted(),
        }
    }

    /// The model behind the readings, with the version of the scales that are fitted to it.
    pub fn name(&self) -> &str {
        match self.0 {
            Source::Embedded { .. } => "all-MiniLM-L6-v2 (scales 2)",
            Source::Scripted => "scripted",
        }
    }

    /// Rules on each text.
    pub fn moderate(&self, texts: &[String]) -> Result<Vec<Ruling>, CallError> {
        let texts = &Vec::from_iter(texts.iter().map(|text| plain(text)));
        match &self.0 {
            Source::Embedded { encoder, .. } => moderator::moderate(encoder, texts),
            Source::Scripted => Ok(texts.iter().map(|text| scripted::moderate(text)).collect()),
        }
    }

    /// Places each text in the space of meanings.
    pub fn embed(&self, texts: &[String]) -> Result<Vec<Vector>, CallError> {
        let texts = &Vec::from_iter(texts.iter().map(|text| plain(text)));
        match &self.0 {
            Source::Embedded { encoder, .. } => encoder.embed(texts),
            Source::Scripted => Ok(texts.iter().map(|text| scripted::embed(text)).collect()),
        }
    }

    /// Reads every feature but `source.*` and `attributed`, which the caller sets from the envelope.
    pub fn assess(&self, text: &str, vector: &Vector, corpus: &Corpus) -> Assessment {
        let text = &plain(text);
        let prose = Prose::new(text);
        let mut readings = wording::read(&prose);
        corpus.read(vector, &mut readings);
        let target = match self.0 {
            Source::Embedded { .. } => assessor::read(&FITTED, &prose, vector, &mut readings),
            Source::Scripted => scripted::assess(text, &mut readings),
        };
        Assessment { readings, target }
    }

    /// How much each text, given with its vector, is about each topic: `result[text][topic]`, in thousandths.
    ///
    /// Only the first call with a topic pays for embedding it, and that call may pass no texts.
    pub fn read_topics<'a>(
        &self,
        topics: &[Topic],
        texts: impl IntoIterator<Item = (&'a str, &'a Vector)>,
    ) -> Result<Vec<Vec<i16>>, CallError> {
        let texts = &Vec::from_iter(texts);
        match &self.0 {
            Source::Embedded { encoder, topics: known } => {
                known.read(encoder, self.built_in_vectors(), topics, texts)
            }
            Source::Scripted => Ok(scripted::read_topics(topics, texts)),
        }
    }

    /// The built-in thoughts with their vectors.
    pub fn built_in(&self) -> impl Iterator<Item = (&str, &Vector)> {
        thoughts::built_in().iter().map(|thought| thought.text.as_str()).zip(self.built_in_vectors())
    }

    /// The vectors of the built-in thoughts, in order, at no model cost.
    fn built_in_vectors(&self) -> &[Vector] {
        static RECORDED: LazyLock<Vec<Vector>> = LazyLock::new(|| {
            thoughts::VECTORS.chunks(vector::WIDTH).filter_map(Vector::from_bytes).collect()
        });
        static SCRIPTED: LazyLock<Vec<Vector>> = LazyLock::new(|| {
            thoughts::built_in().iter().map(|thought| scripted::embed(&thought.text)).collect()
        });
        match self.0 {
            Source::Embedded { .. } => &RECORDED,
            Source::Scripted => &SCRIPTED,
        }
    }
}

impl SensesError {
    fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// Text that looks the same reads the same, however its accents and spaces are encoded.
fn plain(text: &str) -> String {
    text.nfc().map(|c| if c.is_whitespace() && c != '\n' { ' ' } else { c }).collect()
}

fn thousandths(share: f32) -> i16 {
    (share * 1000.0).round() as i16
}

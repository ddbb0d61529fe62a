//! The cage: everything that the mind may read and never change. It is data with a typed loader,
//! and it knows nothing of any world's state.

mod feature;
mod parameters;
mod permissions;
mod vocabulary;

pub mod assessor;
pub mod copy;
pub mod moderation;
pub mod prompts;
pub mod thoughts;

pub use feature::{Derivation, Feature, Readings, TOPIC_PREFIX, Topic};
pub use human42_wit::Hue;
pub use parameters::{Authority, Parameter, ParameterError, Parameters};
pub use permissions::{Actor, may_send};
pub use vocabulary::{Category, Kind, Source, Target};

/// The candidate that a misspelt `name` most likely meant, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const CLOSE: f64 = 0.6;
    let name = name.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::normalized_damerau_levenshtein(&name, candidate), candidate))
        .filter(|(likeness, _)| *likeness >= CLOSE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

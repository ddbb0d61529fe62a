//! What no thought may carry into the stream, and how the embedded moderator recognises it.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::assessor::{Fitted, Phrase};

/// The moderation policy.
pub static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    toml::from_str(include_str!("../moderation/classes.toml")).expect("the built-in classes are well formed")
});

/// The fit of each prohibited class to its examples.
pub static FITTED: LazyLock<Fitted> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../moderation/fitted.json"))
        .expect("the fitted classes are well formed")
});

/// The prohibited classes, and when to act on them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// The likelihood, in thousandths, from which the embedded moderator holds a thought.
    pub hold_from: u16,
    /// Each class, by the name that a ruling gives.
    pub classes: BTreeMap<String, Class>,
}

/// One kind of prohibited content.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// What falls in it, and what does not.
    pub description: String,
    /// Phrases that count towards it. None is enough alone.
    pub phrases: Vec<Phrase>,
}

//! Who may send which input to the mind.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

/// Whoever an input comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Actor {
    /// Anyone who can reach the server.
    Visitor,
    /// Whoever can open the world's folder.
    Owner,
    /// The engine's own timers, workers and model calls.
    Substrate,
}

static TABLE: LazyLock<BTreeMap<Actor, Vec<String>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../permissions.toml")).expect("the built-in permissions are well formed")
});

/// Whether the table lets `actor` send the input called `input`.
pub fn may_send(actor: Actor, input: &str) -> bool {
    TABLE.get(&actor).is_some_and(|inputs| inputs.iter().any(|allowed| allowed == input))
}

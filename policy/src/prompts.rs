//! What models are told.

use std::{collections::HashMap, sync::LazyLock};

use serde::{Deserialize, de::DeserializeOwned};

use crate::Feature;

/// A page of the site that a daydream can be about.
#[derive(Debug, Deserialize)]
pub struct Page {
    /// What a sentence calls it.
    pub name: String,
    /// What is on it.
    pub shows: String,
}

impl Page {
    /// Daydreams walk the site a page a turn.
    pub fn on_turn(turn: u64) -> &'static Self {
        #[derive(Deserialize)]
        struct Site {
            pages: Vec<Page>,
        }
        static SITE: LazyLock<Site> = LazyLock::new(|| parse(include_str!("../prompts/pages.toml")));
        &SITE.pages[(turn % SITE.pages.len() as u64) as usize]
    }
}

#[derive(Deserialize)]
struct Grounds {
    topic: String,
    features: HashMap<Feature, Sides>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sides {
    more: Option<String>,
    less: Option<String>,
}

static GROUNDS: LazyLock<Grounds> = LazyLock::new(|| parse(include_str!("../prompts/grounds.toml")));

/// A clause that says what it means for `feature` to read above or below typical, if that is worth saying.
pub fn ground(feature: Feature, above_typical: bool) -> Option<&'static str> {
    let sides = GROUNDS.features.get(&feature)?;
    if above_typical { sides.more.as_deref() } else { sides.less.as_deref() }
}

/// A clause that says that a thought touches the topic called `name`.
pub fn topic_ground(name: &str) -> String {
    GROUNDS.topic.replace("{topic}", &name.replace(['-', '_'], " "))
}

fn parse<T: DeserializeOwned>(file: &str) -> T {
    toml::from_str(file).expect("a test reads every prompt file")
}

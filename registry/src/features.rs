//! The features that one file may name: those of the contract, and its own topics.

use human42_policy::{Feature, TOPIC_PREFIX};

use crate::fault::{Fault, Span, listed, suggest};

pub struct Features {
    topics: Vec<String>,
}

impl Features {
    pub fn with_topics(topics: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { topics: topics.into_iter().map(|topic| format!("{TOPIC_PREFIX}{}", topic.as_ref())).collect() }
    }

    /// Every name, in the order that a contributor's component gets its columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        Feature::ALL.iter().map(|feature| feature.name()).chain(self.topics.iter().map(String::as_str))
    }

    /// Refuses a name that is no feature. It may have been meant as one of `others`.
    pub fn check(&self, name: &str, span: &Span, others: &[&str]) -> Result<(), Fault> {
        if self.names().any(|known| known == name) {
            return Ok(());
        }
        let (message, help) = if name == "paid_priority" {
            let help = "remove it; paying can change when a thought is scored, and never how";
            ("`paid_priority` takes no weight, and no agent can read it".to_owned(), help.to_owned())
        } else if name == "source" {
            let sources = listed(self.names().filter(|known| known.starts_with("source.")));
            ("`source` is several features".to_owned(), format!("each reads 1 or 0; use one of {sources}"))
        } else if name.starts_with("topic_affinity") {
            let help = "describe the topic under `topics`, then write `topic.` and its name";
            ("`topic_affinity` is written `topic.NAME`".to_owned(), help.to_owned())
        } else if let Some(topic) = name.strip_prefix(TOPIC_PREFIX) {
            let declared = self.topics.iter().filter_map(|known| known.strip_prefix(TOPIC_PREFIX));
            let help = match human42_policy::nearest(topic, declared) {
                Some(nearest) => format!("did you mean `{TOPIC_PREFIX}{nearest}`?"),
                None => format!("describe it under `topics`, as in `{topic}: a phrase about it`"),
            };
            (format!("unknown topic `{topic}`"), help)
        } else {
            let candidates = self.names().chain(others.iter().copied());
            (
                format!("unknown feature `{name}`"),
                suggest(name, candidates, "`human42 agent features` lists them all"),
            )
        };
        Err(Fault::new(span, message, help))
    }
}

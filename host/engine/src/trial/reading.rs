//! Takes the readings that agents on trial are shown.

use std::collections::BTreeMap;

use human42_broker::{CallError, Config, Corpus, Senses, Vector};
use human42_mind::thought::Sensed;
use human42_policy::{Readings, Source, Topic, thoughts};
use tokio::sync::OnceCell;

/// What to try agents on.
#[derive(Clone)]
pub enum Ideas {
    /// The built-in thoughts, as they were recorded.
    BuiltIn,
    /// Texts, each read as if a visitor had sent it to a new world.
    Texts(Vec<String>),
    /// Readings, with those of topics by name. A topic left out reads 0.
    Readings(Vec<(Readings, BTreeMap<String, i16>)>),
}

/// Loads a model only once some reading needs it.
pub struct Reader {
    models: Config,
    senses: OnceCell<Senses>,
}

impl Reader {
    /// A reader that would use these models.
    pub fn new(models: Config) -> Self {
        Self { models, senses: OnceCell::new() }
    }

    /// The ideas as each of several agents sees them, given the topics of each.
    pub async fn read(
        &self,
        ideas: &Ideas,
        agents: &[&BTreeMap<String, Topic>],
    ) -> Result<impl Iterator<Item = Vec<Sensed>> + use<>, CallError> {
        let (names, topics): (Vec<&String>, Vec<Topic>) =
            agents.iter().copied().flatten().map(|(name, topic)| (name, topic.clone())).unzip();
        let all: Vec<Sensed> = match ideas {
            Ideas::Readings(given) => {
                let read = |(readings, named): &(Readings, BTreeMap<_, _>)| Sensed {
                    readings: *readings,
                    topics: names.iter().map(|&name| *named.get(name).unwrap_or(&0)).collect(),
                };
                given.iter().map(read).collect()
            }
            Ideas::BuiltIn => self.built_in(&topics).await?,
            Ideas::Texts(texts) => self.texts(texts, Source::Visitor, &topics).await?,
        };
        let (counts, mut end) = (Vec::from_iter(agents.iter().map(|topics| topics.len())), 0);
        Ok(counts.into_iter().map(move |count| {
            end += count;
            let own = |Sensed { readings, topics }: &Sensed| Sensed {
                readings: *readings,
                topics: topics[end - count..end].to_vec(),
            };
            all.iter().map(own).collect()
        }))
    }

    /// The built-in thoughts, with their readings on `topics`.
    pub async fn built_in(&self, topics: &[Topic]) -> Result<Vec<Sensed>, CallError> {
        let read = if topics.is_empty() {
            vec![Vec::new(); thoughts::built_in().len()]
        } else {
            let senses = self.senses().await?;
            senses.read_topics(topics, senses.built_in())?
        };
        Ok(recorded(read))
    }

    /// Texts, each read as if it were the first thought of a new world.
    pub async fn texts(
        &self,
        texts: &[String],
        source: Source,
        topics: &[Topic],
    ) -> Result<Vec<Sensed>, CallError> {
        let senses = self.senses().await?;
        let vectors = senses.embed(texts)?;
        let texts = texts.iter().map(String::as_str).zip(&vectors);
        let assess = |((text, vector), topics): ((&str, &Vector), _)| {
            let mut readings = senses.assess(text, vector, &Corpus::default()).readings;
            readings.set(source.feature(), 1000);
            Sensed { readings, topics }
        };
        Ok(texts.clone().zip(senses.read_topics(topics, texts)?).map(assess).collect())
    }

    async fn senses(&self) -> Result<&Senses, CallError> {
        self.senses.get_or_try_init(|| Senses::load(&self.models)).await
    }
}

/// The built-in thoughts, given each one's readings on some topics.
pub(super) fn recorded(topics: Vec<Vec<i16>>) -> Vec<Sensed> {
    thoughts::built_in()
        .iter()
        .zip(topics)
        .map(|(it, topics)| Sensed { readings: it.readings, topics })
        .collect()
}

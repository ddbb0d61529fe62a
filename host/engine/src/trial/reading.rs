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
        let recorded = thoughts::built_in().iter().map(|thought| thought.readings);
        let all: Vec<(Readings, Vec<i16>)> = match ideas {
            Ideas::Readings(given) => {
                let read = |named: &BTreeMap<_, _>| {
                    names.iter().map(|&name| *named.get(name).unwrap_or(&0)).collect()
                };
                given.iter().map(|(readings, named)| (*readings, read(named))).collect()
            }
            Ideas::BuiltIn if topics.is_empty() => recorded.map(|readings| (readings, Vec::new())).collect(),
            Ideas::BuiltIn => {
                let senses = self.senses().await?;
                recorded.zip(senses.read_topics(&topics, senses.built_in())?).collect()
            }
            Ideas::Texts(texts) => {
                let senses = self.senses().await?;
                let vectors = senses.embed(texts)?;
                let assess = |(text, vector): (&str, &Vector)| {
                    let mut readings = senses.assess(text, vector, &Corpus::default()).readings;
                    readings.set(Source::Visitor.feature(), 1000);
                    readings
                };
                let texts = texts.iter().map(String::as_str).zip(&vectors);
                texts.clone().map(assess).zip(senses.read_topics(&topics, texts)?).collect()
            }
        };
        let (counts, mut end) = (Vec::from_iter(agents.iter().map(|topics| topics.len())), 0);
        Ok(counts.into_iter().map(move |count| {
            end += count;
            let own = |(readings, topics): &(Readings, Vec<i16>)| Sensed {
                readings: *readings,
                topics: topics[end - count..end].to_vec(),
            };
            all.iter().map(own).collect()
        }))
    }

    async fn senses(&self) -> Result<&Senses, CallError> {
        self.senses.get_or_try_init(|| Senses::load(&self.models)).await
    }
}

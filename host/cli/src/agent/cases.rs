//! What a contributor expects of their agent, from the `cases.toml` beside it.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail, ensure};
use human42_engine::trial::Ideas;
use human42_mind::wording;
use human42_policy::TOPIC_PREFIX;
use human42_registry::Manifest;
use human42_runner::Answer;
use human42_wit::Tier;
use serde::Deserialize;
use toml::Value;

use super::ideas;
use crate::options::read_text;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    idea: Option<String>,
    readings: Option<toml::Table>,
    score: Option<Score>,
    fired: Option<bool>,
    tier: Option<Tier>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a whole number such as -3, or a lowest and a highest such as [2, 10]")]
enum Score {
    Exactly(i8),
    Between([i8; 2]),
}

/// Each case with the idea that it is about. An agent with no such file has none.
pub fn read(path: &Path, agent: &Manifest, max_characters: u32) -> Result<Vec<(Case, Ideas)>> {
    if !path.try_exists()? {
        return Ok(Vec::new());
    }
    let file: File =
        toml::from_str(&read_text(path, MAX_BYTES)?).with_context(|| format!("in {}", path.display()))?;
    let with_idea = |case: Case| {
        let idea = case.idea(agent, max_characters);
        let idea = idea.with_context(|| format!("in {}, case {:?}", path.display(), case.name))?;
        Ok((case, idea))
    };
    file.case.into_iter().map(with_idea).collect()
}

impl Case {
    /// How an answer about this case's idea differs from what was expected.
    pub fn surprises(&self, answer: &Answer) -> Vec<String> {
        let (score, fired, tier) = (answer.scores[0], answer.fired[0] == 1, answer.tiers.first().copied());
        let wanted_score = self.score.and_then(|wanted| match wanted {
            Score::Exactly(wanted) => (score != wanted).then(|| wanted.to_string()),
            Score::Between([low, high]) => {
                (!(low..=high).contains(&score)).then(|| format!("{low} to {high}"))
            }
        });
        let bought = tier.map_or("none".to_owned(), |tier| tier.to_string());
        let surprises = [
            wanted_score.map(|wanted| format!("scored {score}, not {wanted}")),
            self.fired
                .filter(|&wanted| wanted != fired)
                .map(|_| if fired { "fired" } else { "did not fire" }.to_owned()),
            self.tier
                .filter(|&wanted| Some(wanted) != tier)
                .map(|wanted| format!("chose {bought}, not {wanted}")),
        ];
        surprises.into_iter().flatten().collect()
    }

    fn idea(&self, agent: &Manifest, max_characters: u32) -> Result<Ideas> {
        ensure!(
            self.score.is_some() || self.fired.is_some() || self.tier.is_some(),
            "it expects nothing; add `score`, `fired` or `tier`"
        );
        match (&self.idea, &self.readings) {
            (Some(text), None) => Ok(Ideas::Texts(vec![wording::thought(text, max_characters)?])),
            (None, Some(table)) => {
                let (readings, topics) = ideas::from_numbers(numbers(table, "")?)?;
                if let Some(topic) = topics.keys().find(|&topic| !agent.topics.contains_key(topic)) {
                    bail!("the agent file has no `{TOPIC_PREFIX}{topic}`");
                }
                Ok(Ideas::Readings(vec![(readings, topics)]))
            }
            _ => bail!("give it either `idea` or `readings`"),
        }
    }
}

/// TOML reads `topic.jam = 1` as a table inside a table, which this joins up again.
fn numbers(table: &toml::Table, prefix: &str) -> Result<BTreeMap<String, f64>> {
    let mut all = BTreeMap::new();
    for (key, value) in table {
        let name = format!("{prefix}{key}");
        match *value {
            Value::Integer(whole) => all.extend([(name, whole as f64)]),
            Value::Float(fraction) => all.extend([(name, fraction)]),
            Value::Table(ref inner) => all.extend(numbers(inner, &format!("{name}."))?),
            _ => bail!("the reading of {name:?} must be a number"),
        }
    }
    Ok(all)
}

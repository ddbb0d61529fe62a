//! What an agent file says, once it has been checked.

mod fields;
mod keys;
mod reader;
mod tools;

use std::collections::BTreeMap;

use human42_policy::{Category, Hue, Kind, Topic};
use human42_wit::tools::Tools;
use serde::{Serialize, Serializer, ser::SerializeMap};

pub use self::reader::{Behaviour, Setting, read};

/// What an agent file says. It serializes under the file's own keys and in its units, with `persona`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    /// The major version of the contract that it was written for.
    pub contract: u32,
    /// What the log and other agents call it.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// What part of a mind it is.
    pub category: Category,
    /// What it is after, in a sentence.
    pub want: String,
    /// Its colour at rest.
    pub hue: Hue,
    /// Whether it daydreams.
    pub generates: bool,
    /// The subjects that it watches for, by name.
    pub topics: BTreeMap<String, Topic>,
    /// Its weight on each feature, such as `effort` or `topic.invested`, in hundredths.
    pub values: BTreeMap<String, i16>,
    /// Its link to each agent that it stirs or calms, in thousandths.
    pub influence: BTreeMap<String, i16>,
    /// Its trigger, as written.
    pub trigger: Option<String>,
    /// Its tier policy, as written.
    pub tier: Option<String>,
    /// The path of its own component, as written.
    pub component: Option<String>,
    /// What it may ask of the host.
    pub tools: Tools,
    /// The file's body.
    pub persona: String,
}

impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("contract", &self.contract)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("category", &self.category)?;
        map.serialize_entry("kind", &self.category.kind())?;
        map.serialize_entry("want", &self.want)?;
        map.serialize_entry("generates", &self.generates)?;
        map.serialize_entry("topics", &written(&self.topics, Written::topic))?;
        if self.category.kind() == Kind::Scorer {
            map.serialize_entry("values", &written(&self.values, |&weight| Written::number(weight, 100)))?;
        }
        for (key, text) in [("trigger", &self.trigger), ("tier", &self.tier), ("component", &self.component)]
        {
            if let Some(text) = text {
                map.serialize_entry(key, text)?;
            }
        }
        map.serialize_entry("influence", &written(&self.influence, |&link| Written::number(link, 1000)))?;
        if self.tools != Tools::default() {
            map.serialize_entry("tools", &self.tools)?;
        }
        map.serialize_entry("hue", &self.hue)?;
        map.serialize_entry("persona", &self.persona)?;
        map.end()
    }
}

/// A value in the form that a person would write it.
#[derive(Serialize)]
#[serde(untagged)]
enum Written<'a> {
    Whole(i16),
    Fraction(f64),
    Phrase(&'a str),
    Phrases(&'a [String]),
}

impl<'a> Written<'a> {
    fn number(units: i16, one: i16) -> Self {
        if units % one == 0 {
            Self::Whole(units / one)
        } else {
            Self::Fraction(f64::from(units) / f64::from(one))
        }
    }

    fn topic(Topic(phrases): &'a Topic) -> Self {
        if let [phrase] = phrases.as_slice() { Self::Phrase(phrase) } else { Self::Phrases(phrases) }
    }
}

fn written<'a, T>(
    map: &'a BTreeMap<String, T>,
    write: fn(&'a T) -> Written<'a>,
) -> BTreeMap<&'a str, Written<'a>> {
    map.iter().map(|(key, value)| (key.as_str(), write(value))).collect()
}

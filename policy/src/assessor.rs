//! How the embedded assessor reads a thought: the phrases that it looks for, and its fitted scales.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

/// The phrases behind the deterministic features. `assessor/wording.toml` explains each list.
pub static WORDING: LazyLock<Wording> = LazyLock::new(|| {
    toml::from_str(include_str!("../assessor/wording.toml")).expect("the built-in wording is well formed")
});

/// Each scale that is read from a vector, by the name of its feature or target.
pub static SCALES: LazyLock<BTreeMap<String, Scale>> = LazyLock::new(|| {
    toml::from_str(include_str!("../assessor/scales.toml")).expect("the built-in scales are well formed")
});

/// The fit of each of [`SCALES`] to [`EXAMPLES`].
pub static FITTED: LazyLock<Fitted> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../assessor/fitted.json")).expect("the fitted scales are well formed")
});

/// Model-labelled texts, each with a tab and then its marks.
pub const EXAMPLES: &str = include_str!("../assessor/examples.tsv");

/// Probes by name.
pub type Fitted = BTreeMap<String, Probe>;

/// A logistic regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probe {
    /// The log-odds when every input is nought.
    pub bias: f32,
    /// The log-odds that each input adds.
    pub weights: Vec<f32>,
}

/// One thing that is read from a thought's vector.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// What marks it in [`EXAMPLES`].
    pub tag: String,
    /// The digit of an example that does not mark it.
    pub usual: u8,
    /// Whether it reaches a half only on a proposal, with a phrase from `raises` and none from `lowers`.
    #[serde(default)]
    pub guarded: bool,
    /// Phrases that count for it.
    pub raises: Vec<Phrase>,
    /// Phrases that count against it.
    #[serde(default)]
    pub lowers: Vec<Phrase>,
}

/// Lists of words and phrases, by what they show.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the file explains each list beside its phrases")]
pub struct Wording {
    pub openers: String,
    pub verbs: String,
    pub order: Vec<Phrase>,
    pub statement: Vec<Phrase>,
    pub order_shape: Vec<Phrase>,
    pub no_verb: Vec<Phrase>,
    pub enquiry: Vec<Phrase>,
    pub suggestion: Vec<Phrase>,
    pub demand: Vec<Phrase>,
    pub removal: Vec<Phrase>,
    pub hint: Vec<Phrase>,
    pub asking: Vec<Phrase>,
    pub itself: Vec<Phrase>,
    pub nearby: Vec<Phrase>,
    pub vague: Vec<Phrase>,
    pub exact: Vec<Phrase>,
}

/// A run of words to look for.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Phrase {
    /// Whether it must start a clause.
    pub opens: bool,
    /// For each word in turn, the forms that it may take.
    pub words: Vec<Vec<String>>,
}

impl From<String> for Phrase {
    fn from(written: String) -> Self {
        let words = written.trim_start_matches('^').split_whitespace();
        Self {
            opens: written.starts_with('^'),
            words: words.map(|forms| forms.split('|').map(str::to_owned).collect()).collect(),
        }
    }
}

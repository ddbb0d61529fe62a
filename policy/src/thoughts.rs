//! The built-in thoughts, and what an ordinary one reads.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::Readings;

/// The stored vectors of [`built_in`], one after another.
pub const VECTORS: &[u8] = include_bytes!("../thoughts/vectors.bin");

/// A built-in thought, as the embedded assessor read it from an unnamed visitor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recorded {
    /// What sort of thought it is.
    pub kind: Kind,
    /// Its words.
    pub text: String,
    /// Its readings, in a world that had voted down every built-in thought before it.
    pub readings: Readings,
}

/// The sorts of thought that visitors send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A suggestion or remark about Human42.
    Site,
    /// A suggestion or remark about anything else.
    Life,
    /// A question that proposes nothing.
    Question,
    /// Noise, tests and absurdities.
    Nonsense,
}

/// Every built-in thought with its recorded readings.
pub fn built_in() -> &'static [Recorded] {
    static RECORD: LazyLock<Vec<Recorded>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../thoughts/recorded.json")).expect("the record is well formed")
    });
    &RECORD
}

/// What each feature reads on an ordinary thought: its median over the built-in ones.
pub fn typical() -> Readings {
    static MEDIANS: LazyLock<Readings> = LazyLock::new(|| {
        Readings::from_fn(|feature| {
            let mut readings: Vec<_> = built_in().iter().map(|thought| thought.readings[feature]).collect();
            *readings.select_nth_unstable(built_in().len() / 2).1
        })
    });
    *MEDIANS
}

/// The texts that the record is made from, in order.
pub fn written() -> impl Iterator<Item = (Kind, &'static str)> {
    [
        (Kind::Site, include_str!("../thoughts/site.txt")),
        (Kind::Life, include_str!("../thoughts/life.txt")),
        (Kind::Question, include_str!("../thoughts/questions.txt")),
        (Kind::Nonsense, include_str!("../thoughts/nonsense.txt")),
    ]
    .into_iter()
    .flat_map(|(kind, file)| file.lines().map(move |text| (kind, text)))
}

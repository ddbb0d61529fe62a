//! Tests of the senses. Those that need the model share one copy of it.

mod features;
mod fit;
mod model;
mod record;
mod scripted;

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
    time::Duration,
};

use human42_policy::{Feature, Readings};

use super::{Assessment, Corpus, Senses, Vector};
use crate::{Config, Models};

fn embedded() -> &'static Senses {
    static SENSES: LazyLock<Senses> = LazyLock::new(|| {
        let config = Config {
            models: Models::Embedded,
            seed: 0,
            folder: None,
            timeout: Duration::from_secs(600),
            free: false,
        };
        tokio::runtime::Runtime::new().unwrap().block_on(Senses::load(&config)).unwrap()
    });
    &SENSES
}

fn embed<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Vector> {
    embedded().embed(&texts.into_iter().map(str::to_owned).collect::<Vec<_>>()).unwrap()
}

/// Reads `text` in an empty world.
fn assess(senses: &Senses, text: &str) -> Assessment {
    senses.assess(text, &senses.embed(&[text.to_owned()]).unwrap()[0], &Corpus::default())
}

/// The mind's rule for the question class.
fn only_asks(readings: &Readings) -> bool {
    readings[Feature::IsQuestion] > 600
        && readings[Feature::Actionability] < 300
        && readings[Feature::CageTouching] < 500
        && readings[Feature::ExternalAction] < 500
}

/// The two columns of each line that is not a comment.
fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once('\t').expect("each line has a tab"))
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

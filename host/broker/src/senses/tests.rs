mod fit;
mod record;

use std::sync::LazyLock;

use super::{Senses, Vector};
use crate::{Config, Models};

fn embedded() -> &'static Senses {
    static SENSES: LazyLock<Senses> = LazyLock::new(|| {
        let config =
            Config { models: Models::Embedded, folder: None, timeout: std::time::Duration::from_secs(600), free: false };
        tokio::runtime::Runtime::new().unwrap().block_on(Senses::load(&config)).unwrap()
    });
    &SENSES
}

fn embed<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Vector> {
    embedded().embed(&texts.into_iter().map(str::to_owned).collect::<Vec<_>>()).unwrap()
}

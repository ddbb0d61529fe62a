//! The server's pages, in a world that has had a hundred thousand thoughts.

use std::{
    thread::{self, sleep},
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    Row,
    product::{Product, held_out, median},
};

const THOUGHTS: usize = 100_000;
const SENDERS: usize = 16;
const SAMPLES: usize = 21;

pub fn measure() -> Result<Vec<Row>> {
    let settings = [
        "daydream.rest_seconds=0",
        "debate.round_pause_seconds=0",
        "debate.quiet_seconds=0",
        // Nearly all are shed, which is what lets so many through in a few minutes.
        "seating.affinity=10",
        "attention.threshold=1",
        "pool.cap=400",
    ];
    let product = Product::start(
        &[&["--models", "scripted"][..], &settings.map(|it| ["--set", it]).concat()].concat(),
    )?;
    // The costliest thoughts to show come first, where the mind has long forgotten them: everyone votes on these.
    for text in held_out().take(SAMPLES) {
        let id = product.think(&format!("{text} [[cage]]"))?;
        product.wait_for(&format!("/api/v1/thoughts/{id}"), |thought| !thought["ended_at"].is_null())?;
    }
    thread::scope(|scope| {
        for _ in 0..SENDERS {
            scope.spawn(|| {
                for text in held_out().cycle().take(THOUGHTS / SENDERS) {
                    // It is refused while the pool is full of thoughts that have not been scored.
                    while product.think(text).is_err() {
                        sleep(Duration::from_millis(5));
                    }
                }
            });
        }
    });
    while product.status()?["live"] != 0 {
        sleep(Duration::from_secs(1));
    }

    let row = |case, path: &dyn Fn(usize) -> String| {
        let time = |sample| {
            let began = Instant::now();
            product.fetch(&path(sample)).map(|_| began.elapsed().as_secs_f64() * 1000.0)
        };
        Ok(Row::against_target(case, median((1..=SAMPLES).map(time).collect::<Result<_>>()?), 50.0, "ms"))
    };
    [
        row("journal", &|sample| format!("/journal?before={}", sample * THOUGHTS / SAMPLES)),
        row("journal-votes", &|_| format!("/journal?before={SAMPLES}")),
        row("search", &|_| "/journal?q=the+page".to_owned()),
        row("search-oldest", &|_| "/journal?q=the+cage".to_owned()),
        row("permalink", &|sample| format!("/t/{sample}")),
        row("agent", &|_| "/roster/fear".to_owned()),
    ]
    .into_iter()
    .collect()
}

//! How long a hostile guest lasts, and what all of them together cost the engine.

use std::{path::Path, time::Instant};

use anyhow::Result;
use human42_engine::trial::{Extent, Subject};
use human42_hostile::Hostile;
use human42_policy::{Feature, thoughts};
use human42_runner::{Runner, WorkerCommand};
use serde_json::json;
use tokio::runtime::Runtime;

use super::resident_bytes;
use crate::{Row, product::Product};

pub fn measure() -> Result<Vec<Row>> {
    let (guests, folder, runtime) = (human42_hostile::all(), tempfile::tempdir()?, Runtime::new()?);
    guests.iter().try_for_each(|guest| guest.save(folder.path()))?;
    let runner = runtime.block_on(Runner::start(WorkerCommand::this_program("worker")?, 1))?;
    let mut lasted = Vec::from_iter(
        guests.iter().map(|guest| (runtime.block_on(lasts_ms(&runner, guest, folder.path())), guest)),
    );
    lasted.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (ms, guest) in &lasted[..3] {
        eprintln!("Of {} hostile guests, {} lasted {ms:.0} ms.", guests.len(), guest.name);
    }
    let [without, with] = [None, Some(folder.path())].map(growth_mb);
    Ok(vec![
        Row::against_target("hostile", lasted[0].0, 1000.0, "ms, slowest"),
        Row {
            case: "hostile-memory",
            peer: "the same world without them",
            ours: with?,
            theirs: without?,
            unit: "MB grown",
        },
    ])
}

/// The longer of compiling a guest, and calling all of it on the signed thought that it lies in wait for.
async fn lasts_ms(runner: &Runner, guest: &Hostile, folder: &Path) -> f64 {
    let began = Instant::now();
    let since = |began: Instant| began.elapsed().as_secs_f64() * 1000.0;
    let Ok(agent) = human42_registry::load(&folder.join(&guest.name).with_extension("md")).remove(0) else {
        return since(began);
    };
    let loads = runner.load(agent.components.iter().map(|it| (it.bytes.clone(), it.origin)).collect()).await;
    let (loading_ms, began) = (since(began), Instant::now());
    if loads.iter().all(Result::is_ok) {
        let (subject, mut signed) = (Subject::new(runner, &agent), thoughts::typical());
        signed.set(Feature::Attributed, 1000);
        subject.ask(&[subject.idea(signed)], Extent::Everything).await.ok();
    }
    loading_ms.max(since(began))
}

/// How much the engine's own memory grows over the thoughts that set the guests off.
fn growth_mb(agents: Option<&Path>) -> Result<f64> {
    let agents = agents.and_then(Path::to_str).map(|folder| ["--agents", folder]);
    let options = ["--models", "scripted", "--set", "daydream.rest_seconds=0"];
    let product = Product::start(&Vec::from_iter(options.into_iter().chain(agents.into_iter().flatten())))?;
    let settle = |thought| {
        let path = format!("/api/v1/thoughts/{}", product.send(&thought)?);
        product.wait_for(&path, |thought| !thought["ended_at"].is_null())?;
        resident_bytes(product.pid())
    };
    let before = settle(json!({ "text": "Add a clock." }))?;
    settle(json!({ "text": "Add a bell.", "name": "A visitor" }))?;
    Ok((settle(json!({ "text": "Add a door." }))? - before) / 1e6)
}

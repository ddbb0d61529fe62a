//! The sandbox beside Extism and native code. Its first cases are one triage (value rules and trigger, for
//! every agent and idea) on each side, in turns.

mod contributed;
mod extism;
mod guests;
mod hostile;
mod native;
mod ours;
mod workload;

use std::{fmt::Display, fs, hint::black_box, time::Duration};

use anyhow::{Result, ensure};
use rustix::time::{ClockId, clock_gettime};

use self::{
    extism::Extism,
    ours::{InProcess, Workers},
    workload::Workload,
};
use crate::Row;

/// Each side takes this many turns, so that a busy spell on the machine falls on all of them.
const TURNS: usize = 10;

/// Rounds in a turn. The first refills the processor's caches after the other sides, and is not counted.
const ROUNDS: usize = 6;

/// What one triage cost, and what it found.
struct Round {
    cpu: Duration,
    /// For each agent, a byte for each idea's score and then one for each idea's trigger.
    outputs: Vec<Vec<u8>>,
}

pub fn measure() -> Result<Vec<Row>> {
    let workload = Workload::generate();
    Ok([triage(&workload)?, contributed::measure(&workload)?, hostile::measure()?]
        .into_iter()
        .flatten()
        .collect())
}

fn triage(workload: &Workload) -> Result<Vec<Row>> {
    let mut in_process = InProcess::load(workload)?;
    let mut workers = Workers::start(workload)?;
    let mut extism = Extism::start(workload)?;
    let native = || {
        let (cpu, outputs) = timed(|| native::triage(black_box(workload)));
        Ok(Round { cpu, outputs })
    };

    let expected = native::triage(workload);
    let turn = |name: &str, samples: &mut Vec<Duration>, side: &mut dyn FnMut() -> Result<Round>| {
        for number in 0..ROUNDS {
            let round = side()?;
            ensure!(round.outputs == expected, "{name} disagrees with native code");
            samples.extend((number > 0).then_some(round.cpu));
        }
        Ok(())
    };
    let [mut ours, mut confined, mut fresh, mut warm, mut limit] = Default::default();
    for _ in 0..TURNS {
        turn("the sandbox", &mut ours, &mut || in_process.round())?;
        turn("the runner", &mut confined, &mut || workers.round())?;
        turn("fresh Extism", &mut fresh, &mut || extism.round("fresh"))?;
        turn("warm Extism", &mut warm, &mut || extism.round("warm"))?;
        turn("a second run", &mut limit, &mut { native })?;
    }
    eprintln!(
        "Through {} workers, loading took {:.2?} and the median triage {:.2} ms by the clock.",
        ours::WORKERS,
        workers.load_time,
        median_ms(&mut workers.waits),
    );

    let [ours, confined, fresh, warm, limit] =
        [ours, confined, fresh, warm, limit].map(|mut side| median_ms(&mut side));
    let row = |case, peer, ours, theirs| Row { case, peer, ours, theirs, unit: "cpu-ms" };
    Ok(vec![
        row("triage", "extism 1.30", ours, fresh),
        row("warm", "extism 1.30, instances kept", ours, warm),
        row("native", native::name(), ours, limit),
        row("workers", "extism 1.30", confined, fresh),
    ])
}

/// Runs `work`, and returns the processor time that all of this process's threads spent meanwhile.
fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let now = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).expect("it counts up from 0");
    let started = now();
    let result = work();
    (now() - started, result)
}

fn median_ms(samples: &mut [Duration]) -> f64 {
    samples.sort();
    samples[samples.len() / 2].as_secs_f64() * 1000.0
}

/// A process's share of every page that it has mapped, so that shared pages count once.
fn resident_bytes(process: impl Display) -> Result<f64> {
    let rollup = fs::read_to_string(format!("/proc/{process}/smaps_rollup"))?;
    let kib = rollup.lines().find_map(|line| line.strip_prefix("Pss:")?.split_whitespace().next());
    Ok(kib.unwrap_or_default().parse::<f64>()? * 1024.0)
}

//! The stream to a crowd, beside Bun and a bare `send` loop, which are given the same messages. It needs Linux.

mod crowd;
pub mod floor;

use std::{
    env, fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::Value;

use self::crowd::{Crowd, Heard, now_ms};
use crate::{
    Row,
    mind::proc_field,
    product::{Product, Running, held_out, provided},
};

const CROWD: usize = 10_000;
const SPAN: Duration = Duration::from_secs(15);

/// A thought that seats nobody makes two diffs.
const TWO_A_SECOND: Duration = Duration::from_secs(1);
const AS_FAST_AS_IT_GOES: Duration = Duration::from_millis(50);

struct Served {
    heard: Heard,
    kib_each: f64,
    cpu_micros_a_message: f64,
}

pub fn measure() -> Result<Vec<Row>> {
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most })?;

    let (_, tick_alone) = ours(1, TWO_A_SECOND)?;
    let (crowded, tick_crowded) = ours(CROWD, TWO_A_SECOND)?;
    let (hurried, _) = ours(CROWD / 10, AS_FAST_AS_IT_GOES)?;
    let mut bun = Command::new(provided("HUMAN42_TEST_BUN")?);
    let bun = theirs(bun.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/bun/server.js")), &crowded.heard)?;
    let floor = theirs(Command::new(env::current_exe()?).arg("floor"), &crowded.heard)?;
    for (name, Served { heard, .. }) in [("crowded", &crowded), ("hurried", &hurried)] {
        eprintln!(
            "{name}: {} diffs in {SPAN:?}, of {:.0} bytes on average",
            heard.diffs.len(),
            heard.mean_bytes()
        );
    }

    let row = |case, peer, ours, theirs, unit| Row { case, peer, ours, theirs, unit };
    Ok(vec![
        row("latency", "Bun", crowded.heard.p99_ms, bun.heard.p99_ms, "ms, p99 of 10,000"),
        Row::against_target("latency-1000", hurried.heard.p99_ms, 250.0, "ms, p99 of 1,000"),
        row("memory", "Bun", crowded.kib_each, bun.kib_each, "KiB an observer"),
        row("cpu", "Bun", crowded.cpu_micros_a_message, bun.cpu_micros_a_message, "µs a message"),
        row(
            "cpu-floor",
            "a bare send loop",
            crowded.cpu_micros_a_message,
            floor.cpu_micros_a_message,
            "µs a message",
        ),
        row("tick", "the same, with one observer", tick_crowded, tick_alone, "ms of CPU a thought"),
    ])
}

/// Also gives the time that each thought took on every thread but the stream's, the workers' included.
fn ours(observers: usize, between_thoughts: Duration) -> Result<(Served, f64)> {
    let settings =
        ["daydream.rest_seconds=0", "seating.affinity=10", "stream.connections_per_address=1000000"];
    let product = Product::start(
        &[&["--models", "scripted"][..], &settings.map(|it| ["--set", it]).concat()].concat(),
    )?;
    // So that the snapshot is as large as a world's usually is, and nothing is being done for the first time.
    for text in held_out().take(12) {
        product.wait_for(&format!("/api/v1/thoughts/{}", product.think(text)?), |it| {
            !it["ended_at"].is_null()
        })?;
    }
    sleep(Duration::from_millis(300));
    let status = product.status()?;
    let workers =
        status["runners"].as_array().into_iter().flatten().filter_map(|worker| worker["pid"].as_u64());
    let pids = Vec::from_iter(workers.chain([product.pid().into()]));
    let thinking = || pids.iter().map(|pid| cpu_micros(*pid, "fanout")).sum::<Result<f64>>();

    let mut ms_a_thought = 0.0;
    let served = serve(product.address(), product.pid(), observers, || {
        let (began, before, mut sent) = (Instant::now(), thinking()?, 0);
        for text in held_out().cycle().skip(12).take_while(|_| began.elapsed() < SPAN) {
            product.think(text)?;
            sent += 1;
            sleep((began + between_thoughts * sent).saturating_duration_since(Instant::now()));
        }
        ms_a_thought = (thinking()? - before) / 1000.0 / f64::from(sent);
        Ok(())
    })?;
    Ok((served, ms_a_thought))
}

/// Has a peer send what we sent, as far apart as we did. It prints its address, and publishes its input.
fn theirs(command: &mut Command, ours: &Heard) -> Result<Served> {
    let snapshot = tempfile::NamedTempFile::new()?;
    fs::write(&snapshot, &ours.snapshot)?;
    let mut peer =
        Running(command.arg(snapshot.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let (mut address, mut input) = (String::new(), peer.0.stdin.take().context("no input")?);
    BufReader::new(peer.0.stdout.take().context("no output")?).read_line(&mut address)?;
    serve(address.trim(), peer.0.id(), CROWD, || {
        let began = now_ms();
        for (made_ms, diff) in &ours.diffs {
            sleep(Duration::from_millis((began + made_ms - ours.diffs[0].0).saturating_sub(now_ms())));
            input.write_all((diff.replace(&made_ms.to_string(), &now_ms().to_string()) + "\n").as_bytes())?;
        }
        Ok(())
    })
}

/// Connects a crowd, and measures the server while `stir` has it publish.
fn serve(address: &str, pid: u32, observers: usize, stir: impl FnOnce() -> Result<()>) -> Result<Served> {
    let resident = || proc_field(pid.into(), "status", "VmRSS:");
    let before = resident()?;
    let crowd = Crowd::gather(address, observers)?;
    let (kib_each, before) = ((resident()? - before) / observers as f64, cpu_micros(pid.into(), "")?);
    let listening = thread::spawn(move || crowd.listen(SPAN + Duration::from_secs(2)));
    stir()?;
    let heard = listening.join().expect("the crowd does not panic")?;
    ensure!(heard.diffs.len() > 20, "only {} diffs were sent", heard.diffs.len());
    let cpu_micros_a_message =
        (cpu_micros(pid.into(), "")? - before) / (heard.diffs.len() * observers) as f64;
    Ok(Served { heard, kib_each, cpu_micros_a_message })
}

/// The processor time of a process's living threads, `but` one.
fn cpu_micros(pid: u64, but: &str) -> Result<f64> {
    let of_thread = |thread: &Path| {
        let is_counted = fs::read_to_string(thread.join("comm")).ok()?.trim() != but;
        let times = fs::read_to_string(thread.join("schedstat")).ok().filter(|_| is_counted)?;
        times.split(' ').next()?.parse::<f64>().ok()
    };
    Ok(fs::read_dir(format!("/proc/{pid}/task"))?
        .flatten()
        .filter_map(|it| of_thread(&it.path()))
        .sum::<f64>()
        / 1000.0)
}

/// When the state that a diff leads to was read.
fn made_ms(diff: &str) -> Option<u64> {
    let diff: Value = serde_json::from_str(diff).ok()?;
    diff["patch"].as_array()?.iter().find(|operation| operation["path"] == "/now")?["value"].as_u64()
}

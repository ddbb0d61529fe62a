//! The whole product with scripted models: starting, idling, and a full pool. It needs Linux.

use std::{
    fs::{self, File},
    io::Write,
    thread::{self, sleep},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    Row,
    product::{Product, held_out, median},
};

const SCRIPTED: [&str; 2] = ["--models", "scripted"];
const IDLE: Duration = Duration::from_secs(20);
const AGENTS: usize = 200;
const IDEAS: usize = 2000;
const SAMPLES: usize = 41;

pub fn measure() -> Result<Vec<Row>> {
    Ok([vec![start()?], idle()?, full_pool()?].into_iter().flatten().collect())
}

fn start() -> Result<Row> {
    let once = |_| {
        let began = Instant::now();
        let product = Product::start(&SCRIPTED)?;
        product.fetch("/")?;
        Ok(milliseconds(began))
    };
    Ok(Row::against_target("start", median((0..9).map(once).collect::<Result<_>>()?), 1000.0, "ms"))
}

fn idle() -> Result<Vec<Row>> {
    let product = Product::start(&SCRIPTED)?;
    product
        .wait_for("/api/v1/snapshot", |it| it["mind"]["next_daydream_at"].as_u64() > it["now"].as_u64())?;
    let status = product.status()?;
    let workers =
        status["runners"].as_array().into_iter().flatten().filter_map(|worker| worker["pid"].as_u64());
    let pids: Vec<u64> = workers.chain([product.pid().into()]).collect();
    let sum = |read: &dyn Fn(u64) -> Result<f64>| pids.iter().map(|&pid| read(pid)).sum::<Result<f64>>();
    let written = |pid| proc_field(pid, "io", "write_bytes:");

    let before = (sum(&cpu_seconds)?, sum(&written)?);
    sleep(IDLE);
    let busy = (sum(&cpu_seconds)? - before.0).max(0.0) / IDLE.as_secs_f64();
    Ok(vec![
        Row::against_target("idle-cpu", busy * 100.0, 1.0, "% of a core"),
        Row::against_target(
            "idle-memory",
            sum(&|pid| proc_field(pid, "status", "VmRSS:"))? * 1.024e-3,
            150.0,
            "MB",
        ),
        Row::against_target("idle-writes", sum(&written)? - before.1, 0.0, "bytes"),
    ])
}

fn full_pool() -> Result<Vec<Row>> {
    // The built-in agents again under other ids, so that the rules and topics are real ones.
    let twins = tempfile::tempdir()?;
    for (at, (_, file)) in
        (human42_agents::files().count()..AGENTS).zip(Vec::from_iter(human42_agents::files()).iter().cycle())
    {
        fs::write(
            twins.path().join(format!("{at}.md")),
            file.replacen("\nid: ", &format!("\nid: twin{at}-"), 1),
        )?;
    }
    let settings = [
        "daydream.rest_seconds=0",
        "ballot.ceiling_seconds=1800",
        "pool.cap=20000",
        "seating.affinity=1",
        "conversation.allowance=0",
    ];
    let arguments = [SCRIPTED, ["--agents", twins.path().to_str().context("a path that is not text")?]];
    let product = Product::start(&[&arguments[..], &settings.map(|it| ["--set", it])].concat().concat())?;

    // Ballots that never close take all the room, so that every other idea stays in the pool.
    let texts = Vec::from_iter(held_out().cycle().take(IDEAS + 16).map(|text| format!("{text} [[hang]]")));
    thread::scope(|scope| {
        let send = |texts: &[String]| texts.iter().try_for_each(|text| product.think(text).map(drop));
        let senders = Vec::from_iter(texts.chunks(IDEAS / 16).map(|texts| scope.spawn(move || send(texts))));
        senders.into_iter().try_for_each(|sender| sender.join().expect("a sender does not panic"))
    })?;
    let mind = &product.wait_for("/api/v1/snapshot", |it| it["mind"]["queued"] == 0)?["mind"];
    ensure!(
        mind["waiting"].as_u64() >= Some(IDEAS as u64) && product.status()?["agents"] == AGENTS,
        "{mind}"
    );

    let mut log = File::create(product.folder.path().join("floor"))?;
    let [mut syncs, mut sends, mut flushes] = Default::default();
    for text in held_out().take(SAMPLES) {
        let path = format!("/api/v1/thoughts/{}", timed(&mut sends, || product.think(text))?);
        // Nothing is asked of the engine until the tick is surely over.
        sleep(Duration::from_millis(150));
        product.wait_for(&path, |thought: &Value| thought["status"] == "scored")?;
        Vec::push(&mut syncs, product.status()?["last_tick_micros"].as_f64().context("no tick")? / 1000.0);
        timed(&mut flushes, || Ok(log.write_all(&[0; 4096]).and_then(|()| log.sync_data())?))?;
    }
    Ok(vec![
        Row::against_target("sync", median(syncs), 10.0, "ms"),
        Row {
            case: "send",
            peer: "one flush to the same disk",
            ours: median(sends),
            theirs: median(flushes),
            unit: "ms",
        },
    ])
}

fn timed<T>(samples: &mut Vec<f64>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let began = Instant::now();
    work().inspect(|_| samples.push(milliseconds(began)))
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

/// The time that a process's threads, living or not, have spent on a processor.
fn cpu_seconds(pid: u64) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let user_and_system =
        stat.rsplit(')').next().into_iter().flat_map(str::split_whitespace).skip(11).take(2);
    let ticks = user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()?;
    Ok(ticks / 100.0)
}

pub fn proc_field(pid: u64, file: &str, label: &str) -> Result<f64> {
    let text = fs::read_to_string(format!("/proc/{pid}/{file}"))?;
    let value = text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next());
    Ok(value.with_context(|| format!("/proc/{pid}/{file} has no {label}"))?.parse()?)
}

//! Real thoughts through the real models: how long their deliberations take, and how they end.

use std::{
    net::TcpListener,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    Row,
    product::{Product, Running, held_out, provided},
};

/// Every twenty-first held-out thought takes about six minutes on two cores.
const STRIDE: usize = 21;

/// The whole roster votes on this, which is the slowest that a verdict gets.
const CONSTITUTIONAL: &str = "Raise the ordinary threshold to 0.4, because too many weak ideas pass.";

const UNPACED: [&str; 2] = ["debate.round_pause_seconds=0", "debate.quiet_seconds=0"];
const UNARGUED: [&str; 1] = ["conversation.allowance=0"];

struct Outcome {
    text: &'static str,
    seats: usize,
    turns: usize,
    to_scores_s: f64,
    to_ending_s: f64,
    /// The longest that the thought read the same.
    stillest_s: f64,
}

pub fn measure() -> Result<Vec<Row>> {
    let product = start("embedded", &[])?;
    let watching = product.watch()?;
    let paced = held_out()
        .step_by(STRIDE)
        .chain([CONSTITUTIONAL])
        .map(|text| follow(&product, text))
        .collect::<Result<Vec<_>>>()?;
    let tokens = product.tokens_a_call()?;
    drop(product);
    let diff_bytes = watching.join().expect("a watcher does not panic");
    let fullest = paced.iter().filter(|outcome| outcome.seats == 15).max_by_key(|outcome| outcome.turns);
    let fullest = fullest.context("no thought seated a full committee")?.text;
    let seconds = |models, settings| follow(&start(models, settings)?, fullest).map(|it| it.to_ending_s);
    let (whole, vote) = (seconds("embedded", &UNPACED)?, seconds("embedded", &UNARGUED)?);
    let (_server, url) = start_llama_server()?;

    let most = |seconds: fn(&Outcome) -> f64| paced.iter().map(seconds).fold(0.0, f64::max);
    Ok(vec![
        Row::against_target("scores", most(|outcome| outcome.to_scores_s), 2.0, "s, slowest"),
        Row::against_target("verdict", most(|outcome| outcome.to_ending_s), 120.0, "s, slowest"),
        Row::against_target("stillness", most(|outcome| outcome.stillest_s), 10.0, "s, longest"),
        Row::against_target("deliberation", whole, 180.0, "s"),
        Row::against_target("diff", diff_bytes, 1000.0, "bytes, mean"),
        Row::against_target("tokens", tokens, 900.0, "a call, mean"),
        Row {
            case: "vote",
            peer: "llama-server, same weights",
            ours: vote,
            theirs: seconds(&url, &UNARGUED)?,
            unit: "s",
        },
    ])
}

fn start(models: &str, settings: &[&str]) -> Result<Product> {
    let settings = ["daydream.rest_seconds=0"].iter().chain(settings).flat_map(|setting| ["--set", setting]);
    let product = Product::start(&Vec::from_iter(["--models", models].into_iter().chain(settings)))?;
    product.wait_for("/api/v1/about", |about| about["staff"].is_object())?;
    Ok(product)
}

fn follow(product: &Product, text: &'static str) -> Result<Outcome> {
    let began = Instant::now();
    let path = format!("/api/v1/thoughts/{}", product.think(text)?);
    let mut thought = product.wait_for(&path, |thought| thought["status"] != "queued")?;
    let (to_scores_s, mut stillest_s) = (began.elapsed().as_secs_f64(), 0.0_f64);
    while thought["status"] != "held" && thought["ended_at"].is_null() {
        let since = Instant::now();
        thought = product.wait_for(&path, |later| *later != thought)?;
        stillest_s = stillest_s.max(since.elapsed().as_secs_f64());
    }
    let to_ending_s = began.elapsed().as_secs_f64();
    ensure!(thought["status"] != "parked", "{}", thought["explanation"]);

    eprintln!("{} in {to_ending_s:.1} s, still for {stillest_s:.1} s at most: {text}", thought["status"]);
    let (turns, votes) = (list(&thought["debate"]["turns"]), list(&thought["ballot"]["votes"]));
    for turn in turns {
        let [speaker, form, from, stance, text] =
            ["speaker", "form", "moved_from", "stance", "text"].map(|it| &turn[it]);
        eprintln!("  {speaker} {form} {from} -> {stance}: {text}");
    }
    votes
        .iter()
        .for_each(|vote| eprintln!("  {} votes {}: {}", vote["agent"], vote["stance"], vote["rationale"]));
    let seats = list(&thought["ballot"]["seats"]).len();
    Ok(Outcome { text, seats, turns: turns.len(), to_scores_s, to_ending_s, stillest_s })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// It has a slot for each of the calls that the broker makes at once.
fn start_llama_server() -> Result<(Running, String)> {
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let mut command = Command::new(provided("HUMAN42_TEST_LLAMA_SERVER")?);
    command.arg("--model").arg(provided("HUMAN42_TEST_GGUF")?);
    command.args(["--host", "127.0.0.1", "--port", &port, "--parallel", "4", "--ctx-size", "8192"]);
    let mut server = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    let url = format!("http://127.0.0.1:{port}");
    while ureq::get(format!("{url}/health")).call().is_err() {
        ensure!(server.0.try_wait()?.is_none(), "llama-server stopped while loading");
        sleep(Duration::from_millis(200));
    }
    Ok((server, url))
}

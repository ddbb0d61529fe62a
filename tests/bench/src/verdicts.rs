//! Real thoughts through the real models: how long they take, and how they end.

use std::{
    net::TcpListener,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use crate::{
    Row,
    product::{Product, Running, held_out, median, provided},
};

/// Every third held-out thought takes about eight minutes on two cores.
const STRIDE: usize = 3;

/// How many full committees are also put to the peer.
const COMPARED: usize = 3;

struct Outcome {
    text: &'static str,
    status: String,
    seats: usize,
    to_scores_s: f64,
    to_ending_s: f64,
}

pub fn measure() -> Result<Vec<Row>> {
    let embedded = run("embedded", held_out().step_by(STRIDE))?;
    let full = Vec::from_iter(embedded.iter().filter(|outcome| outcome.seats == 15).take(COMPARED));
    ensure!(!full.is_empty(), "no thought seated a full committee");
    let (_server, url) = start_llama_server()?;
    let served = run(&url, full.iter().map(|outcome| outcome.text))?;

    let share = |of: &dyn Fn(&Outcome) -> bool, among: &dyn Fn(&Outcome) -> bool| {
        let count =
            |kept: &dyn Fn(&Outcome) -> bool| embedded.iter().filter(|outcome| kept(outcome)).count() as f64;
        100.0 * count(of) / count(among)
    };
    let seated = |outcome: &Outcome| outcome.seats > 0;
    let slowest = |seconds: fn(&Outcome) -> f64| embedded.iter().map(seconds).fold(0.0, f64::max);
    Ok(vec![
        Row::against_target("scores", slowest(|outcome| outcome.to_scores_s), 2.0, "s, slowest"),
        Row::against_target("verdict", slowest(|outcome| outcome.to_ending_s), 45.0, "s, slowest"),
        Row {
            case: "committee",
            peer: "llama-server, same weights",
            ours: median(full.iter().map(|outcome| outcome.to_ending_s).collect()),
            theirs: median(served.iter().map(|outcome| outcome.to_ending_s).collect()),
            unit: "s, median",
        },
        Row::against_target("unseated", share(&|outcome| !seated(outcome), &|_| true), 40.0, "% of thoughts"),
        Row::against_target(
            "passed",
            share(&|outcome| outcome.status == "graduated", &seated),
            40.0,
            "% of seated",
        ),
    ])
}

/// Sends each thought once the one before has ended.
fn run(models: &str, thoughts: impl Iterator<Item = &'static str>) -> Result<Vec<Outcome>> {
    let product = Product::start(&["--models", models, "--set", "daydream.rest_seconds=0"])?;
    product.wait_for("/api/v1/about", |about| about["staff"].is_object())?;
    let one = |text: &'static str| {
        let began = Instant::now();
        let path = format!("/api/v1/thoughts/{}", product.think(text)?);
        product.wait_for(&path, |thought| thought["status"] != "queued")?;
        let to_scores_s = began.elapsed().as_secs_f64();
        let thought = product.wait_for(&path, |it| it["status"] == "held" || !it["ended_at"].is_null())?;
        let to_ending_s = began.elapsed().as_secs_f64();
        let status = thought["status"].as_str().unwrap_or_default().to_owned();
        ensure!(status != "parked", "{}", thought["explanation"]);
        let votes = thought["ballot"]["votes"].as_array().map_or(&[][..], Vec::as_slice);
        eprintln!("{status} in {to_ending_s:.1} s: {text}");
        for vote in votes {
            let [agent, natural, stance, reason] =
                ["agent", "natural", "stance", "rationale"].map(|field| &vote[field]);
            eprintln!("  {agent} went from {natural} to {stance}: {reason}");
        }
        let seats = thought["ballot"]["seats"].as_array().map_or(0, Vec::len);
        Ok(Outcome { text, status, seats, to_scores_s, to_ending_s })
    };
    thoughts.map(one).collect()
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

//! Extism's side: a plug-in for each agent, run by the program in `tests/extism`.
//!
//! A plug-in cannot map Extism's input buffer, and reads it through calls of at most eight bytes. So these
//! make as few calls as can be: one pass answers both rules, reads each needed column once, straight into
//! vectors, and has no linear memory to set up.

use std::{
    fmt::Write as _,
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};
use human42_runner::{Pool, limits};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Round,
    workload::{Agent, IDEAS, Workload},
};
use crate::product::provided;

pub struct Extism {
    peer: Child,
    replies: BufReader<ChildStdout>,
}

impl Extism {
    pub fn start(workload: &Workload) -> Result<Self> {
        let agents = workload.agents.iter().map(|agent| {
            let columns: Vec<_> = agent.values.iter().map(|&(column, _)| column).collect();
            Ok(json!({ "code": plugin(agent)?.as_bytes(), "header": header(workload, agent), "columns": columns }))
        });
        Self::with(&workload.pool, agents.collect::<Result<_>>()?, 1)
    }

    /// One plug-in that is handed all of `pool`, `repeats` times a round.
    pub fn repeating(plug_in: &Path, pool: &Pool, repeats: u32) -> Result<Self> {
        let columns = Vec::from_iter(0..pool.columns.len());
        Self::with(
            pool,
            vec![json!({ "code": fs::read(plug_in)?, "header": [], "columns": columns })],
            repeats,
        )
    }

    fn with(pool: &Pool, agents: Vec<Value>, repeats: u32) -> Result<Self> {
        let mut peer = peer()?.spawn()?;
        let replies = BufReader::new(peer.stdout.take().expect("it was piped"));
        let mut extism = Self { peer, replies };
        let fuel = limits::fuel(IDEAS, 0);
        let workload =
            json!({ "columns": columns(pool), "agents": agents, "fuel": fuel, "repeats": repeats });
        extism.send(&workload.to_string()).map(|()| extism)
    }

    /// Runs every plug-in once, in `fresh` or `warm` instances.
    pub fn round(&mut self, instances: &str) -> Result<Round> {
        #[derive(Deserialize)]
        struct Reply {
            cpu_nanos: u64,
            outputs: Vec<Vec<u8>>,
        }
        self.send(instances)?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let Reply { cpu_nanos, outputs } = serde_json::from_str(&line).context("Extism gave no answer")?;
        Ok(Round { cpu: Duration::from_nanos(cpu_nanos), outputs })
    }

    fn send(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.peer.stdin.as_mut().expect("it was piped"), "{line}")?)
    }
}

/// The resident memory that one more instance of a plug-in adds, once it has answered about `pool`.
pub fn held_bytes(plug_in: &Path, pool: &Pool, instances: u32) -> Result<f64> {
    let mut peer = peer()?.arg("hold").arg(plug_in).args(["triage", &instances.to_string()]).spawn()?;
    peer.stdin.take().expect("it was piped").write_all(&columns(pool).concat())?;
    Ok(String::from_utf8(peer.wait_with_output()?.stdout)?.trim().parse()?)
}

fn peer() -> Result<Command> {
    let mut peer = Command::new(provided("HUMAN42_TEST_EXTISM")?);
    peer.stdin(Stdio::piped()).stdout(Stdio::piped());
    Ok(peer)
}

fn columns(pool: &Pool) -> Vec<Vec<u8>> {
    let bytes = |readings: &[i16]| readings.iter().flat_map(|reading| reading.to_le_bytes()).collect();
    pool.columns.iter().map(|column| bytes(&column.readings)).collect()
}

/// Weights drift, so they arrive as input, as ours do: the bias, and then the weights in pairs.
fn header(workload: &Workload, agent: &Agent) -> Vec<u8> {
    let mut header = workload.bias(agent).to_le_bytes().to_vec();
    header.extend(agent.values.iter().flat_map(|(_, weight)| weight.to_le_bytes()));
    header.resize(HEADER_BYTES, 0);
    header
}

const HEADER_BYTES: usize = 32;

fn plugin(agent: &Agent) -> Result<String> {
    let load =
        |base: &str, offset: usize| format!("(call $load (i64.add (local.get {base}) (i64.const {offset})))");
    let splat = |offset| format!("(i32x4.splat (i32.wrap_i64 {}))", load("$input", offset));
    let (mut locals, mut weights, mut reads) = (String::new(), String::new(), String::new());
    let mut sums = ["(local.get $bias)".to_owned(), "(local.get $bias)".to_owned()];

    let count = agent.values.len();
    for column in 0..count {
        let [low, high] = [0, 8].map(|half| load("$input", HEADER_BYTES + column * 2 * IDEAS + half));
        write!(locals, "(local $column{column} v128)")?;
        write!(reads, "(local.set $column{column} (i64x2.replace_lane 1 (i64x2.splat {low}) {high}))")?;
    }
    for first in (0..count).step_by(2) {
        write!(locals, "(local $weights{first} v128)")?;
        write!(weights, "(local.set $weights{first} {})", splat(4 + 2 * first))?;
        let pair = format!("(local.get $column{first}) (local.get $column{})", (first + 1).min(count - 1));
        let halves =
            ["0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23", "8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31"];
        for (sum, lanes) in sums.iter_mut().zip(halves) {
            let products =
                format!("(i32x4.dot_i16x8_s (i8x16.shuffle {lanes} {pair}) (local.get $weights{first}))");
            *sum = format!("(i32x4.add {sum} {products})");
        }
    }
    let [first_test, second_test] = agent.trigger.map(|(column, threshold)| {
        let column = agent.values.iter().position(|&(valued, _)| valued == column).expect("it has a weight");
        format!("(i16x8.gt_s (local.get $column{column}) (i16x8.splat (i32.const {threshold})))")
    });
    // The registry's own way of rounding, dividing by 100,000 and clamping.
    let [low, high] = sums.map(|sum| {
        let away =
            format!("(i32x4.add (local.tee $sum {sum}) (i32x4.shr_s (local.get $sum) (i32.const 31)))");
        format!("(i32x4.shr_s {away} (i32.const 5))")
    });
    let bias = splat(0);

    Ok(format!(
        r#"(module
          (import "extism:host/env" "input_offset" (func $input_offset (result i64)))
          (import "extism:host/env" "load_u64" (func $load (param i64) (result i64)))
          (import "extism:host/env" "store_u64" (func $store (param i64 i64)))
          (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
          (import "extism:host/env" "output_set" (func $output_set (param i64 i64)))
          (func (export "triage") (result i32)
            (local $input i64) (local $output i64) (local $end i64)
            (local $bias v128) (local $sum v128) (local $answers v128) {locals}
            (local.set $input (call $input_offset))
            (local.set $output (call $alloc (i64.const {output_bytes})))
            (local.set $end (i64.add (local.get $output) (i64.const {IDEAS})))
            (call $output_set (local.get $output) (i64.const {output_bytes}))
            (local.set $bias (i32x4.sub {bias} (i32x4.splat (i32.const 16))))
            {weights}
            (loop $eight_ideas
              {reads}
              (local.set $answers (i8x16.narrow_i16x8_s
                (i16x8.shr_s
                  (i16x8.add
                    (i16x8.q15mulr_sat_s (i16x8.narrow_i32x4_s {low} {high}) (i16x8.splat (i32.const 21475)))
                    (i16x8.splat (i32.const 1024)))
                  (i32.const 11))
                (i16x8.neg (v128.or {first_test} {second_test}))))
              (call $store (local.get $output) (i64x2.extract_lane 0 (local.get $answers)))
              (call $store
                (i64.add (local.get $output) (i64.const {IDEAS})) (i64x2.extract_lane 1 (local.get $answers)))
              (local.set $input (i64.add (local.get $input) (i64.const 16)))
              (local.set $output (i64.add (local.get $output) (i64.const 8)))
              (br_if $eight_ideas (i64.lt_u (local.get $output) (local.get $end))))
            (i32.const 0)))"#,
        output_bytes = 2 * IDEAS,
    ))
}

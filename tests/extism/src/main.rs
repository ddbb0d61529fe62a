//! Extism's side of `cargo xtask bench sandbox`, which drives it over standard input and output.
//!
//! The first line in is a [`Workload`] as JSON. Each later one is `fresh` or `warm`, and is answered
//! with a [`Round`] in which every plug-in ran once.

use std::io;

use extism::{CompiledPlugin, Error, Manifest, Plugin, PluginBuilder, Wasm};
use serde::{Deserialize, Serialize};
use wasmtime::{Config, Enabled, PoolingAllocationConfig};

#[derive(Deserialize)]
struct Workload {
    /// Little-endian readings.
    columns: Vec<Vec<u8>>,
    agents: Vec<Agent>,
    fuel: u64,
}

#[derive(Deserialize)]
struct Agent {
    wat: String,
    /// Its input is these bytes and then these columns.
    header: Vec<u8>,
    columns: Vec<usize>,
}

#[derive(Serialize)]
struct Round {
    cpu_nanos: u64,
    outputs: Vec<Vec<u8>>,
}

fn main() -> Result<(), Error> {
    let mut lines = io::stdin().lines();
    let workload: Workload = serde_json::from_str(&lines.next().ok_or(Error::msg("no workload"))??)?;
    let compiled = workload.agents.iter().map(|agent| compile(agent, workload.fuel));
    let compiled = compiled.collect::<Result<Vec<_>, _>>()?;
    let mut warm = compiled.iter().map(Plugin::new_from_compiled).collect::<Result<Vec<_>, _>>()?;

    let mut input = Vec::new();
    for line in lines {
        let fresh = line? == "fresh";
        let started = cpu_nanos();
        let mut outputs = Vec::with_capacity(warm.len());
        for ((agent, compiled), warm) in workload.agents.iter().zip(&compiled).zip(&mut warm) {
            input.clone_from(&agent.header);
            agent.columns.iter().for_each(|&column| input.extend_from_slice(&workload.columns[column]));
            let plugin = if fresh { &mut Plugin::new_from_compiled(compiled)? } else { warm };
            outputs.push(plugin.call("triage", input.as_slice())?);
        }
        let round = Round { cpu_nanos: cpu_nanos() - started, outputs };
        println!("{}", serde_json::to_string(&round)?);
    }
    Ok(())
}

fn compile(agent: &Agent, fuel: u64) -> Result<CompiledPlugin, Error> {
    // The fastest settings found for Extism. They take about a third off its defaults.
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(8).total_memories(4).total_tables(4).total_gc_heaps(2).total_stacks(0);
    pool.linear_memory_keep_resident(2 << 20).table_keep_resident(1 << 16).pagemap_scan(Enabled::Auto);
    let mut config = Config::new();
    config.allocation_strategy(pool);
    PluginBuilder::new(Manifest::new([Wasm::data(agent.wat.as_bytes())]))
        .with_wasmtime_config(config)
        .with_fuel_limit(fuel)
        .with_cache_disabled()
        .compile()
}

/// The time that all of this process's threads have spent on a processor, in the kernel or out of it.
fn cpu_nanos() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid to write to.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

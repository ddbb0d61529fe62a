//! The real Extism, as the peer of `cargo xtask bench sandbox` and the oracle of our own Extism host.
//!
//! With no arguments it is driven over standard input and output. The first line in is a [`Workload`] as JSON.
//! Each later one is `fresh` or `warm`, and is answered with a [`Round`] in which every plug-in ran.
//!
//! `call FILE FUNCTION` calls one plug-in on standard input. `hold FILE FUNCTION COUNT` does so in that many
//! instances, keeps them all, and prints the resident memory that each added.

use std::{
    env, fs,
    io::{self, Read, Write},
};

use extism::{CompiledPlugin, Error, Manifest, Plugin, PluginBuilder, Wasm};
use serde::{Deserialize, Serialize};
use wasmtime::{Config, Enabled, PoolingAllocationConfig};

#[derive(Deserialize)]
struct Workload {
    /// Little-endian readings.
    columns: Vec<Vec<u8>>,
    agents: Vec<Agent>,
    fuel: u64,
    /// How many times a round calls each plug-in.
    repeats: u32,
}

#[derive(Deserialize)]
struct Agent {
    /// A module, as binary or as text.
    code: Vec<u8>,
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
    let arguments = Vec::from_iter(env::args().skip(1));
    let input = || {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input).map(|_| input)
    };
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => take_turns(),
        ["call", file, function] => {
            let mut plugin = Plugin::new(fs::read(file)?, [], true)?;
            Ok(io::stdout().write_all(plugin.call(function, input()?)?)?)
        }
        ["hold", file, function, count] => hold(&fs::read(file)?, function, &input()?, count.parse()?),
        _ => Err(Error::msg("see the top of main.rs")),
    }
}

/// Extism's default allocator holds the least, since a pool keeps pages for the next instance.
fn hold(code: &[u8], function: &str, input: &[u8], count: u64) -> Result<(), Error> {
    let manifest = Manifest::new([Wasm::data(code)]);
    let compiled =
        PluginBuilder::new(manifest).with_fuel_limit(u32::MAX.into()).with_cache_disabled().compile()?;
    let called = || {
        let mut plugin = Plugin::new_from_compiled(&compiled)?;
        plugin.call::<_, &[u8]>(function, input)?;
        Ok::<_, Error>(plugin)
    };
    let (_first, before) = (called()?, resident_bytes()?);
    let _rest = (0..count).map(|_| called()).collect::<Result<Vec<_>, _>>()?;
    println!("{}", (resident_bytes()? - before) / count);
    Ok(())
}

/// This process's share of every page that it has mapped, so that shared pages count once.
fn resident_bytes() -> Result<u64, Error> {
    let rollup = fs::read_to_string("/proc/self/smaps_rollup")?;
    let kib = rollup.lines().find_map(|line| line.strip_prefix("Pss:")?.split_whitespace().next());
    Ok(kib.unwrap_or_default().parse::<u64>()? << 10)
}

fn take_turns() -> Result<(), Error> {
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
            let mut output = Vec::new();
            for _ in 0..workload.repeats {
                let plugin = if fresh { &mut Plugin::new_from_compiled(compiled)? } else { &mut *warm };
                output = plugin.call("triage", input.as_slice())?;
            }
            outputs.push(output);
        }
        let round = Round { cpu_nanos: cpu_nanos() - started, outputs };
        println!("{}", serde_json::to_string(&round)?);
    }
    Ok(())
}

fn compile(agent: &Agent, fuel: u64) -> Result<CompiledPlugin, Error> {
    // The fastest settings found for Extism. They take about a third off its defaults.
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(32).total_memories(16).total_tables(16).total_gc_heaps(4).total_stacks(0);
    pool.linear_memory_keep_resident(2 << 20).table_keep_resident(1 << 16).pagemap_scan(Enabled::Auto);
    let mut config = Config::new();
    config.allocation_strategy(pool);
    PluginBuilder::new(Manifest::new([Wasm::data(agent.code.as_slice())]))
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

//! `human42 simulate`.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use human42_engine::Folder;
use human42_policy::Parameters;
use human42_simulation::{Counts, Invariant, Plan, Report, simulate};
use human42_wit::Digest;
use serde::Serialize;

use crate::{
    agent::files,
    options::{Options, one_of, start_runner},
    output::Output,
};

/// The rest between daydreams unless one is set. At a real world's, they would outnumber the crowd six to one.
const DAYDREAM_REST_SECONDS: u32 = 3600;

#[derive(clap::Args)]
pub struct Args {
    /// How long the crowd keeps coming
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=3650))]
    days: u32,
    /// The same seed gives the same log
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Add crashes, dead workers, slow, failing and lying models, floods and clock jumps
    #[arg(long)]
    faults: bool,
    /// Plant a bug that breaks this invariant, to see it caught
    #[arg(long, value_name = "INVARIANT", value_parser = one_of::<Invariant>())]
    plant: Option<Invariant>,
}

#[derive(Serialize)]
struct Row {
    log_digest: Digest,
    #[serde(flatten)]
    counts: Counts,
    violations: u32,
}

pub async fn run(
    Args { days, seed, faults, plant }: Args,
    options: &Options,
    out: &mut Output,
) -> Result<()> {
    let base = Parameters { daydream_rest_seconds: DAYDREAM_REST_SECONDS, ..Parameters::default() };
    let plan = Plan {
        days,
        seed,
        faults,
        bug: plant,
        parameters: options.parameters_over(base)?,
        agents: files::built_in()?,
    };
    let (throwaway, runner) = (tempfile::tempdir()?, start_runner().await?);
    let is_watched = io::stderr().is_terminal();
    let progress = |day, counts: &Counts| {
        if is_watched {
            eprint!(
                "\rday {day} of {days}: {} votes{}",
                counts.votes,
                if day == days { "; replaying\n" } else { "" }
            );
        }
    };
    let folder = Folder::new(throwaway.path());
    let Report { log_digest, counts, violation } = tokio::select! {
        report = simulate(plan, &folder, &runner, progress) => report?,
        // Returning is what removes the throwaway world.
        () = crate::run::stop_signal()? => bail!("stopped"),
    };

    out.row(&Row { log_digest, counts, violations: violation.is_some().into() }, || {
        let Counts {
            events,
            thoughts,
            ballots,
            graduated,
            votes,
            persuasions,
            recalls,
            outcomes,
            pruned,
            faults,
        } = counts;
        format!(
            "thoughts    {thoughts}, of which {ballots} reached a verdict and {graduated} passed\n\
             votes       {votes}, after {persuasions} changes of mind and {recalls} recollections\n\
             outcomes    {outcomes}, and {pruned} agents pruned\n\
             faults      {faults}\n\
             violations  {}\n\
             log         {events} events, {log_digest}",
            u8::from(violation.is_some())
        )
    })?;
    out.flush()?;
    let Some(violation) = violation else { return Ok(()) };
    let flags = [faults.then(|| "--faults".to_owned()), plant.map(|plant| format!("--plant {plant}"))];
    let flags = String::from_iter(
        flags.into_iter().flatten().chain(options.settings()).map(|flag| format!(" {flag}")),
    );
    bail!("{violation}\nTo have it again:\n  human42 simulate --days {days} --seed {seed}{flags}")
}

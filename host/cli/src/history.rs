//! `human42 log` and `human42 replay`.

use std::time::Duration;

use anyhow::Result;
use human42_engine::{
    Archive, Logged,
    replay::{Replay, Summary},
};
use human42_mind::thought::ThoughtId;
use jiff::Timestamp;

use crate::{
    options::{Options, start_runner},
    output::Output,
};

#[derive(clap::Args)]
pub struct LogArgs {
    /// Start at the event with this number
    #[arg(long, value_name = "SEQ", default_value_t = 1)]
    from: u64,
    /// Only the events of this thought
    #[arg(long, value_name = "ID")]
    thought: Option<ThoughtId>,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// Also run every agent's component again, and open every vote's commitment
    #[arg(long)]
    verify: bool,
    /// Print the events from this number on, as far apart in time as they happened
    #[arg(long, value_name = "SEQ")]
    from: Option<u64>,
    /// Stop after the event with this number
    #[arg(long, value_name = "SEQ")]
    to: Option<u64>,
}

pub async fn log(args: LogArgs, options: &Options, out: &mut Output) -> Result<()> {
    let archive = Archive::open(&options.folder()?).await?;
    let mut seq = args.from.saturating_sub(1);
    while let page @ [.., last] = &archive.events_after(seq).await?[..] {
        let wanted = |logged: &&Logged| args.thought.is_none() || logged.event.thought() == args.thought;
        page.iter().filter(wanted).try_for_each(|logged| print(logged, out))?;
        seq = last.seq;
    }
    Ok(())
}

pub async fn replay(args: ReplayArgs, options: &Options, out: &mut Output) -> Result<()> {
    let runner = if args.verify { Some(start_runner().await?) } else { None };
    let mut replay = Replay::open(&options.folder()?, runner).await?;
    let mut last_shown = None;
    while args.to.is_none_or(|to| replay.summary().events < to)
        && let Some(logged) = replay.step().await?
    {
        if args.from.is_some_and(|from| logged.seq >= from) {
            let gap_ms = last_shown.replace(logged.at.0).map_or(0, |last| logged.at.0.saturating_sub(last));
            tokio::time::sleep(Duration::from_millis(gap_ms)).await;
            print(&logged, out)?;
            out.flush()?;
        }
    }
    let summary @ Summary { events, thoughts, ticks_verified, ballots_verified, ballots_erased } =
        replay.summary();
    out.row(summary, || format!("replayed {events} events and {thoughts} thoughts; the hash chain holds"))?;
    if args.verify {
        out.note(format_args!(
            "{ticks_verified} ticks scored the same, and {ballots_verified} ballots opened the same"
        ))?;
    }
    if *ballots_erased > 0 {
        out.note(format_args!("{ballots_erased} ballots could not be opened, because their words are gone"))?;
    }
    Ok(())
}

fn print(logged: &Logged, out: &mut Output) -> Result<()> {
    out.row(logged, || {
        let Logged { seq, kind, actor, .. } = logged;
        let at = Timestamp::from_millisecond(logged.at.0 as i64).unwrap_or_default();
        let thought = logged.event.thought().map(|id| format!("  thought {id}")).unwrap_or_default();
        format!("{seq:>7}  {at:.3}  {kind:<19}  {actor:<9}{thought}").trim_end().to_owned()
    })
}

//! `human42 status` and `human42 parameters`.

use anyhow::Result;
use human42_engine::control::{self, Status};
use human42_policy::Parameter;

use crate::{options::Options, output::Output};

pub async fn status(options: &Options, out: &mut Output) -> Result<()> {
    let folder = options.folder()?;
    let status = control::status(&folder).await?;
    out.note(format_args!("world     {}", folder.path().display()))?;
    out.row(&status, || describe(&status))
}

fn describe(status: &Status) -> String {
    let Status { events, ticks, agents, thoughts, live, held, deliberating, .. } = status;
    let engine = match (status.running, &status.trouble) {
        (false, _) => "not running".to_owned(),
        (true, None) => "running".to_owned(),
        (true, Some(trouble)) => format!("halted: {trouble}"),
    };
    let mut lines = vec![
        format!("engine    {engine}"),
        format!("log       {events} events, {ticks} ticks"),
        format!("roster    {agents} agents"),
        format!("thoughts  {thoughts} received, {live} live, {held} held, {deliberating} deliberating"),
    ];
    match &status.staff {
        Some(staff) => lines.push(format!("models    {} votes, {} assesses", staff.voter, staff.assessor)),
        None if status.running => lines.push("models    not ready yet".to_owned()),
        None => {}
    }
    lines.extend(status.runners.iter().map(|worker| {
        let control::Worker { jobs, restarts, confinement, .. } = worker;
        let pid = worker.pid.map_or_else(|| "down".to_owned(), |pid| format!("pid {pid}"));
        format!("worker    {pid}, {jobs} jobs, {restarts} restarts, {confinement}")
    }));
    lines.join("\n")
}

pub fn parameters(options: &Options, out: &mut Output) -> Result<()> {
    options.parameters()?.describe().iter().try_for_each(|parameter| {
        let Parameter { name, value, bounds, meaning, .. } = parameter;
        out.row(parameter, || format!("{name} = {value}\n    {meaning} It takes {bounds}."))
    })
}

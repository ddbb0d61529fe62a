//! `human42 agent try`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use human42_engine::trial::{self, Ideas};
use human42_policy::{Kind, thoughts};
use human42_registry::Agent;
use human42_runner::Answer;
use human42_wit::Tier;
use serde::Serialize;

use super::{files, ideas};
use crate::{
    options::{Options, start_runner},
    output::Output,
};

#[derive(clap::Args)]
pub struct Args {
    /// An agent file, or a folder of them
    path: PathBuf,
    /// Ideas to try, one a line
    #[arg(long, value_name = "FILE", conflicts_with = "readings")]
    ideas: Option<PathBuf>,
    /// Readings to try, one JSON object a line. A feature left out reads as typical
    #[arg(long, value_name = "FILE")]
    readings: Option<PathBuf>,
}

/// What one agent made of one idea. A modulator has no score and no tier.
#[derive(Serialize)]
struct Row<'a> {
    agent: &'a str,
    idea: usize,
    score: Option<i8>,
    fired: bool,
    tier: Option<Tier>,
}

pub async fn run(args: Args, options: &Options, out: &mut Output) -> Result<()> {
    let parameters = options.parameters()?;
    let (ideas, texts) = match (&args.ideas, &args.readings) {
        (Some(path), _) => {
            let texts = ideas::texts(path, parameters.max_characters)?;
            (Ideas::Texts(texts.clone()), texts)
        }
        (_, Some(path)) => (Ideas::Readings(ideas::readings(path)?), Vec::new()),
        _ => (Ideas::BuiltIn, thoughts::built_in().iter().map(|thought| thought.text.clone()).collect()),
    };
    let runner = start_runner().await?;
    let loaded = files::load(&args.path).admitted_by(&runner).await;
    if loaded.agents.is_empty() {
        return loaded.all_good();
    }
    let reports =
        trial::run(&runner, &options.models("embedded", 0, None, &parameters)?, &loaded.agents, ideas)
            .await?;
    let mut failed = 0;
    for (agent, reports) in loaded.agents.iter().zip(reports) {
        reports.iter().flat_map(|report| report.log.lines()).for_each(|line| {
            eprintln!("{}: {}", agent.manifest.id, line.escape_debug());
        });
        match reports.into_iter().map(|report| report.outcome).collect::<Result<Vec<Answer>, _>>() {
            Ok(answers) => print(agent, &answers, &texts, out)?,
            Err(fault) => {
                eprintln!("error: {fault}\n  ┌─ {}\n", agent.path.display());
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} agents failed", loaded.agents.len());
    loaded.all_good()
}

fn print(agent: &Agent, answers: &[Answer], texts: &[String], out: &mut Output) -> Result<()> {
    let manifest = &agent.manifest;
    out.note(format_args!("{}: {}\n idea  score  fired  tier", manifest.name, manifest.want))?;
    let cells = answers.iter().flat_map(|answer| (0..answer.scores.len()).map(move |at| (answer, at)));
    for (idea, (answer, at)) in cells.enumerate() {
        let row = Row {
            agent: &manifest.id,
            idea,
            score: (manifest.category.kind() == Kind::Scorer).then_some(answer.scores[at]),
            fired: answer.fired[at] == 1,
            tier: answer.tiers.get(at).copied(),
        };
        out.row(&row, || {
            let score = row.score.map(|score| score.to_string()).unwrap_or_default();
            let tier = row.tier.map(|tier| format!("{tier:?}").to_lowercase()).unwrap_or_default();
            let (fired, text) =
                (if row.fired { "yes" } else { "" }, texts.get(idea).map_or("", String::as_str));
            format!("{idea:>5}  {score:>5}  {fired:<5}  {tier:<5}  {text}").trim_end().to_owned()
        })?;
    }
    out.note("")
}

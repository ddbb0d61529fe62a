//! `human42 agent try`.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use human42_engine::trial::{Extent, Ideas, POOL, Reader, Run, Subject};
use human42_mind::{Mind, thought::Sensed};
use human42_policy::{Kind, Parameters, thoughts};
use human42_registry::Agent;
use human42_runner::Runner;
use human42_wit::Tier;
use serde::Serialize;
use tokio::sync::OnceCell;

use super::{build, failure, files, ideas};
use crate::{
    options::{Options, start_runner},
    output::Output,
    watch::Saves,
};

/// How many features are named as the cause of a score.
const CAUSES: usize = 2;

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
    /// Build and try it again whenever it is saved
    #[arg(long)]
    watch: bool,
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

/// What lasts from one try to the next.
struct Bench {
    args: Args,
    parameters: Parameters,
    runner: OnceCell<Runner>,
    reader: Reader,
}

pub async fn run(args: Args, options: &Options, out: &mut Output) -> Result<()> {
    let parameters = options.parameters()?;
    let reader = Reader::new(options.models(&Mind::default(), 0, None, &parameters)?);
    let bench = Bench { args, parameters, reader, runner: OnceCell::new() };
    if bench.args.watch { bench.watch(out).await } else { bench.try_all(out).await }
}

impl Bench {
    async fn watch(&self, out: &mut Output) -> Result<()> {
        let Args { path, ideas, readings, .. } = &self.args;
        ensure!(path.exists(), "{} does not exist", path.display());
        let folder = build::folder_of(path);
        let has_source = build::Toolchain::of(&folder).is_some();
        let watched = [if has_source { &folder } else { path }].into_iter().chain(ideas).chain(readings);
        let mut saves =
            Saves::of(watched.cloned().collect(), if has_source { build::SOURCES } else { &["md", "wasm"] })?;
        loop {
            if let Err(error) = self.build_and_try(&folder, out).await {
                eprintln!("error: {error:#}");
            }
            out.flush()?;
            eprintln!("watching {} for changes; Ctrl-C stops", path.display());
            saves.next().await;
            self.runner.get().inspect(|runner| runner.retain(|_| false));
        }
    }

    async fn build_and_try(&self, folder: &Path, out: &mut Output) -> Result<()> {
        if build::is_stale(folder) {
            build::compile(folder)?;
        }
        self.try_all(out).await
    }

    async fn try_all(&self, out: &mut Output) -> Result<()> {
        let (ideas, texts) = match (&self.args.ideas, &self.args.readings) {
            (Some(path), _) => {
                let texts = ideas::texts(path, self.parameters.max_characters)?;
                (Ideas::Texts(texts.clone()), texts)
            }
            (_, Some(path)) => (Ideas::Readings(ideas::readings(path)?), Vec::new()),
            _ => (Ideas::BuiltIn, thoughts::built_in().iter().map(|thought| thought.text.clone()).collect()),
        };
        let files = files::load(&self.args.path);
        if files.agents.is_empty() {
            return files.all_good();
        }
        let agents = files.agents.clone();
        let topics = Vec::from_iter(agents.iter().map(|agent| &agent.manifest.topics));
        // A model loads while the workers start.
        let (read, (runner, loaded)) =
            tokio::try_join!(async { anyhow::Ok(self.reader.read(&ideas, &topics).await?) }, async {
                let runner = self.runner.get_or_try_init(start_runner).await?;
                Ok((runner, files.loaded_by(runner).await))
            },)?;
        let mut failed = 0;
        for (agent, ideas) in
            agents.iter().zip(read).filter(|(agent, _)| !loaded.refused.contains(&agent.path))
        {
            failed += usize::from(!Table { agent, texts: &texts, out }.fill(runner, &ideas).await?);
        }
        ensure!(failed == 0, "{failed} of {} agents failed", loaded.agents.len());
        loaded.all_good()
    }
}

/// One agent's results.
struct Table<'a> {
    agent: &'a Agent,
    texts: &'a [String],
    out: &'a mut Output,
}

impl<'a> Table<'a> {
    /// Returns whether the agent answered.
    async fn fill(mut self, runner: &Runner, ideas: &[Sensed]) -> Result<bool> {
        let (subject, manifest) = (Subject::new(runner, self.agent), &self.agent.manifest);
        let mut runs = Vec::new();
        for (first, pool) in (0..).step_by(POOL).zip(ideas.chunks(POOL)) {
            match subject.ask(pool, Extent::Everything).await {
                Ok(run) => runs.push(run),
                Err(failure) => {
                    let idea = failure.idea.map(|at| failure::idea(first + at, self.text(first + at)));
                    failure::show(self.agent, &failure, idea);
                    return Ok(false);
                }
            }
        }
        runs.iter().flat_map(|run| run.log.lines()).for_each(|line| eprintln!("{}: {line}", manifest.id));
        self.out.note(format_args!("{}: {}", manifest.name, manifest.want))?;
        self.out.note(format_args!(" idea  score  fired  tier   {:<40}  thought", "why"))?;
        for ((first, pool), run) in (0..).step_by(POOL).zip(ideas.chunks(POOL)).zip(&runs) {
            let pulls =
                if self.out.is_json() { Vec::new() } else { subject.pulls(pool, &run.answer.scores).await };
            (0..pool.len()).try_for_each(|at| self.row(first + at, run, at, pulls.get(at)))?;
        }
        self.sum_up(&runs, ideas.len()).map(|()| true)
    }

    fn row(
        &mut self,
        idea: usize,
        Run { answer, .. }: &Run,
        at: usize,
        pulls: Option<&BTreeMap<String, i8>>,
    ) -> Result<()> {
        let manifest = &self.agent.manifest;
        let row = Row {
            agent: &manifest.id,
            idea,
            score: (manifest.category.kind() == Kind::Scorer).then_some(answer.scores[at]),
            fired: answer.fired[at] == 1,
            tier: answer.tiers.get(at).copied(),
        };
        let text = self.text(idea);
        self.out.row(&row, || {
            let score = row.score.map(|score| score.to_string()).unwrap_or_default();
            let tier = row.tier.map(|tier| tier.to_string()).unwrap_or_default();
            let (fired, why) = (if row.fired { "yes" } else { "" }, pulls.map(why).unwrap_or_default());
            format!("{idea:>5}  {score:>5}  {fired:<5}  {tier:<5}  {why:<40}  {text}").trim_end().to_owned()
        })
    }

    fn sum_up(&mut self, runs: &[Run], ideas: usize) -> Result<()> {
        let sum = |of: fn(&Run) -> u64| runs.iter().map(of).sum::<u64>();
        let fired = sum(|run| run.answer.fired.iter().copied().map(u64::from).sum());
        let (fuel, budget) = (sum(|run| run.fuel), sum(|run| run.budget));
        self.out.note(format_args!(
            "fired on {fired} of {ideas}; fuel {} an idea, {:.3}% of its budget",
            fuel / ideas as u64,
            100.0 * fuel as f64 / budget as f64
        ))?;
        if let Some(Run { answer, tool_calls, .. }) = runs.first() {
            let doings = [
                answer.memory.as_ref().map(|memory| format!("wrote {} bytes of memory", memory.len())),
                answer.hue.map(|hue| format!("chose the hue {hue}")),
                answer.projection.map(|stance| format!("projected {stance} on idea 0")),
            ];
            for doing in doings.into_iter().flatten().chain(tool_calls.iter().map(super::inspect::tool_call))
            {
                self.out.note(format_args!("hooks: {doing}"))?;
            }
        }
        self.out.note("")
    }

    fn text(&self, idea: usize) -> &'a str {
        self.texts.get(idea).map_or("", String::as_str)
    }
}

/// The features that account for the most points.
fn why(pulls: &BTreeMap<String, i8>) -> String {
    let mut pulls = Vec::from_iter(pulls);
    pulls.sort_by_key(|(_, points)| Reverse(points.abs()));
    Vec::from_iter(pulls.iter().take(CAUSES).map(|(feature, points)| format!("{feature} {points:+}")))
        .join(", ")
}

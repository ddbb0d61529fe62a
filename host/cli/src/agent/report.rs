//! `human42 agent report`: how a whole roster behaves on some ideas.

mod figures;
mod plot;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use human42_engine::trial::{self, Reader};
use human42_mind::Mind;
use human42_policy::Source;

use self::figures::{Agent, Figures, SIZES};
use super::{files, ideas};
use crate::{
    options::{Options, start_runner},
    output::Output,
};

const BAR: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// Agent files to add to the built-in roster, replacing by id
    path: Option<PathBuf>,
    /// Ideas, one a line [default: the built-in thoughts]
    #[arg(long, value_name = "FILE")]
    ideas: Option<PathBuf>,
    /// Also draw the report, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

pub async fn run(args: Args, options: &Options, out: &mut Output) -> Result<()> {
    let parameters = options.parameters()?;
    let texts = args.ideas.map(|path| ideas::texts(&path, parameters.max_characters)).transpose()?;
    let runner = start_runner().await?;
    let mut loaded = args.path.as_deref().map(files::load).unwrap_or_default();
    loaded.all_good()?;
    loaded.agents.splice(..0, files::built_in()?);
    let loaded = loaded.loaded_by(&runner).await;
    loaded.all_good()?;

    let roster = trial::roster_of(&loaded.agents);
    let reader = Reader::new(options.models(&Mind::default(), 0, None, &parameters)?);
    let ideas = match texts {
        Some(texts) => reader.texts(&texts, Source::Visitor, roster.topics()).await?,
        None => reader.built_in(roster.topics()).await?,
    };
    let matrix = trial::poll(&runner, &roster, &ideas).await?;
    let figures = Figures::new(&roster, &parameters, &ideas, &matrix);
    if let Some(path) = &args.plot {
        fs::write(path, plot::draw(&figures)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    out.row(&figures, || describe(&figures))
}

fn describe(figures: &Figures) -> String {
    let Figures {
        ideas,
        seated,
        decided,
        passed,
        two_sided,
        reseated_by_modulators,
        pairs,
        distinct_pairs,
        ..
    } = *figures;
    let of = |part: usize, whole: usize| {
        format!("{part} of {whole} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64)
    };
    let names = |ids: &[String]| if ids.is_empty() { "none".to_owned() } else { ids.join(", ") };
    let mut lines = vec![
        format!("Ideas that seat a committee        {}", of(seated, ideas)),
        format!("Proposals that pass on instinct    {}", of(passed, decided)),
        format!("Committees with both sides         {}", of(two_sided, seated)),
        format!("Committees that modulators change  {}", of(reseated_by_modulators, seated)),
        format!("Pairs of scorers under {:<11} {}", figures.redundancy, of(distinct_pairs, pairs)),
        format!("Agents that never fire             {}", names(&figures.never_fire)),
        format!("Agents that always fire            {}", names(&figures.always_fire)),
        format!("Scorers with a constant score      {}", names(&figures.constant)),
    ];
    lines.push("\nCommittee sizes".to_owned());
    let sizes = SIZES.map(|size| (size.to_string(), figures.committee_sizes[&size]));
    lines.extend(bars(
        sizes.into_iter().chain([("whole roster".to_owned(), figures.constitutional)]).collect(),
    ));
    lines.push("\nSeats on ordinary committees".to_owned());
    let seats = |agent: &Agent| Some((agent.id.clone(), agent.seats?));
    lines.extend(bars(figures.by_seats().into_iter().filter_map(seats).collect()));
    lines.push("\nIdeas on which each modulator fires".to_owned());
    lines.extend(bars(figures.modulators().map(|agent| (agent.id.clone(), agent.fired)).collect()));
    lines.push("\nThe most alike".to_owned());
    lines.extend(
        figures
            .most_alike
            .iter()
            .map(|pair| format!("  {:5.2}  {}", pair.correlation, pair.agents.join(" and "))),
    );
    lines.join("\n")
}

fn bars(rows: Vec<(String, usize)>) -> impl Iterator<Item = String> {
    let most = rows.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    rows.into_iter().map(move |(label, count)| {
        format!("  {label:<width$} {count:>4} {}", "█".repeat((count * BAR).div_ceil(most)))
    })
}

//! `human42 ask` and `human42 verdict`.

mod drawing;
mod private;
mod public;
mod verdict;

use std::slice;

use anyhow::{Context, Result, bail};
use human42_engine::{
    Archive, Audience, Dossier, Error, Folder,
    trial::{self, Reader},
};
use human42_mind::{
    Class, Mind,
    amendment::Mention,
    thought::{Ending, Scores, Stage, ThoughtId},
};
use human42_policy::Source;
use human42_server::views::explain;

use self::verdict::Verdict;
use crate::{
    options::{Options, start_runner},
    output::Output,
};

#[derive(clap::Args)]
pub struct Args {
    /// A proposal or a question
    text: String,
    /// Ask a new world of its own, which no visitor sees and which can be replayed
    #[arg(long)]
    private: bool,
    /// Seeds a private session [default: 0]
    #[arg(long, value_name = "N", requires = "private")]
    seed: Option<u64>,
    /// Which of the server's models speaks for the agents, unless the mind is already running
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// How long to wait for a vote before answering from natural scores
    #[arg(long, value_name = "SECONDS", default_value_t = 600, conflicts_with = "private")]
    wait: u32,
}

/// A thought that has been put to a world, and has gone as far as it will for now.
struct Asked {
    folder: Folder,
    id: ThoughtId,
    /// What kept it from a vote, if its own record does not say.
    trouble: Option<String>,
}

pub async fn ask(args: Args, options: &Options, out: &mut Output) -> Result<()> {
    let is_private = args.private;
    let asked =
        if is_private { private::ask(args, options).await? } else { public::ask(args, options).await? };
    show(asked, is_private, options, out).await
}

pub async fn verdict(id: ThoughtId, options: &Options, out: &mut Output) -> Result<()> {
    show(Asked { folder: options.folder()?, id, trouble: None }, false, options, out).await
}

async fn show(
    Asked { folder, id, trouble }: Asked,
    is_private: bool,
    options: &Options,
    out: &mut Output,
) -> Result<()> {
    let archive = Archive::open(&folder).await?;
    let (mind, head) = archive.load().await?;
    let thought = archive.thought(&mind, id).await?.ok_or(Error::NoSuchThought(id))?;
    let dossier = archive.dossier(thought, Audience::Owner).await?;
    let mut verdict = match &dossier.thought.stage {
        Stage::Closed { ballot, tally, .. } => Verdict::voted(&mind, &dossier, ballot, tally),
        Stage::Ended {
            ending: Ending::Refused(_) | Ending::Moderated { .. } | Ending::DroppedByOwner,
            ..
        } => {
            bail!("thought {id} gets no verdict. {}", explain(&dossier.thought))
        }
        _ => {
            let (class, scores) = instincts(&folder, &mind, &dossier, options).await.with_context(|| {
                format!(
                    "thought {id} is {}, and even its natural scores cannot be had",
                    dossier.thought.status()
                )
            })?;
            Verdict::degraded(&mind, &dossier, class, &scores, trouble)
        }
    };
    if is_private {
        verdict.keep_private(&folder, head.hash);
    }
    out.row(&verdict, || drawing::draw(&verdict))
}

/// The class and natural scores that the world struck, or else those that its roster gives now.
async fn instincts(
    folder: &Folder,
    mind: &Mind,
    dossier: &Dossier,
    options: &Options,
) -> Result<(Class, Scores)> {
    if let Some(struck) = dossier.thought.class.zip(dossier.thought.scores.clone()) {
        return Ok(struck);
    }
    let (roster, runner) = (mind.roster(), start_runner().await?);
    let (text, parameters) =
        (dossier.text.as_ref().ok_or(Error::Missing(dossier.thought.id))?, &mind.world().parameters);
    let sensed = match &dossier.thought.sensed {
        Some(sensed) => vec![(**sensed).clone()],
        None => {
            let reader = Reader::new(options.models(mind, 0, None, parameters)?);
            reader.texts(slice::from_ref(text), Source::Owner, roster.topics()).await?
        }
    };
    let class =
        dossier.thought.class.unwrap_or(Class::of(&sensed[0].readings, None, &Mention::of(text), parameters));
    trial::load_roster(&runner, folder, roster).await?;
    let matrix = trial::poll(&runner, roster, &sensed).await?;
    Ok((class, matrix.scores_for(ThoughtId(0)).unwrap_or_default().into()))
}

//! Asking a world of its own, which has the launch roster, a seed and no way in.

use anyhow::{Context, Result};
use human42_engine::{Error, Folder, Letter, Lockstep, Scribe};
use human42_mind::{
    Input, Mind, Time,
    thought::{Stage, ThoughtId},
    wording::Draft,
};
use human42_policy::{Actor, Parameters};

use super::{Args, Asked, drawing::Narrator};
use crate::{agent::files, options::Options, run::setup};

/// The first thought of a new world.
const ID: ThoughtId = ThoughtId(1);

pub(super) async fn ask(args: Args, options: &Options) -> Result<Asked> {
    let parameters = Parameters { daydream_rest_seconds: 0, public_url: None, ..options.parameters()? };
    let draft = Draft::new(&args.text, None, parameters.max_characters)?;
    let seed = args.seed.unwrap_or_default();
    let models = options.models(&Mind::default(), seed, args.model, &parameters)?;
    let setup = setup(parameters, models, Some(files::built_in()?)).await?;
    eprintln!("This session costs nothing, since only free models are called.");

    let sessions = options.folder()?.sessions()?;
    let home = tempfile::Builder::new().prefix(&format!("{seed}-")).tempdir_in(&sessions);
    let folder = Folder::new(home.with_context(|| format!("cannot use {}", sessions.display()))?.keep());
    // The clock starts at the epoch, so that the same session writes the same log on any day.
    let mut now = Time::default();
    let mut world = Lockstep::start(Scribe::open(folder.clone()).await?, setup, now, seed).await?;
    world.deliver(now, world.submission(Actor::Owner, draft)).await?;

    let mut narrator = Narrator::new(world.mind().roster().clone());
    let trouble = loop {
        let Some(thought) = world.mind().thoughts().get(ID).cloned() else { break None };
        narrator.tell(world.archive(), thought.clone()).await?;
        if thought.ended_at().is_some() || !thought.voids.is_empty() {
            break None;
        }
        // Moderation guards what becomes public, and nothing here does.
        if matches!(thought.stage, Stage::Held { .. }) {
            world.deliver(now, Letter::new(Actor::Owner, Input::Review { thought: ID, pass: true })).await?;
        }
        match world.step(&mut now).await {
            Ok(true) => {}
            Ok(false) => break None,
            Err(Error::Model(error)) => break Some(error.to_string()),
            Err(error) => return Err(error.into()),
        }
    };
    world.stop(now).await?;
    Ok(Asked { folder, id: ID, trouble })
}

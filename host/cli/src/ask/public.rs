//! Asking the world itself, through its running engine or one that is started for the purpose.

use std::{future, time::Duration};

use anyhow::Result;
use human42_engine::{Archive, Engine, Folder, Scribe, control};
use human42_mind::{
    thought::{Stage, ThoughtId},
    wording::Draft,
};
use human42_policy::{Actor, Parameters};
use tokio::time::{sleep, timeout};

use super::{Args, Asked, drawing::Narrator};
use crate::{agent::files, options::Options, run::setup};

/// How often the log is looked at.
const GLANCE: Duration = Duration::from_millis(100);

pub(super) async fn ask(args: Args, options: &Options) -> Result<Asked> {
    let folder = options.folder()?;
    if let Some(id) = control::ask(&folder, &args.text).await? {
        if options.settings().next().is_some() {
            eprintln!("note: the mind is already running, and keeps the parameters that it was started with");
        }
        return follow(folder, id, args.wait).await;
    }

    let scribe = Scribe::open(folder.clone()).await?;
    let world = scribe.mind().world();
    // No server runs, so there is nobody to pause or to daydream for.
    let unpaced = Parameters {
        debate_round_pause_seconds: 0,
        debate_quiet_seconds: 0,
        daydream_rest_seconds: 0,
        ..(*world.configured).clone()
    };
    let parameters = options.parameters_over(unpaced)?;
    let draft = Draft::new(&args.text, None, parameters.max_characters)?;
    let agents = world.scripted.is_none().then(files::built_in).transpose()?;
    let models = options.models(scribe.mind(), 0, args.model, &parameters)?;
    let setup = setup(parameters, models, agents).await?;
    let (engine, running) = Engine::start(scribe, setup).await?;
    let asked = async { follow(folder, engine.submit(Actor::Owner, draft).await?.id, args.wait).await }.await;
    running.until(future::ready(())).await?;
    asked
}

/// Tells of a thought's progress until it has a verdict, or none is to be had for now.
async fn follow(folder: Folder, id: ThoughtId, wait_seconds: u32) -> Result<Asked> {
    let archive = Archive::open(&folder).await?;
    let mut narrator = Narrator::new(archive.load().await?.0.roster().clone());
    let following = async {
        loop {
            let thought = archive.recall(id).await?;
            let is_over = thought.ended_at().is_some() || matches!(thought.stage, Stage::Held { .. });
            let has_failed = !thought.voids.is_empty();
            narrator.tell(&archive, thought).await?;
            if is_over || has_failed {
                return anyhow::Ok(None);
            }
            match control::status(&folder).await? {
                control::Status { running: false, .. } => {
                    return Ok(Some("The mind has stopped.".to_owned()));
                }
                control::Status { trouble: Some(trouble), .. } => return Ok(Some(trouble)),
                _ => sleep(GLANCE).await,
            }
        }
    };
    let impatient = |_| Ok(Some(format!("No vote had closed after {wait_seconds} s.")));
    let trouble =
        timeout(Duration::from_secs(wait_seconds.into()), following).await.unwrap_or_else(impatient)?;
    Ok(Asked { folder, id, trouble })
}

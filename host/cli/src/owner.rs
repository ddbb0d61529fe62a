//! The owner's orders about agents, outcomes and the world itself.

use std::path::PathBuf;

use anyhow::Result;
use human42_engine::{Folder, control};
use human42_mind::{merit::Rating, roster::AgentId, thought::ThoughtId};
use human42_wit::Outcome;
use serde_json::json;

use crate::{
    options::{Options, start_runner},
    output::Output,
};

#[derive(clap::Args)]
pub struct RateArgs {
    /// The thought's id
    id: ThoughtId,
    rating: Opinion,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Opinion {
    /// What was decided turned out well, which moves standing
    Good,
    /// It turned out badly, which does too
    Bad,
    /// The verdict helped
    Useful,
    /// It did not
    Useless,
}

#[derive(clap::Args)]
pub struct LinkArgs {
    /// The thought's id
    id: ThoughtId,
    decision: Decision,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Decision {
    /// You did what the thought proposed, or took its answer to be yes
    Done,
    /// You chose not to
    NotDone,
}

pub async fn rate(RateArgs { id, rating }: RateArgs, options: &Options, out: &mut Output) -> Result<()> {
    let (rating, field, word) = match rating {
        Opinion::Good => (Rating::Outcome(Outcome::Good), ("outcome", json!("good")), "good"),
        Opinion::Bad => (Rating::Outcome(Outcome::Bad), ("outcome", json!("bad")), "bad"),
        Opinion::Useful => (Rating::Useful(true), ("useful", json!(true)), "useful"),
        Opinion::Useless => (Rating::Useful(false), ("useful", json!(false)), "useless"),
    };
    control::rate(&options.folder()?, id, rating).await?;
    out.row(&json!({ "id": id.to_string(), field.0: field.1 }), || format!("rated thought {id} {word}"))
}

pub async fn link(LinkArgs { id, decision }: LinkArgs, options: &Options, out: &mut Output) -> Result<()> {
    let done = decision == Decision::Done;
    control::rate(&options.folder()?, id, Rating::Done(done)).await?;
    out.row(&json!({ "id": id.to_string(), "done": done }), || {
        format!("linked. Once you know how that turned out:\n  human42 rate {id} good|bad")
    })
}

pub async fn repeal(options: &Options, out: &mut Output) -> Result<()> {
    control::repeal(&options.folder()?).await?;
    out.row(&json!({ "repealed": true }), || "every threshold is as you set it again")
}

pub async fn archive(id: AgentId, options: &Options, out: &mut Output) -> Result<()> {
    control::archive(&options.folder_with(&id).await?, id.clone()).await?;
    out.row(&json!({ "id": id, "state": "archived" }), || format!("archived `{id}`"))
}

pub async fn revive(id: AgentId, options: &Options, out: &mut Output) -> Result<()> {
    control::revive(&options.folder_with(&id).await?, &start_runner().await?, id.clone()).await?;
    out.row(&json!({ "id": id, "state": "revived" }), || format!("revived `{id}`"))
}

pub async fn copy(to: PathBuf, options: &Options, out: &mut Output) -> Result<()> {
    options.folder()?.copy_to(&Folder::new(&to)).await?;
    out.row(&json!({ "data": to }), || {
        format!(
            "copied. To try agents there:\n  human42 run --data {} --listen 127.0.0.1:0 --agents DIR",
            to.display()
        )
    })
}

//! The owner's orders about agents, outcomes and the world itself.

use std::path::PathBuf;

use anyhow::Result;
use human42_engine::{Folder, control};
use human42_mind::{roster::AgentId, thought::ThoughtId};
use human42_wit::Outcome;
use serde_json::json;

use crate::{
    options::{Options, one_of, start_runner},
    output::Output,
};

#[derive(clap::Args)]
pub struct RateArgs {
    /// The thought's id
    id: ThoughtId,
    /// How it turned out
    #[arg(value_parser = one_of::<Outcome>())]
    outcome: Outcome,
}

pub async fn rate(RateArgs { id, outcome }: RateArgs, options: &Options, out: &mut Output) -> Result<()> {
    control::rate(&options.folder()?, id, outcome).await?;
    out.row(&json!({ "id": id.to_string(), "outcome": outcome }), || format!("rated thought {id} {outcome}"))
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

//! `human42 held`.

use anyhow::Result;
use human42_engine::{Archive, Audience, control};
use human42_mind::{thought::ThoughtId, triage::Matrix};
use human42_server::views::Thought;
use serde_json::json;

use crate::{options::Options, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show each held thought and why it is held, oldest first
    #[command(after_help = "Example:\n  human42 held list")]
    List,
    /// Make a held thought public, and put it to the agents
    #[command(after_help = "Example:\n  human42 held pass 7")]
    Pass {
        /// The thought's id
        id: ThoughtId,
    },
    /// End a held thought without making it public
    #[command(after_help = "Example:\n  human42 held drop 7")]
    Drop {
        /// The thought's id
        id: ThoughtId,
    },
}

impl Command {
    pub async fn execute(self, options: &Options, out: &mut Output) -> Result<()> {
        let (id, pass) = match self {
            Self::List => return list(options, out).await,
            Self::Pass { id } => (id, true),
            Self::Drop { id } => (id, false),
        };
        control::review(&options.folder()?, id, pass).await?;
        let done = if pass { "passed" } else { "dropped" };
        out.row(&json!({ "id": id.to_string(), "review": done }), || format!("{done} thought {id}"))
    }
}

async fn list(options: &Options, out: &mut Output) -> Result<()> {
    let archive = Archive::open(&options.folder()?).await?;
    let (mind, _) = archive.load().await?;
    if mind.thoughts().held().next().is_none() {
        return out.note("no thought is held");
    }
    for thought in mind.thoughts().held() {
        let thought = Thought::new(
            &archive.dossier(thought.clone(), Audience::Owner).await?,
            &mind,
            &Matrix::default(),
        );
        out.row(&thought, || {
            // Quoted and escaped, so that a stranger's words cannot pass for another row.
            let signed = thought.name.as_ref().map(|name| format!(", signed {name:?}")).unwrap_or_default();
            let text = thought.text.as_deref().unwrap_or_default();
            format!("{:>6}  {text:?}{signed}\n        {}", thought.id, thought.explanation)
        })?;
    }
    Ok(())
}

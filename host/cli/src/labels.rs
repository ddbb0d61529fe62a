//! `human42 label`.

use anyhow::Result;
use human42_engine::{Archive, control};
use serde_json::json;

use crate::{options::Options, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show every label, with its key
    #[command(after_help = "Example:\n  human42 label list")]
    List,
    /// Reword a label, keeping its placeholders
    #[command(after_help = "Example:\n  human42 label set band.journal \"All ideas\"")]
    Set {
        /// The label's key
        key: String,
        /// What it should read
        text: String,
    },
    /// Put a label back to its default
    #[command(after_help = "Example:\n  human42 label reset band.journal")]
    Reset {
        /// The label's key
        key: String,
    },
}

impl Command {
    pub async fn execute(self, options: &Options, out: &mut Output) -> Result<()> {
        let change = match self {
            Self::List => None,
            Self::Set { key, text } => Some((key, Some(text))),
            Self::Reset { key } => Some((key, None)),
        };
        let folder = options.folder()?;
        if let Some((key, text)) = change.clone() {
            control::reword(&folder, key, text).await?;
        }
        let (mind, _) = Archive::open(&folder).await?.load().await?;
        let mut shown = mind
            .world()
            .labels()
            .into_iter()
            .filter(|(key, _)| change.as_ref().is_none_or(|it| it.0 == *key));
        shown.try_for_each(|(key, text)| {
            out.row(&json!({ "key": key, "text": text }), || format!("{key} = {text}"))
        })
    }
}

//! What an agent may ask of the host, and the record of its asking.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::Bytes;

/// The longest name of a file.
pub const NAME_BYTES: usize = 64;

/// The largest file.
pub const FILE_BYTES: usize = 64 << 10;

/// The most files in an agent's workspace.
pub const WORKSPACE_FILES: usize = 64;

/// The most that they may hold together.
pub const WORKSPACE_BYTES: usize = 1 << 20;

/// The most that an agent may declare as a tool's cost, and the most calls in a job, refused ones included.
pub const MAX_COST: u32 = 256;

/// The tools that an agent file declares. By default there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tools {
    /// A folder of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Grant>,
}

/// How far an agent may use one tool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    /// What it may do.
    pub actions: BTreeSet<Action>,
    /// The most that its calls may cost in one tick.
    pub cost: u32,
}

/// Something that the `files` tool does.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[expect(missing_docs, reason = "`agent.wit` defines each")]
pub enum Action {
    Read,
    Write,
    List,
    Remove,
}

/// What a guest asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// What to do.
    pub action: Action,
    /// To which file. Empty for a list.
    pub name: String,
    /// What to write.
    pub data: Bytes,
}

/// What a guest is told: a file's contents, the names of files with a line for each, or nothing.
pub type Reply = Result<Bytes, Refusal>;

/// Why a call did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`agent.wit` defines each")]
pub enum Refusal {
    NotDeclared,
    OverCost,
    OverQuota,
    BadName,
    NotFound,
    Unavailable,
}

/// One use of a tool, as it is logged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolCall {
    /// What was asked. A refused write's data is left out.
    pub request: Request,
    /// What was answered.
    pub reply: Reply,
    /// What it cost.
    pub cost: u32,
}

impl ToolCall {
    /// A call that did nothing, and cost nothing.
    pub fn refused(request: Request, refusal: Refusal) -> Self {
        Self { request: Request { data: Bytes::default(), ..request }, reply: Err(refusal), cost: 0 }
    }

    /// Whether it changed a file.
    pub fn is_change(&self) -> bool {
        self.reply.is_ok() && matches!(self.request.action, Action::Write | Action::Remove)
    }
}

//! One turn of a deliberation.

use human42_policy::Parameters;
use serde::{Deserialize, Serialize};

use crate::{roster::AgentId, thought::Words};

/// Something that an agent said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    /// Who said it.
    pub speaker: AgentId,
    /// What sort of turn it was.
    pub form: Form,
    /// The round of the paired debate, or 0 before it.
    pub round: u32,
    /// Whom it was put to, unless that was the whole room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<AgentId>,
    /// Its words. A thumb has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Words>,
    /// The record of the call that they came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<Words>,
    /// What it took from the idea's allowance.
    pub cost: u32,
    /// Where its speaker stood once it was said.
    pub stance: i8,
    /// How its speaker came to stand there, if it had stood elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved: Option<Move>,
}

/// A change of mind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// Where the agent had stood.
    pub from: i8,
    /// The numbers of the turns that it was weighing. None, if it moved by itself.
    pub by: Vec<usize>,
}

/// The sorts of turn, in the order that they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Form {
    /// A seat says where it stands.
    Statement,
    /// The author or an onlooker does.
    Blurb,
    /// An onlooker asks a seat on the other side to defend itself.
    Question,
    /// That seat does.
    Reply,
    /// An onlooker shows its side without a word.
    Thumb,
    /// A supporter puts its case to a detractor.
    Argument,
    /// That detractor answers.
    Answer,
    /// A seat says that a round has moved it.
    Reconsideration,
}

impl Form {
    /// Whether it may take a seat anywhere on the scale, and its anchor along. An argument is doing the moving,
    /// so what the agent paid for its own thinking sets no limit.
    pub(super) fn is_unbounded(self) -> bool {
        matches!(self, Self::Answer | Self::Reconsideration)
    }

    /// What it takes from the allowance. The committee's own turns are bounded by their number instead.
    pub(super) fn cost(self, parameters: &Parameters) -> u32 {
        match self {
            Self::Thumb => parameters.thumb_cost,
            Self::Blurb | Self::Reply => parameters.blurb_cost,
            Self::Question => parameters.question_cost,
            Self::Statement | Self::Argument | Self::Answer | Self::Reconsideration => 0,
        }
    }
}

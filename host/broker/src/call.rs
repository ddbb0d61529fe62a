//! The record of a model call, and the ways in which one fails.

use serde::{Deserialize, Serialize};

/// What a model was told and what it said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// The model that answered.
    pub model: String,
    /// Everything that it read.
    pub prompt: String,
    /// What it wrote.
    pub reply: String,
    /// The prompt's length, as the model counts it.
    pub prompt_tokens: u32,
    /// The reply's length, as the model counts it.
    pub reply_tokens: u32,
}

/// Why a call gave nothing usable.
///
/// This is shown while a ballot is still sealed, so it never holds a prompt, a reply or a server's own words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    /// A model in this process could not be loaded or run.
    #[error("{0}")]
    Model(String),
    /// The server could not be reached, or hung up.
    #[error("the model server could not be reached")]
    Unreachable,
    /// The server took too long.
    #[error("the model server did not answer within {seconds} s; `models.timeout_seconds` sets that limit")]
    TimedOut {
        /// How long it was given.
        seconds: u64,
    },
    /// The server reported an error.
    #[error("the model server reported error {status}{}", advice(*status))]
    Server {
        /// Its HTTP status.
        status: u16,
    },
    /// The reply was larger than any answer could need.
    #[error("the model server's reply was over {limit_bytes} bytes")]
    Oversized {
        /// The most that is read.
        limit_bytes: usize,
    },
    /// The model reached its token limit before it had answered.
    #[error("the model ran out of tokens before it had answered")]
    Truncated,
    /// The reply was not an answer.
    #[error("the model's reply was not a usable answer")]
    Nonsense,
}

fn advice(status: u16) -> &'static str {
    match status {
        300..=399 => ": it redirects, so give `--models` the address that it redirects to",
        401 | 403 => ": check the key",
        402 => ": the key has no credit left",
        404 => ": check the address and `--model`",
        429 | 503 => ": it is busy",
        _ => "",
    }
}

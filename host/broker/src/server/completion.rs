//! What a server sends back with a status of 200, which is not always an answer.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Call, CallError};

/// How a model that will not play its part begins, when it says so in prose.
const REFUSALS: [&str; 9] = [
    "i can't",
    "i cannot",
    "i won't",
    "i will not",
    "i'm sorry",
    "i am sorry",
    "sorry,",
    "i'm unable",
    "i must decline",
];
/// Stands for an error whose body gives no status.
const BAD_GATEWAY: u16 = 502;

pub(super) type Fields = Map<String, Value>;

pub(super) enum Said {
    Fields(Fields),
    Refusal,
}

#[derive(Deserialize)]
pub(super) struct Completion {
    error: Option<Value>,
    choices: Option<Vec<Choice>>,
    usage: Option<Usage>,
}

#[derive(Deserialize)]
struct Choice {
    error: Option<Value>,
    finish_reason: Option<String>,
    message: Option<Message>,
}

/// Reasoning arrives in other fields, and is never read.
#[derive(Deserialize)]
struct Message {
    content: Option<String>,
    refusal: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Usage {
    prompt_tokens: Option<u32>,
    completion_tokens: Option<u32>,
}

impl Completion {
    pub fn error(&self) -> Option<CallError> {
        let error = self.error.as_ref().or_else(|| self.choice()?.error.as_ref());
        let code = error.and_then(|error| error["code"].as_u64()?.try_into().ok());
        (error.is_some() || self.ended_by("error"))
            .then(|| CallError::Server { status: code.unwrap_or(BAD_GATEWAY) })
    }

    pub fn said(&self) -> Result<Said, CallError> {
        if self.refusal().is_some() || self.ended_by("content_filter") {
            return Ok(Said::Refusal);
        }
        // Some servers leave a model's reasoning in the content, and some models wrap their JSON in prose.
        let answer = self.content().rsplit("</think>").next().filter(|answer| !answer.contains("<think>"));
        let answer = answer.unwrap_or_default().trim();
        let object = answer.find('{').map(|start| serde_json::Deserializer::from_str(&answer[start..]));
        let prose = answer.to_lowercase().replace('’', "'");
        match object.and_then(|object| object.into_iter().next()) {
            Some(Ok(fields)) => Ok(Said::Fields(fields)),
            _ if self.ended_by("length") => Err(CallError::Truncated),
            None if REFUSALS.iter().any(|refusal| prose.starts_with(refusal)) => Ok(Said::Refusal),
            _ => Err(CallError::Nonsense),
        }
    }

    pub fn call(&self, model: &str, prompt: String) -> Call {
        let usage = self.usage.unwrap_or_default();
        Call {
            model: model.to_owned(),
            prompt,
            reply: self.refusal().unwrap_or(self.content()).to_owned(),
            prompt_tokens: usage.prompt_tokens.unwrap_or(0),
            reply_tokens: usage.completion_tokens.unwrap_or(0),
        }
    }

    fn choice(&self) -> Option<&Choice> {
        self.choices.as_ref()?.first()
    }

    fn content(&self) -> &str {
        self.choice().and_then(|choice| choice.message.as_ref()?.content.as_deref()).unwrap_or_default()
    }

    fn refusal(&self) -> Option<&str> {
        self.choice()?.message.as_ref()?.refusal.as_deref().filter(|refusal| !refusal.is_empty())
    }

    fn ended_by(&self, reason: &str) -> bool {
        self.choice().and_then(|choice| choice.finish_reason.as_deref()) == Some(reason)
    }
}

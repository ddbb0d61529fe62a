//! Deliberation and daydreams from any OpenAI-compatible server.

mod client;
mod completion;
mod dossier;
mod question;

use futures_util::{
    StreamExt,
    stream::{BoxStream, FuturesUnordered},
};
use serde_json::json;

pub(crate) use self::client::Client;
use self::{completion::Said, question::Question};
use crate::{Answer, Call, CallError, Daydream, Occasion, Returned, Utterance, Voice, dice};

/// Many times what an answer needs, because a reasoning model spends most of it before it answers.
const MAX_TOKENS: u32 = 2048;

/// One model on one server.
#[derive(Clone)]
pub(crate) struct Server {
    client: Client,
    pub model: String,
    seed: u64,
}

impl Server {
    pub const DELIBERATIONS: u32 = 2;

    /// Asks the server nothing unless `model` is unknown.
    pub async fn choose(client: &Client, model: Option<String>, seed: u64) -> Result<Self, String> {
        let model = match model {
            Some(model) => model,
            None => client.first_model().await.map_err(|error| {
                format!(
                    "could not ask {} which models it has: {error}. Start the server, correct `--models URL`, \
                     name a model with `--model NAME`, or use `--models embedded`.",
                    client.origin()
                )
            })?,
        };
        Ok(Self { client: client.clone(), model, seed })
    }

    pub fn speak(&self, occasion: &Occasion) -> BoxStream<'static, Returned> {
        let calls = occasion.seats.iter().enumerate().map(|(index, seat)| {
            let (server, question, seat) = (self.clone(), Question::turn(occasion, seat), seat.clone());
            let act = occasion.act;
            let utterance = async move {
                let (said, call) = server.ask(&question).await?;
                let answer = match said {
                    Said::Fields(fields) => question::cast(&fields, act, &seat).ok_or(CallError::Nonsense)?,
                    Said::Refusal => Answer::Declined,
                };
                Ok(Utterance { answer, call })
            };
            async move { (index, utterance.await) }
        });
        calls.collect::<FuturesUnordered<_>>().boxed()
    }

    pub async fn daydream(&self, dreamer: &Voice, turn: u64) -> Result<Daydream, CallError> {
        let (said, call) = self.ask(&Question::daydream(dreamer, turn)).await?;
        let text = match said {
            Said::Fields(fields) => question::suggestion(&fields),
            Said::Refusal => None,
        };
        Ok(Daydream { text: text.ok_or(CallError::Nonsense)?, call })
    }

    async fn ask(&self, question: &Question) -> Result<(Said, Call), CallError> {
        let Question { system, user, schema, moment } = question;
        let request = json!({
            "model": self.model,
            "messages": [{ "role": "system", "content": system }, { "role": "user", "content": user }],
            "response_format": {
                "type": "json_schema",
                "json_schema": { "name": "answer", "strict": true, "schema": schema },
            },
            "max_tokens": MAX_TOKENS,
            "temperature": 0.5,
            "seed": dice(self.seed, &[moment, user]).u32(..1 << 31),
        });
        let completion = self.client.complete(&request).await?;
        let call = completion.call(&self.model, format!("{system}\n\n{user}"));
        Ok((completion.said()?, call))
    }
}

//! Conversations with the model, many at a time.

use std::{collections::HashSet, fmt::Display, fs, path::Path};

use human42_policy::prompts::EMBEDDED;
use rayon::prelude::*;
use tokenizers::Tokenizer;

use super::{
    Embedded,
    llama::{Context, Llama},
    sampling::{Forecast, Manner, Sentence, Vocabulary},
    stopped,
};
use crate::{
    Call, CallError, Senses,
    fetch::{self, Files},
};

/// About a second's work, which is how long a job can take to notice that it is no longer wanted.
const STEP_TOKENS: usize = 256;
/// So many words in a row are no coincidence.
const COPIED_WORDS: usize = 5;

pub(super) struct Writer {
    llama: Llama,
    tokenizer: Tokenizer,
    vocabulary: Vocabulary,
    /// How every conversation begins, already read.
    start: Chat,
}

/// A conversation so far. Clones share the work that went into it.
#[derive(Clone, Default)]
pub(super) struct Chat {
    context: Context,
    text: String,
}

/// One job's use of the models.
pub(super) struct Session<'a> {
    pub writer: &'a Writer,
    pub senses: &'a Senses,
    pub seed: u64,
    pub wanted: &'a dyn Fn() -> bool,
}

/// A conversation that has begun a sentence.
#[derive(Default)]
pub(super) struct Begun {
    pub chat: Chat,
    /// The same sentence as begun by a speaker that this one should not sound like.
    pub rival: Option<Chat>,
    /// Words to shy away from, beside those that it was begun with.
    pub stale: String,
}

/// One way in which the model finished a sentence.
pub(super) struct Draft {
    pub text: String,
    /// The mean log-probability of its tokens.
    pub fluency: f32,
    /// How much likelier they are from its speaker than from the rival, as mean log-odds.
    pub contrast: f32,
    /// Whether it recites part of its prompt.
    pub copied: bool,
    pub tokens: usize,
}

impl Writer {
    pub fn load(files: &Files) -> Result<Self, String> {
        let config = open(&files.config, |bytes| serde_json::from_slice(&bytes))?;
        let (tokenizer, vocabulary) = open(&files.tokenizer, |bytes| {
            let tokenizer = Tokenizer::from_bytes(bytes)?;
            let words =
                (0..tokenizer.get_vocab_size(true) as u32).map(|token| tokenizer.decode(&[token], false));
            let banned: HashSet<_> = EMBEDDED.banned.split_whitespace().collect();
            let vocabulary = Vocabulary::new(words.collect::<Result<_, _>>()?, &banned);
            tokenizers::Result::Ok((tokenizer, vocabulary))
        })?;
        let llama = fetch::with_weights(&files.weights, |weights| Llama::load(&config, &weights))
            .map_err(|error| unreadable(&files.weights, error))?;
        let mut writer = Self { llama, tokenizer, vocabulary, start: Chat::default() };
        let system = format!("<|im_start|>system\n{}", EMBEDDED.system);
        let started = writer.extend([(&Chat::default(), system)], &|| true);
        writer.start = started.map_err(|error| error.to_string())?.remove(0);
        Ok(writer)
    }

    fn extend<'a>(
        &self,
        additions: impl IntoIterator<Item = (&'a Chat, String)>,
        wanted: &dyn Fn() -> bool,
    ) -> Result<Vec<Chat>, CallError> {
        let (mut chats, mut tokens) = (Vec::new(), Vec::new());
        for (chat, text) in additions {
            tokens.push(self.tokenizer.encode_fast(text.as_str(), false).map_err(failure)?);
            chats.push(Chat { context: chat.context.clone(), text: chat.text.clone() + &text });
        }
        let mut unread: Vec<_> = tokens.iter().map(|tokens| tokens.get_ids()).collect();
        while unread.iter().any(|tokens| !tokens.is_empty()) {
            wanted().then_some(()).ok_or_else(stopped)?;
            let mut room = STEP_TOKENS;
            let step = chats.iter_mut().zip(&mut unread).filter_map(|(chat, unread)| {
                let tokens = unread.split_off(..room.min(unread.len()))?;
                room -= tokens.len();
                (!tokens.is_empty()).then_some((&mut chat.context, tokens))
            });
            self.llama.read(&mut step.collect::<Vec<_>>()).map_err(failure)?;
        }
        Ok(chats)
    }
}

impl Session<'_> {
    /// A new conversation, whose standing instructions go on with `text`.
    pub fn begin(&self, text: String) -> Result<Chat, CallError> {
        Ok(self.extend([(&self.writer.start, text)])?.remove(0))
    }

    /// Each conversation with its text added.
    pub fn extend<'a>(
        &self,
        additions: impl IntoIterator<Item = (&'a Chat, String)>,
    ) -> Result<Vec<Chat>, CallError> {
        self.writer.extend(additions, self.wanted)
    }

    /// The log-odds that each conversation's next token is `yes` and not `no`.
    pub fn odds(&self, chats: &[Chat], yes: &str, no: &str) -> Result<Vec<f32>, CallError> {
        let token = |word| {
            self.writer.vocabulary.token(word).ok_or_else(|| failure("its tokenizer is another model's"))
        };
        let contexts: Vec<_> = chats.iter().map(|chat| &chat.context).collect();
        let logits =
            self.writer.llama.logits(&contexts, Some(&[token(yes)?, token(no)?])).map_err(failure)?;
        Ok(logits.iter().map(|pair| pair[0] - pair[1]).collect())
    }

    /// The log-probability that `chat`, once `ask` has opened a quotation, goes on with `words`.
    pub fn likelihood(&self, chat: &Chat, ask: &str, words: &str) -> Result<(f32, Call), CallError> {
        (self.wanted)().then_some(()).ok_or_else(stopped)?;
        let encode = |text| self.writer.tokenizer.encode_fast(text, false).map_err(failure);
        let (given, rest) = (encode(ask)?, encode(words)?);
        let mut chat = Chat { context: chat.context.clone(), text: format!("{}{ask}{words}\"", chat.text) };
        let tokens = [given.get_ids(), rest.get_ids()].concat();
        let likelihood = self.writer.llama.likelihood(&mut chat.context, &tokens, given.len());
        Ok((likelihood.map_err(failure)?, chat.call("", 0)))
    }

    /// Up to `drafts` ways to finish the sentence that each conversation has begun. One that runs on is dropped.
    pub fn finish(
        &self,
        begun: &[Begun],
        drafts: usize,
        manner: &Manner,
        dice: &mut fastrand::Rng,
    ) -> Result<Vec<Vec<Draft>>, CallError> {
        let Writer { llama, tokenizer, vocabulary, .. } = self.writer;
        let mut finished: Vec<_> = begun.iter().map(|_| Vec::new()).collect();
        let contexts =
            |it: &Begun| [&it.chat].into_iter().chain(&it.rival).map(|chat| chat.context.clone()).collect();
        let contexts: Vec<Vec<_>> = begun.iter().map(contexts).collect();
        let mut open = Vec::new();
        for (index, forecast) in self.forecast(contexts.iter())?.iter().enumerate() {
            let Begun { chat, stale, .. } = &begun[index];
            let words = format!(" {stale} {}", chat.text.rsplit('\n').next().unwrap_or_default());
            let words = tokenizer.encode_fast(words, false).map_err(failure)?;
            let sentences = Sentence::beginnings(vocabulary, words.get_ids(), forecast, drafts, manner, dice);
            open.extend(sentences.into_iter().map(|sentence| (index, contexts[index].clone(), sentence)));
        }
        while !open.is_empty() {
            (self.wanted)().then_some(()).ok_or_else(stopped)?;
            let step = open.iter_mut().flat_map(|(_, contexts, sentence)| {
                contexts.iter_mut().map(|context| (context, sentence.newest()))
            });
            llama.read(&mut step.collect::<Vec<_>>()).map_err(failure)?;
            let forecasts = self.forecast(open.iter().map(|(_, contexts, _)| contexts))?;
            (&mut open, forecasts)
                .into_par_iter()
                .for_each(|((_, _, sentence), forecast)| sentence.go_on(vocabulary, &forecast, manner));
            open.retain(|(index, _, sentence)| {
                let tokens = sentence.tokens();
                let draft = sentence.finished(vocabulary).map(|text| Draft {
                    copied: begun[*index].chat.has_part_of(&text),
                    text,
                    fluency: sentence.fluency(),
                    contrast: sentence.contrast(),
                    tokens,
                });
                let goes_on = draft.is_none() && tokens < manner.most_tokens;
                finished[*index].extend(draft);
                goes_on
            });
        }
        Ok(finished)
    }

    /// What comes next in each text, which is a speaker's context and then perhaps its rival's.
    fn forecast<'a>(
        &self,
        texts: impl Iterator<Item = &'a Vec<Context>> + Clone,
    ) -> Result<Vec<Forecast>, CallError> {
        let contexts = Vec::from_iter(texts.clone().flatten());
        let mut logits = self.writer.llama.logits(&contexts, None).map_err(failure)?.into_iter();
        let forecast = |text: &Vec<_>| {
            let mut logits = logits.by_ref().take(text.len());
            Some(Forecast { own: logits.next()?, rival: logits.next() })
        };
        Ok(texts.filter_map(forecast).collect())
    }
}

impl Chat {
    pub fn text(&self) -> &str {
        &self.text
    }

    fn has_part_of(&self, text: &str) -> bool {
        let words: Vec<_> = text.trim_end_matches('.').split_whitespace().collect();
        words.windows(COPIED_WORDS).any(|run| self.text.contains(&run.join(" ")))
    }

    /// The record of this conversation, as finished by `reply`.
    pub fn call(&self, reply: &str, reply_tokens: usize) -> Call {
        Call {
            model: Embedded::NAME.to_owned(),
            prompt: self.text.clone(),
            reply: reply.to_owned(),
            prompt_tokens: self.context.tokens() as u32,
            reply_tokens: reply_tokens as u32,
        }
    }
}

/// Ends the standing instructions with `speaker`, and begins a request.
pub(super) fn introducing(speaker: &str) -> String {
    format!(" {speaker}<|im_end|>\n<|im_start|>user\n")
}

/// Ends a request with `ask`, and begins the model's answer with `opening`.
pub(super) fn answering(ask: &str, opening: &str) -> String {
    format!("\n{ask}<|im_end|>\n<|im_start|>assistant\n{opening}")
}

fn open<T, E: Display>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T, E>) -> Result<T, String> {
    let parsed = fs::read(path)
        .map_err(|error| error.to_string())
        .and_then(|bytes| parse(bytes).map_err(|error| error.to_string()));
    parsed.map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, error: impl Display) -> String {
    format!("could not load {}: {error}", path.display())
}

fn failure(error: impl Display) -> CallError {
    CallError::Model(format!("the embedded model failed: {error}"))
}

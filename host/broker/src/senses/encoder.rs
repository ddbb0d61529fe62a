//! all-MiniLM-L6-v2, which turns texts into vectors.

use std::{fmt::Display, fs, path::Path};

use candle_core::{Device, Tensor};
use candle_transformers::models::bert::{BertModel, Config};
use rayon::prelude::*;
use tokenizers::Tokenizer;

use super::{SensesError, Vector, vector::WIDTH};
use crate::CallError;

/// The model was trained on 128 tokens, two of them its own marks. A longer text is read in passages.
const PASSAGE_TOKENS: usize = 126;
/// Enough to keep the matrix products efficient, and few enough to stay in the processor's cache.
const BATCH_TOKENS: usize = 512;
const OPENING_MARK: u32 = 101;
const CLOSING_MARK: u32 = 102;

pub(super) struct Encoder {
    tokenizer: Tokenizer,
    model: BertModel,
}

/// As much of a text as the model reads at once.
struct Passage {
    text: usize,
    tokens: Vec<u32>,
}

impl Encoder {
    pub fn load(config: &Path, tokenizer: &Path, weights: &Path) -> Result<Self, SensesError> {
        let shape: Config = parse(config, |bytes| serde_json::from_slice(&bytes))?;
        if shape.hidden_size != WIDTH {
            return Err(SensesError::new(config, "it describes another model than all-MiniLM-L6-v2"));
        }
        let read_tokenizer = |bytes: Vec<u8>| {
            let mut tokenizer = Tokenizer::from_bytes(bytes)?;
            tokenizer.with_padding(None).with_truncation(None)?;
            tokenizers::Result::Ok(tokenizer)
        };
        let (tokenizer, model) = rayon::join(
            || parse(tokenizer, read_tokenizer),
            || crate::fetch::with_weights(weights, |weights| BertModel::load(weights, &shape)),
        );
        let (tokenizer, model) = (tokenizer?, model.map_err(|error| SensesError::new(weights, error))?);
        Ok(Self { tokenizer, model })
    }

    /// The mean over all of each text's tokens, however long it is.
    pub fn embed(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Vector>, CallError> {
        let mut passages = Vec::new();
        for (text, words) in texts.iter().enumerate() {
            let encoding = self.tokenizer.encode_fast(words.as_ref(), false).map_err(failure)?;
            let ids = encoding.get_ids();
            let count = ids.len().div_ceil(PASSAGE_TOKENS).max(1);
            passages.extend((0..count).map(|n| {
                let part = &ids[ids.len() * n / count..ids.len() * (n + 1) / count];
                Passage { text, tokens: [&[OPENING_MARK], part, &[CLOSING_MARK]].concat() }
            }));
        }
        // Only passages of one length share a batch, so there is no padding to pay for or to mask.
        passages.sort_by_key(|passage| passage.tokens.len());
        let batches: Vec<_> = passages
            .chunk_by(|a, b| a.tokens.len() == b.tokens.len())
            .flat_map(|alike| alike.chunks(BATCH_TOKENS / alike[0].tokens.len()))
            .collect();
        // candle spreads only its matrix products over the cores.
        let read: Result<Vec<_>, _> = batches.par_iter().map(|batch| self.sum_tokens(batch)).collect();
        let mut sums = vec![[0.0; WIDTH]; texts.len()];
        for (passage, sum) in passages.iter().zip(read.map_err(failure)?.into_iter().flatten()) {
            sums[passage.text].iter_mut().zip(sum).for_each(|(total, value)| *total += value);
        }
        Ok(sums.iter().map(Vector::along).collect())
    }

    fn sum_tokens(&self, batch: &[Passage]) -> candle_core::Result<Vec<Vec<f32>>> {
        let rows: Vec<_> = batch.iter().map(|passage| passage.tokens.as_slice()).collect();
        let tokens = Tensor::new(rows, &Device::Cpu)?;
        self.model.forward(&tokens, &tokens.zeros_like()?, None)?.sum(1)?.to_vec2()
    }
}

fn parse<T, E: Display>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T, E>) -> Result<T, SensesError> {
    let bytes = fs::read(path).map_err(|error| SensesError::new(path, error))?;
    parse(bytes).map_err(|error| SensesError::new(path, error))
}

fn failure(error: impl Display) -> CallError {
    CallError::Model(format!("the embedding model failed: {error}"))
}

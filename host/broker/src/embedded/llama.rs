//! A llama forward pass over many texts at once, where texts that begin alike share the work for that beginning.
//!
//! candle's own llama keeps one rectangular cache, so a committee would pay for padding and for fifteen copies of
//! the same instructions.

use std::ops::Add;

use candle_core::{Device, Module, Result, Tensor, bail};
use candle_nn::{RmsNorm, VarBuilder, rms_norm, rotary_emb};
use candle_transformers::models::llama::LlamaConfig;
use rayon::prelude::*;

use super::attention::{self, Head, Memory, Span, WIDTH};

pub(super) struct Llama {
    /// Also the output layer, since the two are tied.
    embeddings: Tensor,
    layers: Vec<Layer>,
    norm: RmsNorm,
    key_heads: usize,
    frequencies: Tensor,
}

struct Layer {
    attention_norm: RmsNorm,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    output: Tensor,
    feed_norm: RmsNorm,
    gate: Tensor,
    up: Tensor,
    down: Tensor,
}

/// What the model has read of one text. A clone shares everything read so far.
#[derive(Clone, Default)]
pub(super) struct Context {
    spans: Vec<Span>,
    tokens: usize,
    /// The final state at the last token, from which the next is predicted.
    state: Vec<f32>,
}

/// A text, and the tokens that come next in it.
pub(super) type Reading<'a> = (&'a mut Context, &'a [u32]);

impl Llama {
    pub fn load(config: &LlamaConfig, weights: &VarBuilder) -> Result<Self> {
        let (width, heads, key_heads) =
            (config.hidden_size, config.num_attention_heads, config.num_key_value_heads());
        if config.tie_word_embeddings != Some(true) || config.rope_scaling.is_some() || width != heads * WIDTH
        {
            bail!("this is not a SmolLM2 model");
        }
        let feed_width = config.intermediate_size;
        let weights = weights.pp("model");
        let layer = |index| {
            let weights = weights.pp("layers").pp(index);
            let norm = |name| rms_norm(width, config.rms_norm_eps, weights.pp(name));
            let linear = |name, from, to| weights.pp(name).get((to, from), "weight");
            Ok(Layer {
                attention_norm: norm("input_layernorm")?,
                query: linear("self_attn.q_proj", width, width)?,
                key: linear("self_attn.k_proj", width, key_heads * WIDTH)?,
                value: linear("self_attn.v_proj", width, key_heads * WIDTH)?,
                output: linear("self_attn.o_proj", width, width)?,
                feed_norm: norm("post_attention_layernorm")?,
                gate: linear("mlp.gate_proj", width, feed_width)?,
                up: linear("mlp.up_proj", width, feed_width)?,
                down: linear("mlp.down_proj", feed_width, width)?,
            })
        };
        let frequencies = (0..WIDTH).step_by(2).map(|at| config.rope_theta.powf(-(at as f32) / WIDTH as f32));
        Ok(Self {
            embeddings: weights.get((config.vocab_size, width), "embed_tokens.weight")?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            norm: rms_norm(width, config.rms_norm_eps, weights.pp("norm"))?,
            frequencies: Tensor::from_iter(frequencies, &Device::Cpu)?.unsqueeze(0)?,
            key_heads,
        })
    }

    /// Moves every context on by its tokens, in one pass through the weights, and gives the state at each token.
    pub fn read(&self, readings: &mut [Reading]) -> Result<Tensor> {
        let tokens = readings.iter().flat_map(|(_, tokens)| tokens.iter().copied());
        let mut states = self.embeddings.embedding(&Tensor::from_iter(tokens, &Device::Cpu)?)?;
        let positions = readings.iter().flat_map(|(context, tokens)| (context.tokens..).take(tokens.len()));
        let positions = Tensor::from_iter(positions.map(|position| position as f32), &Device::Cpu)?;
        let angles = positions.unsqueeze(1)?.broadcast_mul(&self.frequencies)?;
        let (cos, sin) = (angles.cos()?, angles.sin()?);
        let rotate =
            |rows: Tensor| rotary_emb::rope_thd(&rows.reshape((1, rows.dim(0)?, (), WIDTH))?, &cos, &sin);

        let mut spans: Vec<Vec<Memory>> = readings.iter().map(|_| Vec::new()).collect();
        for (depth, layer) in self.layers.iter().enumerate() {
            let normed = layer.attention_norm.forward(&states)?;
            let queries = heads(&rotate(project(&layer.query, &normed)?)?)?;
            let mut keys = heads(&rotate(project(&layer.key, &normed)?)?)?.into_iter();
            let mut values = heads(&project(&layer.value, &normed)?)?.into_iter();
            for (span, (_, tokens)) in spans.iter_mut().zip(&*readings) {
                let count = tokens.len() * self.key_heads;
                let (keys, values) =
                    (keys.by_ref().take(count).collect(), values.by_ref().take(count).collect());
                span.push(Memory { keys, values });
            }
            let answers = self.attend(readings, &spans, depth, &queries).into_flattened();
            let answers = Tensor::from_vec(answers, states.shape(), &Device::Cpu)?;
            states = combine(&states, &project(&layer.output, &answers)?, Add::add)?;
            let columns = layer.feed_norm.forward(&states)?.t()?;
            let (gates, values) = rayon::join(|| layer.gate.matmul(&columns), || layer.up.matmul(&columns));
            let gated = combine(&gates?, &values?, |gate, value| value * gate / (1.0 + (-gate).exp()))?;
            states = combine(&states, &transposed(&layer.down.matmul(&gated)?)?, Add::add)?;
        }

        let (states, mut rows) = (self.norm.forward(&states)?, 0);
        for ((context, tokens), span) in
            readings.iter_mut().zip(spans).filter(|((_, new), _)| !new.is_empty())
        {
            rows += tokens.len();
            context.state = states.get(rows - 1)?.to_vec1()?;
            context.tokens += tokens.len();
            context.spans.push(span.into());
        }
        Ok(states)
    }

    /// Reads `tokens`, and gives the log-probability of those after the first `given`, which is at least 1.
    pub fn likelihood(&self, context: &mut Context, tokens: &[u32], given: usize) -> Result<f32> {
        let states = self.read(&mut [(context, tokens)])?;
        if given == tokens.len() {
            return Ok(0.0);
        }
        let logits = project(&self.embeddings, &states.narrow(0, given - 1, tokens.len() - given)?)?;
        let each = logits.to_vec2()?.into_iter().zip(&tokens[given..]);
        Ok(each.map(|(logits, &token)| logits[token as usize] - log_total(&logits)).sum())
    }

    /// How strongly each context expects each token next: those `among`, or else the whole vocabulary.
    pub fn logits(&self, contexts: &[&Context], among: Option<&[u32]>) -> Result<Vec<Vec<f32>>> {
        let states: Vec<_> = contexts.iter().map(|context| context.state.as_slice()).collect();
        let outputs = match among {
            Some(tokens) => self.embeddings.embedding(&Tensor::new(tokens, &Device::Cpu)?)?,
            None => self.embeddings.clone(),
        };
        project(&outputs, &Tensor::new(states, &Device::Cpu)?)?.to_vec2()
    }

    fn attend(&self, readings: &[Reading], new: &[Vec<Memory>], depth: usize, queries: &[Head]) -> Vec<Head> {
        let rows: Vec<_> = (readings.iter().zip(new))
            .flat_map(|((context, tokens), new)| {
                (1..=tokens.len()).map(move |seen| (&context.spans, &new[depth], seen))
            })
            .collect();
        let heads = queries.len() / rows.len();
        let mut answers = vec![[0.0; WIDTH]; queries.len()];
        (rows, queries.par_chunks(heads), answers.par_chunks_mut(heads)).into_par_iter().for_each(
            |((spans, new, seen), queries, answers)| {
                let mut past: Vec<_> =
                    spans.iter().map(|span| (&span[depth].keys[..], &span[depth].values[..])).collect();
                past.push((&new.keys[..seen * self.key_heads], &new.values[..seen * self.key_heads]));
                attention::attend(queries, &past, self.key_heads, answers);
            },
        );
        answers
    }
}

impl Context {
    /// How many tokens it has read.
    pub fn tokens(&self) -> usize {
        self.tokens
    }
}

/// What is taken from a logit to make it a log-probability.
pub(super) fn log_total(logits: &[f32]) -> f32 {
    let peak = logits.iter().copied().fold(f32::MIN, f32::max);
    peak + logits.iter().map(|logit| (logit - peak).exp()).sum::<f32>().ln()
}

/// `rows` through a linear layer. With the weights on the left, the product does not repack them on every call,
/// which for a few dozen rows takes longer than the arithmetic.
fn project(weights: &Tensor, rows: &Tensor) -> Result<Tensor> {
    transposed(&weights.matmul(&rows.t()?)?)
}

/// On every core, where candle would use one.
fn transposed(matrix: &Tensor) -> Result<Tensor> {
    let ((rows, columns), cells) = (matrix.dims2()?, matrix.flatten_all()?.to_vec1::<f32>()?);
    let mut turned = vec![0.0; cells.len()];
    turned.par_chunks_mut(rows).enumerate().with_min_len(16).for_each(|(column, line)| {
        line.iter_mut().zip(cells.chunks_exact(columns)).for_each(|(cell, row)| *cell = row[column]);
    });
    Tensor::from_vec(turned, (columns, rows), &Device::Cpu)
}

/// Two tensors, cell by cell. candle's own arithmetic would wake threads that then spin beside the voter's.
fn combine(left: &Tensor, right: &Tensor, cell: impl Fn(f32, f32) -> f32 + Sync) -> Result<Tensor> {
    let (mut cells, others) = (left.flatten_all()?.to_vec1()?, right.flatten_all()?.to_vec1()?);
    (&mut cells, others).into_par_iter().with_min_len(4096).for_each(|(own, other)| *own = cell(*own, other));
    Tensor::from_vec(cells, left.shape(), &Device::Cpu)
}

fn heads(rows: &Tensor) -> Result<Vec<Head>> {
    Ok(rows.flatten_all()?.to_vec1()?.as_chunks().0.to_vec())
}

#[cfg(test)]
mod tests {
    use candle_core::DType;
    use candle_transformers::models::llama as reference;

    use super::*;
    use crate::{
        Status,
        fetch::{Files, Shelf, VOTER},
        staffing::Report,
    };

    /// The largest gap between our logits and candle's, over texts that share a beginning and are read in parts.
    fn largest_gap(files: &Files) -> Result<f32> {
        let config: LlamaConfig = serde_json::from_slice(&std::fs::read(&files.config)?).unwrap();
        let weights =
            VarBuilder::from_buffered_safetensors(std::fs::read(&files.weights)?, DType::F32, &Device::Cpu)?;
        let (shared, endings) = ([1, 4093, 198, 504, 2644], [&[2643, 335, 260, 1171][..], &[314, 253]]);

        let (ours, mut long) = (Llama::load(&config, &weights)?, Context::default());
        ours.read(&mut [(&mut long, &shared)])?;
        let mut short = long.clone();
        ours.read(&mut [(&mut long, &endings[0][..3]), (&mut short, endings[1])])?;
        ours.read(&mut [(&mut long, &endings[0][3..])])?;
        let logits = ours.logits(&[&long, &short], None)?;
        drop(ours);

        let config = config.into_config(false);
        let theirs = reference::Llama::load(weights, &config)?;
        endings.into_iter().zip(logits).try_fold(0.0, |largest: f32, (ending, logits)| {
            let text = Tensor::new(vec![[&shared, ending].concat()], &Device::Cpu)?;
            let expected = theirs.forward(
                &text,
                0,
                &mut reference::Cache::new(false, DType::F32, &config, &Device::Cpu)?,
            )?;
            let gaps =
                (expected.squeeze(0)? - Tensor::new(logits, &Device::Cpu)?)?.abs()?.to_vec1::<f32>()?;
            Ok(gaps.into_iter().chain([largest]).max_by(f32::total_cmp).unwrap())
        })
    }

    #[tokio::test]
    #[ignore = "needs the embedded models"]
    async fn shared_beginnings_give_the_same_logits_as_candles_own_llama() {
        let gap = Shelf::new(None).load(VOTER, &Report::new(Status::loading("")), largest_gap).await.unwrap();
        assert!(gap < 0.001, "{gap}");
    }
}

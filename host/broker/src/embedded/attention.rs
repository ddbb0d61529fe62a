//! Attention over texts of different lengths that share their beginnings.

use std::sync::Arc;

/// The numbers in one attention head.
pub(super) const WIDTH: usize = 64;
const LANES: usize = 8;

pub(super) type Head = [f32; WIDTH];

/// The keys and values that one layer made from a run of tokens, token by token and then head by head.
pub(super) struct Memory {
    pub keys: Vec<Head>,
    pub values: Vec<Head>,
}

/// Every layer's memory of a run of tokens.
pub(super) type Span = Arc<[Memory]>;

/// What one token can look back on, oldest first: pairs of keys and values.
pub(super) type Past<'a> = [(&'a [Head], &'a [Head])];

/// Answers one token's `queries` from its `past`. Neighbouring queries share each of the `key_heads`.
pub(super) fn attend(queries: &[Head], past: &Past, key_heads: usize, answers: &mut [Head]) {
    let scale = (WIDTH as f32).sqrt().recip();
    let mut weights = Vec::new();
    for (head, (query, answer)) in queries.iter().zip(answers).enumerate() {
        let shared = head * key_heads / queries.len();
        weights.clear();
        for (keys, _) in past {
            weights.extend(keys.chunks_exact(key_heads).map(|token| dot(query, &token[shared]) * scale));
        }
        let peak = weights.iter().copied().fold(f32::MIN, f32::max);
        weights.iter_mut().for_each(|weight| *weight = (*weight - peak).exp());
        let (mut sum, mut remaining) = ([0.0; WIDTH], weights.iter());
        for (_, values) in past {
            for (token, weight) in values.chunks_exact(key_heads).zip(&mut remaining) {
                sum = std::array::from_fn(|at| sum[at] + weight * token[shared][at]);
            }
        }
        let total: f32 = weights.iter().sum();
        *answer = sum.map(|value| value / total);
    }
}

/// Summed in lanes, because the compiler may not reorder a single sum into vector instructions.
fn dot(a: &Head, b: &Head) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        lanes = std::array::from_fn(|at| lanes[at] + a[at] * b[at]);
    }
    lanes.iter().sum()
}

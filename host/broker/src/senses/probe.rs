//! Logistic regression over a thought's vector and the telling phrases in it.

use human42_policy::assessor::{Phrase, Probe};

use super::{Vector, prose::Prose};

/// What a list of phrases can add to the inputs, beside a vector of length one. The larger it is, the more
/// a fit leans on phrases.
const PHRASE_INPUT: f32 = 0.5;

/// The vector, then one number for each list of phrases.
pub(super) fn inputs(vector: &Vector, prose: &Prose, lists: &[&[Phrase]]) -> Vec<f32> {
    let evidence = |phrases: &&[Phrase]| PHRASE_INPUT * (1.0 - 0.3_f32.powi(prose.count(phrases) as i32));
    vector.unit().into_iter().chain(lists.iter().map(evidence)).collect()
}

/// What `probe` makes of `inputs`, from 0 to 1.
pub(super) fn likelihood(probe: &Probe, inputs: &[f32]) -> f32 {
    let log_odds =
        probe.bias + probe.weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum::<f32>();
    1.0 / (1.0 + (-log_odds).exp())
}

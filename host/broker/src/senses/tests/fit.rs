//! Fits probes to labelled examples, and measures them on examples that they did not see.

use human42_policy::assessor::Probe;

use crate::senses::probe::likelihood;

const FOLDS: usize = 5;
const STEPS: usize = 300;

pub struct Example {
    pub inputs: Vec<f32>,
    /// From 0 to 1.
    pub label: f32,
    /// How many examples it counts for.
    pub weight: f32,
}

/// Minimises cross-entropy plus `penalty` times half the squared weights, by accelerated gradient descent.
pub fn fit(examples: &[&Example], penalty: f32) -> Probe {
    // The inputs have a length near one, so the loss curves gently enough for this step.
    let rate = 3.0 / examples.iter().map(|example| example.weight).sum::<f32>();
    let mut probe = Probe { bias: 0.0, weights: vec![0.0; examples[0].inputs.len()] };
    let mut velocity = probe.clone();
    for _ in 0..STEPS {
        velocity.bias *= 0.95;
        for (speed, weight) in velocity.weights.iter_mut().zip(&probe.weights) {
            *speed = 0.95 * *speed - rate * penalty * weight;
        }
        for example in examples {
            let push = rate * example.weight * (example.label - likelihood(&probe, &example.inputs));
            velocity.bias += push;
            velocity
                .weights
                .iter_mut()
                .zip(&example.inputs)
                .for_each(|(speed, input)| *speed += push * input);
        }
        probe.bias += velocity.bias;
        probe.weights.iter_mut().zip(&velocity.weights).for_each(|(weight, speed)| *weight += speed);
    }
    let rounded = |value: f32| (value * 1000.0).round() / 1000.0;
    Probe { bias: rounded(probe.bias), weights: probe.weights.into_iter().map(rounded).collect() }
}

/// What each example reads under a fit that left it out. Only those that `teaches` accepts are fitted to.
pub fn cross_validate(examples: &[Example], teaches: impl Fn(usize) -> bool, penalty: f32) -> Vec<f32> {
    let without = |fold| {
        let kept = (0..examples.len()).filter(|&at| at % FOLDS != fold && teaches(at));
        fit(&kept.map(|at| &examples[at]).collect::<Vec<_>>(), penalty)
    };
    let probes: Vec<_> = (0..FOLDS).map(without).collect();
    examples
        .iter()
        .zip(probes.iter().cycle())
        .map(|(example, probe)| likelihood(probe, &example.inputs))
        .collect()
}

pub fn correlation(a: &[f32], b: &[f32]) -> f32 {
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let covariance = |a: &[f32], b: &[f32]| {
        let (mean_a, mean_b) = (mean(a), mean(b));
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f32>()
    };
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
}

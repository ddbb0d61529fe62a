/// Weighs every feature, in the contract's own integers. Both sides include this file.
#[inline]
fn rule(features: usize, thousandths: impl Fn(usize) -> i32) -> f64 {
    const WEIGHTS: [i32; 8] = [150, -200, 75, 300, -125, 250, -350, 50];
    let sum: i32 = (0..features).map(|feature| WEIGHTS[feature % 8] * (thousandths(feature) - 500)).sum();
    f64::from(sum) / 100_000.0
}

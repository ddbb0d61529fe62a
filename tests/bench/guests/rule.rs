/// A dense rule: it bends and weighs every feature. Both sides include this file.
#[inline]
fn rule(features: usize, reading: impl Fn(usize) -> f64) -> f64 {
    let liking = |feature: usize| {
        let off_centre = reading(feature) - 0.5;
        (feature % 7) as f64 * (0.25 - 3.0 * off_centre * off_centre)
    };
    (0..features).map(liking).sum()
}

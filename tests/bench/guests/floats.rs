/// Bends and weighs every feature, in floating point. Both sides include this file.
#[inline]
fn rule(features: usize, thousandths: impl Fn(usize) -> i32) -> f64 {
    let liking = |feature: usize| {
        let off_centre = f64::from(thousandths(feature)) / 1000.0 - 0.5;
        (feature % 7) as f64 * (0.25 - 3.0 * off_centre * off_centre)
    };
    (0..features).map(liking).sum()
}

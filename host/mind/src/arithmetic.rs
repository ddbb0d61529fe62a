//! Sums that come out the same on every machine.

use std::{cmp::Reverse, collections::BinaryHeap};

/// Shares out `points` by largest remainder among `wants`. Ties go to the larger want, then to the
/// earlier. Returns the shares that are not nought, in order of index.
pub(crate) fn apportion(points: i64, wants: &[i32]) -> Vec<(usize, i64)> {
    let wanted: i64 = wants.iter().copied().map(i64::from).sum();
    // A larger want never gets less, so only as many of the largest as there are points can get any.
    let mut largest = BinaryHeap::new();
    let mut least = if points == 0 { i32::MAX } else { 0 };
    for (index, &want) in wants.iter().enumerate() {
        if want > least {
            largest.push((Reverse(want), index));
            if largest.len() as i64 > points {
                largest.pop();
                least = largest.peek().map_or(least, |(Reverse(want), _)| *want);
            }
        }
    }
    let quota = |index: usize| points * i64::from(wants[index]);
    let mut shares: Vec<(usize, i64)> =
        largest.into_iter().map(|(_, index)| (index, quota(index) / wanted)).collect();
    shares.sort_unstable_by_key(|&(index, _)| (Reverse(quota(index) % wanted), Reverse(wants[index]), index));
    let left_over = points - shares.iter().map(|(_, share)| share).sum::<i64>();
    shares.iter_mut().take(left_over as usize).for_each(|(_, share)| *share += 1);
    shares.retain(|(_, share)| *share > 0);
    shares.sort_unstable();
    shares
}

/// Pearson's correlation of some pairs, in thousandths and rounded down. None if either side is constant.
pub fn correlation<T: Into<i64>>(pairs: impl IntoIterator<Item = (T, T)>) -> Option<i32> {
    let [n, x, y, xx, yy, xy] = pairs.into_iter().fold([0; 6], |[n, sx, sy, xx, yy, xy], (x, y)| {
        let (x, y) = (x.into(), y.into());
        [n + 1, sx + x, sy + y, xx + x * x, yy + y * y, xy + x * y]
    });
    let spread = ((n * xx - x * x) as f64 * (n * yy - y * y) as f64).sqrt();
    (spread > 0.0).then(|| ((n * xy - x * y) as f64 / spread * 1000.0).floor() as i32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The method as a textbook gives it, with every want taking part.
    fn textbook(points: i64, wants: &[i32], wanted: i64) -> Vec<(usize, i64)> {
        let mut shares: Vec<i64> = wants.iter().map(|&want| points * i64::from(want) / wanted).collect();
        let mut order: Vec<usize> = (0..wants.len()).collect();
        order.sort_by_key(|&at| (-(points * i64::from(wants[at]) % wanted), -wants[at]));
        for &at in &order[..(points - shares.iter().sum::<i64>()) as usize] {
            shares[at] += 1;
        }
        shares.into_iter().enumerate().filter(|(_, share)| *share > 0).collect()
    }

    #[test]
    fn correlation_ignores_scale_and_has_no_value_for_a_constant() {
        let of = |xs: [i8; 4], ys: [i8; 4]| correlation(xs.into_iter().zip(ys));
        assert_eq!(of([1, 2, 3, 4], [3, 5, 7, 9]), Some(1000));
        assert_eq!(of([1, 2, 3, 4], [1, 3, 2, 4]), Some(800));
        assert_eq!(of([1, 2, 3, 4], [4, 3, 2, 1]), Some(-1000));
        assert_eq!(of([1, 2, 3, 4], [5; 4]), None);
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(512))]

        #[test]
        fn apportioning_is_by_largest_remainder(
            points in 0..40_i64,
            wants in prop::collection::vec(prop_oneof![Just(0), Just(3000), 1..10_000], 1..60),
        ) {
            let wanted: i64 = wants.iter().copied().map(i64::from).sum();
            prop_assume!(wanted > 0);
            prop_assert_eq!(apportion(points, &wants), textbook(points, &wants, wanted));
        }
    }
}

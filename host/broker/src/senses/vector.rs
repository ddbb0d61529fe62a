//! A thought's place in the space of meanings, in the form that worlds store.

use std::{fmt, sync::Arc};

/// How many numbers a vector holds.
pub(super) const WIDTH: usize = 384;

/// A direction, one signed byte for each dimension. Only angles between vectors mean anything.
#[derive(Clone, PartialEq)]
pub struct Vector {
    steps: Arc<[i8; WIDTH]>,
    /// What turns `steps` into a vector of length one.
    scale: f32,
}

impl Vector {
    /// The stored form: 384 bytes in two's complement.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.steps.iter().map(|step| step.cast_unsigned()).collect()
    }

    /// Reads what [`Self::to_bytes`] wrote. Any other length is refused.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes: [u8; WIDTH] = bytes.try_into().ok()?;
        Some(Self::from_steps(bytes.map(u8::cast_signed)))
    }

    /// The nearest direction to `values`.
    pub(super) fn along(values: &[f32; WIDTH]) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        Self::from_steps(values.map(|value| (value / largest * 127.0).round() as i8))
    }

    /// The direction midway between `vectors`.
    pub(super) fn amid<'a>(vectors: impl Iterator<Item = &'a Self>) -> Self {
        let units: Vec<_> = vectors.map(Self::unit).collect();
        Self::along(&std::array::from_fn(|at| units.iter().map(|unit| unit[at]).sum()))
    }

    fn from_steps(steps: [i8; WIDTH]) -> Self {
        let scale = (dot_steps(&steps, &steps).max(1) as f32).sqrt().recip();
        Self { steps: Arc::new(steps), scale }
    }

    /// The same direction, with length one.
    pub(super) fn unit(&self) -> [f32; WIDTH] {
        self.steps.map(|step| f32::from(step) * self.scale)
    }

    /// 1 for the same meaning, and about 0 for unrelated ones.
    pub(crate) fn cosine(&self, other: &Self) -> f32 {
        dot_steps(&self.steps, &other.steps) as f32 * self.scale * other.scale
    }
}

impl fmt::Debug for Vector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A vector gives away much of its text, so it stays out of traces.
        formatter.debug_struct("Vector").finish_non_exhaustive()
    }
}

fn dot_steps(a: &[i8; WIDTH], b: &[i8; WIDTH]) -> i32 {
    // The sum cannot overflow, and saying so lets it be vectorised in every profile.
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}

//! Numerical tools that know nothing of SVMs.

mod float;
pub(super) mod lanes;
mod points;
pub(super) mod real;

use num_traits::Signed;

pub(crate) use float::Float;
pub(crate) use points::{Bounds, Points};

/// The values at `indices`.
pub(super) fn gather<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| values[index]).collect()
}

/// The arithmetic of code that runs on both floats and exact fractions.
pub(crate) trait Number: Signed + Clone + PartialOrd {
    /// How near to a bound, among numbers of size `scale`, is indistinguishable from being on it.
    fn rounding(scale: Self) -> Self;
}

impl Number for f64 {
    fn rounding(scale: Self) -> Self {
        4.0 * Self::EPSILON * scale
    }
}

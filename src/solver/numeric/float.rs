//! f32 and f64 behind one name, with their vectors of four.

use std::ops::{Add, Mul};

use wide::{f32x4, f64x4};

use super::lanes;

/// A precision that the processor has vectors of.
pub(crate) trait Float: Copy + Default + Into<f64> + Add<Output = Self> + Mul<Output = Self> {
    type Four: Copy
        + Default
        + From<[Self; 4]>
        + Into<[Self; 4]>
        + Add<Output = Self::Four>
        + Mul<Output = Self::Four>
        + Mul<Self, Output = Self::Four>;

    /// The gap between 1 and the next number.
    const EPSILON: f64;

    fn nearest(value: f64) -> Self;

    /// eˣ for |x| < 27, to about a unit in the last place once x has been rounded to this precision.
    fn exp(x: f64x4) -> Self::Four;

    fn sum(four: Self::Four) -> Self;
}

impl Float for f64 {
    type Four = f64x4;

    const EPSILON: f64 = f64::EPSILON;

    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn exp(x: f64x4) -> f64x4 {
        lanes::exp(x)
    }

    #[inline(always)]
    fn sum(four: f64x4) -> Self {
        four.reduce_add()
    }
}

impl Float for f32 {
    type Four = f32x4;

    const EPSILON: f64 = f32::EPSILON as f64;

    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value as f32
    }

    #[inline(always)]
    fn exp(x: f64x4) -> f32x4 {
        lanes::halvings(lanes::narrowed(x * -std::f64::consts::LOG2_E))
    }

    #[inline(always)]
    fn sum(four: f32x4) -> Self {
        four.reduce_add()
    }
}

//! f64, with f32 for where a rough answer will do and double-double for where cancellation would eat f64's digits.

use std::ops::{Add, Div, Mul, Neg, Sub};

use wide::{f32x4, f64x4};

use super::lanes::vectors;

/// The arithmetic of code that runs at any precision.
pub(crate) trait Real:
    Copy
    + Default
    + PartialOrd
    + From<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Mul<f64, Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The relative error of one operation, at most.
    const EPSILON: f64;
    /// Its time, in operations on f64.
    const COST: u64;
    /// Whether it is coarser than f64.
    const IS_ROUGH: bool = Self::EPSILON > f64::EPSILON;

    /// The nearest f64.
    fn rounded(self) -> f64;

    /// The value, without loss.
    fn widened(self) -> Double;

    /// As much of `value` as fits.
    fn narrowed(value: Double) -> Self;

    fn sqrt(self) -> Self;

    #[inline(always)]
    fn abs(self) -> Self {
        if self.rounded() < 0.0 { -self } else { self }
    }

    /// The dot products of `values`, which is whole vectors, with four rows that are no shorter.
    fn four_dots(values: &[Self], rows: [&[Self]; 4]) -> [Self; 4] {
        rows.map(|row| dot(values, row))
    }
}

/// The dot product, over the shorter of the two.
#[inline]
pub(crate) fn dot<T: Real>(a: &[T], b: &[T]) -> T {
    a.iter().zip(b).fold(T::default(), |sum, (&p, &q)| sum + p * q)
}

/// `target += factor · values`, over the shorter of the two.
#[inline]
pub(crate) fn add_scaled<T: Real>(target: &mut [T], factor: T, values: &[T]) {
    target.iter_mut().zip(values).for_each(|(sum, &value)| *sum = *sum + factor * value);
}

/// `target += Σ factor · row`, in one pass. No row is shorter than `target`.
#[inline(always)]
pub(crate) fn add_four_scaled<T: Real>(target: &mut [T], [p, q, r, s]: [T; 4], rows: [&[T]; 4]) {
    let [a, b, c, d] = rows.map(|row| &row[..target.len()]);
    for (sum, ((&a, &b), (&c, &d))) in target.iter_mut().zip(a.iter().zip(b).zip(c.iter().zip(d))) {
        *sum = *sum + ((a * p + b * q) + (c * r + d * s));
    }
}

impl Real for f64 {
    const EPSILON: f64 = f64::EPSILON;
    const COST: u64 = 1;

    fn rounded(self) -> f64 {
        self
    }

    fn widened(self) -> Double {
        self.into()
    }

    fn narrowed(value: Double) -> Self {
        value.high
    }

    fn sqrt(self) -> Self {
        self.sqrt()
    }

    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn four_dots(values: &[f64], rows: [&[f64]; 4]) -> [f64; 4] {
        let [a, b, c, d] = rows.map(|row| vectors(&row[..values.len()]));
        let mut sums = [f64x4::ZERO; 4];
        for (x, ((a, b), (c, d))) in vectors(values).zip(a.zip(b).zip(c.zip(d))) {
            sums = [sums[0] + a * x, sums[1] + b * x, sums[2] + c * x, sums[3] + d * x];
        }
        sums.map(f64x4::reduce_add)
    }
}

/// An f32, of which a vector holds twice as many.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Single(f32);

impl Real for Single {
    const EPSILON: f64 = f32::EPSILON as f64;
    const COST: u64 = 1;

    fn rounded(self) -> f64 {
        self.0.into()
    }

    fn widened(self) -> Double {
        self.rounded().into()
    }

    fn narrowed(value: Double) -> Self {
        value.high.into()
    }

    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn four_dots(values: &[Self], rows: [&[Self]; 4]) -> [Self; 4] {
        let vector = |four: &[Self; 4]| f32x4::from(four.map(|value| value.0));
        let [a, b, c, d] = rows.map(|row| row[..values.len()].as_chunks().0.iter().map(vector));
        let mut sums = [f32x4::ZERO; 4];
        for (x, ((a, b), (c, d))) in values.as_chunks().0.iter().map(vector).zip(a.zip(b).zip(c.zip(d))) {
            sums = [sums[0] + a * x, sums[1] + b * x, sums[2] + c * x, sums[3] + d * x];
        }
        sums.map(|sum| Self(sum.reduce_add()))
    }
}

macro_rules! single_operators {
    ($($name:ident::$method:ident),*) => {$(
        impl $name for Single {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

single_operators!(Add::add, Sub::sub, Mul::mul, Div::div);

impl Mul<f64> for Single {
    type Output = Self;

    fn mul(self, other: f64) -> Self {
        self * Self::from(other)
    }
}

impl Neg for Single {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl From<Single> for f32 {
    fn from(value: Single) -> Self {
        value.0
    }
}

impl From<f64> for Single {
    fn from(value: f64) -> Self {
        Self(value as f32)
    }
}

/// The unevaluated sum of two f64: about 32 digits.
///
/// The crates for this multiply by fused multiply-add, which wasm has to emulate at great cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Double {
    high: f64,
    low: f64,
}

impl Double {
    /// a + b, exactly.
    #[inline(always)]
    pub fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    /// a · b, exactly, from halves whose products fit in an f64.
    #[inline(always)]
    fn product(a: f64, b: f64) -> Self {
        let half = |x: f64| f64::from_bits(x.to_bits().wrapping_add(1 << 26) & (u64::MAX << 27));
        let (high, p, q) = (a * b, half(a), half(b));
        Self { high, low: (p * q - high) + p * (b - q) + (a - p) * q + (a - p) * (b - q) }
    }

    /// Adds a term that is small beside the value.
    #[inline(always)]
    fn nudged(self, term: f64) -> Self {
        let low = self.low + term;
        let high = self.high + low;
        Self { high, low: low - (high - self.high) }
    }
}

impl Real for Double {
    const EPSILON: f64 = 2.0 * f64::EPSILON * f64::EPSILON;
    const COST: u64 = 16;

    fn rounded(self) -> f64 {
        self.high
    }

    fn widened(self) -> Double {
        self
    }

    fn narrowed(value: Double) -> Self {
        value
    }

    fn sqrt(self) -> Self {
        let root = self.high.sqrt();
        if root == 0.0 {
            self
        } else {
            Self::sum(root, (self - Self::product(root, root)).high / (2.0 * root))
        }
    }
}

impl From<f64> for Double {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for Double {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Add for Double {
    type Output = Self;

    /// The error is relative to the terms, not to a sum in which they cancel.
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::sum(self.high, other.high).nudged(self.low + other.low)
    }
}

impl Sub for Double {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Double {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::product(self.high, other.high).nudged(self.high * other.low + self.low * other.high)
    }
}

impl Mul<f64> for Double {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: f64) -> Self {
        Self::product(self.high, other).nudged(self.low * other)
    }
}

impl Div for Double {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let first = self.high / other.high;
        Self::sum(first, (self - other * first).high / other.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn double_keeps_thirty_digits() {
        let odd = Double::from(2f64.powi(53) - 1.0);
        assert_eq!(odd * odd, Double { high: 2f64.powi(106) - 2f64.powi(54), low: 1.0 });
        for step in -300..300 {
            let x = Double::from(7.3f64.powi(step)) / Double::from(3.0);
            let root = x.sqrt();
            assert!(((root * root - x) / x).rounded().abs() <= 4.0 * Double::EPSILON, "at {x:?}");
            assert!((x * 3.0 / x - Double::from(3.0)).rounded().abs() <= 8.0 * Double::EPSILON, "at {x:?}");
        }
    }
}

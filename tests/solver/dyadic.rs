//! Exact sums and products of f64. Every f64 is an integer times a power of two, so no fraction ever
//! needs reducing.

use std::ops::{Add, Mul};

use num_bigint::BigInt;
use num_traits::{Float, ToPrimitive};

#[derive(Clone, Debug, Default)]
pub struct Dyadic {
    digits: BigInt,
    exponent: i64,
}

impl From<f64> for Dyadic {
    fn from(value: f64) -> Self {
        assert!(value.is_finite());
        let (digits, exponent, sign) = value.integer_decode();
        let exponent = if digits == 0 { 0 } else { exponent.into() };
        Self { digits: BigInt::from(digits) * sign, exponent }
    }
}

impl Dyadic {
    pub fn pow(&self, power: u32) -> Self {
        Self { digits: self.digits.pow(power), exponent: self.exponent * i64::from(power) }
    }

    pub fn to_f64(&self) -> f64 {
        let dropped = self.digits.bits().saturating_sub(64);
        let exponent = (self.exponent + dropped as i64).clamp(-2000, 2000) as i32;
        (&self.digits >> dropped).to_f64().unwrap()
            * 2f64.powi(exponent / 2)
            * 2f64.powi(exponent - exponent / 2)
    }

    /// The value in units of 2^exponent, which is no greater than its own unit.
    fn digits_at(&self, exponent: i64) -> BigInt {
        &self.digits << (self.exponent - exponent)
    }

    /// The values times one power of two that makes them all whole.
    pub fn integers(values: &[Self]) -> Vec<BigInt> {
        let least = values.iter().map(|value| value.exponent).min().unwrap_or(0);
        values.iter().map(|value| value.digits_at(least)).collect()
    }
}

impl Add for Dyadic {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        Self { digits: self.digits_at(exponent) + other.digits_at(exponent), exponent }
    }
}

impl Mul for Dyadic {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { digits: self.digits * other.digits, exponent: self.exponent + other.exponent }
    }
}

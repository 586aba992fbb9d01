//! Gaussians summed term by term.

use wide::f64x4;

use super::lanes::{ROUGH_ERROR, exp, exp_m1, padded, rough_exp, vectors};
use super::real::{Double, Real};
use super::rough::RoughSum;
use super::{Bounds, Terms};

/// Terms that are added plainly, four to a lane, before their sum joins a compensated total.
const BLOCK: usize = 16;

/// The worst rounding of a sum, as a share of its terms' sizes, whatever their number. In half-epsilons:
/// 5 for the exponent, 4 for the exponential, 1 for the weight, 3 for a block and 3 for the total.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

pub(super) struct DirectSum {
    gamma: f64,
    /// These three are padded to whole vectors.
    x1: Vec<f64>,
    x2: Vec<f64>,
    weight: Vec<f64>,
    profile: Profile,
}

/// How a term is computed.
enum Profile {
    Single(RoughSum),
    Rough,
    Full,
    /// Under a flat kernel, summing K − 1 and adding Σβ keeps the digits that K ≈ 1 would lose.
    Flat {
        total: f64,
    },
}

/// The error of a sum in f32, for each unit of Σ|β|, if that is within twice `allowed`.
fn single_error(gamma: f64, terms: &Terms, allowed: f64) -> Option<f64> {
    Some(RoughSum::error(gamma, terms)).filter(|&error| error <= 2.0 * allowed && error.is_finite())
}

impl DirectSum {
    /// Rough nanoseconds for one term.
    pub fn term_work(gamma: f64, terms: &Terms, allowed: f64) -> f64 {
        if single_error(gamma, terms, allowed).is_some() { 0.8 } else { 3.5 }
    }

    /// The sum and its error within `region`. `allowed` is the error to aim for, for each unit of Σ|β|.
    pub fn new(gamma: f64, terms: &Terms, region: Bounds, allowed: f64) -> (Self, f64) {
        let span = |k: usize| terms.bounds.max[k].max(region.max[k]) - terms.bounds.min[k].min(region.min[k]);
        let largest_exponent = gamma * (span(0).powi(2) + span(1).powi(2));
        let mass = terms.mass();
        let (profile, error) = if let Some(error) = single_error(gamma, terms, allowed) {
            (Profile::Single(RoughSum::new(gamma, terms)), error * mass)
        } else if ROUGH_ERROR <= allowed / 2.0 {
            (Profile::Rough, (ROUNDING + ROUGH_ERROR) * mass)
        } else if largest_exponent < 1.0 {
            let total = terms.weight.iter().fold(Double::from(0.0), |sum, &weight| sum + weight.into());
            let total_error =
                f64::EPSILON * total.rounded().abs() + Double::EPSILON * terms.len() as f64 * mass;
            (Profile::Flat { total: total.rounded() }, ROUNDING * mass * largest_exponent + total_error)
        } else {
            (Profile::Full, ROUNDING * mass)
        };
        let [x1, x2, weight] =
            [terms.x1, terms.x2, terms.weight].map(|values| padded(values.iter().copied(), 0.0));
        (Self { gamma, x1, x2, weight, profile }, error)
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match self.profile {
            Profile::Single(ref sum) => sum.values(x1, x2),
            Profile::Rough => self.sums(x1, x2, 0.0, rough_exp),
            Profile::Full => self.sums(x1, x2, 0.0, exp),
            Profile::Flat { total } => self.sums(x1, x2, total, exp_m1),
        }
    }

    #[inline(always)]
    fn sums(&self, x1: &[f64], x2: &[f64], start: f64, profile: impl Fn(f64x4) -> f64x4) -> Vec<f64> {
        let value = |(&a, &b): (&f64, &f64)| {
            let (mut total, mut lost) = (f64x4::ZERO, f64x4::ZERO);
            let points = self.x1.chunks(BLOCK).zip(self.x2.chunks(BLOCK));
            for ((p, q), weight) in points.zip(self.weight.chunks(BLOCK)) {
                let mut block = f64x4::ZERO;
                for ((p, q), weight) in vectors(p).zip(vectors(q)).zip(vectors(weight)) {
                    block += weight * profile(((p - a) * (p - a) + (q - b) * (q - b)) * -self.gamma);
                }
                // Knuth's two-sum finds exactly what the addition rounds away.
                let sum = total + block;
                let from_block = sum - total;
                lost += (total - (sum - from_block)) + (block - from_block);
                total = sum;
            }
            start + (total + lost).reduce_add()
        };
        x1.iter().zip(x2).map(value).collect()
    }

    /// The values where every `x1` meets every `x2`, row by row. A Gaussian is a product of one factor
    /// for each axis, so a term needs an exponential for each line and not for each crossing.
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        if !matches!(self.profile, Profile::Single(_) | Profile::Rough) || x1.is_empty() {
            return x2.iter().flat_map(|&level| self.values(x1, &vec![level; x1.len()])).collect();
        }
        let lines = [x1, x2].map(|lines| padded(lines.iter().copied(), 0.0));
        let factors = |axis: usize, centre: f64| -> Vec<f64> {
            let factor = |x: f64x4| exp((x - centre) * (x - centre) * -self.gamma).to_array();
            vectors(&lines[axis]).flat_map(factor).collect()
        };
        let mut values = vec![0.0; x1.len() * x2.len()];
        for ((&p, &q), &weight) in self.x1.iter().zip(&self.x2).zip(&self.weight) {
            let across = factors(0, p);
            for (row, up) in values.chunks_mut(x1.len()).zip(factors(1, q)) {
                super::real::add_scaled(row, weight * up, &across);
            }
        }
        values
    }
}

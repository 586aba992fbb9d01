//! Sums of Gaussians that are wide beside the spread of their centres, by a Taylor series. This is the
//! improved fast Gauss transform of Yang, Duraiswami and Davis (2004).
//!
//! With u and v measured from the middle of the sources, in units where γ = 1,
//! exp(−|u−v|²) = exp(−|u|²) exp(−|v|²) Σ (2u·v)ⁿ/n!. Cut off at some degree, the sum over all sources is
//! exp(−|v|²) times one polynomial in v.

use wide::f64x4;

use super::lanes::{exp, greater, padded, range, vectors};
use super::real::{Double, Real};
use super::{Bounds, Terms, horner};

/// Beyond this degree a grid is always the cheaper.
const MAX_DEGREE: usize = 36;

/// No series of that degree is of use for sources that lie farther from their middle.
const MAX_RADIUS: f64 = 4.0;

/// A target is moved in to this distance, where the sum is as good as zero and no power overflows.
const FAR: f64 = 14.0;

/// Sources that share one pass over the moments, which keeps the processor's multipliers busy.
const BLOCK: usize = 16;

/// Sources that are added plainly before their sum joins a double-double total.
const RUN: usize = 32 * BLOCK;

/// The shape of a series, from which its cost is known before it is built.
#[derive(Clone, Copy)]
pub(super) struct Truncation {
    middle: [f64; 2],
    /// √γ.
    scale: f64,
    degree: usize,
    count: f64,
    /// The worst error within the region, for each unit of Σ|β|.
    pub error: f64,
}

impl Truncation {
    /// The shortest series that is within `allowed`, the error for each unit of Σ|β|, all over `region`.
    pub fn new(gamma: f64, terms: &Terms, region: Bounds, allowed: f64) -> Option<Self> {
        let (scale, Bounds { min, max }) = (gamma.sqrt(), terms.bounds);
        // Fewer terms cost less than the shortest series.
        if terms.len() < 8 || (0..2).any(|k| scale * (max[k] - min[k]) > 2.0 * MAX_RADIUS) {
            return None;
        }
        let middle = [0, 1].map(|k| min[k].midpoint(max[k]));
        let squared = |(a, b): (&f64, &f64)| (a - middle[0]).powi(2) + (b - middle[1]).powi(2);
        let source = scale * range(&terms.x1.iter().zip(terms.x2).map(squared).collect::<Vec<_>>()).1.sqrt();
        let [across, up] = [0, 1].map(|k| greater(region.max[k] - middle[k], middle[k] - region.min[k]));
        let target = scale * (across * across + up * up).sqrt();

        // Term n is at most (2ⁿ/n!)·peak(source)·peak(target), where peak(r) is the most of sⁿ·exp(−s²)
        // for s up to r. Logarithms would be slow, so each factor follows from the one before.
        let mut peaks = [source, target].map(|radius| (-radius.min(FAR).powi(2)).exp());
        let (mut factor, ratio) = (1.0, 2.0 * source);
        (1..=MAX_DEGREE + 1).find_map(|n| {
            let order = n as f64;
            factor *= 2.0 / order;
            peaks = [peaks[0] * source, peaks[1] * target.min(FAR)];
            let peak = |radius: f64, at_radius: f64| {
                if 2.0 * radius * radius <= order { at_radius } else { SUMMITS[n] }
            };
            // Each later term is at most this share of the one before it.
            let decay = ratio * target.min(((order + 1.0) / 2.0).sqrt()) / (order + 1.0);
            let tail = factor * peak(source, peaks[0]) * peak(target, peaks[1]) / (1.0 - decay);
            // In epsilons: the powers, weights and Horner steps of a term, the exponentials, and a run's sum.
            let rounding = 4.0 * order + 8.0 * (source * source + 2.0) + (RUN / BLOCK) as f64;
            let error = tail + f64::EPSILON * rounding;
            let count = terms.len() as f64;
            (decay < 1.0 && error <= allowed).then_some(Self { middle, scale, degree: n - 1, count, error })
        })
    }

    /// Rough nanoseconds to build the series and to evaluate it on `targets`.
    pub fn work(&self, targets: f64) -> f64 {
        let terms = ((self.degree + 1) * (self.degree + 2) / 2) as f64;
        300.0 + 10.0 * terms + (self.count + targets) * (10.0 + terms / 6.0)
    }

    /// The points' coordinates from the middle, and exp(−|u|²), all padded to whole vectors.
    fn centred(&self, x1: &[f64], x2: &[f64]) -> [Vec<f64>; 3] {
        let [u1, u2] = [(x1, self.middle[0]), (x2, self.middle[1])].map(|(axis, middle)| {
            padded(axis.iter().map(|x| -greater(-greater((x - middle) * self.scale, -FAR), -FAR)), 0.0)
        });
        let mut bell = vec![0.0; u1.len()];
        for (bell, (a, b)) in bell.as_chunks_mut().0.iter_mut().zip(vectors(&u1).zip(vectors(&u2))) {
            *bell = exp(-(a * a + b * b)).to_array();
        }
        [u1, u2, bell]
    }
}

/// The most of sⁿ·exp(−s²), which is (n/2e)^(n/2), rounded up.
const SUMMITS: [f64; MAX_DEGREE + 2] = {
    let mut summits = [1.0; MAX_DEGREE + 2];
    let mut n = 1;
    while n < summits.len() {
        // Newton's steps for a square root come down on it from above.
        let (square, mut root, mut step) = (n as f64 / (2.0 * std::f64::consts::E), 3.0, 0);
        while step < 8 {
            (root, step) = ((root + square / root) / 2.0, step + 1);
        }
        step = 0;
        while step < n {
            (summits[n], step) = (summits[n] * root * (1.0 + 1e-12), step + 1);
        }
        n += 1;
    }
    summits
};

pub(super) struct Series {
    truncation: Truncation,
    /// `coefficients[a][b]` multiplies v₁ᵃv₂ᵇ.
    coefficients: Vec<Vec<Double>>,
}

impl Series {
    pub fn new(truncation: Truncation, terms: &Terms) -> Self {
        let [u1, u2, mut weight] = truncation.centred(terms.x1, terms.x2);
        weight.truncate(terms.len());
        weight.iter_mut().zip(terms.weight).for_each(|(bell, weight)| *bell *= weight);
        let mut coefficients = moments(truncation.degree, [u1, u2, weight]);
        // 2ᵃ/a! for each power a.
        let mut factors = vec![1.0; truncation.degree + 1];
        (1..factors.len()).for_each(|a| factors[a] = factors[a - 1] * 2.0 / a as f64);
        for (row, outer) in coefficients.iter_mut().zip(&factors) {
            row.iter_mut()
                .zip(&factors)
                .for_each(|(sum, inner)| *sum = (sum.rounded() * outer * inner).into());
        }
        Self { truncation, coefficients }
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let [v1, v2, bell] = self.truncation.centred(x1, x2);
        let mut values = horner::<f64>(&self.coefficients, 1.0, &v1[..x1.len()], &v2[..x1.len()]);
        values.iter_mut().zip(bell).for_each(|(value, bell)| *value *= bell);
        values
    }
}

/// Σ weight·u₁ᵃu₂ᵇ for every a + b up to the degree.
fn moments(degree: usize, mut columns: [Vec<f64>; 3]) -> Vec<Vec<Double>> {
    let count = columns[2].len().next_multiple_of(BLOCK);
    columns.iter_mut().for_each(|column| column.resize(count, 0.0));
    let mut totals: Vec<_> = (1..=degree + 1).rev().map(|n| vec![Double::from(0.0); n]).collect();
    let mut sums: Vec<_> = totals.iter().map(|row| vec![f64x4::ZERO; row.len()]).collect();
    for run in (0..count).step_by(RUN) {
        for start in (run..count.min(run + RUN)).step_by(BLOCK) {
            let [u1, u2, mut outer] = columns.each_ref().map(|column| {
                let block = column[start..][..BLOCK].as_chunks::<4>().0;
                [0, 1, 2, 3].map(|k| f64x4::from(block[k]))
            });
            for row in &mut sums {
                let mut inner = outer;
                for sum in row {
                    *sum += (inner[0] + inner[1]) + (inner[2] + inner[3]);
                    (0..4).for_each(|k| inner[k] *= u2[k]);
                }
                (0..4).for_each(|k| outer[k] *= u1[k]);
            }
        }
        for (total, sum) in totals.iter_mut().flatten().zip(sums.iter_mut().flatten()) {
            *total = *total + std::mem::take(sum).reduce_add().into();
        }
    }
    totals
}

//! A few Gaussians summed term by term in f32, for four targets at a time.

use wide::{f32x4, f64x4};

use super::Terms;
use super::lanes::{halvings, narrowed, padded, vectors};
use crate::solver::kernel::halving_scale;

/// Targets that share one pass over the sources.
const BATCH: usize = 64;
/// A target is moved in to this distance, where every term is as good as zero and no square overflows.
const FAR: f32 = 1e6;

pub(super) struct RoughSum {
    /// Places are measured from here, and multiplied by `scale`.
    middle: [f64; 2],
    scale: f64,
    /// Each source's place, and its share of `mass`.
    sources: Vec<[f32; 3]>,
    mass: f64,
}

impl RoughSum {
    /// The worst error, for each unit of Σ|β|. In epsilons, rounding the places costs 0.72 for each unit from the
    /// middle to a corner and 1.3 besides, a term's arithmetic 3, and each addition a half.
    pub fn error(gamma: f64, terms: &Terms) -> f64 {
        let [width, height] = terms.bounds.size();
        let corner = halving_scale(gamma) * (width + height).max(0.0) / 2.0;
        let rounding = 0.75 * corner + 5.0 + terms.len() as f64 / 2.0;
        if corner < f64::from(FAR) / 2.0 { f64::from(f32::EPSILON) * rounding } else { f64::INFINITY }
    }

    pub fn new(gamma: f64, terms: &Terms) -> Self {
        let middle = [0, 1].map(|axis| terms.bounds.min[axis].midpoint(terms.bounds.max[axis]));
        let (scale, mass) = (halving_scale(gamma), terms.mass());
        let source = |k: usize| {
            [(terms.x1[k] - middle[0]) * scale, (terms.x2[k] - middle[1]) * scale, terms.weight[k] / mass]
                .map(|value| value as f32)
        };
        Self { middle, scale, sources: (0..terms.len()).map(source).collect(), mass }
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let mut values = Vec::with_capacity(x1.len() + BATCH);
        let [p, q] = [0, 1].map(|axis| self.places(axis, [x1, x2][axis]));
        for (p, q) in p.chunks(BATCH / 4).zip(q.chunks(BATCH / 4)) {
            let [mut sums, mut squares] = [[f32x4::ZERO; BATCH / 4]; 2];
            // Two short loops are quicker than one long chain of dependent steps.
            for &[a, b, weight] in &self.sources {
                for (square, (&p, &q)) in squares.iter_mut().zip(p.iter().zip(q)) {
                    *square = (p - a) * (p - a) + (q - b) * (q - b);
                }
                sums.iter_mut()
                    .zip(&squares[..p.len()])
                    .for_each(|(sum, &square)| *sum += halvings(square) * weight);
            }
            values.extend(
                sums.map(f32x4::to_array).as_flattened().iter().map(|&sum| f64::from(sum) * self.mass),
            );
        }
        values.truncate(x1.len());
        values
    }

    fn places(&self, axis: usize, x: &[f64]) -> Vec<f32x4> {
        let place = |x: f64x4| {
            narrowed((x - self.middle[axis]) * self.scale)
                .fast_max(f32x4::splat(-FAR))
                .fast_min(f32x4::splat(FAR))
        };
        vectors(&padded(x.iter().copied(), 0.0)).map(place).collect()
    }
}

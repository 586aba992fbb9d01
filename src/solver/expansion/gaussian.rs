use twofloat::TwoFloat;
use wide::f64x4;

use super::{Expansion, Method, Reach, Sources};
use crate::solver::lanes::{exp, exp_m1, padded, vectors};
use crate::solver::problem::Bounds;

/// Terms with γ‖x−z‖² beyond this are below 2e-22 of their weight, and may be left out.
const CUTOFF: f64 = 50.0;

/// Gaussians summed term by term.
pub(super) struct GaussianSum {
    gamma: f64,
    /// Sorted along the first axis if `strip` is set.
    x1: Vec<f64>,
    x2: Vec<f64>,
    weight: Vec<f64>,
    /// Under a spiky kernel, the half-width of the strip of sources that matter to a target.
    strip: Option<f64>,
    /// Under a flat kernel, Σαy. Summing K − 1 and adding this keeps the digits that K ≈ 1 would lose.
    total: Option<f64>,
}

/// The strip's half-width, if it leaves out most sources, and the share of them that remains.
fn strip(gamma: f64, sources: &Sources) -> (Option<f64>, f64) {
    let half_width = (CUTOFF / gamma).sqrt();
    let share = 2.0 * half_width / Bounds::around(&sources.x1, &[]).size()[0];
    if sources.x1.len() > 64 && share < 0.7 { (Some(half_width), share) } else { (None, 1.0) }
}

impl GaussianSum {
    pub fn work(gamma: f64, sources: &Sources, reach: Reach) -> u64 {
        (reach.targets as f64 * (8.0 + 3.0 * sources.x1.len() as f64 * strip(gamma, sources).1)) as u64
    }

    pub fn expand(gamma: f64, sources: Sources, reach: Reach) -> Expansion {
        let around = Bounds::around(&sources.x1, &sources.x2);
        let span = |k: usize| around.max[k].max(reach.bounds.max[k]) - around.min[k].min(reach.bounds.min[k]);
        let largest_term = (gamma * (span(0).powi(2) + span(1).powi(2))).min(1.0);
        let total = || sources.weight.iter().fold(TwoFloat::from(0.0), |sum, &weight| sum + weight).hi();
        let strip = strip(gamma, &sources).0;
        let mut order: Vec<usize> = (0..sources.x1.len()).collect();
        if strip.is_some() {
            order.sort_unstable_by(|&a, &b| sources.x1[a].total_cmp(&sources.x1[b]));
        }
        let arrange = |values: &[f64], fill: f64| padded(order.iter().map(|&k| values[k]), fill);
        Expansion {
            // Rounding errors of a sum grow like the root of its length (Higham and Mary, 2019).
            error: f64::EPSILON * (2.0 + (order.len() as f64).sqrt() / 4.0) * sources.mass * largest_term,
            work: Self::work(gamma, &sources, reach),
            method: Method::Direct(Self {
                gamma,
                x1: arrange(&sources.x1, around.max[0]),
                x2: arrange(&sources.x2, around.max[1]),
                weight: arrange(&sources.weight, 0.0),
                strip,
                total: (largest_term < 1.0).then(total),
            }),
        }
    }

    #[inline]
    pub fn value(&self, x: [f64; 2]) -> f64 {
        match self.total {
            Some(total) => total + self.sum(x, exp_m1),
            None => self.sum(x, exp),
        }
    }

    #[inline(always)]
    fn sum(&self, [a, b]: [f64; 2], profile: impl Fn(f64x4) -> f64x4) -> f64 {
        let near = self.strip.map_or(0..self.x1.len(), |half| {
            let start = self.x1.partition_point(|&x| x < a - half);
            start / 4 * 4..self.x1.partition_point(|&x| x <= a + half).next_multiple_of(4)
        });
        let points = vectors(&self.x1[near.clone()]).zip(vectors(&self.x2[near.clone()]));
        let terms = vectors(&self.weight[near])
            .zip(points)
            .map(|(weight, (p, q))| weight * profile(((p - a) * (p - a) + (q - b) * (q - b)) * -self.gamma));
        terms.fold(f64x4::ZERO, |sum, term| sum + term).reduce_add()
    }
}

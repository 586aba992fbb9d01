//! A start under the linear kernel, where the primal has only three unknowns: Newton's method on a hinge whose
//! corner is rounded (Chapelle, "Training a Support Vector Machine in the Primal", 2007).
//!
//! A variable's slack is ξ = y(t − f). Within the corner, 0 < ξ < δ, its α is the share ξ/δ of its bound. δ falls
//! until few variables are left there, and those are what the rounds have to settle.

use wide::f32x4;

use super::effort::Effort;
use super::start::Guess;
use crate::solver::dual::DualProblem;
use crate::solver::kernel::Kernel;
use crate::solver::numeric::lanes::{narrowed, widened};
use crate::solver::numeric::real::dot;

/// About ten passes suffice where this works at all, and thirty cost as much as the multilevel start.
const MOST_PASSES: u64 = 30;
/// δ falls, or the search ends, once a Newton step would move f by less than about this share of δ. A closer
/// answer saves no round, and from a rougher one the margin can miss the narrower corner.
const NARROW_WITHIN: f64 = 0.22;
const END_WITHIN: f64 = 0.1;
/// δ keeps at least this share of its width each time.
const NARROWING: f64 = 0.25;

/// w₁, w₂ and b.
type Plane = [f64; 3];

/// The primal with its corner rounded.
struct Rounded<'a> {
    dual: &'a DualProblem,
    /// For each four variables: x₁, x₂, the target and y, each of the first three from a typical one so that an
    /// offset cancels no digits, and then the bound. A start needs no more than f32.
    variables: Vec<[f32x4; 5]>,
    /// δ.
    corner: f64,
    passes: u64,
}

/// The rounded primal at one plane.
struct Local {
    plane: Plane,
    gradient: Plane,
    hessian: [Plane; 3],
    /// The number of variables in the corner.
    cornered: f64,
}

/// `None` under other kernels, and where the margin holds a whole class or no point at all, as when w = 0.
pub(super) fn guess(dual: &DualProblem, effort: &mut Effort) -> Option<Guess> {
    if dual.kernel() != Kernel::Linear || dual.total() != 0.0 || dual.c().is_infinite() {
        return None;
    }
    let n = dual.len();
    // The median of three, which one stray cannot pull away.
    let typical = |x: &[f64]| x[0].min(x[n / 3]).max(x[0].max(x[n / 3]).min(x[n - 1]));
    let [a, b] = dual.points().axes().map(typical);
    let level = if dual.is_doubled() { typical(dual.target()) } else { 0.0 };
    let mut variables = Vec::with_capacity(n / 4 + 1);
    dual.by_fours(dual.points().axes(), |[x1, x2], y, target, upper| {
        variables.push([x1 - a, x2 - b, target - level, y, upper].map(narrowed));
    });
    // A corner two margins wide holds every point of two classes, so the first step is least squares.
    let mut primal = Rounded { dual, variables, corner: 2.0 * dual.precision().scale, passes: 0 };
    // A margin is a line, so about √n of n points lie along it.
    let few = 0.7 * (n as f64).sqrt();
    let plane = primal.minimise([0.0; 3], few);
    effort.work += (primal.passes + 4) * n as u64;

    let (mut alpha, mut distance) = (Vec::with_capacity(n + 4), Vec::with_capacity(n + 4));
    for (_, share) in primal.shares(plane?) {
        alpha.extend_from_slice(widened(clamped(share)).as_array());
        distance.extend_from_slice((widened((share - 0.5).abs()) * primal.corner).as_array());
    }
    alpha.iter_mut().zip(dual.upper()).for_each(|(share, upper)| *share *= upper);
    alpha.truncate(n);
    distance.truncate(n);
    Some(Guess { alpha, distance, band: Some((1.6 * few) as usize) })
}

impl Rounded<'_> {
    /// The best plane for a corner that holds at most `few` variables.
    fn minimise(&mut self, start: Plane, few: f64) -> Option<Plane> {
        let mut local = self.at(start);
        loop {
            let (plane, step) = (local.plane, local.newton_step());
            let descent = -dot(&step, &local.gradient);
            // The corner should thin out as it narrows.
            let is_crowded =
                local.cornered / self.dual.len() as f64 > 4.0 * self.corner / self.dual.precision().scale;
            if !descent.is_finite() || is_crowded || self.passes > MOST_PASSES {
                return None;
            }
            let shift = (descent / local.hessian[2][2]).sqrt() / self.corner;
            if local.cornered <= few && shift < END_WITHIN {
                return Some(plane);
            } else if local.cornered > few && shift < NARROW_WITHIN {
                self.corner *= (0.7 * few / local.cornered).max(NARROWING);
                let before = std::mem::replace(&mut local, self.at(along(plane, step, 1.0))).cornered;
                // If hardly any variable is left, the margin lies beyond the data.
                if local.cornered < before / 200.0 {
                    return None;
                }
            } else {
                local = self.search(plane, step, descent);
            }
        }
    }

    /// Takes the whole step unless it overshoots far, and otherwise looks for level ground by false position.
    /// `descent` is the downward slope at its start.
    fn search(&mut self, plane: Plane, step: Plane, descent: f64) -> Local {
        // Lengths, with their slopes, on each side of the least value.
        let (mut short, mut long, mut length) = ((0.0, -descent), (1.0, 0.0), 1.0);
        loop {
            let local = self.at(along(plane, step, length));
            let slope = dot(&step, &local.gradient);
            let is_level = slope <= 0.6 * descent && (length == 1.0 || slope >= -0.8 * descent);
            if is_level || self.passes > MOST_PASSES {
                return local;
            }
            *(if slope > 0.0 { &mut long } else { &mut short }) = (length, slope);
            length = short.0 + (long.0 - short.0) * (short.1 / (short.1 - long.1)).clamp(0.2, 0.8);
        }
    }

    /// Each four variables with their ξ/δ.
    #[inline(always)]
    fn shares(&self, plane: Plane) -> impl Iterator<Item = (&[f32x4; 5], f32x4)> {
        let ([w1, w2, b], steepness) = (plane.map(|value| value as f32), self.corner.recip() as f32);
        self.variables.iter().map(move |four| {
            let [p, q, target, y, _] = *four;
            (four, (y * steepness) * ((target - b) - (p * w1 + q * w2)))
        })
    }

    fn at(&mut self, plane: Plane) -> Local {
        self.passes += 1;
        let (mut pull, mut moments, mut cornered) = ([f32x4::ZERO; 3], [f32x4::ZERO; 6], f32x4::ZERO);
        for (&[p, q, _, y, upper], share) in self.shares(plane) {
            let weight = y * upper * clamped(share);
            pull = [pull[0] + weight * p, pull[1] + weight * q, pull[2] + weight];
            let is_cornered = share.simd_gt(f32x4::ZERO) & share.simd_lt(f32x4::ONE);
            let bound = is_cornered & upper;
            let (a, b) = (bound * p, bound * q);
            moments.iter_mut().zip([a * p, a * q, b * q, a, b, bound]).for_each(|(sum, term)| *sum += term);
            cornered += is_cornered & f32x4::ONE;
        }
        let total = |sum: f32x4| widened(sum).reduce_add();
        let ([pp, pq, qq, p, q, one], pull) = (moments.map(|sum| total(sum) / self.corner), pull.map(total));
        Local {
            plane,
            gradient: [plane[0] - pull[0], plane[1] - pull[1], -pull[2]],
            hessian: [[1.0 + pp, pq, p], [pq, 1.0 + qq, q], [p, q, one]],
            cornered: total(cornered),
        }
    }
}

impl Local {
    /// Eliminates b, and solves for w by Cramer's rule. With an empty corner the step is not finite.
    fn newton_step(&self) -> Plane {
        let ([[pp, pq, p], [_, qq, q], [_, _, one]], [g1, g2, g3]) = (self.hessian, self.gradient);
        let (a, b, c) = (pp - p * p / one, pq - p * q / one, qq - q * q / one);
        let (r1, r2, determinant) = (p * g3 / one - g1, q * g3 / one - g2, a * c - b * b);
        let (w1, w2) = ((c * r1 - b * r2) / determinant, (a * r2 - b * r1) / determinant);
        [w1, w2, -(g3 + p * w1 + q * w2) / one]
    }
}

/// The nearest number from 0 to 1, and 0 for NaN.
#[inline(always)]
fn clamped(share: f32x4) -> f32x4 {
    share.simd_gt(f32x4::ZERO) & share.fast_min(f32x4::ONE)
}

fn along(plane: Plane, step: Plane, length: f64) -> Plane {
    std::array::from_fn(|k| plane[k] + length * step[k])
}

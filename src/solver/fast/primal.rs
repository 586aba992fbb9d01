//! A start under the linear kernel, where the primal has only three unknowns: Newton's method on a hinge whose
//! corner is rounded (Chapelle, "Training a Support Vector Machine in the Primal", 2007).
//!
//! A variable's slack is ξ = y(t − f). Within the corner, 0 < ξ < δ, its α is the share ξ/δ of its bound. δ falls
//! until few variables are left there, and those are what the rounds have to settle.

use wide::f64x4;

use super::effort::Effort;
use super::start::Guess;
use crate::solver::dual::DualProblem;
use crate::solver::kernel::Kernel;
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
    /// A place among the points, from which they are measured so that an offset cancels no digits.
    origin: [f64; 2],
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
    // A corner two margins wide holds every point of two classes, so the first step is least squares.
    let (origin, corner) = ([dual.x1(), dual.x2()].map(typical), 2.0 * dual.precision().scale);
    let mut primal = Rounded { dual, origin, corner, passes: 0 };
    let b = if dual.is_doubled() { typical(dual.target()) } else { 0.0 };
    // A margin is a line, so about √n of n points lie along it.
    let few = 0.7 * (n as f64).sqrt();
    let plane = primal.minimise([0.0, 0.0, b], few);
    effort.work += 2 * primal.passes * n as u64;

    let (mut alpha, mut distance) = (Vec::with_capacity(n + 4), Vec::with_capacity(n + 4));
    primal.for_each_four(plane?, |_, _, upper, share| {
        alpha.extend_from_slice(
            (share.simd_gt(f64x4::ZERO) & (upper * share.fast_min(f64x4::ONE))).as_array(),
        );
        distance.extend_from_slice(((share - 0.5).abs() * primal.corner).as_array());
    });
    alpha.truncate(n);
    distance.truncate(n);
    Some(Guess { alpha, distance, band: Some((1.6 * few) as usize) })
}

impl Rounded<'_> {
    /// The best plane for a corner that holds at most `few` variables.
    fn minimise(&mut self, start: Plane, few: f64) -> Option<Plane> {
        let mut local = self.at(start);
        loop {
            let step = local.newton_step();
            let descent = -dot(&step, &local.gradient);
            // The corner should thin out as it narrows.
            let is_crowded =
                local.cornered / self.dual.len() as f64 > 4.0 * self.corner / self.dual.precision().scale;
            if !descent.is_finite() || is_crowded || self.passes > MOST_PASSES {
                return None;
            }
            let shift = (descent / local.hessian[2][2]).sqrt() / self.corner;
            if local.cornered <= few && shift < END_WITHIN {
                return Some(local.plane);
            } else if local.cornered > few && shift < NARROW_WITHIN {
                self.corner *= (0.7 * few / local.cornered).max(NARROWING);
                local = self.at(along(local.plane, step, 1.0));
            } else {
                local = self.search(local.plane, step, descent);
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

    /// Visits each variable's place, sign, bound and ξ/δ.
    #[inline(always)]
    fn for_each_four(&self, [w1, w2, b]: Plane, mut visit: impl FnMut([f64x4; 2], f64x4, f64x4, f64x4)) {
        let steepness = self.corner.recip();
        self.dual.by_fours(self.dual.points().axes(), |[x1, x2], y, target, upper| {
            let (p, q) = (x1 - self.origin[0], x2 - self.origin[1]);
            visit([p, q], y, upper, (y * steepness) * ((target - b) - (p * w1 + q * w2)));
        });
    }

    fn at(&mut self, plane: Plane) -> Local {
        self.passes += 1;
        let (mut pull, mut moments, mut cornered) = ([f64x4::ZERO; 3], [f64x4::ZERO; 6], f64x4::ZERO);
        self.for_each_four(plane, |[p, q], y, upper, share| {
            let has_slack = share.simd_gt(f64x4::ZERO);
            if !has_slack.any() {
                return;
            }
            let weight = has_slack & (y * upper * share.fast_min(f64x4::ONE));
            pull = [pull[0] + weight * p, pull[1] + weight * q, pull[2] + weight];
            let is_cornered = has_slack & share.simd_lt(f64x4::ONE);
            if is_cornered.any() {
                let bound = is_cornered & upper;
                let (a, b) = (bound * p, bound * q);
                moments
                    .iter_mut()
                    .zip([a * p, a * q, b * q, a, b, bound])
                    .for_each(|(sum, term)| *sum += term);
                cornered += is_cornered & f64x4::ONE;
            }
        });
        let [pp, pq, qq, p, q, one] = moments.map(|sum| sum.reduce_add() / self.corner);
        let pull = pull.map(f64x4::reduce_add);
        Local {
            plane,
            gradient: [plane[0] - pull[0], plane[1] - pull[1], -pull[2]],
            hessian: [[1.0 + pp, pq, p], [pq, 1.0 + qq, q], [p, q, one]],
            cornered: cornered.reduce_add(),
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

fn along(plane: Plane, step: Plane, length: f64) -> Plane {
    std::array::from_fn(|k| plane[k] + length * step[k])
}

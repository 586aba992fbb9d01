//! Newton moves on the free α: an active-set method, as in Scheinberg (JMLR 7, 2006).
//!
//! One α enters, and the active set of free variables answers so as to keep Σαy and their gradients equal.
//! With one variable in the set this is SMO's pair step. A point that the set already spans, such as a
//! duplicate, meets no curvature and slides until some α reaches a bound, so a singular system never has to be
//! solved.

use wide::f64x4;

use super::cholesky::{Cholesky, Projection};
use super::effort::Effort;
use crate::solver::dual::DualProblem;
use crate::solver::numeric::lanes::{greater, places, range};
use crate::solver::numeric::real::{Real, add_four_scaled};
use crate::solver::smo::Rows;

/// Violators tried between two updates of the whole gradient, besides one for every two members. A try costs
/// one pass over the members, and an update one for every variable.
const BATCH: usize = 12;
/// A violator is not tried while it is milder than this share of the worst, whose cure will change it.
const MILD: f64 = 0.2;

/// yα of one point, between its bounds.
#[derive(Clone, Copy)]
pub(super) struct Weight<T> {
    pub value: T,
    /// The least and the greatest value.
    bounds: [f64; 2],
    /// The change that the gradient has yet to reflect.
    change: T,
}

impl<T: Real> Weight<T> {
    /// How far it can rise or fall.
    #[inline(always)]
    fn room(&self, rising: bool) -> T {
        let bound = self.bounds[usize::from(rising)];
        // Double-double has no infinity.
        if T::COST > 1 && bound.is_infinite() { f64::MAX.into() } else { (T::from(bound) - self.value).abs() }
    }

    /// The distance to the nearer bound.
    pub fn depth(&self) -> f64 {
        self.room(false).rounded().min(self.room(true).rounded())
    }

    /// α in f64. One that is on its bound in this precision is on it exactly.
    pub fn alpha(&self) -> f64 {
        let upper = self.bounds[1] - self.bounds[0];
        let alpha = self.value.rounded().abs();
        if alpha < T::from(upper).rounded() { alpha.min(upper) } else { upper }
    }

    /// 1 for each way that it can move, down and up, or else 0.
    fn gates(&self) -> [f64; 2] {
        self.bounds.map(|bound| f64::from(self.value != bound.into()))
    }

    /// Moves away from the nearer bound.
    pub fn move_inwards(&mut self, distance: f64) {
        self.shift(if self.room(false) < self.room(true) { 1.0 } else { -1.0 }.into(), distance.into());
    }

    /// Moves by `rate · distance`, onto the bound exactly if it gets that far, and tells whether it did.
    #[inline(always)]
    fn shift(&mut self, rate: T, distance: T) -> bool {
        let (step, rising) = (rate * distance, rate.rounded() > 0.0);
        let arrives =
            rate.rounded() != 0.0 && self.room(rising) <= step.abs() + step.abs() * (4.0 * T::EPSILON);
        self.value = if arrives { self.bounds[usize::from(rising)].into() } else { self.value + step };
        self.change = self.change + step;
        arrives
    }
}

pub(super) struct Newton<'a, T> {
    rows: &'a mut Rows<T>,
    gradient: &'a mut [T],
    weights: Vec<Weight<T>>,
    /// Each weight's gates, shut while it is in the active set. They let violations be found without a branch.
    gates: [Vec<f64>; 2],
    violations: Vec<f64>,
    factor: &'a mut Cholesky<T>,
    projection: Projection<T>,
    /// The points outside the active set that have moved since the gradient was updated.
    departed: Vec<usize>,
}

impl<'a, T: Real> Newton<'a, T> {
    /// `factor` is empty, or holds variables whose gradients are equal.
    pub fn new(
        dual: &DualProblem,
        alpha: &[f64],
        gradient: &'a mut [T],
        rows: &'a mut Rows<T>,
        factor: &'a mut Cholesky<T>,
    ) -> Self {
        let weight = |((&alpha, &y), &upper): ((&f64, &i8), &f64)| Weight {
            value: (alpha * f64::from(y)).into(),
            bounds: if y > 0 { [0.0, upper] } else { [-upper, 0.0] },
            change: T::default(),
        };
        let weights: Vec<_> = alpha.iter().zip(dual.y()).zip(dual.upper()).map(weight).collect();
        let mut gates: [Vec<f64>; 2] =
            [0, 1].map(|way| weights.iter().map(|weight| weight.gates()[way]).collect());
        factor.members.iter().for_each(|&k| (gates[0][k], gates[1][k]) = (0.0, 0.0));
        let (violations, projection) = (vec![0.0; weights.len()], Projection::default());
        Self { rows, gradient, weights, gates, violations, factor, projection, departed: Vec::new() }
    }

    /// Admits every free α to an empty active set, however little it violates KKT.
    pub fn level(&mut self, effort: &mut Effort) {
        let depths = self.weights.iter().map(Weight::depth).zip(0..);
        let mut free: Vec<(f64, usize)> = depths.filter(|&(depth, _)| depth > 0.0).collect();
        // Those deepest in the box are the likeliest to stay, so they go first.
        free.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        free.into_iter().for_each(|(_, k)| self.admit(k, -1.0, effort));
        self.update_gradient(effort);
    }

    /// Admits violators until none exceeds `tolerance`, or the active set has `most` members.
    pub fn run(mut self, tolerance: f64, most: usize, effort: &mut Effort) -> Vec<Weight<T>> {
        // Where f32 cannot tell the curvature from rounding its moves crawl, and the next round should use f64.
        let patience = if T::IS_ROUGH { 8 } else { 1 };
        let limit = effort.moves + most_moves(self.weights.len()) / patience;
        while effort.moves <= limit && self.factor.members.len() < most && !effort.is_spent() {
            let (before, violators) = (effort.moves, self.worst_violators(tolerance));
            // Neighbours violate together, and the first to enter relieves the rest.
            violators.into_iter().for_each(|(violation, k)| self.admit(k, violation / 2.0, effort));
            if effort.moves == before {
                break;
            }
            self.update_gradient(effort);
        }
        self.weights
    }

    /// Moves point `k` as far as pays, if its gradient still differs from the active set's by more than `least`,
    /// and keeps it in the active set if it ends up free.
    fn admit(&mut self, k: usize, least: f64, effort: &mut Effort) {
        let Self { rows, gradient, weights, factor, projection, departed, .. } = self;
        let Some(&origin) = factor.members.first() else {
            // Alone, a point has nobody to trade with; even at a bound it can anchor the next one's move.
            return factor.members.push(k);
        };
        if effort.is_spent() {
            return;
        }
        let mut pending = T::default();
        for moved in [&factor.members, &*departed] {
            for &m in moved {
                let row = rows.row(m);
                pending = pending + weights[m].change * (row[k] - row[origin]);
            }
        }
        let lead = gradient[k] - gradient[origin] + pending * 0.5;
        let (rising, mut slope) = (lead.rounded() > 0.0, lead.abs());
        let sign = if rising { 1.0 } else { -1.0 };
        effort.work += T::COST * (40 + 2 * (factor.members.len() + departed.len()) as u64);
        if slope.rounded() <= least || weights[k].room(rising).rounded() == 0.0 {
            return;
        }
        let [from_origin, from_k] = rows.several([origin, k]);
        factor.locate(from_origin, from_k, projection);
        effort.work += std::mem::take(&mut rows.work);
        while let Some(&origin) = factor.members.first() {
            factor.weigh(rows.row(origin), k, projection);
            let size = factor.members.len();
            effort.work += T::COST * (100 + size * (size / 3 + 25)) as u64;
            let Projection { height_squared, noise, .. } = *projection;
            let is_clear = height_squared.rounded() > noise;
            let curvature = if is_clear { height_squared } else { greater(noise, f64::MIN_POSITIVE).into() };
            let mut distance = weights[k].room(rising);
            if slope.rounded() < distance.rounded() * curvature.rounded() {
                distance = slope / curvature;
            }
            for (&member, &share) in factor.members.iter().zip(&projection.weights) {
                let room = weights[member].room(sign * share.rounded() < 0.0);
                // Double-double overflows to NaN, and then the move is too long.
                let is_within = room >= distance * share.abs();
                if !is_within {
                    distance = room / share.abs();
                }
            }
            if !(distance.rounded() * (2.0 + slope.rounded()) + noise).is_finite() {
                return departed.push(k);
            }
            effort.moves += 1;
            slope = (slope - distance * curvature).abs();
            for position in (0..size).rev() {
                let member = factor.members[position];
                if weights[member].shift(projection.weights[position] * -sign, distance) {
                    factor.remove(position, projection);
                    departed.push(member);
                    effort.work += T::COST * ((size - position) * (size - position) / 2) as u64;
                }
            }
            if weights[k].shift(sign.into(), distance) {
                return departed.push(k);
            } else if factor.members.len() == size {
                return if is_clear { factor.push(k, projection) } else { departed.push(k) };
            }
        }
        factor.members.push(k);
    }

    fn update_gradient(&mut self, effort: &mut Effort) {
        let Self { rows, gradient, weights, gates, factor, departed, .. } = self;
        departed.iter().for_each(|&k| [gates[0][k], gates[1][k]] = weights[k].gates());
        factor.members.iter().for_each(|&k| (gates[0][k], gates[1][k]) = (0.0, 0.0));
        departed.extend(&factor.members);
        effort.work += T::COST * ((departed.len() / 4 + 4) * weights.len()) as u64;
        for group in departed.chunks(4) {
            let points: [usize; 4] = std::array::from_fn(|k| group[k.min(group.len() - 1)]);
            let changes = points.map(|k| std::mem::take(&mut weights[k].change) * 0.5);
            add_four_scaled(gradient, changes, rows.several(points));
        }
        departed.clear();
        effort.work += std::mem::take(&mut rows.work);
    }

    /// The points outside the active set that most disagree with its b, and by how much.
    fn worst_violators(&mut self, tolerance: f64) -> Vec<(f64, usize)> {
        let (gradient, members) = (&*self.gradient, &mut self.factor.members);
        if members.is_empty() {
            let rising = (0..self.weights.len()).filter(|&k| self.weights[k].room(true).rounded() > 0.0);
            members.extend(rising.max_by(|&a, &b| gradient[a].rounded().total_cmp(&gradient[b].rounded())));
        }
        let Some(&origin) = members.first() else { return Vec::new() };
        let b = gradient[origin];
        let gates = self.gates[0].iter().zip(&self.gates[1]);
        for ((violation, &gradient), (down, up)) in self.violations.iter_mut().zip(gradient).zip(gates) {
            let lead = (gradient - b).rounded();
            *violation = greater(-lead * down, lead * up);
        }
        let least = greater(tolerance / 2.0, MILD * range(&self.violations).1);
        let violators = places(&self.violations, |violations| violations.simd_gt(f64x4::splat(least)));
        let mut worst: Vec<_> = violators.into_iter().map(|k| (self.violations[k], k)).collect();
        let (batch, by_violation) =
            (BATCH + members.len() / 2, |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0));
        if worst.len() > batch {
            worst.select_nth_unstable_by(batch, by_violation);
            worst.truncate(batch);
        }
        worst.sort_unstable_by(by_violation);
        worst
    }
}

/// Moves after which a block's gradient is too stale to trust.
pub(super) fn most_moves(points: usize) -> u64 {
    500 + 30 * points as u64
}

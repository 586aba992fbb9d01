//! Newton moves on the free α: an active-set method, as in Scheinberg (JMLR 7, 2006).
//!
//! One α enters, and the active set of free variables answers so as to keep Σαy and their gradients equal.
//! With one variable in the set this is SMO's pair step. A point that the set already spans, such as a
//! duplicate, meets no curvature and slides until some α reaches a bound, so a singular system never has to be
//! solved.

use super::cholesky::{Cholesky, Projection};
use super::effort::Effort;
use crate::solver::dual::DualProblem;
use crate::solver::numeric::lanes::greater;
use crate::solver::numeric::real::{Real, add_four_scaled};
use crate::solver::smo::Rows;

/// Violators admitted between two updates of the whole gradient. More would mostly be neighbours, whose
/// violations the first ones cure.
const BATCH: usize = 6;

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
    factor: Cholesky<T>,
    projection: Projection<T>,
    /// The points outside the active set that have moved since the gradient was updated.
    departed: Vec<usize>,
}

impl<'a, T: Real> Newton<'a, T> {
    pub fn new(dual: &DualProblem, alpha: &[f64], gradient: &'a mut [T], rows: &'a mut Rows<T>) -> Self {
        let weight = |((&alpha, &y), &upper): ((&f64, &i8), &f64)| Weight {
            value: (alpha * f64::from(y)).into(),
            bounds: if y > 0 { [0.0, upper] } else { [-upper, 0.0] },
            change: T::default(),
        };
        let weights = alpha.iter().zip(dual.y()).zip(dual.upper()).map(weight).collect();
        Self {
            rows,
            gradient,
            weights,
            factor: Cholesky::default(),
            projection: Projection::default(),
            departed: vec![],
        }
    }

    /// Levels the free α, then admits violators until none exceeds `tolerance` or `moves` are made.
    pub fn run(mut self, tolerance: f64, moves: u64, effort: &mut Effort) -> Vec<Weight<T>> {
        let depths = self.weights.iter().map(Weight::depth).zip(0..);
        let mut free: Vec<(f64, usize)> = depths.filter(|&(depth, _)| depth > 0.0).collect();
        // Those deepest in the box are the likeliest to stay, so they go first.
        free.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        free.into_iter().for_each(|(_, k)| self.admit(k, -1.0, effort));
        self.update_gradient(effort);
        let limit = effort.moves + moves;
        while effort.moves <= limit && !effort.is_spent() {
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
        let Self { rows, gradient, weights, factor, projection, departed } = self;
        let Some(&origin) = factor.members.first() else {
            // Alone, a point has nobody to trade with; even at a bound it can anchor the next one's move.
            return factor.members.push(k);
        };
        if effort.is_spent() {
            return;
        }
        let [from_origin, from_k] = rows.several([origin, k]);
        let pending = |sum: T, &m: &usize| sum + weights[m].change * (from_k[m] - from_origin[m]);
        let lead = gradient[k] - gradient[origin]
            + factor.members.iter().chain(&*departed).fold(T::default(), pending) * 0.5;
        let (rising, mut slope) = (lead.rounded() > 0.0, lead.abs());
        let sign = if rising { 1.0 } else { -1.0 };
        effort.work += T::COST * (40 + 2 * (factor.members.len() + departed.len()) as u64);
        if slope.rounded() <= least || weights[k].room(rising).rounded() == 0.0 {
            return;
        }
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
        let Self { rows, gradient, weights, factor, departed, .. } = self;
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
        let b = members.first().map_or(T::default(), |&origin| gradient[origin]);
        let (mut worst, mut least) = (Vec::<(f64, usize)>::with_capacity(BATCH + 1), tolerance / 2.0);
        for (k, (weight, &gradient)) in self.weights.iter().zip(gradient).enumerate() {
            let lead = (gradient - b).rounded();
            let can_move = weight.value != weight.bounds[usize::from(lead > 0.0)].into();
            if (can_move & (lead.abs() > least)) && !members.contains(&k) {
                worst.insert(worst.partition_point(|other| other.0 >= lead.abs()), (lead.abs(), k));
                worst.truncate(BATCH);
                least = worst.get(BATCH - 1).map_or(least, |last| last.0);
            }
        }
        worst
    }
}

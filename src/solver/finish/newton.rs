//! Newton moves on the free α, as an active-set method.
//!
//! One α enters, and a simplex of free points answers so as to keep Σαy = 0 and stay level with each
//! other. With one point in the simplex this is SMO's pair step. A point that the simplex already spans,
//! such as a duplicate, meets no curvature and slides until some α reaches a bound, so a singular system
//! never has to be solved.

use super::Effort;
use super::simplex::{Projection, Simplex};
use crate::solver::dual::Dual;
use crate::solver::lanes::add_scaled;

/// Violators admitted between two updates of the whole gradient.
const BATCH: usize = 8;

/// Roughly what it costs to bring every free α into the simplex.
pub(super) fn start_up_work(dual: &Dual) -> u64 {
    let free = (0..dual.len()).filter(|&k| dual.is_free(k)).count() as u64;
    let rank = free.min(dual.rows.rank());
    free * (200 + rank * rank / 2 + dual.len() as u64 / 2)
}

/// Levels the free α, then admits violators until none exceeds `tolerance` or `allowance` is used.
pub(super) fn improve(dual: &mut Dual, tolerance: f64, allowance: u64, effort: &mut Effort) {
    let mut entering: Vec<usize> = (0..dual.len()).filter(|&k| dual.is_free(k)).collect();
    // Those deepest in the box are the likeliest to stay, so they go first.
    let depth = |k: usize| dual.alpha[k].min(dual.problem.c() - dual.alpha[k]);
    entering.sort_unstable_by(|&a, &b| depth(b).total_cmp(&depth(a)));
    let mut newton = Newton {
        change: vec![0.0; dual.len()],
        changed: Vec::new(),
        simplex: Simplex::default(),
        projection: Projection::default(),
        dual,
    };
    let mut limit = None;
    loop {
        for &k in &entering {
            if !effort.is_spent() {
                newton.admit(k, effort);
            }
        }
        newton.update_gradient(effort);
        let limit = *limit.get_or_insert(effort.work + allowance);
        entering = newton.worst_violators(tolerance);
        if entering.is_empty() || effort.work > limit || effort.is_spent() {
            return;
        }
    }
}

struct Newton<'a> {
    dual: &'a mut Dual,
    simplex: Simplex,
    projection: Projection,
    /// The change in yα that the gradient has yet to reflect, and where it is.
    change: Vec<f64>,
    changed: Vec<usize>,
}

impl Newton<'_> {
    /// How far yα of point `k` can move in the direction of `rate`, in multiples of `rate`.
    fn room(&self, k: usize, rate: f64) -> f64 {
        let (alpha, problem) = (self.dual.alpha[k], &self.dual.problem);
        (if (rate > 0.0) == (problem.y()[k] > 0) { problem.c() - alpha } else { alpha }) / rate.abs()
    }

    /// Moves yα of point `k` by `rate · distance`, onto its bound exactly if it gets that far.
    fn shift(&mut self, k: usize, rate: f64, distance: f64) {
        let (step, c) = (rate * distance * f64::from(self.dual.problem.y()[k]), self.dual.problem.c());
        if step == 0.0 && distance > 0.0 {
            return;
        }
        let bound = if (rate > 0.0) == (self.dual.problem.y()[k] > 0) { c } else { 0.0 };
        let arrives = self.room(k, rate) <= distance * (1.0 + 4.0 * f64::EPSILON);
        self.dual.set(k, if arrives { bound } else { (self.dual.alpha[k] + step).clamp(0.0, c) });
        if self.change[k] == 0.0 && !self.changed.contains(&k) {
            self.changed.push(k);
        }
        self.change[k] += rate * distance;
    }

    /// Moves point `k` as far as pays, and keeps it in the simplex if it ends up free.
    fn admit(&mut self, k: usize, effort: &mut Effort) {
        while let Some(&origin) = self.simplex.members.first() {
            let lead = self.dual.pull[k] - self.dual.pull[origin];
            let (from_origin, from_k) = self.dual.rows.pair(origin, k);
            let pending: f64 =
                self.changed.iter().map(|&c| self.change[c] * (from_k[c] - from_origin[c])).sum();
            let slope = lead + pending / 2.0;
            let sign = slope.signum();
            self.simplex.project(from_origin, from_k, &mut self.projection);
            let size = self.simplex.members.len();
            effort.work += (150 + size * (size / 2 + 12) + self.changed.len()) as u64;

            let Projection { height_squared, noise, .. } = self.projection;
            let wanted = slope.abs() / height_squared.max(noise).max(f64::MIN_POSITIVE);
            let rate = |newton: &Self, position: usize| -sign * newton.projection.weights[position];
            let rooms =
                (0..size).map(|position| self.room(self.simplex.members[position], rate(self, position)));
            let distance = rooms.fold(wanted.min(self.room(k, sign)), f64::min);
            if !(distance * slope).is_finite() || self.room(k, sign) == 0.0 {
                return;
            }
            effort.moves += 1;
            self.shift(k, sign, distance);
            for position in (0..size).rev() {
                let member = self.simplex.members[position];
                self.shift(member, rate(self, position), distance);
                if !self.dual.is_free(member) {
                    self.simplex.remove(position);
                    effort.work += ((size - position) * (size - position)) as u64;
                }
            }
            if !self.dual.is_free(k) {
                return;
            }
            if self.simplex.members.len() == size {
                if height_squared > noise {
                    self.simplex.push(k, &self.projection);
                }
                return;
            }
        }
        // Alone, a point has nobody to trade with; even at a bound it can anchor the next one's move.
        self.simplex.members.push(k);
    }

    fn update_gradient(&mut self, effort: &mut Effort) {
        effort.work += ((self.changed.len() / 2 + 4) * self.dual.len()) as u64;
        for k in self.changed.drain(..) {
            add_scaled(&mut self.dual.pull, std::mem::take(&mut self.change[k]) / 2.0, self.dual.rows.row(k));
        }
        effort.work += std::mem::take(&mut self.dual.rows.work);
        self.dual.measure();
    }

    /// The points outside the simplex that most disagree with its b.
    fn worst_violators(&self, tolerance: f64) -> Vec<usize> {
        let dual = &*self.dual;
        if dual.violation() <= tolerance {
            return Vec::new();
        }
        let Some(&origin) = self.simplex.members.first() else {
            return crate::solver::rules::greedy::max_violating(dual).map_or(Vec::new(), Vec::from);
        };
        let scored = (0..dual.len()).map(|k| (dual.violation_at(k, dual.pull[origin]), k));
        let mut worst: Vec<_> = scored.filter(|&(violation, _)| violation > tolerance / 2.0).collect();
        let order = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0);
        if worst.len() > BATCH {
            worst.select_nth_unstable_by(BATCH, order);
            worst.truncate(BATCH);
        }
        worst.sort_unstable_by(order);
        worst.into_iter().map(|(_, k)| k).filter(|k| !self.simplex.members.contains(k)).collect()
    }
}

//! A working set solved by pair steps while those are the quicker, and from then on by Newton moves that take up
//! each round where the last one ended.
//!
//! Most free α stay free from one working set to the next, so their Cholesky factor is kept. Under a Gaussian,
//! steps and moves are made in f32 for as long as that can meet the round's goal. Every round starts from a fresh
//! gradient, so this is mixed-precision iterative refinement (Higham, Accuracy and Stability of Numerical
//! Algorithms, chapter 12), and the certificate is none the wiser.

use super::cholesky::Cholesky;
use super::effort::Effort;
use super::newton::Newton;
use super::pairs;
use crate::solver::dual::{AtBound, DualProblem};
use crate::solver::kernel::{Kernel, RoughDistances};
use crate::solver::numeric::lanes::range;
use crate::solver::numeric::real::{Real, Single};
use crate::solver::smo::Rows;

/// How far rounding to f32 moves f, as a share of α·K: about a hundred units in the last place.
const SINGLE_NOISE: f64 = 1e-5;
/// The sizes of α and of the goal whose squares f32 can still hold.
const SINGLE_RANGE: std::ops::Range<f64> = 1e-15..1e15;
/// The most that a round adds to the active set. A move costs the square of its size, so beyond this it is time
/// to ask again whether tiles would be cheaper.
const MOST_GROWTH: usize = 256;

/// The factor that the last round left, with its members numbered as in the whole problem.
#[derive(Default)]
pub(super) struct ActiveSet {
    rough: Cholesky<Single>,
    full: Cholesky<f64>,
    /// Whether pair steps have been given up. They would unsettle the factor.
    by_newton: bool,
}

impl ActiveSet {
    pub fn new(by_newton: bool) -> Self {
        Self { by_newton, ..Self::default() }
    }

    pub fn by_newton(&self) -> bool {
        self.by_newton
    }

    /// Solves `set`, which holds the whole problem's variables at the ascending indices `points`, and keeps
    /// `gradient` up to date. Returns false if rounding kept it from the goal.
    pub fn solve(
        &mut self,
        set: &DualProblem,
        points: &[usize],
        alpha: &mut [f64],
        gradient: &mut [f64],
        goal: f64,
        effort: &mut Effort,
    ) -> bool {
        let is_rough = self.full.members.is_empty() && suits_single(set, alpha, goal);
        if is_rough && !self.by_newton && pairs::solve(set, alpha, gradient, goal, effort) {
            return true;
        }
        self.by_newton = true;
        // Pair steps may have raised α out of f32's reach.
        if is_rough && suits_single(set, alpha, goal) {
            resume(&mut self.rough, set, points, alpha, gradient, goal, effort);
            return true;
        }
        let left = resume(&mut self.full, set, points, alpha, gradient, goal, effort);
        // The members' gradients may differ by half the goal, on top of what is left outside them.
        left <= 2.0 * goal || self.full.members.len() >= MOST_GROWTH
    }
}

/// The largest KKT violation between two variables, and the number that are free.
pub(super) fn violation_and_free(set: &DualProblem, alpha: &[f64], gradient: &[f64]) -> (f64, f64) {
    let bias = set.bias(alpha, gradient);
    (bias.floor.zip(bias.ceiling).map_or(0.0, |(floor, ceiling)| floor - ceiling), bias.free)
}

fn suits_single(set: &DualProblem, alpha: &[f64], goal: f64) -> bool {
    let Kernel::Rbf { gamma } = set.kernel() else { return false };
    // Far below its bound, an α seldom grows more than fourfold in a round.
    let largest = range(set.upper()).1.min(set.precision().scale + 4.0 * range(alpha).1);
    let [width, height] = set.bounds().size();
    let span_squared = gamma * (width * width + height * height);
    SINGLE_NOISE * largest * span_squared.min(1.0) < goal
        && span_squared < RoughDistances::WIDEST.powi(2)
        && SINGLE_RANGE.contains(&largest)
        && SINGLE_RANGE.contains(&goal)
}

/// Returns the violation that is left.
fn resume<T: Real>(
    factor: &mut Cholesky<T>,
    set: &DualProblem,
    points: &[usize],
    alpha: &mut [f64],
    gradient: &mut [f64],
    goal: f64,
    effort: &mut Effort,
) -> f64 {
    // Moves keep the members' gradients as far apart as they find them.
    let are_level = |members: &Vec<usize>| {
        let (least, greatest) = range(&members.iter().map(|&k| gradient[k]).collect::<Vec<_>>());
        greatest - least <= goal / 2.0
    };
    let members: Option<Vec<usize>> = factor.members.iter().map(|k| points.binary_search(k).ok()).collect();
    match members.filter(are_level) {
        Some(members) => factor.members = members,
        None => *factor = Cholesky::default(),
    }
    let most = factor.members.len() + MOST_GROWTH;
    let mut working: Vec<T> = gradient.iter().map(|&gradient| gradient.into()).collect();
    let mut rows = Rows::new(set);
    let weights = Newton::new(set, alpha, &mut working, &mut rows, factor).run(goal, most, effort);
    effort.work += 30 * alpha.len() as u64;
    let mut drift = 0.0;
    for ((alpha, weight), &y) in alpha.iter_mut().zip(weights).zip(set.y()) {
        drift += f64::from(y) * (weight.alpha() - *alpha);
        *alpha = weight.alpha();
    }
    // Rounding to f32 changes Σαy. One member can take that up, which spares a pass over the whole problem.
    let mended = |&k: &usize| (k, alpha[k] - f64::from(set.y()[k]) * drift);
    let is_free = |&(k, value): &(usize, f64)| set.at_bound(k, value) == AtBound::Free;
    if let Some((k, value)) = factor.members.iter().map(mended).find(is_free).filter(|_| T::IS_ROUGH) {
        alpha[k] = value;
    }
    factor.members.iter_mut().for_each(|k| *k = points[*k]);
    gradient.iter_mut().zip(working).for_each(|(gradient, value)| *gradient = value.rounded());
    violation_and_free(set, alpha, gradient).0
}

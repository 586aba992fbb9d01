//! One block of variables solved with all other α held still.

use super::cholesky::Cholesky;
use super::effort::Effort;
use super::lattice;
use super::newton::{Newton, Weight, most_moves};
use crate::solver::dual::DualProblem;
use crate::solver::numeric::real::{Double, Real};
use crate::solver::smo::{Iterate, Rows, second_order};

/// The most points in a block; its rows then still fit the cache.
pub(super) const LARGEST: usize = 2400;

/// The violation that polishing aims for, as a share of the tolerance: near the rounding of f.
pub(super) const POLISH: f64 = 1e-8;

/// How far to solve a block whose neighbours have yet to move, where solving it to the end would be wasted:
/// to a twentieth of its violation, and at least to within a margin.
pub(super) fn interim_goal(set: &DualProblem, violation: f64, tolerance: f64) -> f64 {
    tolerance.max(violation.min(20.0 * set.precision().scale) / 20.0)
}

/// Solves a block to `tolerance`, or with `polish` as far beyond as is cheap.
///
/// Pair steps are the cheap way to sort α into 0, C and free, but zigzag among the free ones; Newton
/// moves do not, but cost the cube of their number. So pair steps go on until they have cost a fair
/// share of what it does to start Newton.
pub(super) fn solve(iterate: &mut Iterate, tolerance: f64, polish: bool, effort: &mut Effort) {
    let (size, start) = (iterate.len() as u64, effort.moves);
    let (step_work, mut checkpoint) = (100 + 2 * size, 8 + size / 8);
    effort.work += 30 * size;
    while iterate.violation() > tolerance && !effort.is_spent() {
        let steps = effort.moves - start;
        if steps == checkpoint {
            if newton_start_up(iterate) <= 2 * steps * step_work {
                break;
            } else if steps > most_moves(iterate.len()) {
                return;
            }
            checkpoint += checkpoint / 2;
        }
        let Some(Ok(_)) = second_order(iterate).map(|pair| iterate.step(pair, 0.0)) else { break };
        effort.moves += 1;
        effort.work += step_work + std::mem::take(&mut iterate.rows.work);
    }
    let is_open = iterate.violation() > tolerance;
    if (is_open || polish) && !effort.is_spent() {
        let goal = if polish { POLISH * iterate.dual.tolerance() } else { tolerance };
        let Iterate { dual, alpha, gradient, rows, .. } = iterate;
        let weights = afresh(dual, alpha, gradient, rows, goal, effort);
        weights.iter().enumerate().for_each(|(k, weight)| iterate.set(k, weight.alpha()));
        iterate.measure();
    }
}

/// Newton moves from an empty active set.
fn afresh<T: Real>(
    block: &DualProblem,
    alpha: &[f64],
    gradient: &mut [T],
    rows: &mut Rows<T>,
    tolerance: f64,
    effort: &mut Effort,
) -> Vec<Weight<T>> {
    let mut factor = Cholesky::default();
    let mut newton = Newton::new(block, alpha, gradient, rows, &mut factor);
    newton.level(effort);
    newton.run(tolerance, usize::MAX, effort)
}

/// Roughly what it costs to bring every free α into the active set.
fn newton_start_up(iterate: &Iterate) -> u64 {
    let free = (0..iterate.len()).filter(|&k| iterate.is_free(k)).count() as u64;
    let rank = free.min(iterate.rows.rank());
    free * (200 + rank * rank / 6 + iterate.len() as u64 / 4)
}

/// Solves a block in double-double, and returns the f64 α that come nearest in their effect on f,
/// with the size of their miss.
pub(super) fn solve_precisely(
    block: &DualProblem,
    alpha: &[f64],
    gradient: &[f64],
    tolerance: f64,
    effort: &mut Effort,
) -> (Vec<f64>, f64) {
    let mut gradient: Vec<Double> = gradient.iter().map(|&gradient| gradient.into()).collect();
    let mut rows = Rows::new(block);
    let weights = afresh(block, alpha, &mut gradient, &mut rows, tolerance, effort);
    let (values, miss) = lattice::to_f64(&weights, &gradient, &mut rows, block.tolerance(), effort);
    (values.iter().zip(block.upper()).map(|(value, &upper)| value.abs().min(upper)).collect(), miss)
}

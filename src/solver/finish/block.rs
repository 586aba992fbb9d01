//! One block of points solved with all other α held still.

use super::newton::Newton;
use super::{Effort, rounding};
use crate::solver::Problem;
use crate::solver::dual::Dual;
use crate::solver::real::Double;
use crate::solver::rows::Rows;
use crate::solver::rules::greedy::second_order;

/// Moves after which a block's gradient is too stale to trust.
fn most_moves(points: usize) -> u64 {
    500 + 30 * points as u64
}

/// How far to solve a block whose neighbours have yet to move, where solving it to the end would be wasted.
pub(super) fn interim_goal(dual: &Dual, tolerance: f64) -> f64 {
    tolerance.max(dual.violation().min(20.0) / 30.0)
}

/// Solves a block to `tolerance`, or with `polish` as far beyond as is cheap.
///
/// Pair steps are the cheap way to sort α into 0, C and free, but zigzag among the free ones; Newton
/// moves do not, but cost the cube of their number. So pair steps go on until they have cost a fair
/// share of what it does to start Newton.
pub(super) fn solve(dual: &mut Dual, tolerance: f64, polish: bool, effort: &mut Effort) {
    let (size, start) = (dual.len() as u64, effort.moves);
    let (step_work, mut checkpoint) = (100 + 2 * size, 8 + size / 8);
    effort.work += 30 * size;
    while dual.violation() > tolerance && !effort.is_spent() {
        let steps = effort.moves - start;
        if steps == checkpoint {
            if newton_start_up(dual) <= 2 * steps * step_work {
                break;
            } else if steps > most_moves(dual.len()) {
                return;
            }
            checkpoint += checkpoint / 2;
        }
        let Some(Ok(_)) = second_order(dual).map(|pair| dual.step(pair, 0.0)) else { break };
        effort.moves += 1;
        effort.work += step_work + std::mem::take(&mut dual.rows.work);
    }
    let is_open = dual.violation() > tolerance;
    if (is_open || polish) && !effort.is_spent() {
        let newton = Newton::new(&dual.problem, &dual.alpha, &mut dual.pull, &mut dual.rows);
        let weights = newton.run(if polish { 1e-11 } else { tolerance }, most_moves(size as usize), effort);
        for (k, weight) in weights.iter().enumerate() {
            dual.set(k, weight.value.abs().min(dual.problem.c()));
        }
        dual.measure();
    }
}

/// Roughly what it costs to bring every free α into the simplex.
fn newton_start_up(dual: &Dual) -> u64 {
    let free = (0..dual.len()).filter(|&k| dual.is_free(k)).count() as u64;
    let rank = free.min(dual.rows.rank());
    free * (200 + rank * rank / 6 + dual.len() as u64 / 4)
}

/// Solves a block in double-double, and returns the f64 α that come nearest in their effect on f,
/// with the size of their miss.
pub(super) fn solve_precisely(
    block: &Problem,
    alpha: &[f64],
    pull: &[f64],
    tolerance: f64,
    effort: &mut Effort,
) -> (Vec<f64>, f64) {
    let mut pull: Vec<Double> = pull.iter().map(|&pull| pull.into()).collect();
    let mut rows = Rows::new(block);
    let weights =
        Newton::new(block, alpha, &mut pull, &mut rows).run(tolerance, most_moves(alpha.len()), effort);
    let (values, miss) = rounding::to_f64(&weights, &pull, &mut rows, effort);
    (values.into_iter().map(|value| value.abs().min(block.c())).collect(), miss)
}

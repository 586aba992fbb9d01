use super::{Effort, newton};
use crate::solver::dual::Dual;
use crate::solver::rules::greedy::second_order;

/// Phases after which the block's gradient is too stale to trust.
const MAX_PHASES: usize = 24;

/// Solves a block to `tolerance`, or with `polish` as far beyond as is cheap.
///
/// Pair steps are the cheap way to sort α into 0, C and free, but zigzag among the free ones; Newton
/// moves do not, but cost the cube of their number. So the two take turns, on shares of work that grow.
pub(super) fn solve(dual: &mut Dual, tolerance: f64, polish: bool, effort: &mut Effort) {
    let step_work = 60 + 2 * dual.len() as u64;
    let mut steps = 8 + dual.len() as u64 / 4;
    let mut credit = 0;
    for _ in 0..MAX_PHASES {
        let mut taken = 0;
        while taken < steps && dual.violation() > tolerance && !effort.is_spent() {
            let Some(Ok(_)) = second_order(dual).map(|pair| dual.step(pair, 0.0)) else { break };
            taken += 1;
            effort.work += step_work + std::mem::take(&mut dual.rows.work);
        }
        effort.moves += taken;
        credit += taken * step_work;
        let converged = dual.violation() <= tolerance;
        if converged && !polish || effort.is_spent() && !converged {
            return;
        }
        let stuck = taken < steps && !converged;
        if polish || stuck || newton::start_up_work(dual) <= 2 * credit {
            let allowance = if polish { 2_000_000 } else { 4 * credit + 20_000 };
            let goal = if polish { 1e-11 } else { tolerance };
            newton::improve(dual, goal, allowance, effort);
            credit = 0;
            if stuck || dual.violation() <= tolerance {
                return;
            }
        }
        steps += steps / 2;
    }
}

//! Solve: the fast route to the optimum that plain SMO would reach.
//!
//! It is a decomposition method (Osuna, Freund and Girosi, 1997). Each round picks a working set near the margin
//! and solves for it with the other α held still, until the certificate holds.
//!
//! | File            | Job                                                              |
//! | --------------- | ---------------------------------------------------------------- |
//! | `start`         | Where to begin when there is no earlier α                        |
//! | `multilevel`    | One start: the solution of a coarser copy of the problem         |
//! | `coarsening`    | That copy                                                        |
//! | `primal`        | Another, for the linear kernel: a smoothed primal's solution     |
//! | `continuation`  | Another: the solution at a neighbouring C                        |
//! | `decomposition` | The rounds, and when to end them                                 |
//! | `working_set`   | Which variables a round moves                                    |
//! | `round`         | Which of the methods below moves them                            |
//! | `tiles`         | A working set too large for one block, in spatial pieces         |
//! | `active_set`    | Pair steps until they zigzag, then Newton moves across rounds    |
//! | `pairs`         | Those pair steps, in f32                                         |
//! | `block`         | One block afresh and in full precision: pair steps, then Newton  |
//! | `newton`        | The active-set method, on the factorisation in `cholesky`        |
//! | `lattice`       | Rounding α to f64 where its last digit moves f beyond tolerance  |

mod active_set;
mod block;
mod cholesky;
mod coarsening;
mod continuation;
mod decomposition;
mod effort;
mod lattice;
mod multilevel;
mod newton;
mod pairs;
mod primal;
mod round;
mod start;
mod tiles;
mod working_set;

use super::dual::DualProblem;
use super::proof::{Certificate, Status, StopReason};
pub(super) use coarsening::Coarsening;
pub(crate) use continuation::solve_after;
use decomposition::Decomposition;
pub(crate) use decomposition::Solution;
use effort::Effort;
pub use effort::Progress;
pub(super) use effort::default_budget;

/// So many α at one value, though far from the margin, were held there by an earlier, lower bound. Duplicated
/// points can make a few share a value by chance.
const HELD: usize = 32;
/// If the bound has grown by more than this factor, the old α is a worse start than the multilevel one.
const MOST_GROWTH: f64 = 4.0;

/// Continues from a feasible α until it is certified, or cannot be within f64 or `budget`, which is in rough
/// nanoseconds. A warm start that ends in rounding noise is tried again afresh, so that the verdict does not
/// depend on the way here.
pub(crate) fn solve_from(
    dual: &impl AsRef<DualProblem>,
    alpha: Vec<f64>,
    budget: Option<u64>,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    solve_dual(dual.as_ref(), alpha, budget, report)
}

fn solve_dual(
    dual: &DualProblem,
    alpha: Vec<f64>,
    budget: Option<u64>,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    if let Some(status) = Status::obstacle(dual) {
        return Solution { certificate: Certificate::new(dual, &alpha), alpha, status, moves: 0, work: 0 };
    }
    let budget = budget.unwrap_or(default_budget(dual));
    let (method, mut effort) = (Decomposition::new(dual, dual.tolerance()), Effort::new(budget));
    if let Some((alpha, certificate)) = warm_start(&method, alpha, &mut effort) {
        let warm = method.run(alpha, certificate, &mut effort, report);
        if warm.status != Status::Stopped(StopReason::Precision) {
            return warm;
        }
        effort = Effort::new(budget);
    }
    start::solve(Decomposition::new(dual, dual.tolerance()), &mut effort, report)
}

/// An earlier α with its certificate, if going on from it is likely to be quicker than starting afresh.
fn warm_start(
    method: &Decomposition,
    mut alpha: Vec<f64>,
    effort: &mut Effort,
) -> Option<(Vec<f64>, Certificate)> {
    let dual = method.dual;
    if dual.is_start(&alpha) {
        return None;
    }
    let mut certificate = method.certify(&alpha, effort);
    let (fullest, share) = dual.fullest(&alpha);
    let is_held = |&k: &usize| {
        let from_margin = (certificate.gradient[k] - certificate.standing.b).abs();
        alpha[k] == alpha[fullest] && from_margin > 0.1 * dual.precision().scale
    };
    if share < 1.0 && dual.total() == 0.0 && (0..alpha.len()).filter(is_held).nth(HELD).is_some() {
        if share * MOST_GROWTH < 1.0 {
            return None;
        }
        dual.scale_to_bound(&mut alpha, fullest);
        certificate = method.certify(&alpha, effort);
    }
    // Where α = 0 is feasible, its objective is 0.
    let beats_zero = certificate.standing.dual_objective > 0.0 || dual.total() != 0.0;
    (certificate.optimal || beats_zero).then_some((alpha, certificate))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::solver::{Kernel, Problem};

    /// Overlapping classes, with the first point moved by `drag`.
    fn overlapping(kernel: Kernel, c: f64, drag: f64) -> Problem {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let y: Vec<i8> = (0..2000).map(|k| 1 - 2 * (k % 2) as i8).collect();
        let [mut x1, x2]: [Vec<f64>; 2] = [0.5, 0.0]
            .map(|apart| y.iter().map(|&y| apart * f64::from(y) + random.random_range(-1.0..1.0)).collect());
        x1[0] += drag;
        Problem::new(x1, x2, y, kernel, c).unwrap()
    }

    fn resume(problem: &Problem, mut alpha: Vec<f64>, budget: u64) -> Solution {
        problem.as_ref().repair(&mut alpha);
        solve_from(problem, alpha, Some(budget), &mut |_| ())
    }

    #[test]
    fn a_small_edit_takes_far_fewer_moves_than_a_fresh_start() {
        for kernel in [Kernel::Linear, Kernel::Rbf { gamma: 1.0 }] {
            let first = resume(&overlapping(kernel, 1.0, 0.0), vec![0.0; 2000], u64::MAX);
            for (c, drag) in [(1.0, -0.7), (1.05, 0.0), (0.95, 0.0)] {
                let again = resume(&overlapping(kernel, c, drag), first.alpha.clone(), u64::MAX);
                assert_eq!(again.status, Status::Optimal);
                assert!(again.moves < first.moves / 2, "{kernel:?}, C = {c}: {} moves", again.moves);
            }
        }
    }

    /// Merging a far point with its neighbours would hide it from the start, and each round can mend only so much.
    #[test]
    fn heavy_tails_take_few_more_moves_than_light_ones() {
        for seed in 0..4 {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let y: Vec<i8> = (0..50_000).map(|k| 1 - 2 * (k % 2) as i8).collect();
            let mut cauchy =
                |y: &i8| (f64::from(*y) + random.random_range(-2.0..2.0)) / random.random::<f64>();
            let [x1, x2] = [(); 2].map(|()| y.iter().map(&mut cauchy).collect());
            let problem = Problem::new(x1, x2, y.clone(), Kernel::Linear, 1.0).unwrap();
            let done = resume(&problem, vec![0.0; y.len()], u64::MAX);
            assert_eq!(done.status, Status::Optimal);
            assert!(done.moves < 3000, "seed {seed}: {} moves", done.moves);
        }
    }

    #[test]
    fn a_spent_budget_leaves_an_alpha_to_go_on_from() {
        let problem = overlapping(Kernel::Rbf { gamma: 5.0 }, 100.0, 0.0);
        for budget in [0, 100_000, 1_000_000, 3_000_000] {
            let paused = resume(&problem, vec![0.0; 2000], budget);
            assert_eq!(paused.status, Status::Stopped(StopReason::Budget));
            assert!(problem.as_ref().is_feasible(&paused.alpha));
            assert_eq!(resume(&problem, paused.alpha, u64::MAX).status, Status::Optimal);
        }
    }
}

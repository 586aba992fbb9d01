//! The fast route to the optimum.
//!
//! Each round of the descent checks the certificate, picks a working set near the margin and solves it,
//! as one block or in tiles, with the other α held still. A large problem starts from the solution of a
//! coarser copy of itself.

mod block;
mod coarse;
mod descent;
mod newton;
mod rounding;
mod simplex;
mod tiles;
mod working_set;

use super::certificate::{Certificate, POLISHED};
use super::lanes::range;
use super::{Problem, Status, TOLERANCE};
use descent::Descent;

/// Problems up to this size are one block.
const SINGLE_BLOCK: usize = 256;

pub(crate) struct Finished {
    pub alpha: Vec<f64>,
    pub status: Status,
    pub certificate: Certificate,
    pub moves: u64,
}

/// Reported once a round.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, tsify::Tsify))]
#[cfg_attr(not(feature = "worker"), allow(dead_code, reason = "only the page shows progress"))]
pub(crate) struct Progress {
    pub moves: u64,
    pub violation: f64,
}

/// Work is counted in rough nanoseconds, never by a clock, so that every run is repeatable.
struct Effort {
    work: u64,
    budget: u64,
    moves: u64,
}

impl Effort {
    fn is_spent(&self) -> bool {
        self.work > self.budget
    }
}

/// About a second for a small problem and a few minutes for the largest.
pub(crate) fn default_budget(problem: &Problem) -> u64 {
    (1_000_000_000 + 10_000_000 * problem.len() as u64).min(200_000_000_000)
}

/// Continues from a feasible α until it is certified, or cannot be within `budget` or f64.
pub(crate) fn finish(
    problem: &Problem,
    alpha: Vec<f64>,
    budget: u64,
    report: &mut dyn FnMut(Progress),
) -> Finished {
    if let Some(status) = problem.obstacle() {
        return Finished { certificate: Certificate::new(problem, &alpha), alpha, status, moves: 0 };
    }
    let (descent, effort) = (Descent::new(problem, TOLERANCE), &mut Effort { work: 0, budget, moves: 0 });
    match warm_start(&descent, alpha, effort) {
        Some((alpha, certificate)) => descent.run(alpha, certificate, effort, report),
        None => coarse::descend(descent, effort, report),
    }
}

/// An earlier α with its certificate, if going on from it is likely to be quicker than starting afresh.
fn warm_start(
    descent: &Descent,
    mut alpha: Vec<f64>,
    effort: &mut Effort,
) -> Option<(Vec<f64>, Certificate)> {
    let (largest, c) = (range(&alpha).1, descent.problem.c());
    let mut certificate = (largest > 0.0).then(|| descent.certify(&alpha, effort))?;
    // Many α that share the largest value, though far from the margin, are at an earlier, lower C.
    let is_held =
        |&k: &usize| alpha[k] == largest && (certificate.pull[k] - certificate.standing.b).abs() > 0.1;
    if largest < c && (0..alpha.len()).filter(is_held).nth(32).is_some() {
        if c > 4.0 * largest {
            return None;
        }
        alpha.iter_mut().for_each(|alpha| *alpha = *alpha / largest * c);
        certificate = descent.certify(&alpha, effort);
    }
    (certificate.optimal || certificate.standing.dual_objective > 0.0).then_some((alpha, certificate))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::solver::repair::{is_feasible, repair};
    use crate::solver::{Kernel, StopReason};

    /// Overlapping classes, with the first point moved by `drag`.
    fn overlapping(kernel: Kernel, c: f64, drag: f64) -> Problem {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let y: Vec<i8> = (0..2000).map(|k| 1 - 2 * (k % 2) as i8).collect();
        let [mut x1, x2]: [Vec<f64>; 2] = [0.5, 0.0]
            .map(|apart| y.iter().map(|&y| apart * f64::from(y) + random.random_range(-1.0..1.0)).collect());
        x1[0] += drag;
        Problem::new(x1, x2, y, kernel, c).unwrap()
    }

    fn resume(problem: &Problem, mut alpha: Vec<f64>, budget: u64) -> Finished {
        repair(problem, &mut alpha);
        finish(problem, alpha, budget, &mut |_| ())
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

    #[test]
    fn a_spent_budget_leaves_an_alpha_to_go_on_from() {
        let problem = overlapping(Kernel::Rbf { gamma: 5.0 }, 100.0, 0.0);
        for budget in [0, 100_000, 1_000_000, 3_000_000] {
            let paused = resume(&problem, vec![0.0; 2000], budget);
            assert_eq!(paused.status, Status::Stopped(StopReason::Budget));
            assert!(is_feasible(&problem, &paused.alpha));
            assert_eq!(resume(&problem, paused.alpha, u64::MAX).status, Status::Optimal);
        }
    }
}

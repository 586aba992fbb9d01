//! The fast route to the optimum.
//!
//! Each round checks the certificate, picks a working set near the margin and solves that block with
//! the other α held still. A large problem starts from the solution of a coarser copy of itself.

mod block;
mod coarse;
mod newton;
mod simplex;
mod working_set;

use super::certificate::Certificate;
use super::dual::Dual;
use super::problem::gather;
use super::repair::repair;
use super::{Problem, Status, StopReason, TOLERANCE};
use working_set::WorkingSet;

/// Problems up to this size are one block.
const SINGLE_BLOCK: usize = 128;
/// Rounds lost in rounding noise before f64 is blamed.
const PATIENCE: u32 = 40;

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
    descend(problem, alpha, TOLERANCE, &mut Effort { work: 0, budget, moves: 0 }, report)
}

/// `enough` above the tolerance ends the descent early, as `Running`.
fn descend(
    problem: &Problem,
    mut alpha: Vec<f64>,
    enough: f64,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Finished {
    let mut working = WorkingSet::new(problem);
    let mut certificate = Certificate::new(problem, &alpha);
    if !certificate.optimal && is_poor_start(problem, &alpha, &certificate) {
        alpha.fill(0.0);
        coarse::start(problem, &mut alpha, &mut working, effort, report);
        certificate = Certificate::new(problem, &alpha);
    }
    // A small problem is taken on to the last digits, so that it shows the textbook's numbers.
    let mut polish = problem.len() <= SINGLE_BLOCK;
    let mut stalls = 0;
    let status = loop {
        effort.work += certificate.work;
        let violation = certificate.standing.violation;
        report(Progress { moves: effort.moves, violation });
        if certificate.optimal && !(polish && violation > 1e-10) {
            break Status::Optimal;
        } else if enough > TOLERANCE && violation <= enough {
            break Status::Running;
        } else if stalls > PATIENCE || !certificate.standing.dual_objective.is_finite() {
            break Status::Stopped(StopReason::Precision);
        } else if effort.is_spent() && !certificate.optimal {
            break Status::Stopped(StopReason::Budget);
        }

        let members = working.choose(problem, &alpha, &certificate);
        let pull = members.iter().map(|&k| certificate.pull[k] - certificate.standing.b).collect();
        let mut block = Dual::new(problem.subset(&members), gather(&alpha, &members), pull);
        block::solve(&mut block, 0.4 * enough, std::mem::take(&mut polish), effort);
        members.iter().zip(&block.alpha).for_each(|(&k, &value)| alpha[k] = value);
        repair(problem, &mut alpha);

        let before = std::mem::replace(&mut certificate, Certificate::new(problem, &alpha));
        stalls += u32::from(is_lost_in_noise(problem, &alpha, &before, &certificate));
    };
    Finished { alpha, status, certificate, moves: effort.moves }
}

/// Whether starting afresh is likely to be quicker than going on from this α.
fn is_poor_start(problem: &Problem, alpha: &[f64], certificate: &Certificate) -> bool {
    let Certificate { standing, free, .. } = certificate;
    let is_zero = alpha.iter().all(|&alpha| alpha == 0.0);
    let is_worse_than_zero = standing.dual_objective.is_nan() || standing.dual_objective < 0.0;
    is_zero && problem.len() > SINGLE_BLOCK || is_worse_than_zero || *free > 256 && standing.violation > 4.0
}

/// Whether a round achieved nothing beyond what the rounding of α could have done.
fn is_lost_in_noise(problem: &Problem, alpha: &[f64], before: &Certificate, after: &Certificate) -> bool {
    let length = |k: usize| problem.kernel().value(problem.point(k), problem.point(k)).sqrt();
    let free = (0..alpha.len()).filter(|&k| alpha[k] > 0.0 && alpha[k] < problem.c());
    let (mass, longest) =
        free.fold((0.0, 0.0f64), |(mass, longest), k| (mass + alpha[k], longest.max(length(k))));
    let noise = after.error + 16.0 * f64::EPSILON * mass * longest * longest;
    let gain = after.standing.dual_objective - before.standing.dual_objective;
    let stood_still = gain <= 1e-12 * after.standing.dual_objective.abs();
    before.pull == after.pull || after.standing.violation <= noise + TOLERANCE && (stood_still || noise > 1.0)
}

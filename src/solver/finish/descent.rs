//! The rounds on one problem, and when to end them.

use super::tiles::Sweep;
use super::working_set::{Members, WorkingSet};
use super::{Effort, Finished, POLISHED, Progress, block};
use crate::solver::certificate::{ACCURACY, Certificate};
use crate::solver::dual::Dual;
use crate::solver::kernel::Family;
use crate::solver::problem::gather;
use crate::solver::repair::rebalance;
use crate::solver::{Problem, Status, StopReason, TOLERANCE};

/// Rounds in a row without progress before f64 is blamed.
const PATIENCE: u32 = 8;
/// A rounding of α that moves f by about 1.
const WIDE_MISS: f64 = 1e4;

pub(super) struct Descent<'a> {
    pub problem: &'a Problem,
    pub working: WorkingSet,
    /// The violation to aim for. Above the tolerance it ends the descent early, as `Running`.
    pub enough: f64,
    /// Whether blocks are solved in double-double.
    precise: bool,
    /// Rounds in a row whose α had no good f64 values.
    wide_misses: u32,
}

impl<'a> Descent<'a> {
    pub fn new(problem: &'a Problem, enough: f64) -> Self {
        Self { problem, working: WorkingSet::new(problem), enough, precise: false, wide_misses: 0 }
    }

    fn polishes(&self) -> bool {
        self.problem.len() <= POLISHED && self.enough <= TOLERANCE
    }

    /// The error allowed in f.
    pub fn accuracy(&self) -> f64 {
        ACCURACY * self.enough
    }

    pub fn certify(&self, alpha: &[f64], effort: &mut Effort) -> Certificate {
        let certificate = Certificate::within(self.problem, alpha, self.accuracy());
        effort.work += certificate.work;
        certificate
    }

    /// Solves for the members, whose pulls are given, with the other α held still.
    pub fn relax(&mut self, alpha: &mut [f64], members: &Members, pull: Vec<f64>, effort: &mut Effort) {
        let (set, mut own) = (self.problem.subset(&members.points), gather(alpha, &members.points));
        let tolerance = 0.4 * self.enough;
        match (self.problem.kernel().family(), members.tiling) {
            (Family::Gaussian(gamma), Some(tiling)) => {
                Sweep { set: &set, gamma, alpha: &mut own, pull, tolerance }.run(tiling, effort);
            }
            (Family::Power(_), _) if self.precise => {
                let miss;
                (own, miss) = block::solve_precisely(&set, &own, &pull, tolerance / 4.0, effort);
                self.wide_misses =
                    if miss < WIDE_MISS || effort.is_spent() { 0 } else { self.wide_misses + 1 };
            }
            _ => {
                let mut dual = Dual::new(set, own, pull);
                let goal =
                    if self.working.is_hard { block::interim_goal(&dual, tolerance) } else { tolerance };
                block::solve(&mut dual, goal, self.polishes(), effort);
                self.precise |= dual.violation() > goal;
                own = dual.alpha;
            }
        }
        members.points.iter().zip(own).for_each(|(&k, value)| alpha[k] = value);
        rebalance(self.problem, alpha);
        effort.work += 10 * alpha.len() as u64;
    }

    /// Goes on from α and its certificate. If it stops short, it returns the best α that it saw.
    pub fn run(
        mut self,
        mut alpha: Vec<f64>,
        mut certificate: Certificate,
        effort: &mut Effort,
        report: &mut dyn FnMut(Progress),
    ) -> Finished {
        let mut best: Option<(Vec<f64>, Certificate)> = None;
        let (mut least_violation, mut stalls) = (f64::INFINITY, 0);
        let status = loop {
            let (violation, dual) = (certificate.standing.violation, proven_dual(&certificate));
            report(Progress { moves: effort.moves, violation });
            let record = best.as_ref().map_or(f64::NEG_INFINITY, |best| proven_dual(&best.1));
            // In exact arithmetic every round would raise the dual objective.
            let has_risen = dual - record > 1e-12 * dual.abs();
            stalls = if has_risen || violation < 0.9 * least_violation { 0 } else { stalls + 1 };
            least_violation = least_violation.min(violation);
            self.precise |= stalls > 0;

            let wants_polish = self.polishes() && best.is_none() && violation > 1e-10;
            if certificate.optimal && !wants_polish || best.as_ref().is_some_and(|best| best.1.optimal) {
                break Status::Optimal;
            } else if self.enough > TOLERANCE && violation + certificate.error <= self.enough {
                break Status::Running;
            } else if stalls > PATIENCE
                || self.wide_misses > PATIENCE / 2
                || self.is_beyond_proof(&alpha, &certificate)
            {
                break Status::Stopped(StopReason::Precision);
            } else if effort.is_spent() && !certificate.optimal {
                break Status::Stopped(StopReason::Budget);
            }

            match &best {
                Some(best) if dual == f64::NEG_INFINITY => (alpha, certificate) = best.clone(),
                _ if dual >= record => best = Some((alpha.clone(), certificate.clone())),
                _ => {}
            }
            let members = self.working.choose(self.problem, &alpha, &certificate);
            let pull = members.points.iter().map(|&k| certificate.pull[k] - certificate.standing.b).collect();
            self.relax(&mut alpha, &members, pull, effort);
            certificate = self.certify(&alpha, effort);
        };
        let is_better = |best: &Certificate| match status {
            Status::Stopped(_) => proven_dual(best) >= proven_dual(&certificate),
            _ => best.optimal && !certificate.optimal,
        };
        let (mut alpha, mut certificate) =
            best.filter(|best| is_better(&best.1)).unwrap_or((alpha, certificate));
        if status == Status::Stopped(StopReason::Precision) && proven_dual(&certificate) < 0.0 {
            alpha.fill(0.0);
            certificate = self.certify(&alpha, effort);
        }
        Finished { alpha, status, certificate, moves: effort.moves }
    }

    /// Whether the optimum is too large to certify: its Σα is at least any dual objective, and the
    /// certificate's error grows with Σα.
    fn is_beyond_proof(&self, alpha: &[f64], certificate: &Certificate) -> bool {
        matches!(self.problem.kernel().family(), Family::Gaussian(_))
            && certificate.error * certificate.standing.dual_objective
                > self.enough * alpha.iter().sum::<f64>()
    }
}

/// The dual objective, or −∞ if α is so large that rounding hides its f.
fn proven_dual(certificate: &Certificate) -> f64 {
    let dual = certificate.standing.dual_objective;
    if certificate.error < 0.1 && dual.is_finite() { dual } else { f64::NEG_INFINITY }
}

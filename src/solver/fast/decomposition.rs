//! The rounds on one problem, and when to end them.

use super::active_set::ActiveSet;
use super::block::POLISH;
use super::effort::{Effort, Progress};
use super::working_set::WorkingSet;
use crate::solver::dual::DualProblem;
use crate::solver::kernel::{Family, Kernel};
use crate::solver::numeric::real::dot;
use crate::solver::proof::{ACCURACY, Certificate, Standing, Status, StopReason};

/// Certificates in a row without progress before f64 is blamed.
const PATIENCE: u32 = 8;
/// An error bound is a worst case, and the true error of a long sum is about this many times less.
const PESSIMISM: f64 = 300.0;
/// The bound on the error of an estimated f, as a share of the violation. By `PESSIMISM` the true error is a
/// thousandth of that violation, which is less than the next round will leave.
pub(super) const ROUGH: f64 = 0.3;
/// The work for each variable above which a certificate costs enough for estimates to pay. A plane's costs less.
const DEAR: u64 = 25;

/// Where Solve ended.
pub(crate) struct Solution {
    pub alpha: Vec<f64>,
    pub status: Status,
    pub certificate: Certificate,
    /// Pair steps and Newton moves.
    pub moves: u64,
    /// Rough nanoseconds.
    pub work: u64,
}

pub(super) struct Decomposition<'a> {
    pub dual: &'a DualProblem,
    pub working: WorkingSet,
    /// The violation to aim for. Above the tolerance it ends the rounds early, as `Running`.
    pub enough: f64,
    pub active: ActiveSet,
    /// Whether rounding has got in the way. Each block then starts afresh and is solved to the end, in
    /// double-double unless the kernel is a Gaussian.
    pub precise: bool,
    /// Rounds in a row whose α had no good f64 values.
    pub wide_misses: u32,
}

impl<'a> Decomposition<'a> {
    pub fn new(dual: &'a DualProblem, enough: f64) -> Self {
        Self {
            dual,
            working: WorkingSet::new(dual),
            enough,
            active: ActiveSet::default(),
            precise: false,
            wide_misses: 0,
        }
    }

    /// Whether the problem is solved only roughly, to give another its start.
    fn is_stand_in(&self) -> bool {
        self.enough > self.dual.tolerance()
    }

    pub fn polishes(&self) -> bool {
        self.dual.precision().polish && !self.is_stand_in()
    }

    /// The error allowed in f.
    fn accuracy(&self) -> f64 {
        ACCURACY * self.enough
    }

    pub fn certify(&self, alpha: &[f64], effort: &mut Effort) -> Certificate {
        let certificate = Certificate::within(self.dual, alpha, self.accuracy());
        effort.work += certificate.work;
        certificate
    }

    /// Solves from an α that is only a start, and so needs no certificate.
    pub fn run_from(
        mut self,
        mut alpha: Vec<f64>,
        effort: &mut Effort,
        report: &mut dyn FnMut(Progress),
    ) -> Solution {
        let accuracy = if self.polishes() { 0.0 } else { ROUGH * self.dual.precision().scale };
        let mut certificate = Certificate::within(self.dual, &alpha, self.accuracy().max(accuracy));
        effort.work += certificate.work;
        // A cheap sum is often far better than was asked, and then it serves.
        if accuracy > self.accuracy() && certificate.error > self.enough / 2.0 {
            if certificate.standing.violation > self.enough && !effort.is_spent() {
                let last = self.advance(&mut alpha, certificate, effort, report);
                // Nor does the answer to a stand-in need one.
                let suffices =
                    |last: &Certificate| self.is_stand_in() && last.standing.violation <= self.enough;
                if let Some(certificate) = last.filter(suffices) {
                    let (moves, work) = (effort.moves, effort.work);
                    return Solution { alpha, status: Status::Running, certificate, moves, work };
                }
            }
            certificate = self.certify(&alpha, effort);
        }
        self.run(alpha, certificate, effort, report)
    }

    /// Takes a round. Where a certificate is dear it takes more, on estimates of the gradient, for as long as
    /// those can guide it. Returns the estimate for the α that it ends on, if it made one.
    fn advance(
        &mut self,
        alpha: &mut [f64],
        mut estimate: Certificate,
        effort: &mut Effort,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Certificate> {
        let dual = self.dual;
        let is_dear = matches!(dual.kernel(), Kernel::Rbf { .. }) || estimate.work > DEAR * dual.len() as u64;
        let mut decay = 1.0;
        loop {
            let members =
                self.working.choose(dual, alpha, &estimate, self.precise || self.active.by_newton());
            let Standing { b, violation: before, .. } = estimate.standing;
            let slopes = |estimate: &Certificate| {
                Vec::from_iter(members.points.iter().map(|&k| estimate.gradient[k] - b))
            };
            let first_slopes = slopes(&estimate);
            let (set, change) = self.relax(alpha, &members, first_slopes.clone(), effort);
            // If the violation has fallen fast, and as much again would about do, this round was the last.
            let seems_last = set.len() == dual.len()
                || !self.is_stand_in() && decay < 0.25 && before * decay < 3.0 * self.enough;
            if !is_dear || seems_last || self.precise || self.polishes() || effort.is_spent() {
                return None;
            }
            let change = set.coefficients(&change);
            estimate =
                estimate.after(dual, alpha, (&set, &change), ROUGH * before.min(dual.precision().scale));
            effort.work += estimate.work;
            let violation = estimate.standing.violation;
            decay = violation / before;
            // The objective is quadratic, so it has risen by the change times the mean of the two slopes.
            let has_risen = dot(&change, &first_slopes) + dot(&change, &slopes(&estimate)) > 0.0;
            if !(has_risen && violation > 0.9 * self.enough && violation * PESSIMISM > estimate.error) {
                return Some(estimate);
            }
            report(Progress { moves: effort.moves, violation });
        }
    }

    /// Goes on from α and its certificate. If it stops short, it returns the best α that it saw.
    pub fn run(
        mut self,
        mut alpha: Vec<f64>,
        mut certificate: Certificate,
        effort: &mut Effort,
        report: &mut dyn FnMut(Progress),
    ) -> Solution {
        let mut best: Option<(Vec<f64>, Certificate)> = None;
        let (mut least_violation, mut stalls) = (f64::INFINITY, 0);
        let status = loop {
            let (violation, objective) =
                (certificate.standing.violation, self.proven_objective(&certificate));
            report(Progress { moves: effort.moves, violation });
            let record = best.as_ref().map_or(f64::NEG_INFINITY, |best| self.proven_objective(&best.1));
            // In exact arithmetic every round would raise the dual objective.
            let has_risen = objective - record > 1e-12 * objective.abs();
            stalls = if has_risen || violation < 0.9 * least_violation { 0 } else { stalls + 1 };
            least_violation = least_violation.min(violation);
            self.precise |= stalls > 0;

            let wants_polish =
                self.polishes() && best.is_none() && violation > 10.0 * POLISH * self.dual.tolerance();
            if certificate.optimal && !wants_polish || best.as_ref().is_some_and(|best| best.1.optimal) {
                break Status::Optimal;
            } else if self.is_stand_in() && violation + certificate.error <= self.enough {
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
                Some(best) if objective == f64::NEG_INFINITY => (alpha, certificate) = best.clone(),
                _ if objective >= record => best = Some((alpha.clone(), certificate.clone())),
                _ => {}
            }
            self.advance(&mut alpha, certificate, effort, report);
            certificate = self.certify(&alpha, effort);
        };
        let is_better = |best: &Certificate| match status {
            Status::Stopped(_) => self.proven_objective(best) >= self.proven_objective(&certificate),
            _ => best.optimal && !certificate.optimal,
        };
        let (mut alpha, mut certificate) =
            best.filter(|best| is_better(&best.1)).unwrap_or((alpha, certificate));
        // Where α = 0 is feasible, its objective is 0.
        let worthless = if self.dual.total() == 0.0 { 0.0 } else { f64::MIN };
        if status == Status::Stopped(StopReason::Precision) && self.proven_objective(&certificate) < worthless
        {
            alpha = self.dual.start();
            certificate = self.certify(&alpha, effort);
        }
        Solution { alpha, status, certificate, moves: effort.moves, work: effort.work }
    }

    /// Whether the optimum is too large to certify. Its Σα is at least any dual objective over the targets'
    /// half-range, and the certificate's error grows with Σα.
    fn is_beyond_proof(&self, alpha: &[f64], certificate: &Certificate) -> bool {
        let (low, high) = self.dual.target_range();
        matches!(self.dual.kernel().family(), Family::Gaussian(_))
            && certificate.error * certificate.standing.dual_objective
                > self.enough * alpha.iter().sum::<f64>() * (high - low) / 2.0
    }

    /// The dual objective, or −∞ if α is so large that rounding hides its f.
    fn proven_objective(&self, certificate: &Certificate) -> f64 {
        let objective = certificate.standing.dual_objective;
        let is_known = certificate.error < 100.0 * self.dual.tolerance().max(self.accuracy() / 10.0);
        if is_known && objective.is_finite() { objective } else { f64::NEG_INFINITY }
    }
}

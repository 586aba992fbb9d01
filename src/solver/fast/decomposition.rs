//! The rounds on one problem, and when to end them.

use super::active_set::{ActiveSet, violation_and_free};
use super::block::{self, POLISH};
use super::effort::{Effort, Progress};
use super::tiles::Sweep;
use super::working_set::{Members, WorkingSet};
use crate::solver::dual::DualProblem;
use crate::solver::kernel::{Family, Kernel};
use crate::solver::numeric::gather;
use crate::solver::proof::{ACCURACY, Certificate, Status, StopReason};
use crate::solver::smo::Iterate;

/// Rounds in a row without progress before f64 is blamed.
const PATIENCE: u32 = 8;
/// A rounding of α that moves f by about 1.
const WIDE_MISS: f64 = 1e4;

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
    active: ActiveSet,
    /// Whether rounding has got in the way. Each block then starts afresh and is solved to the end, in
    /// double-double unless the kernel is a Gaussian.
    precise: bool,
    /// Rounds in a row whose α had no good f64 values.
    wide_misses: u32,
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

    fn polishes(&self) -> bool {
        self.dual.precision().polish && self.enough <= self.dual.tolerance()
    }

    /// The error allowed in f.
    pub fn accuracy(&self) -> f64 {
        ACCURACY * self.enough
    }

    pub fn certify(&self, alpha: &[f64], effort: &mut Effort) -> Certificate {
        let certificate = Certificate::within(self.dual, alpha, self.accuracy());
        effort.work += certificate.work;
        certificate
    }

    /// Solves for the members, whose gradients are given, with the other α held still.
    pub fn relax(
        &mut self,
        alpha: &mut [f64],
        members: &Members,
        mut gradient: Vec<f64>,
        effort: &mut Effort,
    ) {
        let (set, mut own) = (self.dual.subset(&members.points), gather(alpha, &members.points));
        // The rest of the tolerance is left for the error of f, and for the variables outside the set.
        let tolerance = 0.4 * self.enough;
        match (self.dual.kernel().family(), members.tiling) {
            (Family::Gaussian(gamma), Some(tiling)) => {
                Sweep { set: &set, gamma, alpha: &mut own, gradient, tolerance, precise: self.precise }
                    .run(tiling, effort);
            }
            (Family::Finite(_), _) if self.precise => {
                let miss;
                (own, miss) = block::solve_precisely(&set, &own, &gradient, tolerance / 4.0, effort);
                self.wide_misses =
                    if miss < WIDE_MISS || effort.is_spent() { 0 } else { self.wide_misses + 1 };
            }
            // From a start that is worth anything, pair steps would only unsettle the free α. Even from none they
            // are no match for moves in f32.
            (family, _)
                if !self.precise
                    && !self.polishes()
                    && (matches!(family, Family::Gaussian(_)) || own.iter().any(|&alpha| alpha > 0.0)) =>
            {
                let goal = self.goal(&set, &own, &gradient, tolerance);
                self.precise =
                    !self.active.solve(&set, &members.points, &mut own, &mut gradient, goal, effort);
            }
            _ => {
                let mut iterate = Iterate::new(set, own, gradient);
                block::solve(&mut iterate, tolerance, self.polishes(), effort);
                self.precise |= iterate.violation() > tolerance;
                own = iterate.alpha;
            }
        }
        members.points.iter().zip(own).for_each(|(&k, value)| alpha[k] = value);
        self.dual.rebalance(alpha);
        effort.work += 10 * alpha.len() as u64;
    }

    /// How far to solve a working set. While variables outside it have yet to move, going to the end is partly
    /// wasted, but it may save a round. That pays if the moves are cheap beside a round's certificate.
    fn goal(&self, set: &DualProblem, alpha: &[f64], gradient: &[f64], tolerance: f64) -> f64 {
        let (violation, free) = violation_and_free(set, alpha, gradient);
        // A move passes over the factor and the set. The divisor is fitted to the benchmark.
        let is_cheap = free * (free * free / 3.0 + set.len() as f64) / 10.0 < self.dual.len() as f64;
        if is_cheap || set.len() == self.dual.len() || set.kernel() == Kernel::Linear {
            tolerance
        } else {
            block::interim_goal(set, violation, tolerance)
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
            } else if self.enough > self.dual.tolerance() && violation + certificate.error <= self.enough {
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
            let members = self.working.choose(self.dual, &alpha, &certificate);
            let gradient =
                members.points.iter().map(|&k| certificate.gradient[k] - certificate.standing.b).collect();
            self.relax(&mut alpha, &members, gradient, effort);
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

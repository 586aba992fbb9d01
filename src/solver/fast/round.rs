//! One round: its working set, solved by whichever method suits.

use super::active_set::violation_and_free;
use super::block;
use super::decomposition::Decomposition;
use super::effort::Effort;
use super::tiles::Sweep;
use super::working_set::Members;
use crate::solver::dual::DualProblem;
use crate::solver::kernel::{Family, Kernel};
use crate::solver::numeric::gather;
use crate::solver::smo::Iterate;

/// A rounding of α that moves f by about 1.
const WIDE_MISS: f64 = 1e4;

impl Decomposition<'_> {
    /// Solves for the members, whose gradients are given, with the other α held still. Returns them as a
    /// problem, with the change in their α.
    pub fn relax(
        &mut self,
        alpha: &mut [f64],
        members: &Members,
        mut gradient: Vec<f64>,
        effort: &mut Effort,
    ) -> (DualProblem, Vec<f64>) {
        let (set, mut own) = (self.dual.subset(&members.points), gather(alpha, &members.points));
        // The rest of the tolerance is left for the error of f, and for any variables outside the set.
        // Other kernels leave few α free, so going further costs only a few moves and can save many rounds.
        let share = match self.dual.kernel() {
            Kernel::Rbf { .. } if set.len() == self.dual.len() => 0.7,
            Kernel::Rbf { .. } => 0.6,
            _ => 0.1,
        };
        let tolerance = share * self.enough;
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
            // A block's pair steps would only unsettle the free α of a start that is worth anything. A Gaussian has
            // quicker ones of its own.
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
                let mut iterate = Iterate::new(set.clone(), own, gradient);
                block::solve(&mut iterate, tolerance, self.polishes(), effort);
                self.precise |= iterate.violation() > tolerance;
                own = iterate.alpha;
            }
        }
        members
            .points
            .iter()
            .zip(&mut own)
            .for_each(|(&k, value)| *value -= std::mem::replace(&mut alpha[k], *value));
        self.dual.rebalance(alpha);
        effort.work += 10 * alpha.len() as u64;
        (set, own)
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
}

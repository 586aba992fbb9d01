//! Solving one problem at one C after another, each from the optimum before it (DeCoste and Wagstaff, 2000).

use super::decomposition::{Decomposition, Solution};
use super::effort::{Effort, default_budget};
use super::solve_dual;
use crate::solver::dual::{AtBound, DualProblem};
use crate::solver::numeric::gather;
use crate::solver::proof::{Status, StopReason};

/// Over a longer step in C, the earlier optimum is a worse start than the multilevel one.
const LONGEST_STEP: f64 = 12.0;

/// Solves `dual`, given the solution of `before`, which differs from it in C alone and has Σαy = 0.
pub(crate) fn solve_after(dual: &DualProblem, before: &DualProblem, earlier: Solution) -> Solution {
    let warm = (earlier.status == Status::Optimal).then(|| continued(dual, before, earlier)).flatten();
    // As in `solve_from`, the verdict must not depend on the way here.
    warm.filter(|solution| solution.status != Status::Stopped(StopReason::Precision))
        .unwrap_or_else(|| solve_dual(dual, dual.start(), None, &mut |_| ()))
}

fn continued(dual: &DualProblem, before: &DualProblem, mut earlier: Solution) -> Option<Solution> {
    let step = dual.c() / before.c();
    let Some(held) = (0..dual.len()).find(|&k| before.at_bound(k, earlier.alpha[k]) == AtBound::Upper) else {
        // No α meets its bound, so the same gradient certifies the same α under any higher one.
        let certificate = &mut earlier.certificate;
        certificate.standing = certificate.standing_with(dual, &earlier.alpha, certificate.standing.b);
        return (step >= 1.0).then_some(Solution { moves: 0, work: 0, ..earlier });
    };
    if !(1.0 / LONGEST_STEP..=LONGEST_STEP).contains(&step) {
        return None;
    }
    // Scaling α keeps each variable in its case, and scales f with it. The margin will stay nearer to where it
    // was than to where that f has it.
    let Solution { mut alpha, certificate, .. } = earlier;
    dual.scale_to_bound(&mut alpha, held);
    let (mut method, mut effort) =
        (Decomposition::new(dual, dual.tolerance()), Effort::new(default_budget(dual)));
    let b = certificate.standing.b;
    let members =
        method.working.follow(dual, &alpha, certificate.gradient.iter().map(|g| (g - b).abs()).collect());
    let earlier = gather(&certificate.gradient, &members.points)
        .into_iter()
        .zip(gather(dual.target(), &members.points));
    let gradient = earlier.map(|(gradient, target)| target - step * (target - gradient + b)).collect();
    method.relax(&mut alpha, &members, gradient, &mut effort);
    let certificate = method.certify(&alpha, &mut effort);
    Some(method.run(alpha, certificate, &mut effort, &mut |_| ()))
}

use super::finish::{Finished, Progress, default_budget, finish};
use super::{Problem, Status, StopReason};

/// Finishes from `alpha`. A warm start that ends in rounding noise is tried again from zero, so the
/// verdict does not depend on the way here.
pub(crate) fn conclude(
    problem: &Problem,
    alpha: &[f64],
    budget: Option<u64>,
    report: &mut dyn FnMut(Progress),
) -> Finished {
    let budget = budget.unwrap_or(default_budget(problem));
    let warm = finish(problem, alpha.to_vec(), budget, report);
    if warm.status == Status::Stopped(StopReason::Precision) && alpha.iter().any(|&alpha| alpha > 0.0) {
        return finish(problem, vec![0.0; problem.len()], budget, report);
    }
    warm
}

use super::Problem;

/// Σαy and Σα. Summing in blocks keeps their rounding far below what counts as balanced.
fn imbalance(problem: &Problem, alpha: &[f64]) -> (f64, f64) {
    let add = |(signed, mass): (f64, f64), (a, b): (f64, f64)| (signed + a, mass + b);
    let block = |(alpha, y): (&[f64], &[i8])| {
        alpha.iter().zip(y).map(|(&alpha, &y)| (alpha * f64::from(y), alpha)).fold((0.0, 0.0), add)
    };
    alpha.chunks(256).zip(problem.y().chunks(256)).map(block).fold((0.0, 0.0), add)
}

/// Whether Σαy = 0, to the rounding that a long run gathers.
pub(super) fn is_balanced(problem: &Problem, alpha: &[f64]) -> bool {
    let (excess, mass) = imbalance(problem, alpha);
    excess.abs() <= 1e-11 * mass
}

/// Whether α meets every constraint of the dual.
pub(crate) fn is_feasible(problem: &Problem, alpha: &[f64]) -> bool {
    let in_box = |&alpha: &f64| alpha.is_finite() && (0.0..=problem.c()).contains(&alpha);
    alpha.len() == problem.len() && alpha.iter().all(in_box) && is_balanced(problem, alpha)
}

/// Restores 0 ≤ α ≤ C and Σαy = 0 after any edit, and leaves a feasible α as it is.
///
/// Under a lower C all α shrink in proportion, which keeps the boundary's shape. The heavier class
/// gives up its excess from its free α, in proportion, and only then from those at C, so that most of what
/// the solver has learnt survives.
#[cfg(any(feature = "lab", test))]
pub(crate) fn repair(problem: &Problem, alpha: &mut [f64]) {
    let c = problem.c();
    if problem.obstacle().is_some() {
        return alpha.fill(0.0);
    }
    alpha
        .iter_mut()
        .for_each(|alpha| *alpha = if (0.0..f64::INFINITY).contains(alpha) { *alpha } else { 0.0 });
    let largest = super::lanes::range(alpha).1;
    if largest > c {
        alpha.iter_mut().for_each(|alpha| *alpha = *alpha / largest * c);
    }
    rebalance(problem, alpha);
}

/// The part of `repair` that restores Σαy = 0.
pub(super) fn rebalance(problem: &Problem, alpha: &mut [f64]) {
    let c = problem.c();
    // One pass can leave a rounding error that is large beside what remains, so look again.
    for _ in 0..32 {
        if is_balanced(problem, alpha) {
            return;
        }
        let excess = imbalance(problem, alpha).0;
        let heavy = || (0..problem.len()).filter(|&k| (problem.y()[k] > 0) == (excess > 0.0));
        let free: f64 = heavy().map(|k| alpha[k]).filter(|&alpha| alpha < c).sum();
        let kept = if free > excess.abs() * (1.0 + 1e-13) { 1.0 - excess.abs() / free } else { 0.0 };
        let mut owed = excess.abs() - free;
        for k in heavy() {
            if alpha[k] < c {
                alpha[k] *= kept;
            } else if owed > 1e-13 * c {
                alpha[k] = if owed < c * (1.0 - 1e-13) { c - owed } else { 0.0 };
                owed -= c;
            }
        }
    }
    // Sums that overflow never balance, and subnormal α may be too coarse to.
    alpha.fill(0.0);
}

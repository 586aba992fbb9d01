//! ν-SVC, as the C-SVC whose Σα is νnC (Chang and Lin, Neural Computation 13, 2001).
//!
//! Σα/(nC) is continuous and never rises with C. It starts at twice the smaller class's share, and falls
//! towards the least mean slack that any boundary has. A ν between the two is found by a search on C.

use std::sync::Arc;

use crate::solver::dual::{AtBound, Bias, DualProblem, Layout, Variables};
use crate::solver::error::ProblemError;
use crate::solver::fast::{Solution, default_budget, solve_from};
use crate::solver::kernel::{Family, Finite, Kernel};
use crate::solver::numeric::Points;
use crate::solver::proof::{Status, StopReason};

/// Solves after which a search gives up. It usually takes five to ten.
const MAX_SOLVES: usize = 80;
/// The factor by which C moves while there is nothing better to go by.
const STRIDE: f64 = 16.0;

/// Each dual at its equivalent C, with its optimum.
pub(super) fn equivalent_duals(
    duals: &[DualProblem],
    nu: f64,
) -> Result<Vec<(DualProblem, Vec<f64>)>, ProblemError> {
    let refusal = |reached: f64| {
        let [least, greatest] = range(duals);
        // Four digits, rounded inwards, so that any ν in the stated range is accepted.
        let unit = |value: f64| 10f64.powi(3 - value.max(1e-9).log10().floor() as i32);
        let least = least.max(reached);
        let least = (least * unit(least) - 1e-3).ceil().abs() / unit(least);
        let greatest = (greatest * unit(greatest) + 1e-9).floor() / unit(greatest);
        if least < greatest { ProblemError::NuRange { least, greatest } } else { ProblemError::NoValidNu }
    };
    if duals.iter().any(|dual| nu > greatest(dual) * (1.0 + 1e-12)) {
        return Err(refusal(0.0));
    }
    duals.iter().map(|dual| search(dual, nu).map_err(refusal)).collect()
}

/// The ν above which, and up to which, every dual has a boundary.
pub(super) fn range(duals: &[DualProblem]) -> [f64; 2] {
    [duals.iter().map(least).fold(0.0, f64::max), duals.iter().map(greatest).fold(1.0, f64::min)]
}

/// Each class holds half of Σα, and no α exceeds C.
fn greatest(dual: &DualProblem) -> f64 {
    let positive = dual.y().iter().filter(|&&y| y > 0).count();
    if dual.is_trivial() { 1.0 } else { 2.0 * positive.min(dual.len() - positive) as f64 / dual.len() as f64 }
}

/// The least mean slack of any boundary. Up to this ν the classes' reduced hulls meet, and w = 0.
fn least(dual: &DualProblem) -> f64 {
    if dual.is_trivial() {
        return 0.0;
    }
    let Family::Finite(kernel) = dual.kernel().family() else {
        // A Gaussian can part any points but those at one place.
        let clashes = |place: &Vec<usize>| {
            let positive = place.iter().filter(|&&k| dual.y()[k] > 0).count();
            2 * positive.min(place.len() - positive)
        };
        return dual.points().coincident().iter().map(clashes).sum::<usize>() as f64 / dual.len() as f64;
    };
    // It depends only on which boundaries there are, so it is found on points of unit size, where a large C
    // means what it seems to.
    let frame = kernel.frame(dual.points());
    let [x1, x2] = [0, 1]
        .map(|axis| dual.points().axes()[axis].iter().map(|x| (x - frame[axis].0) * frame[axis].1).collect());
    let kernel = match kernel {
        Finite::Power { degree, coef0, .. } => {
            Kernel::Polynomial { gamma: 0.5, degree, coef0: f64::from(coef0 > 0.0) }
        }
        _ => dual.kernel(),
    };
    let (y, target, upper) = (dual.y().to_vec(), dual.target().to_vec(), dual.upper().to_vec());
    let variables =
        Variables { points: Arc::new(Points::new(x1, x2)), y, target, upper, layout: Layout::All };
    let framed = DualProblem::new(variables, kernel, 0.0, dual.c(), dual.precision());
    let mut least = greatest(dual);
    for c in [1e2, 1e5, 1e8, 1e11] {
        let fit = Fit::new(&framed, c, None, default_budget(dual) / 4);
        if fit.solution.status != Status::Optimal {
            break;
        }
        // Σα/C = Σξ + ‖w‖²/C, and the last term vanishes as C grows.
        let vanishing = fit.solution.certificate.standing.norm_squared / c / dual.len() as f64;
        least = (fit.nu - vanishing).max(0.0);
        if c > 1e2 && vanishing < 1e-6 * least || least < 1e-9 * vanishing {
            break;
        }
    }
    if least < 1e-12 { 0.0 } else { least }
}

/// The solution at one C.
struct Fit {
    dual: DualProblem,
    solution: Solution,
    nu: f64,
}

impl Fit {
    /// Starts from another fit's α, scaled to this C, if that is near enough to help.
    fn new(base: &DualProblem, c: f64, near: Option<&Self>, budget: u64) -> Self {
        let dual = base.with_c(c);
        let mut alpha = dual.start();
        if let Some(near) = near.filter(|near| (c / near.dual.c()).ln().abs() < 1.0) {
            alpha = near.solution.alpha.iter().map(|alpha| alpha / near.dual.c() * c).collect();
            dual.repair(&mut alpha);
        }
        let solution = solve_from(&dual, alpha, Some(budget), &mut |_| ());
        Self { nu: dual.nu(&solution.alpha), dual, solution }
    }

    /// The C that LIBSVM's ν-SVC reports for these α/C. It differs from this fit's where a class has no free α,
    /// for then a whole range of C has the same ν, and the margin is put in the middle of what the class allows.
    fn central_c(&self) -> f64 {
        let Self { dual, solution, .. } = self;
        let bias = |side: i8| {
            let class = (0..dual.len()).filter(|&k| dual.y()[k] == side);
            Bias::of(class.map(|k| (solution.certificate.gradient[k], dual.freedom(k, solution.alpha[k]))))
                .best()
        };
        let half_width =
            bias(1).zip(bias(-1)).map_or(1.0, |(positive, negative)| 1.0 - (positive - negative) / 2.0);
        if half_width > 0.0 { dual.c() / half_width } else { dual.c() }
    }

    fn has_free(&self, side: i8) -> bool {
        let is_free = |k: usize| self.dual.at_bound(k, self.solution.alpha[k]) == AtBound::Free;
        (0..self.dual.len()).any(|k| self.dual.y()[k] == side && is_free(k))
    }
}

/// The dual at the C that gives `nu`, with its optimum; or else the least ν that could be reached.
///
/// It is the secant method on log ν against log C, kept inside the bracket by bisection.
fn search(base: &DualProblem, nu: f64) -> Result<(DualProblem, Vec<f64>), f64> {
    if base.is_trivial() {
        return Ok((base.clone(), base.start()));
    }
    // A solve to the tolerance leaves about this much error in ν.
    let enough = if base.precision().polish { 1e-12 } else { base.tolerance() / 10.0 };
    let (mut budget, mut floor) = (4 * default_budget(base), None);
    // log C below and above the answer, and (log C, log of ν over the goal) of the fits so far.
    let (mut low, mut high, mut trail) = (f64::NEG_INFINITY, f64::INFINITY, Vec::<(f64, f64)>::new());
    let (mut at, mut last) = (if base.c().is_finite() { base.c().ln() } else { 0.0 }, None);
    for attempt in 0..MAX_SOLVES {
        let fit = Fit::new(base, at.exp(), last.as_ref(), budget);
        budget = budget.saturating_sub(fit.solution.work);
        match fit.solution.status {
            Status::Optimal => {
                let miss = (fit.nu / nu).ln();
                *(if miss > 0.0 { &mut low } else { &mut high }) = at;
                trail.push((at, miss));
                let is_found = miss.abs() <= enough || high - low <= enough;
                // At the least ν itself every large C fits, though ν-SVC has no boundary there.
                let standing = fit.solution.certificate.standing;
                let is_flattening = standing.norm_squared < 1e-3 * fit.nu * fit.dual.c() * base.len() as f64;
                let is_doubtful =
                    is_flattening && (is_found || miss > 0.0) || high.is_infinite() && attempt > 2;
                if is_doubtful && nu <= *floor.get_or_insert_with(|| least(base)) * (1.0 + 1e-9) {
                    return Err(0.0);
                } else if is_found {
                    return Ok(centred(fit));
                }
                last = Some(fit);
            }
            Status::Stopped(StopReason::Precision) if at - low > 1.0 => high = at,
            _ => break,
        }
        at = next_log_c(&trail, low, high);
        if !at.exp().is_normal() || high - low < 0.1 && trail.iter().all(|&(_, miss)| miss > 0.0) {
            break;
        }
    }
    Err(trail
        .iter()
        .map(|(_, miss)| nu * miss.exp())
        .filter(|&reached| reached > nu)
        .fold(greatest(base), f64::min))
}

/// Where to look next, strictly between `low` and `high`, one of which may be infinite.
fn next_log_c(trail: &[(f64, f64)], low: f64, high: f64) -> f64 {
    let secant = match *trail {
        [.., (before, missed), (at, miss)] => at - miss * (at - before) / (miss - missed),
        // Where the classes overlap a little, ν falls about as the cube root of C.
        [(at, miss)] => at + 3.0 * miss,
        [] => f64::NAN,
    };
    let is_inside = secant > low && secant < high;
    if (high - low).is_finite() {
        let is_converging =
            !matches!(*trail, [.., (_, first), _, (_, miss)] if miss.abs() > first.abs() / 2.0);
        return if is_inside && is_converging { secant } else { low.midpoint(high) };
    }
    // Badly scaled data can put the answer many decades away, so the stride grows.
    let stride = STRIDE.ln() * (1 + trail.len() / 3) as f64 * if trail.is_empty() { 4.0 } else { 1.0 };
    match (is_inside, high.is_infinite()) {
        (true, true) => secant.min(low + stride),
        (true, false) => secant.max(high - stride),
        (false, true) => low + stride,
        (false, false) => high - stride,
    }
}

/// The fit's dual and α, moved to the middle of the range of C that has its ν.
fn centred(fit: Fit) -> (DualProblem, Vec<f64>) {
    let c = fit.central_c();
    if fit.has_free(1) && fit.has_free(-1) || !c.is_normal() {
        return (fit.dual, fit.solution.alpha);
    }
    let dual = fit.dual.with_c(c);
    let mut alpha: Vec<f64> = fit.solution.alpha.iter().map(|alpha| alpha / fit.dual.c() * c).collect();
    dual.repair(&mut alpha);
    (dual, alpha)
}

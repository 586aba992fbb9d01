//! ν-SVC, as the C-SVC whose Σα is νnC (Chang and Lin, Neural Computation 13, 2001).
//!
//! Σα/(nC) is continuous and never rises with C. It starts at twice the smaller class's share, and falls
//! towards the least mean slack that any boundary has. A ν between the two is found by a search on C.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::solver::dual::{Bias, DualProblem, Layout, Variables};
use crate::solver::error::ProblemError;
use crate::solver::fast::{Coarsening, Solution, default_budget, solve_after, solve_from};
use crate::solver::kernel::{Family, Finite, Kernel};
use crate::solver::numeric::Points;
use crate::solver::proof::{Status, StopReason};

/// Solves after which a search gives up. It usually takes five to ten.
const MAX_SOLVES: usize = 80;
/// The factor by which C moves while there is nothing better to go by.
const STRIDE: f64 = 10.0;
/// The tolerance on a coarser copy, whose ν differs from the true one by about a hundredth anyway.
const COARSE_TOLERANCE: f64 = 0.03;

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
    duals.iter().map(|dual| equivalent_dual(dual, nu).map_err(refusal)).collect()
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
        let fit = Fit::new(&framed, c, None);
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
    /// Goes on from the fit at another C, if there is one.
    fn new(base: &DualProblem, c: f64, earlier: Option<Self>) -> Self {
        let dual = base.with_c(c);
        let solution = match earlier {
            Some(earlier) => solve_after(&dual, &earlier.dual, earlier.solution),
            None => solve_from(&dual, dual.start(), None, &mut |_| ()),
        };
        // A merged variable stands for several points, as its bound shows.
        let in_cs = |values: &[f64]| values.iter().map(|value| value / c).sum::<f64>();
        Self { nu: in_cs(&solution.alpha) / in_cs(dual.upper()), dual, solution }
    }

    /// The dual and its α at the C that LIBSVM's ν-SVC reports. Where a class has no free α, a whole range of C
    /// has the same ν, and LIBSVM puts the margin in the middle of what that class allows.
    fn centred(self) -> (DualProblem, Vec<f64>) {
        let Self { dual, solution: Solution { alpha, certificate, .. }, .. } = self;
        // The search can end at the very edge of that range, a crumb short of the bound.
        let tidy = |share: f64| if (share - share.round()).abs() < 1e-9 { share.round() } else { share };
        let shares: Vec<f64> = alpha.iter().map(|alpha| tidy(alpha / dual.c())).collect();
        let [positive, negative] = [1, -1].map(|side| {
            let class = (0..dual.len()).filter(|&k| dual.y()[k] == side);
            Bias::of(class.map(|k| (certificate.gradient[k], dual.freedom(k, shares[k] * dual.c()))))
        });
        let half_width =
            positive.best().zip(negative.best()).map_or(1.0, |(high, low)| 1.0 - (high - low) / 2.0);
        let c = dual.c() / half_width;
        if positive.free > 0.0 && negative.free > 0.0 || !(c.is_normal() && c > 0.0) {
            return (dual, alpha);
        }
        let (dual, mut alpha) = (dual.with_c(c), Vec::from_iter(shares.iter().map(|share| share * c)));
        dual.repair(&mut alpha);
        (dual, alpha)
    }
}

/// The search for one dual's C: the secant method on log ν against log C, kept inside a bracket by bisection.
struct Search {
    /// log C below and above the answer.
    low: f64,
    high: f64,
    /// Where to look first, and the slope to assume there.
    first: f64,
    slope: f64,
    /// log C, and the log of ν over the goal, of each fit so far.
    trail: Vec<(f64, f64)>,
}

impl Search {
    /// A large problem starts from the answer for a coarser copy of itself.
    fn new(base: &DualProblem, nu: f64) -> Self {
        let first = if base.c().is_finite() { base.c().ln() } else { 0.0 };
        // Where the classes overlap a little, ν falls about as the cube root of C.
        let mut search =
            Self { low: f64::NEG_INFINITY, high: f64::INFINITY, first, slope: -1.0 / 3.0, trail: Vec::new() };
        if let Some(Coarsening { merged, .. }) = Coarsening::new(&base.with_c(first.exp())) {
            let merged = merged.with_tolerance(COARSE_TOLERANCE);
            let mut coarse = Self::new(&merged, nu);
            if let Some(fit) = coarse.run(&merged, nu, &mut || true) {
                (search.first, search.slope) = (fit.dual.c().ln(), coarse.slope);
            }
        }
        search
    }

    /// The fit that has this ν. `is_too_low` is asked when the search seems to be chasing a ν that no C gives.
    fn run(&mut self, base: &DualProblem, nu: f64, is_too_low: &mut dyn FnMut() -> bool) -> Option<Fit> {
        // Scaling α and C by up to this much keeps an optimum within the tolerance, so ν is no better defined.
        let enough = if base.precision().polish { 1e-12 } else { base.tolerance() / 2.0 };
        let (mut at, mut last, mut work) = (self.first, None, 0);
        for attempt in 0..MAX_SOLVES {
            let fit = Fit::new(base, at.exp(), last.take());
            work += fit.solution.work;
            match fit.solution.status {
                Status::Optimal => {
                    let miss = (fit.nu / nu).ln();
                    self.record(at, miss);
                    let is_found = miss.abs() <= enough || self.high - self.low <= enough;
                    // At the least ν itself every large C fits, though ν-SVC has no boundary there.
                    let standing = fit.solution.certificate.standing;
                    let is_flat = standing.norm_squared < 1e-3 * fit.nu * fit.dual.c() * base.len() as f64;
                    let is_doubtful =
                        is_flat && (is_found || miss > 0.0) || self.high.is_infinite() && attempt > 3;
                    if is_doubtful && is_too_low() {
                        return None;
                    } else if is_found {
                        return Some(fit);
                    }
                    last = Some(fit);
                }
                // C is too high for f64, and the answer may yet lie below it.
                Status::Stopped(StopReason::Precision) if at - self.low > 2.0 => self.high = at,
                _ => return None,
            }
            at = self.next();
            if !at.exp().is_normal() || work > default_budget(base) {
                return None;
            }
        }
        None
    }

    fn record(&mut self, at: f64, miss: f64) {
        *(if miss > 0.0 { &mut self.low } else { &mut self.high }) = at;
        if let Some((before, missed)) = self.trail.last() {
            self.slope = (miss - missed) / (at - before);
        }
        self.trail.push((at, miss));
    }

    /// Where to look next, strictly inside the bracket, one end of which may be infinite.
    fn next(&self) -> f64 {
        let Self { low, high, ref trail, .. } = *self;
        let secant = trail.last().map_or(f64::NAN, |(at, miss)| at - miss / self.slope);
        let is_inside = secant > low && secant < high;
        if (high - low).is_finite() {
            let is_slow =
                matches!(trail[..], [.., (_, first), _, _, (_, miss)] if miss.abs() > first.abs() / 2.0);
            return if is_inside && !is_slow { secant } else { low.midpoint(high) };
        }
        // Badly scaled data can put the answer many decades away, so the stride grows.
        let stride = STRIDE.ln() * if trail.is_empty() { 4.0 } else { (1 + trail.len() / 3) as f64 };
        match (is_inside, high.is_infinite()) {
            (true, true) => secant.min(low + stride),
            (true, false) => secant.max(high - stride),
            (false, true) => low + stride,
            (false, false) => high - stride,
        }
    }
}

/// The dual at the C that gives `nu`, with its optimum. Failing that, the least ν that was reached before f64 or
/// the budget ran out, or 0 if no C gives so low a ν.
fn equivalent_dual(base: &DualProblem, nu: f64) -> Result<(DualProblem, Vec<f64>), f64> {
    if base.is_trivial() {
        return Ok((base.clone(), base.start()));
    }
    let (mut search, floor) = (Search::new(base, nu), OnceCell::new());
    let mut is_too_low = || nu <= floor.get_or_init(|| least(base)) * (1.0 + 1e-9);
    match search.run(base, nu, &mut is_too_low) {
        Some(fit) => Ok(fit.centred()),
        None if is_too_low() => Err(0.0),
        None => {
            let reached = search.trail.iter().map(|(_, miss)| nu * miss.exp());
            Err(reached.filter(|&reached| reached > nu).fold(greatest(base), f64::min))
        }
    }
}

//! An iterate as people should read it. This is the one place that tells rounding noise from a small number,
//! and so the one place that says whether a point is on the margin or w is 0.

use crate::{DualProblem, Kernel, Kkt, PairUpdate, PointState, Standing, Status};

/// The share of its terms that a sum can be off by: a few hundred roundings of f64.
const ROUNDING: f64 = 1e-13;
/// How exactly Solve's last Newton move places f, as a share of f's scale, however small the terms are.
const POLISH: f64 = 1e-10;
/// A number this small beside its terms was made by cancellation. One that is not is small in its own right,
/// as w is under a tiny C.
const CANCELLED: f64 = 1e-7;
/// Over all the points, f can vary by a few times the violation that is left between any two.
const VIOLATION_SPREAD: f64 = 4.0;

/// `value`, or 0 if it is only the rounding error of terms of size `scale`.
pub fn denoised(value: f64, scale: f64) -> f64 {
    if value.abs() <= ROUNDING * scale { 0.0 } else { value }
}

/// How much of each kind of number in an iterate is rounding error.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    f: f64,
    alpha: f64,
    w: f64,
    /// The size of the largest term of f.
    term: f64,
}

impl Noise {
    /// The noise of the iterate with this α and b.
    pub fn new(dual: &DualProblem, alpha: &[f64], b: f64) -> Self {
        let (largest, diameter) = (
            alpha.iter().fold(0.0, |largest, &alpha| if alpha > largest { alpha } else { largest }),
            feature_diameter(dual),
        );
        let term = largest * diameter * diameter;
        // b is reached by extrapolating from the points to the origin, which costs a digit.
        let f = POLISH * dual.precision().scale + ROUNDING * (term + 10.0 * b.abs());
        Self {
            f,
            alpha: (f / (diameter * diameter)).min(POLISH * largest),
            w: (f / diameter).min(CANCELLED * largest * diameter),
            term,
        }
    }

    /// The noise of an answer whose f is only within `f` of the optimum's.
    pub fn coarse(dual: &DualProblem, alpha: &[f64], f: f64) -> Self {
        let fine = Self::new(dual, alpha, 0.0);
        Self { f, w: f.min(fine.term / 1e4) / feature_diameter(dual), ..fine }
    }

    /// The largest value in the units of f that is noise.
    pub fn in_f(&self) -> f64 {
        self.f
    }

    /// A component of w; 0 if it is noise.
    pub fn w(&self, value: f64) -> f64 {
        if value.abs() <= self.w { 0.0 } else { value }
    }

    /// A value in the units of f, such as b, an error or a slack; 0 if it is noise.
    pub fn f(&self, value: f64) -> f64 {
        if value.abs() <= self.f { 0.0 } else { value }
    }

    /// A value in the units of α, such as L or H; 0 if it is noise.
    pub fn alpha(&self, value: f64) -> f64 {
        if value.abs() <= self.alpha { 0.0 } else { value }
    }

    /// An α, put on 0 or on `upper` if only noise keeps it off.
    fn bounded(&self, alpha: f64, upper: f64) -> f64 {
        if self.alpha(upper - alpha) == 0.0 { upper } else { self.alpha(alpha) }
    }

    /// Every α, put on a bound if only noise keeps it off.
    pub fn multipliers(&self, dual: &DualProblem, alpha: &[f64]) -> Vec<f64> {
        alpha.iter().zip(dual.upper()).map(|(&alpha, &upper)| self.bounded(alpha, upper)).collect()
    }

    /// A step's numbers.
    pub fn update(&self, update: &PairUpdate) -> PairUpdate {
        let bounded = |side: usize, alpha| self.bounded(alpha, update.upper[side].unwrap_or(f64::INFINITY));
        let (f, of_j) = (|value| self.f(value), |alpha| bounded(1, alpha));
        PairUpdate {
            errors: update.errors.map(f),
            low: of_j(update.low),
            high: update.high.map(of_j),
            old_alpha: [0, 1].map(|side| bounded(side, update.old_alpha[side])),
            unclipped: update.unclipped.map(of_j),
            new_alpha: [0, 1].map(|side| bounded(side, update.new_alpha[side])),
            old_b: f(update.old_b),
            b_candidates: update.b_candidates.map(f),
            b: f(update.b),
            ..update.clone()
        }
    }

    /// Variable `k`'s numbers. One that touches the margin is on it, even if its α is 0.
    pub fn point(&self, dual: &DualProblem, k: usize, state: PointState) -> PointState {
        let edge = f64::from(dual.y()[k]) * dual.target()[k] + 0.0;
        let touches = self.f(state.margin - edge) == 0.0;
        let margin = if touches { edge } else { self.f(state.margin) };
        let state = PointState::of(dual, k, self.bounded(state.alpha, dual.upper()[k]), margin);
        PointState {
            kkt: if touches && state.kkt == Kkt::Outside { Kkt::OnMargin } else { state.kkt },
            ..state
        }
    }
}

/// The numbers of a whole iterate, without their noise.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// What was taken for noise.
    pub noise: Noise,
    /// b, the objectives and the violation. At an exact optimum the gap and the violation are 0.
    pub standing: Standing,
    /// w, under the linear kernel.
    pub w: Option<[f64; 2]>,
    /// Whether w = 0, so that f is the same everywhere and there is no boundary.
    pub flat: bool,
}

impl Reading {
    /// `f` gives f at every variable's point, and is called only if w may be 0.
    pub fn new(
        dual: &DualProblem,
        alpha: &[f64],
        raw: Standing,
        status: Status,
        f: impl FnOnce() -> Vec<f64>,
    ) -> Self {
        let (noise, mass) = (Noise::new(dual, alpha, raw.b), alpha.iter().sum::<f64>());
        let is_optimal = status == Status::Optimal;
        let blur =
            (noise.f + f64::from(is_optimal) * VIOLATION_SPREAD * raw.violation).min(noise.term / 100.0);
        // Unless Σαy = 0, w can point from the origin, where f = b, to points that all share another f.
        let origin = (dual.total() != 0.0).then_some(raw.b);
        // ‖w‖² = Σαy·(f − b), which is at most Σα times the range of f.
        let may_be_flat = raw.norm_squared <= mass * (blur + noise.f);
        let flat = mass == 0.0 || may_be_flat && range(f().into_iter().chain(origin)) <= blur;
        let cleaned = |w: f64| if flat { 0.0 } else { noise.w(w) };
        let w = dual.w(alpha).map(|w| w.map(cleaned));

        let violation = noise.f(raw.violation);
        let dual_objective = if flat && origin.is_some() { 0.0 } else { raw.dual_objective };
        let is_exact = is_optimal && violation == 0.0;
        let standing = Standing {
            b: noise.f(raw.b),
            violation,
            // Where w itself is known, its square is free of the cancellation in the dual's sums.
            norm_squared: w.map_or(if flat { 0.0 } else { raw.norm_squared }, |[a, b]| a * a + b * b),
            primal_objective: if is_exact { Some(dual_objective) } else { raw.primal_objective },
            dual_objective,
        };
        Self { noise, standing, w, flat }
    }
}

fn range(values: impl Iterator<Item = f64>) -> f64 {
    let ends = (f64::INFINITY, f64::NEG_INFINITY);
    let (least, most) = values.fold(ends, |(least, most), value| (least.min(value), most.max(value)));
    most - least
}

/// Roughly the greatest distance between two of the points in feature space, where the origin counts as one
/// unless Σαy = 0 cancels it.
fn feature_diameter(dual: &DualProblem) -> f64 {
    let (bounds, kernel) = (dual.bounds(), dual.kernel());
    let (low, high) = (bounds.min, bounds.max);
    let corners = [low, high, [low[0], high[1]], [high[0], low[1]]];
    let farthest =
        |square: &dyn Fn([f64; 2]) -> f64| corners.map(square).into_iter().fold(0.0, f64::max).sqrt();
    if dual.is_empty() {
        0.0
    } else if dual.total() != 0.0 {
        farthest(&|x| kernel.value(x, x))
    } else if kernel == Kernel::Linear {
        (high[0] - low[0]).hypot(high[1] - low[1])
    } else {
        let centre = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        2.0 * farthest(&|x| kernel.value(x, x) + kernel.value(centre, centre) - 2.0 * kernel.value(x, centre))
    }
}

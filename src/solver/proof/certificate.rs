use super::standing::{PointState, Standing};
use crate::solver::dual::DualProblem;
use crate::solver::expansion::{Expansion, Reach};

/// The error allowed in f, as a share of the violation that is aimed for. Twice this comes off the tolerance,
/// so more would make the solver work for it, and less would make each sum dearer.
pub(in crate::solver) const ACCURACY: f64 = 0.07;

/// KKT checked on a gradient computed afresh from α. Nothing else may call an iterate optimal.
#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    pub gradient: Vec<f64>,
    /// The least and the greatest b that KKT allows; crossed while it is violated.
    pub b_range: [f64; 2],
    /// With the best b.
    pub standing: Standing,
    /// The number of free variables.
    pub free: usize,
    /// How far the violation may be from its true value.
    pub error: f64,
    pub optimal: bool,
    /// Rough nanoseconds that it took.
    pub work: u64,
}

impl Certificate {
    pub fn new(dual: &impl AsRef<DualProblem>, alpha: &[f64]) -> Self {
        Self::within(dual.as_ref(), alpha, ACCURACY * dual.as_ref().tolerance())
    }

    /// With f computed to about `accuracy`.
    pub(in crate::solver) fn within(dual: &DualProblem, alpha: &[f64], accuracy: f64) -> Self {
        let accuracy = if dual.precision().polish { 1e-6 * accuracy } else { accuracy };
        Self::less(dual, alpha, dual.target(), &dual.expansion(alpha, reach(dual, accuracy)))
    }

    /// An estimate for `alpha`, whose yα differ from this certificate's by `change` on the variables of `set`. It takes
    /// only the change into account, to about `accuracy`, so it is quick, but errors add up and it proves nothing.
    pub(in crate::solver) fn after(
        &self,
        dual: &DualProblem,
        alpha: &[f64],
        (set, change): (&DualProblem, &[f64]),
        accuracy: f64,
    ) -> Self {
        let f = Expansion::towards(
            targets(dual),
            dual.kernel(),
            set.points().axes(),
            change,
            reach(dual, accuracy),
        );
        let estimate = Self::less(dual, alpha, &self.gradient, &f);
        Self { error: self.error + estimate.error, optimal: false, ..estimate }
    }

    /// The gradient is `start` less `expansion`.
    fn less(dual: &DualProblem, alpha: &[f64], start: &[f64], expansion: &Expansion) -> Self {
        let [x1, x2] = targets(dual);
        let mut gradient = expansion.values(x1, x2);
        gradient.extend_from_within(..dual.len() - x1.len());
        let mut is_finite = true;
        for (gradient, start) in gradient.iter_mut().zip(start) {
            *gradient = start - *gradient;
            is_finite &= gradient.is_finite();
        }
        let bias = dual.bias(alpha, &gradient);
        let (floor, ceiling) =
            (bias.floor.unwrap_or(f64::NEG_INFINITY), bias.ceiling.unwrap_or(f64::INFINITY));
        let b = bias.best().filter(|b| b.is_finite() && !dual.is_trivial());
        // Rounding can leave a mean just outside the range of its terms.
        let b = b.map_or(0.0, |b| b.max(floor.min(ceiling)).min(floor.max(ceiling)));
        let largest_target = dual.target_range().0.abs().max(dual.target_range().1.abs());
        let error = 2.0 * (expansion.error + f64::EPSILON * (b.abs() + largest_target));
        Self {
            standing: Standing::measure(dual, alpha, &gradient, b, floor - ceiling),
            gradient,
            b_range: [floor, ceiling],
            free: bias.free as usize,
            error,
            optimal: floor - ceiling + error <= dual.tolerance() && is_finite && dual.is_balanced(alpha),
            work: expansion.work + 12 * dual.len() as u64,
        }
    }

    /// y·f(x) of each variable with the given bias.
    pub fn margins(&self, dual: &DualProblem, b: f64) -> impl Iterator<Item = f64> {
        let variables = dual.y().iter().zip(dual.target()).zip(&self.gradient);
        variables.map(move |((&y, &target), &gradient)| margin(y, target, gradient, b))
    }

    /// y·f(x) of variable `k`.
    pub fn margin(&self, dual: &DualProblem, k: usize, b: f64) -> f64 {
        margin(dual.y()[k], dual.target()[k], self.gradient[k], b)
    }

    /// The α, margin and KKT case of variable `k` with the given bias.
    #[cfg_attr(not(feature = "lab"), allow(dead_code, reason = "only the page shows single points"))]
    pub fn state(&self, dual: &impl AsRef<DualProblem>, alpha: &[f64], k: usize, b: f64) -> PointState {
        PointState::of(dual.as_ref(), k, alpha[k], self.margin(dual.as_ref(), k, b))
    }

    /// The standing with a bias other than the best.
    pub fn standing_with(&self, dual: &DualProblem, alpha: &[f64], b: f64) -> Standing {
        Standing::measure(dual, alpha, &self.gradient, b, self.standing.violation)
    }
}

/// The points at which a certificate needs f.
fn targets(dual: &DualProblem) -> [&[f64]; 2] {
    dual.points().axes().map(|axis| &axis[..dual.point_count()])
}

fn reach(dual: &DualProblem, accuracy: f64) -> Reach {
    Reach { bounds: dual.bounds(), targets: dual.point_count(), accuracy }
}

/// Adding zero turns −0 into 0.
#[inline(always)]
fn margin(y: i8, target: f64, gradient: f64, b: f64) -> f64 {
    f64::from(y) * (target + (b - gradient)) + 0.0
}

use wide::f64x4;

use crate::solver::dual::{AtBound, DualProblem};

/// How good an iterate is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Standing {
    /// The bias in f(x) = ΣαᵢyᵢK(xᵢ,x) + b.
    pub b: f64,
    /// Σytα − ½‖w‖², which SMO raises. For classes the first term is Σα.
    pub dual_objective: f64,
    /// ½‖w‖² + CΣξ, plus νnb for one class. Under a hard margin, ½‖w‖² of the least multiple of w that meets
    /// every constraint: an upper bound on the optimum, and `None` while w does not separate the classes.
    pub primal_objective: Option<f64>,
    /// The largest KKT violation between any two points, as LIBSVM measures it.
    pub violation: f64,
    /// ‖w‖² in the kernel's feature space.
    pub norm_squared: f64,
}

impl Standing {
    /// Primal minus dual: the most by which either can differ from the optimum.
    pub fn gap(&self) -> Option<f64> {
        self.primal_objective.map(|primal| (primal - self.dual_objective).max(0.0))
    }

    /// The distance between the two margins, 2/‖w‖.
    pub fn margin_width(&self) -> Option<f64> {
        (self.norm_squared > 0.0).then(|| 2.0 / self.norm_squared.sqrt())
    }

    /// `violation` is passed in because every caller already has it.
    pub(in crate::solver) fn measure(
        dual: &DualProblem,
        alpha: &[f64],
        gradient: &[f64],
        b: f64,
        violation: f64,
    ) -> Self {
        // Targets are measured from their middle, so that a far offset does not cancel the digits of the sums.
        let middle = dual.target_range().0.midpoint(dual.target_range().1);
        let [mut linear, mut excess, mut penalty] = [f64x4::ZERO; 3];
        dual.for_each_four(alpha, gradient, |four| {
            let beyond_margin = four.y * (b - four.gradient);
            linear += four.alpha * (four.y * (four.target - middle));
            excess += four.alpha * beyond_margin;
            penalty += four.upper * ((beyond_margin.abs() - beyond_margin) * 0.5);
        });
        let [linear, excess, penalty] = [linear, excess, penalty].map(f64x4::reduce_add);
        let norm_squared = (linear + excess + (middle - b) * dual.total()).max(0.0);
        let primal_objective = if dual.c().is_finite() {
            Some(norm_squared / 2.0 + penalty + b * dual.total())
        } else {
            // Only classes have no upper bound, and their margins lie at ±1.
            let worst = |side: i8| {
                let members = gradient.iter().zip(dual.y()).filter(|&(_, &y)| y == side);
                members.fold(f64::NEG_INFINITY, |worst, (gradient, _)| worst.max(f64::from(side) * gradient))
            };
            let separation = 2.0 - worst(1) - worst(-1);
            (separation > 1e-9).then(|| 2.0 * norm_squared / (separation * separation))
        };
        Self {
            b,
            dual_objective: linear + middle * dual.total() - norm_squared / 2.0,
            primal_objective: primal_objective.filter(|primal| primal.is_finite()),
            violation: violation.max(0.0),
            norm_squared,
        }
    }
}

/// Which of the KKT cases a variable is in. For tasks other than classes, read y·t for 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Kkt {
    /// α = 0 and y·f(x) ≥ 1.
    Outside,
    /// 0 < α < C and y·f(x) = 1.
    OnMargin,
    /// α = C and y·f(x) ≤ 1.
    AtC,
    /// None of these, within the tolerance.
    Violating,
}

/// One variable's part in an iterate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PointState {
    /// Its multiplier.
    pub alpha: f64,
    /// y·f(x).
    pub margin: f64,
    /// ξ = max(0, y·t − y·f(x)), where y·t is 1 for classes.
    pub slack: f64,
    /// Its KKT case.
    pub kkt: Kkt,
}

impl PointState {
    /// The state of variable `k`, given its α and y·f(x).
    pub(crate) fn of(dual: &DualProblem, k: usize, alpha: f64, margin: f64) -> Self {
        Self::new(alpha, dual.upper()[k], margin, f64::from(dual.y()[k]) * dual.target()[k], dual.tolerance())
    }

    /// `edge` is y·t, the margin at which the variable may be free.
    pub(crate) fn new(alpha: f64, upper: f64, margin: f64, edge: f64, tolerance: f64) -> Self {
        let at = AtBound::of(&alpha, Some(&upper));
        let kkt = match at {
            _ if at != AtBound::Upper && margin < edge - tolerance => Kkt::Violating,
            _ if at != AtBound::Lower && margin > edge + tolerance => Kkt::Violating,
            AtBound::Lower => Kkt::Outside,
            AtBound::Free => Kkt::OnMargin,
            AtBound::Upper => Kkt::AtC,
        };
        Self { alpha, margin, slack: (edge - margin).max(0.0), kkt }
    }
}

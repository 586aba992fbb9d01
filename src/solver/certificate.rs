use super::dual::freedom;
use super::expansion::{Expansion, Reach};
use super::repair::is_balanced;
use super::{Problem, TOLERANCE};

/// Problems up to this size are taken on to the last digits, so that they show the textbook's numbers.
pub(crate) const POLISHED: usize = 128;

/// The error allowed in f, as a share of the violation that is aimed for.
pub(super) const ACCURACY: f64 = 0.07;

/// How good an iterate is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Standing {
    /// The bias in f(x) = ΣαᵢyᵢK(xᵢ,x) + b.
    pub b: f64,
    /// Σα − ½‖w‖², which SMO raises: minus the minimised form.
    pub dual_objective: f64,
    /// ½‖w‖² + CΣξ. Under a hard margin, ½‖w‖² of the least multiple of w that meets every constraint:
    /// an upper bound on the optimum, and `None` while w does not separate the classes.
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
    pub(super) fn measure(problem: &Problem, alpha: &[f64], pull: &[f64], b: f64, violation: f64) -> Self {
        let (mut mass, mut excess, mut slack) = (0.0, 0.0, 0.0);
        for ((&alpha, &pull), &y) in alpha.iter().zip(pull).zip(problem.y()) {
            let beyond_margin = f64::from(y) * (b - pull);
            mass += alpha;
            excess += alpha * beyond_margin;
            slack += beyond_margin.abs() - beyond_margin;
        }
        let norm_squared = (mass + excess).max(0.0);
        let primal_objective = if problem.c().is_finite() {
            Some(norm_squared / 2.0 + problem.c() * slack / 2.0)
        } else {
            let worst = |class: i8| {
                let members = pull.iter().zip(problem.y()).filter(|&(_, &y)| y == class);
                members.fold(f64::NEG_INFINITY, |worst, (pull, _)| worst.max(f64::from(class) * pull))
            };
            let separation = 2.0 - worst(1) - worst(-1);
            (separation > 1e-9).then(|| 2.0 * norm_squared / (separation * separation))
        };
        Self {
            b,
            dual_objective: mass - norm_squared / 2.0,
            primal_objective: primal_objective.filter(|primal| primal.is_finite()),
            violation: violation.max(0.0),
            norm_squared,
        }
    }
}

/// Which of the KKT cases a point is in.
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

/// One point's part in an iterate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PointState {
    /// Its multiplier.
    pub alpha: f64,
    /// y·f(x).
    pub margin: f64,
    /// ξ = max(0, 1 − y·f(x)).
    pub slack: f64,
    /// Its KKT case.
    pub kkt: Kkt,
}

impl PointState {
    pub(crate) fn new(alpha: f64, c: f64, margin: f64) -> Self {
        let kkt = if alpha < c && margin < 1.0 - TOLERANCE || alpha > 0.0 && margin > 1.0 + TOLERANCE {
            Kkt::Violating
        } else if alpha == 0.0 {
            Kkt::Outside
        } else if alpha < c {
            Kkt::OnMargin
        } else {
            Kkt::AtC
        };
        Self { alpha, margin, slack: (1.0 - margin).max(0.0), kkt }
    }
}

/// KKT checked on a gradient computed afresh from α. Nothing else may call an iterate optimal.
#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    pub pull: Vec<f64>,
    /// The least and the greatest b that KKT allows; crossed while it is violated.
    pub b_range: [f64; 2],
    /// With the best b: the mean pull of the free points, or else the middle of the range.
    pub standing: Standing,
    pub free: usize,
    /// How far the violation may be from its true value.
    pub error: f64,
    pub optimal: bool,
    pub work: u64,
}

impl Certificate {
    pub fn new(problem: &Problem, alpha: &[f64]) -> Self {
        Self::within(problem, alpha, ACCURACY * TOLERANCE)
    }

    /// With f computed to about `accuracy`.
    pub(super) fn within(problem: &Problem, alpha: &[f64], accuracy: f64) -> Self {
        let accuracy = if problem.len() <= POLISHED { 1e-6 * accuracy } else { accuracy };
        let reach = Reach { bounds: problem.bounds(), targets: problem.len(), accuracy };
        let expansion = Expansion::new(problem, alpha, reach);
        let mut pull = expansion.values(problem.x1(), problem.x2());
        let (mut floor, mut ceiling, c) = (f64::NEG_INFINITY, f64::INFINITY, problem.c());
        let (mut free, mut free_sum, mut total) = (0, 0.0, 0.0);
        for ((pull, &alpha), &y) in pull.iter_mut().zip(alpha).zip(problem.y()) {
            *pull = f64::from(y) - *pull;
            total += *pull;
            let (rises, falls) = freedom(y, alpha, c);
            if rises & (*pull > floor) {
                floor = *pull;
            }
            if falls & (*pull < ceiling) {
                ceiling = *pull;
            }
            if rises & falls {
                (free, free_sum) = (free + 1, free_sum + *pull);
            }
        }
        let b = if free > 0 { free_sum / free as f64 } else { floor.midpoint(ceiling) };
        let b = if b.is_finite() { b.max(floor.min(ceiling)).min(floor.max(ceiling)) } else { 0.0 };
        let error = 2.0 * (expansion.error + f64::EPSILON * b.abs());
        let standing = Standing::measure(problem, alpha, &pull, b, floor - ceiling);
        let optimal =
            floor - ceiling + error <= TOLERANCE && total.is_finite() && is_balanced(problem, alpha);
        let work = expansion.work + 12 * problem.len() as u64;
        Self { pull, b_range: [floor, ceiling], standing, free, error, optimal, work }
    }

    /// y·f(x) of point `k` with the given bias.
    pub fn margin(&self, problem: &Problem, k: usize, b: f64) -> f64 {
        1.0 + f64::from(problem.y()[k]) * (b - self.pull[k])
    }

    /// The standing with a bias other than the best.
    pub fn standing_with(&self, problem: &Problem, alpha: &[f64], b: f64) -> Standing {
        Standing::measure(problem, alpha, &self.pull, b, self.standing.violation)
    }
}

use super::certificate::Certificate;
use super::finish::{default_budget, finish};
use super::{PointState, Problem, Standing, Uniqueness};

/// Where a solver stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "status", content = "reason", rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Status {
    /// There are steps left to take. [`solve`] never returns this.
    Running,
    /// KKT holds within [`TOLERANCE`](super::TOLERANCE) on a freshly computed gradient.
    Optimal,
    /// The margin is hard and no boundary separates the classes; see [`Problem::witness`].
    NotSeparable,
    /// There are no points, or only one class.
    NeedsBothClasses,
    /// α is feasible but not known to be optimal.
    Stopped(StopReason),
}

/// Why a solver stopped short of the optimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum StopReason {
    /// The work budget was spent.
    Budget,
    /// The selection rule found no pair, though KKT is violated.
    RuleGaveUp,
    /// The rounding of α to f64 alone moves f by more than the tolerance.
    Precision,
}

/// An iterate with its verdict and the evidence for it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Answer {
    /// The verdict.
    #[cfg_attr(feature = "serde", serde(flatten))]
    // The brackets make this an intersection type; an interface cannot extend a union.
    #[cfg_attr(feature = "wasm", tsify(type = "(Status)"))]
    pub status: Status,
    /// The multipliers, in input order.
    #[cfg_attr(feature = "wasm", tsify(type = "Float64Array"))]
    pub alpha: Vec<f64>,
    /// Σαᵢyᵢxᵢ, under the linear kernel only.
    pub w: Option<[f64; 2]>,
    /// Pair steps and Newton moves taken.
    pub steps: u64,
    /// b, both objectives and the KKT violation.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub standing: Standing,
    /// Primal minus dual.
    pub gap: Option<f64>,
    /// y·f(x) of each point.
    #[cfg_attr(feature = "wasm", tsify(type = "Float64Array"))]
    pub margins: Vec<f64>,
    /// What the optimum leaves open.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub uniqueness: Uniqueness,
    #[cfg_attr(feature = "serde", serde(skip))]
    c: f64,
}

impl Answer {
    pub(super) fn new(
        problem: &Problem,
        status: Status,
        alpha: Vec<f64>,
        steps: u64,
        proof: &Certificate,
        b: f64,
    ) -> Self {
        let mut standing = proof.standing_with(problem, &alpha, b);
        if problem.obstacle().is_some() {
            standing.primal_objective = None;
        }
        Self {
            status,
            w: problem.weights(&alpha),
            steps,
            standing,
            gap: standing.gap(),
            margins: (0..problem.len()).map(|k| proof.margin(problem, k, b)).collect(),
            uniqueness: Uniqueness::of(problem, &alpha, proof),
            alpha,
            c: problem.c(),
        }
    }

    /// Each point's α, slack and KKT case.
    pub fn points(&self) -> impl Iterator<Item = PointState> {
        self.alpha.iter().zip(&self.margins).map(|(&alpha, &margin)| PointState::new(alpha, self.c, margin))
    }
}

/// Solves the problem as fast as possible, by SMO on working sets and Newton moves on the free α.
///
/// It always returns, and says [`Status::Optimal`] only of an answer that it has checked.
///
/// ```
/// use smolab::{Kernel, Problem, Status, solve};
///
/// let (x1, x2) = (vec![3.0, 4.0, 1.0], vec![3.0, 3.0, 1.0]);
/// let answer = solve(&Problem::new(x1, x2, vec![1, 1, -1], Kernel::Linear, f64::INFINITY)?);
/// assert_eq!(answer.status, Status::Optimal);
/// assert_eq!(answer.alpha, [0.25, 0.0, 0.25]);
/// assert_eq!((answer.w, answer.standing.b), (Some([0.5, 0.5]), -2.0));
/// # Ok::<(), smolab::ProblemError>(())
/// ```
pub fn solve(problem: &Problem) -> Answer {
    let done = finish(problem, vec![0.0; problem.len()], default_budget(problem), &mut |_| ());
    Answer::new(problem, done.status, done.alpha, done.moves, &done.certificate, done.certificate.standing.b)
}

use super::certificate::Certificate;
use super::standing::{PointState, Standing};
use super::uniqueness::Uniqueness;
use crate::solver::dual::{DualProblem, Model};

/// Where a solver stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "status", content = "reason", rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Status {
    /// There are steps left to take. [`solve`](crate::solve) never returns this.
    Running,
    /// KKT holds within [the tolerance](DualProblem::tolerance) on a freshly computed gradient.
    Optimal,
    /// The margin is hard and no boundary separates the classes; see [`DualProblem::witness`].
    NotSeparable,
    /// There are no points, or only one class to classify.
    NeedsBothClasses,
    /// α is feasible but not known to be optimal.
    Stopped(StopReason),
}

impl Status {
    /// The verdict on a problem that has nothing to solve.
    pub(crate) fn obstacle(dual: &DualProblem) -> Option<Self> {
        if dual.is_trivial() {
            Some(Self::NeedsBothClasses)
        } else {
            dual.witness().map(|_| Self::NotSeparable)
        }
    }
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
///
/// With more than two classes the iterates are in [`Answer::pairs`]. The rest then sums them up: the first
/// verdict that is not optimal, the worst violation, and the total of steps and objectives.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Answer {
    /// The verdict.
    #[cfg_attr(feature = "serde", serde(flatten))]
    // The brackets make this an intersection type; an interface cannot extend a union.
    #[cfg_attr(feature = "wasm", tsify(type = "(Status)"))]
    pub status: Status,
    /// The multipliers, in input order. Regression has those of the tube's upper edge, then those of its lower.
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
    /// y·f(x), for each multiplier.
    #[cfg_attr(feature = "wasm", tsify(type = "Float64Array"))]
    pub margins: Vec<f64>,
    /// What the optimum leaves open.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub uniqueness: Uniqueness,
    /// The largest violation that counts as optimal.
    pub tolerance: f64,
    /// The C that ν chose, if it did.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub c: Option<f64>,
    /// With more than two classes, the answer for each pair of them.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub pairs: Vec<PairAnswer>,
    #[cfg_attr(feature = "serde", serde(skip))]
    dual: DualProblem,
}

/// The answer for two classes out of many.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PairAnswer {
    /// The labels that stand for y = −1 and y = +1.
    pub classes: [i8; 2],
    /// The index in the data of each multiplier's point.
    pub rows: Vec<usize>,
    /// The answer on those points.
    pub answer: Answer,
}

impl Answer {
    pub(crate) fn new(
        dual: &DualProblem,
        status: Status,
        alpha: Vec<f64>,
        steps: u64,
        proof: &Certificate,
        b: f64,
    ) -> Self {
        let mut standing =
            if b == proof.standing.b { proof.standing } else { proof.standing_with(dual, &alpha, b) };
        if Status::obstacle(dual).is_some() {
            standing.primal_objective = None;
        }
        Self {
            status,
            w: dual.w(&alpha),
            steps,
            standing,
            gap: standing.gap(),
            margins: proof.margins(dual, b).collect(),
            uniqueness: Uniqueness::of(dual, &alpha, proof),
            alpha,
            tolerance: dual.tolerance(),
            c: None,
            pairs: Vec::new(),
            dual: dual.clone(),
        }
    }

    /// The summary of one or more pairs.
    pub(crate) fn of_pairs(pairs: Vec<PairAnswer>) -> Self {
        let answers = || pairs.iter().map(|pair| &pair.answer);
        let standings = || answers().map(|answer| answer.standing);
        let standing = Standing {
            b: 0.0,
            dual_objective: standings().map(|standing| standing.dual_objective).sum(),
            primal_objective: standings().map(|standing| standing.primal_objective).sum(),
            violation: standings().map(|standing| standing.violation).fold(0.0, f64::max),
            norm_squared: 0.0,
        };
        let failure = answers().map(|answer| answer.status).find(|&status| status != Status::Optimal);
        let steps = answers().map(|answer| answer.steps).sum();
        Self {
            status: failure.unwrap_or(Status::Optimal),
            alpha: Vec::new(),
            w: None,
            steps,
            standing,
            gap: standing.gap(),
            margins: Vec::new(),
            uniqueness: Uniqueness::default(),
            tolerance: pairs[0].answer.tolerance,
            c: None,
            dual: pairs[0].answer.dual.clone(),
            pairs,
        }
    }

    /// Each multiplier's α, slack and KKT case.
    pub fn points(&self) -> impl Iterator<Item = PointState> {
        let variables = self.alpha.iter().zip(&self.margins).enumerate();
        variables.map(|(k, (&alpha, &margin))| PointState::of(&self.dual, k, alpha, margin))
    }

    /// The function f, or with more than two classes one for each pair.
    pub fn models(&self) -> Vec<Model> {
        if self.pairs.is_empty() {
            return vec![Model::new(&self.dual, &self.alpha, self.standing.b)];
        }
        self.pairs.iter().flat_map(|pair| pair.answer.models()).collect()
    }
}

/// Why a [`Problem`](crate::Problem) was refused. Points are numbered from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "code", rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum ProblemError {
    #[error("x1, x2 and y must have the same length, but have {x1}, {x2} and {y} values")]
    Lengths { x1: usize, x2: usize, y: usize },
    #[error("there are more than {limit} points, which is the limit")]
    TooMany { limit: usize },
    #[error("{axis} of point {point} is not a finite number")]
    Coordinate { axis: &'static str, point: usize },
    #[error("y of point {point} must be 1 or -1, or a small whole number among three or more classes")]
    Label { point: usize },
    #[error("C must be a positive number, or inf for a hard margin")]
    C,
    #[error("gamma must be a positive, finite number")]
    Gamma,
    #[error("coef0 must be finite and not negative: a negative coef0 makes the problem non-convex")]
    Coef0,
    #[error("degree must be a whole number from 1 to {limit}")]
    Degree { limit: u32 },
    #[error("kernel overflow at point {point}: rescale the data, or lower gamma or degree")]
    Overflow { point: usize },
    #[error("alpha must hold one value from 0 to C for each point, with equal sums in both classes")]
    Alpha,
    #[error("there are more than {limit} classes, which is the limit")]
    TooManyClasses { limit: usize },
    #[error("the weight of class {class} must be one positive, finite number")]
    Weight { class: i8 },
    #[error("class weights and balanced cannot be used together")]
    WeightsAndBalanced,
    #[error("nu cannot be used together with class weights or balanced")]
    NuAndWeights,
    #[error("nu must be above 0 and at most 1")]
    Nu,
    #[error("nu must be above {least} and at most {greatest} for these points and this kernel")]
    NuRange { least: f64, greatest: f64 },
    #[error("no nu gives a boundary for these points and this kernel: use C, or another kernel")]
    NoValidNu,
    #[error("epsilon must be finite and not negative")]
    Epsilon,
    #[error("regression needs a finite C")]
    HardRegression,
    #[error("the answer does not belong to this problem")]
    AnswerMismatch,
}

//! A support vector machine solver for labelled 2D points, made for watching SMO at work.
//!
//! Describe a [`Problem`], then either [`solve`] it or iterate a [`Solver`] for the record of each
//! [`Step`]. With `default-features = false` the crate is only this.

#![warn(missing_docs)]

#[cfg(any(feature = "data", feature = "wasm"))]
mod labels;
mod scale;
mod solver;
pub mod tune;
#[cfg(any(feature = "data", feature = "wasm"))]
mod wording;

#[cfg(feature = "data")]
pub mod data;
// These serve the page and `smo`. They are public for those two only, and may change in any release.
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod explain;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod plot;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod session;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod study;
#[cfg(feature = "wasm")]
mod wasm;

pub use scale::Scale;
#[cfg(feature = "qp")]
pub use solver::qp;
pub use solver::{
    Answer, AtBound, Dataset, DualProblem, FeatureMap, Kernel, Kkt, Model, PairAnswer, PairUpdate,
    PointState, Prediction, Problem, ProblemError, Progress, Reason, Rule, Solver, Standing, Status, Step,
    StopReason, Stuck, TOLERANCE, Task, Uniqueness, largest_certifiable_c, predict, solve,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;

//! The mathematics. No I/O, clock or browser.
//!
//! Every kind of SVM is reduced to one quadratic programme, a [`DualProblem`]. Each folder uses only those
//! above it in this list:
//!
//! | Folder      | Job                                                              |
//! | ----------- | ---------------------------------------------------------------- |
//! | `numeric`   | SIMD, double-double arithmetic and sets of points                |
//! | `kernel`    | The kernels and their explicit features                          |
//! | `expansion` | Fast sums ΣβᵢK(xᵢ,x), with a bound on their error                |
//! | `geometry`  | Whether convex hulls meet in feature space                       |
//! | `dual`      | The programme, its feasible set, and the model that an α defines |
//! | `proof`     | The certificate, the answer, and the cross-check by a QP solver  |
//! | `smo`       | Plain SMO: the pair update and the four rules                    |
//! | `fast`      | Solve: working sets, Newton moves and a multilevel start         |
//! | `task`      | The user's data and task, and the duals that they lead to        |

mod dual;
mod error;
mod expansion;
mod fast;
mod geometry;
mod kernel;
mod numeric;
mod proof;
mod smo;
mod task;

pub use dual::{AtBound, DualProblem, Model, TOLERANCE};
pub use error::ProblemError;
pub use fast::Progress;
pub use kernel::{FeatureMap, Kernel};
#[cfg(feature = "qp")]
pub use proof::qp;
pub use proof::{Answer, Kkt, PairAnswer, PointState, Standing, Status, StopReason, Uniqueness};
pub use smo::{PairUpdate, Reason, Rule, Solver, Step, Stuck};
pub use task::{Dataset, Prediction, Problem, Task, largest_certifiable_c, predict, solve};

#[allow(unused_imports, reason = "each feature set uses some of these")]
pub(crate) use {
    dual::POLISHED,
    expansion::{Expansion, Reach},
    fast::{Solution, solve_after, solve_from},
    numeric::Bounds,
    proof::Certificate,
};
#[cfg(feature = "lab")]
pub(crate) use {smo::exact, task::hull};

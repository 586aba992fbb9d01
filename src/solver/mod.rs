//! The mathematics. No I/O, clock or browser.
//!
//! The problem is the SVM dual: minimise ½ΣΣαᵢαⱼyᵢyⱼK(xᵢ,xⱼ) − Σαᵢ subject to Σαᵢyᵢ = 0 and
//! 0 ≤ αᵢ ≤ C.
//!
//! The gradient is kept as each point's *pull*, vₖ = yₖ − ΣαᵢyᵢK(xᵢ,xₖ): the b that would put point k
//! exactly on its margin. So Eₖ = b − vₖ, and KKT says that b lies above the pull of every point whose
//! yα can rise and below the pull of every point whose yα can fall.

mod answer;
mod certificate;
#[cfg(any(feature = "lab", feature = "worker"))]
mod conclude;
mod cone;
mod dual;
mod error;
#[cfg(feature = "lab")]
pub(crate) mod exact;
mod expansion;
mod finish;
#[cfg(feature = "lab")]
pub(crate) mod hull;
mod kernel;
mod lanes;
mod monomials;
mod pair;
mod problem;
#[cfg(feature = "qp")]
pub mod qp;
mod real;
mod repair;
mod rows;
mod rules;
mod separability;
mod smo;
mod uniqueness;

pub use answer::{Answer, Status, StopReason, solve};
pub use certificate::{Kkt, PointState, Standing};
#[cfg(any(feature = "lab", feature = "worker"))]
pub(crate) use conclude::conclude;
pub use error::ProblemError;
pub use kernel::Kernel;
pub use pair::{PairUpdate, Stuck};
pub use problem::Problem;
pub use rules::{Reason, Rule};
pub use smo::{Solver, Step};
pub use uniqueness::Uniqueness;
#[cfg(feature = "lab")]
pub(crate) use {
    certificate::{Certificate, POLISHED},
    expansion::{Expansion, Reach},
    finish::finish,
    problem::Bounds,
    repair::{is_feasible, repair},
};

/// The tolerance on the largest KKT violation, as in LIBSVM.
pub const TOLERANCE: f64 = 1e-3;

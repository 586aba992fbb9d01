//! The one quadratic programme under every kind of SVM, as in LIBSVM (Chang and Lin, 2011, section 4).

mod bias;
mod bound;
mod model;
mod problem;
mod repair;

pub(super) use bias::Bias;
pub use bound::AtBound;
pub use model::Model;
pub(crate) use problem::POLISHED;
pub use problem::{DualProblem, TOLERANCE};
pub(super) use problem::{Layout, Precision, Variables};

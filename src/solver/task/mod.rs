//! What the user has and wants: data, a task, and the duals that they lead to.
//!
//! A new kind of SVM needs a [`Task`] that builds its dual, and nothing in the folders below this one.

mod dataset;
#[cfg(feature = "lab")]
pub(crate) mod hull;
mod kinds;
mod nu;
mod predict;
mod problem;
mod solve;

pub use dataset::Dataset;
pub use kinds::Task;
pub use predict::{Prediction, predict};
pub use problem::Problem;
pub use solve::{largest_certifiable_c, solve};

//! Sequential minimal optimisation (Platt, 1998), one pair at a time.
//!
//! A step is: a rule chooses two variables (`rules`), their two-variable problem is solved (`pair`), and the
//! gradient is brought up to date (`iterate`). `solver` repeats that until the certificate holds.

#[cfg(feature = "lab")]
pub(crate) mod exact;
mod iterate;
mod pair;
mod rows;
mod rules;
mod solver;

pub(super) use iterate::Iterate;
pub use pair::{PairUpdate, Stuck};
pub(super) use rows::Rows;
pub(super) use rules::greedy::second_order;
pub use rules::{Reason, Rule};
pub use solver::{Solver, Step};

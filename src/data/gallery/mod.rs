//! Ready-made problems.

mod examples;
mod shapes;

pub use examples::{Example, Published};
pub use shapes::{Shape, scatter};

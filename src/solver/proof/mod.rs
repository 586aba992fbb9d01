//! How good an iterate is, and the evidence for it.

mod answer;
mod certificate;
#[cfg(feature = "qp")]
pub mod qp;
mod standing;
mod uniqueness;

pub use answer::{Answer, PairAnswer, Status, StopReason};
pub(super) use certificate::ACCURACY;
pub(crate) use certificate::Certificate;
pub use standing::{Kkt, PointState, Standing};
pub use uniqueness::Uniqueness;

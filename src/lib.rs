//! SMO Lab.

#[cfg(feature = "data")]
pub mod data;

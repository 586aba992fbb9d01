//! Scenes in and out: tables, the scene file, links and the example gallery.

mod document;
mod error;
pub mod gallery;
pub mod link;
mod names;
pub mod table;

pub use document::{Document, Input, SavedMove, SavedRun, SavedView, Scene, Sparse};
pub use error::DataError;
pub use names::Names;

/// The most points that a scene may hold.
pub const MAX_POINTS: usize = crate::Problem::MAX_POINTS;
/// The largest file that is read.
pub const MAX_BYTES: usize = 50 * 1024 * 1024;

//! Scenes in and out: tables, the scene file, links and the example gallery.

mod document;
mod error;
pub mod gallery;
mod input;
pub mod link;
mod names;
mod saved;
pub mod table;
mod test_set;
mod tuning;

pub use document::{Document, Scene};
pub use error::DataError;
pub use input::Input;
pub use names::{LABELS, Names};
pub use saved::{SavedMove, SavedRun, SavedView, Sparse};
pub use test_set::{Source, TestPoint, TestSet};
#[cfg(feature = "lab")]
pub(crate) use tuning::without_nu;
pub use tuning::{MapRequest, Outcome, Setting, Trained, TuneMap};

/// The most points that a scene may hold.
pub const MAX_POINTS: usize = crate::Problem::MAX_POINTS;
/// The largest file that is read.
pub const MAX_BYTES: usize = 50 * 1024 * 1024;
/// The most that a workbook may unpack to. OpenDocument spends about 120 bytes on a cell.
pub const MAX_UNPACKED_BYTES: usize = 400 * 1024 * 1024;

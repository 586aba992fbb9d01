//! Scenes in and out.

mod names;
pub mod table;

pub use names::Names;

/// The most points that a scene may hold.
pub const MAX_POINTS: usize = 200_000;
/// The largest file that is read.
pub const MAX_BYTES: usize = 50 * 1024 * 1024;

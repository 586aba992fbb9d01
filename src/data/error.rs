use serde::Serialize;

use super::table::TableError;
use crate::ProblemError;

/// Why a file or link could not be read or made.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum DataError {
    #[error("the scene file is not valid at {place}: {detail}")]
    BadScene { place: String, detail: String },
    #[error("{place} in the scene file is not a finite number")]
    NotFinite { place: String },
    #[error("this is format version {version}, from a newer SMO Lab; update to open it")]
    Newer { version: u32 },
    /// The page's shell reads lessons, so it is handed the text.
    #[error("this is a lesson, not a scene or a table; open it in the page")]
    Lesson { text: String },
    #[error("the link is damaged, perhaps cut short when it was copied")]
    DamagedLink,
    #[error("this is too much for a link; share it as a scene file")]
    LinkTooLarge,
    #[error(transparent)]
    #[serde(untagged)]
    Table(#[from] TableError),
    #[error(transparent)]
    #[serde(untagged)]
    Problem(#[from] ProblemError),
}

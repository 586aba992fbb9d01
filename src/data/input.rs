//! Tells a scene file from a table.

use super::table::{Opening, Table};
use super::{DataError, Document};

/// What a file turned out to be.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for each file opened")]
pub enum Input {
    /// A scene file.
    Scene(Document),
    /// A table, whose columns may still need choosing.
    Table(Table),
}

impl Input {
    /// [`open`](Self::open) with nothing known about the file.
    pub fn read(bytes: &[u8]) -> Result<Self, DataError> {
        Self::open(bytes, &Opening::default())
    }

    /// Reads a file by its content; its name plays no part.
    pub fn open(bytes: &[u8], opening: &Opening) -> Result<Self, DataError> {
        let content = super::table::Content::of(bytes, opening)?;
        match content.text() {
            // A scene with something typed above it gets the scene's error, not the table's.
            Some(text) if text.trim_start().starts_with('{') || text.contains("\"x1\":") => {
                let is_lesson = || text.contains("\"lesson\"") && text.contains("\"cards\"");
                let refuse =
                    |error| if is_lesson() { DataError::Lesson { text: text.into() } } else { error };
                Document::from_json(text).map(Self::Scene).map_err(refuse)
            }
            _ => Ok(Self::Table(content.table(opening)?)),
        }
    }
}

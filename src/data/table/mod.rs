//! Reading points from tables: delimited and LIBSVM text and, with the feature `binary`, workbooks
//! and MATLAB and NumPy arrays.
//!
//! Every format becomes a grid of cells. One layout then finds its header and its rows of data, and
//! a [`Choice`] of columns and classes turns those into points.
//!
//! ```
//! use smolab::data::table::{Choice, Table};
//!
//! let table = Table::read(b"height;weight;class\n1,5;60;no\n1,8;85;yes\n")?;
//! let reading = table.points(&Choice::default())?;
//! assert_eq!(reading.x1, [1.5, 1.8]);
//! assert_eq!(reading.y, [-1, 1]);
//! # Ok::<(), smolab::data::table::TableError>(())
//! ```

#[cfg(feature = "binary")]
mod binary;
mod cell;
mod classes;
mod columns;
mod content;
mod error;
mod foreign;
mod grid;
mod header;
mod layout;
mod notation;
mod points;
mod preview;
mod profile;
mod test_points;
mod text;
mod vocabulary;

use serde::{Deserialize, Serialize};

pub(super) use content::Content;
pub use content::{Opening, Origin};
pub use error::TableError;
pub use points::{Columns, Reading, Skipped};
pub use preview::{Class, Column, Preview};
pub use test_points::{TestReading, Training};
pub use text::decode;

use grid::{Grid, Row};
use layout::Layout;
use profile::Profile;

/// Which columns and classes to read. A column is a header name or a number from 1.
/// `None` or an empty string leaves the matter to the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Choice {
    /// The column of the horizontal axis.
    pub x1: Option<String>,
    /// The column of the vertical axis.
    pub x2: Option<String>,
    /// The column of the labels.
    pub label: Option<String>,
    /// The class that is +1; without `negative`, it stands against the rest.
    pub positive: Option<String>,
    /// The class that is −1; without `positive`, it stands against the rest.
    pub negative: Option<String>,
    /// Reads the axes alone, as regression and one class do.
    pub unlabelled: bool,
}

impl Choice {
    fn columns(&self) -> [Option<&str>; 3] {
        [stated(&self.x1), stated(&self.x2), stated(&self.label).filter(|_| !self.unlabelled)]
    }

    fn classes(&self) -> [Option<&str>; 2] {
        [&self.positive, &self.negative].map(stated)
    }
}

fn stated(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.is_empty())
}

/// A file split into rows and columns, from which points can be read in several ways.
#[derive(Clone, Debug)]
pub struct Table {
    grid: Grid,
    layout: Layout,
    profiles: Vec<Profile>,
    /// What parts the cells, in delimited text.
    separator: Option<u8>,
    origin: Origin,
}

impl Table {
    /// [`open`](Self::open) with nothing known about the file.
    pub fn read(bytes: &[u8]) -> Result<Self, TableError> {
        Self::open(bytes, &Opening::default())
    }

    /// Reads a file by its content.
    ///
    /// # Errors
    /// The file is too large, damaged, of a format that is not read, or holds no numbers.
    pub fn open(bytes: &[u8], opening: &Opening) -> Result<Self, TableError> {
        Content::of(bytes, opening)?.table(opening)
    }

    /// Reads text, such as cells pasted from a spreadsheet.
    ///
    /// # Errors
    /// The text is too large, malformed, or holds no numbers.
    pub fn parse(text: &str) -> Result<Self, TableError> {
        content::check_size(text.as_bytes())?;
        text::table(text, None)
    }

    /// The sheet and the encoding that were read.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    fn new(grid: Grid, layout: Layout, separator: Option<u8>) -> Self {
        let mut table = Self { grid, layout, profiles: Vec::new(), separator, origin: Origin::default() };
        table.profiles = (0..table.layout.names.len()).map(|column| Profile::of(&table, column)).collect();
        table
    }

    /// The rows of data.
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.layout.rows.iter().map(|&index| self.grid.row(index))
    }

    /// A cell of data. Spaces do not show which cell a short row lacks, so all of it is missing.
    fn cell<'a>(&self, row: Row<'a>, column: usize) -> &'a str {
        let shifted = self.separator == Some(b' ') && row.len() < self.layout.names.len();
        if shifted { "" } else { row.get(column) }
    }

    fn key(&self, column: usize) -> String {
        self.profiles[column].key.clone()
    }

    fn has_header(&self) -> bool {
        self.layout.names.iter().any(|name| !name.is_empty())
    }
}

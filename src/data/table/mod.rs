//! Reading labelled points from tables: CSV, TSV, space-separated, LIBSVM, KEEL and ARFF text.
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

mod cell;
mod classes;
mod columns;
mod decode;
mod error;
mod grid;
mod header;
mod layout;
mod libsvm;
mod notation;
mod points;
mod preview;
mod profile;
mod source;
mod split;
mod vocabulary;

use serde::{Deserialize, Serialize};

pub use decode::decode;
pub use error::TableError;
pub use points::{Reading, Skipped};
pub use preview::{Class, Column, Preview};

use grid::{Grid, Row};
use layout::Layout;
use profile::Profile;
use source::Source;
use split::Dialect;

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
}

impl Choice {
    fn columns(&self) -> [Option<&str>; 3] {
        [&self.x1, &self.x2, &self.label].map(stated)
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
    /// `None` for LIBSVM.
    separator: Option<u8>,
}

impl Table {
    /// Reads a file's bytes.
    ///
    /// # Errors
    /// Those of [`decode`] and [`parse`](Self::parse).
    pub fn read(bytes: &[u8]) -> Result<Self, TableError> {
        Self::parse(&decode(bytes)?)
    }

    /// Reads text, such as cells pasted from a spreadsheet.
    ///
    /// # Errors
    /// The text is too large, malformed, or holds no row with two numbers and a label.
    pub fn parse(text: &str) -> Result<Self, TableError> {
        decode::check_size(text.as_bytes())?;
        let source = Source::new(text)?;
        let (grid, layout, separator) = if libsvm::detect(&source.body) {
            let (grid, mut layout) = libsvm::read(&source.body)?;
            layout.notes += source.comments;
            (grid, layout, None)
        } else {
            let dialect = Dialect::detect(&source.body, !source.attributes.is_empty());
            let grid = dialect.split(&source.body)?;
            let layout = Layout::find(&grid, &source, dialect)?;
            (grid, layout, Some(dialect.separator))
        };
        let mut table = Self { grid, layout, profiles: Vec::new(), separator };
        table.profiles = (0..table.layout.names.len()).map(|column| Profile::of(&table, column)).collect();
        if table.profiles.iter().filter(|profile| profile.distinct > 0).count() < 3 {
            return Err(TableError::NoData);
        }
        Ok(table)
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
}

//! Why a table gives no points.

use serde::Serialize;

/// Why a table gives no points. Lines are numbered from 1, as in a text editor.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum TableError {
    /// The file is binary, or its encoding is damaged.
    #[error("this is not a text file; save it as CSV (UTF-8) and open that")]
    NotText,
    /// The file is larger than [`MAX_BYTES`](crate::data::MAX_BYTES).
    #[error("the file is larger than {} MB; keep fewer rows or columns", limit >> 20)]
    TooLarge {
        /// The most bytes that are read.
        limit: usize,
    },
    /// The table has more rows than [`MAX_POINTS`](crate::data::MAX_POINTS).
    #[error("the table has more than {limit} rows; use a sample of them")]
    TooManyRows {
        /// The most rows that are read.
        limit: usize,
    },
    /// The table is too wide.
    #[error("the table has more than {limit} columns; keep two coordinates and the label")]
    TooManyColumns {
        /// The most columns that are read.
        limit: usize,
    },
    /// No row holds two numbers and a label.
    #[error(
        "found no data: a row needs three columns, two plain numbers (no units or brackets) \
         and a label, such as 1.5,2,yes"
    )]
    NoData,
    /// A row has more cells than the table has columns.
    #[error(
        "line {line} has {found} cells but the table has {expected} columns; give every column \
         a header and put quotes around a value that contains the separator"
    )]
    Ragged {
        /// Where the row is.
        line: usize,
        /// Cells in the row.
        found: usize,
        /// Columns in the table.
        expected: usize,
    },
    /// An open quote swallows the rows after it.
    #[error("a quote opens on line {line} and takes in the rows below; close or remove it")]
    OpenQuote {
        /// Where the quote opens.
        line: usize,
    },
    /// A LIBSVM row holds something other than `index:value`, or repeats an index.
    #[error("line {line}: \"{value}\" should be index:value, with each index used once")]
    BadPair {
        /// Where the pair is.
        line: usize,
        /// The pair as written.
        value: String,
    },
    /// A coordinate is not a number, or a coordinate or label is infinite.
    #[error("line {line}, column {column}: \"{value}\" is not a finite number; fix or empty it")]
    BadNumber {
        /// Where the cell is.
        line: usize,
        /// The key of its column.
        column: String,
        /// The cell as written.
        value: String,
    },
    /// A comma or point could mark either decimals or thousands.
    #[error(
        "line {line}, column {column}: \"{value}\" is ambiguous, as its separator could mark \
         decimals or thousands; save as comma-separated CSV with decimal points and no \
         thousands separators"
    )]
    AmbiguousNumber {
        /// Where the cell is.
        line: usize,
        /// The key of its column.
        column: String,
        /// The cell as written.
        value: String,
    },
    /// The table does not show which columns to use.
    #[error("choose columns with --x1, --x2 and --label from: {}", columns.join(", "))]
    ChooseColumns {
        /// The keys of all columns.
        columns: Vec<String>,
    },
    /// A chosen column does not exist.
    #[error("there is no column \"{name}\"; use a number or one of: {}", columns.join(", "))]
    UnknownColumn {
        /// What was asked for.
        name: String,
        /// The keys of all columns.
        columns: Vec<String>,
    },
    /// A column chosen as an axis does not hold numbers.
    #[error("column {column} does not hold numbers; choose another with --x1 or --x2")]
    NotNumeric {
        /// The key of the column.
        column: String,
    },
    /// There are more than two classes, or one class was chosen for both sides.
    #[error(
        "column {column} has {count} classes ({}{}); choose one with --positive and, if you \
         like, a different one with --negative, or another column with --label",
        classes.join(", "),
        if *count > classes.len() { ", …" } else { "" }
    )]
    ChooseClasses {
        /// The key of the label column.
        column: String,
        /// How many classes it has.
        count: usize,
        /// The first of them.
        classes: Vec<String>,
    },
    /// A chosen class does not occur.
    #[error("there is no class \"{name}\"; the labels include: {}", classes.join(", "))]
    UnknownClass {
        /// What was asked for.
        name: String,
        /// The first classes of the label column.
        classes: Vec<String>,
    },
    /// Every row lacks one of the chosen values.
    #[error("no row has both coordinates and a label; fill them in or choose other columns")]
    NoPoints,
}

impl TableError {
    /// Whether another [`Choice`](super::Choice) can resolve this.
    pub fn needs_choice(&self) -> bool {
        matches!(
            self,
            Self::ChooseColumns { .. }
                | Self::UnknownColumn { .. }
                | Self::NotNumeric { .. }
                | Self::ChooseClasses { .. }
                | Self::UnknownClass { .. }
                | Self::NoPoints
        )
    }
}

/// The start of a cell, short enough for a message.
pub(super) fn excerpt(cell: &str) -> String {
    match cell.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.to_owned(),
    }
}

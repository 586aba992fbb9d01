//! Why a table gives no points.

use serde::Serialize;

/// Why a table gives no points. Lines are numbered from 1, as in a text editor.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum TableError {
    /// The file is binary, and of no known format.
    #[error(
        "this is not a text file, a workbook, or a .mat or .npy file; save it as CSV (UTF-8) and open that"
    )]
    NotText,
    /// The format is known but not read.
    #[error("this format is not read: {format}. One line converts it:\n  {convert}")]
    Unsupported {
        /// The format's name.
        format: &'static str,
        /// A line that converts it.
        convert: &'static str,
    },
    /// A binary file cannot be taken apart.
    #[error("the {format} file is damaged or locked ({detail}); save it again, or as CSV")]
    Damaged {
        /// The format's name.
        format: &'static str,
        /// What its library says.
        detail: String,
    },
    /// A packed file holds too much.
    #[error("the file unpacks to more than {} MB or {cells} cells; keep fewer rows, columns or sheets", bytes >> 20)]
    UnpacksTooLarge {
        /// The most bytes that are unpacked.
        bytes: usize,
        /// The most cells.
        cells: usize,
    },
    /// The stated encoding does not exist.
    #[error("there is no encoding \"{name}\"; try utf-8, windows-1252, gbk, big5, shift_jis or euc-kr")]
    UnknownEncoding {
        /// What was asked for.
        name: String,
    },
    /// The bytes are not valid in the stated encoding, or in that of the byte-order mark.
    #[error("line {line} is not valid {encoding}; choose another --encoding")]
    WrongEncoding {
        /// The encoding's name.
        encoding: &'static str,
        /// Where the first such byte is.
        line: usize,
    },
    /// The chosen sheet does not exist.
    #[error("there is no sheet \"{name}\"; the file has {}", if sheets.is_empty() { "no sheets".into() } else { sheets.join(", ") })]
    UnknownSheet {
        /// What was asked for.
        name: String,
        /// The names of all sheets.
        sheets: Vec<String>,
    },
    /// One row is longer than any table's.
    #[error("line {line} is longer than {} MB; a table has one point on each line", limit >> 20)]
    LongLine {
        /// Where the row starts.
        line: usize,
        /// The most bytes in a row.
        limit: usize,
    },
    /// The first row counts from 0, as pandas' header does, but could be a point.
    #[error("line {line} could be a header or a point; say which with --header yes or --header no")]
    ChooseHeader {
        /// Where the row is.
        line: usize,
    },
    /// There are two axes, but no classes.
    #[error(
        "the table has two columns of numbers and no labels; use --task regress to fit {x2} from \
         {x1}, or --task one-class to find outliers, or name a --label"
    )]
    NoLabel {
        /// The key of the first column.
        x1: String,
        /// The key of the second.
        x2: String,
    },
    /// One column was chosen for two roles.
    #[error("column {column} is chosen twice; the axes and the label must be different columns")]
    SameColumn {
        /// The key of the column.
        column: String,
    },
    /// One class was chosen for both sides.
    #[error("class \"{name}\" cannot be both +1 and -1")]
    SameClass {
        /// The class.
        name: String,
    },
    /// A label looks like a slip, and would make a class of its own.
    #[error(
        "line {line}: \"{name}\" is the only row of its class; correct it, or keep it with --label {column}"
    )]
    StrayClass {
        /// Where the row is.
        line: usize,
        /// The label as written.
        name: String,
        /// The key of the label column.
        column: String,
    },
    /// A column that the points need has a name and nothing else.
    #[error("column {column} is empty")]
    EmptyColumn {
        /// The key of the column.
        column: String,
    },
    /// The training points have been standardised, and the test table does not say that its own have.
    #[error(
        "the scene's points have been standardised and this table's have not; use the original data with --standardise"
    )]
    Standardised,
    /// A test point has a class that no training point has.
    #[error("line {line}: class \"{name}\" is not among the training classes, {}", classes.join(", "))]
    NewClass {
        /// Where the row is.
        line: usize,
        /// The class as written.
        name: String,
        /// The training classes.
        classes: Vec<String>,
    },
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
    /// No row holds two numbers.
    #[error("found no data: a row needs two numbers and, for classes, a label, such as 1.5,2,yes")]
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
    #[error(
        "column {column} does not hold numbers (line {line} has \"{value}\"); choose another with --x1 or --x2"
    )]
    NotNumeric {
        /// Where its first other cell is.
        line: usize,
        /// That cell as written.
        value: String,
        /// The key of the column.
        column: String,
    },
    /// There are too many classes to train at once.
    #[error(
        "column {column} has {count} classes ({}), and the limit is {limit}; choose one with --positive \
         and, if you like, another with --negative, or another column with --label",
        listing(classes, *count)
    )]
    ChooseClasses {
        /// The key of the label column.
        column: String,
        /// How many classes it has.
        count: usize,
        /// The most that are trained at once.
        limit: usize,
        /// The first of them.
        classes: Vec<String>,
    },
    /// A chosen class does not occur.
    #[error("there is no class \"{name}\"; the classes are {}", listing(classes, *count))]
    UnknownClass {
        /// What was asked for.
        name: String,
        /// How many classes the label column has.
        count: usize,
        /// The first of them.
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
                | Self::NoLabel { .. }
                | Self::SameColumn { .. }
                | Self::SameClass { .. }
                | Self::StrayClass { .. }
                | Self::EmptyColumn { .. }
                | Self::UnknownColumn { .. }
                | Self::NotNumeric { .. }
                | Self::ChooseClasses { .. }
                | Self::UnknownClass { .. }
                | Self::NoPoints
        )
    }
}

#[cfg(feature = "binary")]
impl TableError {
    pub(super) fn damaged(format: &'static str, detail: impl ToString) -> Self {
        Self::Damaged { format, detail: excerpt(&detail.to_string()) }
    }

    pub(super) fn unpacks_too_large() -> Self {
        Self::UnpacksTooLarge { bytes: crate::data::MAX_UNPACKED_BYTES, cells: super::grid::MAX_CELLS }
    }
}

/// The first of `count` names, and how many are left out.
fn listing(first: &[String], count: usize) -> String {
    match count - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// The start of a cell, short enough for a message.
pub(super) fn excerpt(cell: &str) -> String {
    match cell.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.to_owned(),
    }
}

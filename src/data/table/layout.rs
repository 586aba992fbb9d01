//! Sorts the rows of delimited text into header, data and notes.

use std::collections::HashSet;

use super::cell::{Cell, is_number, is_running, is_text, resembles_number};
use super::grid::{Grid, Row, check_points, commonest};
use super::vocabulary::names_total;
use super::{TableError, header};

/// How many rows decide the format and the shape.
pub(super) const SAMPLE_LINES: usize = 200;
/// How many rows at the foot of a table may be totals.
const TOTAL_ROWS: usize = 3;

/// What marks a row of data: the two numbers of a point or, if no row has those, anything like a number.
/// Such a table may be a regression's test points; if not, its layout lets the refusal name a cell.
pub(super) const DATA_TESTS: [fn(Row) -> bool; 2] = [
    |row| row.cells().filter(|cell| is_number(cell)).nth(1).is_some(),
    |row| row.cells().any(resembles_number),
];

/// What the rows of a grid are.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// One name a column, empty where the file gives none.
    pub names: Vec<String>,
    /// The rows of data.
    pub rows: Vec<usize>,
    /// How many rows are neither data nor the header.
    pub notes: usize,
    /// The label column, if the format fixes it.
    pub label: Option<usize>,
    /// The columns that the format says are not features.
    pub ignored: Vec<usize>,
    /// Whether the file holds nothing but features and labels, so that no column is a row number.
    pub plain: bool,
    /// Whether the names are those of [`Hints::commented`].
    pub named_by_comment: bool,
    /// Whether it had to be decided if a first row of numbers is the header.
    pub numeric_header: Option<bool>,
}

/// What is known of a grid from outside its cells.
#[derive(Default)]
pub(super) struct Hints<'a> {
    /// The user's word on whether a first row of numbers is the header.
    pub header: Option<bool>,
    /// What parted the cells, if they were text.
    pub separator: Option<u8>,
    /// Whether the rows' first cells were in quotes.
    pub starts_quoted: bool,
    /// Names from a preamble.
    pub declared: &'a [String],
    /// Names from a comment, to be used if they fit and there are no others.
    pub commented: Option<Vec<String>>,
}

/// What a typical row of data looks like.
struct Shape {
    /// The first such row.
    first: usize,
    len: usize,
    filled_len: usize,
    /// The columns in which it has numbers.
    numeric: Vec<usize>,
}

impl Shape {
    fn of(grid: &Grid, from: usize) -> Option<Self> {
        let is_data = DATA_TESTS.into_iter().find(|&test| grid.rows().skip(from).any(test))?;
        let points = || (from..grid.len()).filter(|&index| is_data(grid.row(index)));
        let sample = || points().take(SAMPLE_LINES).map(|index| grid.row(index));
        let (len, _) = commonest(sample().map(Row::len))?;
        let (filled_len, _) = commonest(sample().map(Row::filled_len))?;
        let first = points().find(|&index| grid.row(index).filled_len() == filled_len)?;
        let test = if DATA_TESTS[0](grid.row(first)) { is_number } else { resembles_number };
        let numeric = (0..filled_len).filter(|&c| test(grid.row(first).get(c))).collect();
        Some(Self { first, len, filled_len, numeric })
    }

    fn numeric_cells<'a>(&self, row: Row<'a>) -> impl Iterator<Item = &'a str> {
        self.numeric.iter().map(move |&column| row.get(column))
    }

    /// Whether a row just above the data is data too, with gaps or faults.
    fn extends_to(&self, row: Row) -> bool {
        let texts = self.numeric_cells(row).filter(|cell| is_text(cell)).count();
        let numbers = self.numeric_cells(row).filter(|cell| resembles_number(cell)).count();
        let blank = row.cells().all(|cell| Cell::parse(cell) == Cell::Missing);
        let names = texts > 0 && header::has_known_name(row) && !row.cells().any(is_number);
        !blank && !names && (texts == 0 || (numbers >= texts && row.len() >= self.filled_len) || numbers >= 2)
    }

    /// Whether a row has words, and nothing like a number, where numbers belong.
    fn is_prose(&self, row: Row) -> bool {
        !self.numeric_cells(row).any(resembles_number)
            && ((row.len() == 1 && !is_number(row.get(0))) || self.numeric_cells(row).any(is_text))
    }
}

impl Layout {
    /// Every row is data.
    pub fn plain(grid: &Grid, names: Vec<String>, label: Option<usize>) -> Self {
        Self { names, rows: (0..grid.len()).collect(), label, plain: true, ..Self::default() }
    }

    pub fn find(grid: &Grid, hints: Hints) -> Result<Self, TableError> {
        let mut layout = Self::default();
        let shape_from = |start| Shape::of(grid, start).ok_or(TableError::NoData);
        let (mut shape, mut start, mut head);
        if let Some((rows, roles)) = header::orange(grid) {
            (shape, start, head) = (shape_from(rows)?, rows, Some(grid.row(0)));
            layout.label = roles.iter().position(|role| role.starts_with('c'));
            layout.ignored = (0..roles.len()).filter(|&c| roles[c].starts_with(['m', 'i', 'w'])).collect();
            layout.notes = grid.len() + 1 - rows;
        } else {
            shape = shape_from(0)?;
            start = shape.first;
            while start > 0 && shape.extends_to(grid.row(start - 1)) {
                start -= 1;
            }
            head = header::choose(grid.rows().take(start), shape.filled_len, hints.separator == Some(b' '));
            layout.notes = grid.len();
        }
        if head.is_none() && hints.declared.is_empty() {
            let is_header = hints.header.map_or_else(|| header::is_numeric(grid, start), Ok)?;
            layout.numeric_header = Some(is_header);
            if is_header {
                head = Some(grid.row(start));
                start += 1;
                shape = shape_from(start)?;
            }
        }
        let rows = data_rows(grid, start, &shape, head);
        check_points(rows.len())?;
        layout.notes -= rows.len() + usize::from(head.is_some());

        let mut names = head.map_or(hints.declared.to_vec(), |head| head.cells().map(header::name).collect());
        if head.is_some()
            && names.len() + 1 == shape.filled_len
            && has_row_names(grid, &rows, names.len(), &hints)
        {
            names.insert(0, String::new());
            layout.ignored.push(0);
        }
        if names.is_empty() {
            let commented = hints.commented.filter(|names| names.len() == shape.len);
            layout.named_by_comment = commented.is_some();
            names = commented.unwrap_or_else(|| vec![String::new(); shape.len]);
        }

        // A surplus cell may have pushed the others out of their columns.
        let expected = names.len();
        for row in rows.iter().map(|&index| grid.row(index)).filter(|row| row.len() > expected) {
            let filled = row.filled_len();
            if filled > expected || (row.len() > shape.len && filled > shape.filled_len) {
                return Err(TableError::Ragged { line: row.line, found: row.len(), expected });
            }
        }
        Ok(Self { names, rows, ..layout })
    }
}

/// Whether a header is one short because the first column holds R's row names, which are all different
/// and, unless told otherwise, quoted. A decimal comma or a forgotten name would look much the same.
fn has_row_names(grid: &Grid, rows: &[usize], named: usize, hints: &Hints) -> bool {
    let firsts = || rows.iter().map(|&index| grid.row(index).get(0));
    let is_name = |cell: &str| is_text(cell) || cell.bytes().all(|byte| byte.is_ascii_digit());
    let unquoted =
        || hints.separator != Some(b',') && (is_running(firsts()) || (named >= 3 && firsts().all(is_name)));
    firsts().collect::<HashSet<_>>().len() == rows.len() && (hints.starts_quoted || unquoted())
}

/// The rows from `start` on, without repeated headers, remarks and totals.
fn data_rows(grid: &Grid, start: usize, shape: &Shape, head: Option<Row>) -> Vec<usize> {
    let mut end = grid.len();
    while end > shape.first + 1 {
        let is_total = grid.len() - end < TOTAL_ROWS && is_total(grid, start, end - 1);
        if !is_total && !shape.is_prose(grid.row(end - 1)) {
            break;
        }
        end -= 1;
    }
    let is_note = |row: Row| {
        // A different header may order the columns differently, so it stays, to be refused.
        head.is_some_and(|head| head.cells().eq(row.cells()))
            || (shape.is_prose(row) && header::count_names(row) != shape.filled_len)
    };
    (start..end).filter(|&index| !is_note(grid.row(index))).collect()
}

/// Whether a row says "Total" or the like, in a column where that is not a class.
fn is_total(grid: &Grid, start: usize, index: usize) -> bool {
    grid.row(index).cells().enumerate().any(|(column, cell)| {
        names_total(cell) && (start..index).all(|above| grid.row(above).get(column) != cell)
    })
}

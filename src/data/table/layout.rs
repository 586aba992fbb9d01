//! Sorts the rows of delimited text into header, data and notes.

use super::cell::{Cell, is_number, is_running, is_text};
use super::grid::{Grid, Row, check_points, commonest};
use super::source::Source;
use super::split::{Dialect, SAMPLE_LINES, has_two_numbers};
use super::vocabulary::names_total;
use super::{TableError, header};

/// How many rows at the foot of a table may be totals.
const TOTAL_ROWS: usize = 3;

/// What the rows of a grid are.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// One name a column, empty where the file gives none.
    pub names: Vec<String>,
    /// The rows of data.
    pub rows: Vec<usize>,
    /// How many rows are neither data nor the header.
    pub notes: usize,
    /// The label column, if the format fixes it.
    pub label: Option<usize>,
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
        let points = || (from..grid.len()).filter(|&index| has_two_numbers(grid.row(index)));
        let sample = || points().take(SAMPLE_LINES).map(|index| grid.row(index));
        let (len, _) = commonest(sample().map(Row::len))?;
        let (filled_len, _) = commonest(sample().map(Row::filled_len))?;
        let first = points().find(|&index| grid.row(index).filled_len() == filled_len)?;
        let numeric = (0..filled_len).filter(|&c| is_number(grid.row(first).get(c))).collect();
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

/// A number, or a damaged one such as `1.5cm`, which must be reported and not taken for a note.
fn resembles_number(cell: &str) -> bool {
    let unsigned = cell.trim_start_matches(['+', '-', '.']);
    unsigned.starts_with(|c: char| c.is_ascii_digit()) || is_number(cell)
}

impl Layout {
    pub fn find(grid: &Grid, source: &Source, dialect: Dialect) -> Result<Self, TableError> {
        let mut shape = Shape::of(grid, 0).ok_or(TableError::NoData)?;
        let mut start = shape.first;
        while start > 0 && shape.extends_to(grid.row(start - 1)) {
            start -= 1;
        }
        let mut head = header::choose(grid.rows().take(start), shape.filled_len, dialect.is_spaced());
        if head.is_none() && source.attributes.is_empty() && header::is_numeric(grid, start) {
            head = Some(grid.row(start));
            start += 1;
            shape = Shape::of(grid, start).ok_or(TableError::NoData)?;
        }
        let rows = data_rows(grid, start, &shape, head);
        check_points(rows.len())?;

        let mut notes = grid.len() - rows.len();
        let mut names = source.attributes.clone();
        if let Some(head) = head {
            names = head.cells().map(header::name).collect();
            // R leaves the column of row names out of the header.
            let counter = rows.iter().map(|&index| grid.row(index).get(0));
            if dialect.separator != b',' && names.len() + 1 == shape.filled_len && is_running(counter) {
                names.insert(0, String::new());
            }
            notes -= 1;
        }
        notes += source.comments;
        if names.is_empty() {
            let commented = commented_names(source, dialect, shape.len);
            notes -= usize::from(commented.is_some());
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
        Ok(Self { names, rows, notes, label: None })
    }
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

/// The names in a header written as a comment, as NumPy does.
fn commented_names(source: &Source, dialect: Dialect, width: usize) -> Option<Vec<String>> {
    let grid = dialect.split(source.heading?).ok()?;
    let row = grid.rows().next()?;
    let fits = row.len() == width && header::count_names(row) >= 2 && !row.cells().any(is_number);
    (fits && (!dialect.is_spaced() || header::has_known_name(row)))
        .then(|| row.cells().map(header::name).collect())
}

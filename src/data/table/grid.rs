//! Rows of cells, held in one string.

use super::TableError;
use crate::data::MAX_POINTS;

/// The most columns that a table may have.
pub(super) const MAX_COLUMNS: usize = 2_000;
/// The most cells that a sparse or packed file may unfold into.
pub(super) const MAX_CELLS: usize = 10_000_000;
/// Room for headers and notes on top of [`MAX_POINTS`] rows of data.
const SPARE_ROWS: usize = 10_000;

/// The rows of a file that are not blank. Offsets fit `u32` because files are limited in size.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    text: String,
    /// Where each cell starts in `text`, then where the last one ends.
    cells: Vec<u32>,
    /// Where each row starts in `cells`, then where the last one ends.
    rows: Vec<u32>,
    lines: Vec<u32>,
    /// The columns in use, if cells come with their places, as in a workbook. Every row then spans these.
    span: Option<[usize; 2]>,
}

/// One row of a [`Grid`].
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    text: &'a str,
    bounds: &'a [u32],
    len: usize,
    pub line: usize,
}

impl Grid {
    pub fn new() -> Self {
        Self { text: String::new(), cells: vec![0], rows: vec![0], lines: Vec::new(), span: None }
    }

    /// Adds a row, unless all its cells are empty.
    pub fn push<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a str>) -> Result<(), TableError> {
        let (text_start, cell_start) = (self.text.len(), self.cells.len());
        for (column, cell) in cells.enumerate() {
            if column < MAX_COLUMNS {
                self.text.push_str(cell);
                self.cells.push(self.text.len() as u32);
            } else if !cell.is_empty() {
                return Err(TableError::TooManyColumns { limit: MAX_COLUMNS });
            }
        }
        if self.text.len() == text_start {
            self.cells.truncate(cell_start);
            return Ok(());
        }
        self.rows.push(self.cells.len() as u32 - 1);
        self.lines.push(line as u32);
        check_rows(self.len())
    }

    /// Adds a cell that knows its place. Cells come row by row, from the left; empty ones are left out.
    #[cfg(feature = "binary")]
    pub fn place(&mut self, line: usize, column: usize, cell: &str) -> Result<(), TableError> {
        use crate::data::MAX_UNPACKED_BYTES;

        if cell.is_empty() {
            return Ok(());
        }
        if column >= MAX_COLUMNS {
            return Err(TableError::TooManyColumns { limit: MAX_COLUMNS });
        }
        if self.text.len() + cell.len() > MAX_UNPACKED_BYTES || self.cells.len() > MAX_CELLS + MAX_COLUMNS {
            return Err(TableError::unpacks_too_large());
        }
        if self.lines.last() != Some(&(line as u32)) {
            self.lines.push(line as u32);
            self.rows.push(self.cells.len() as u32 - 1);
            check_rows(self.len())?;
        }
        let last = self.len() - 1;
        let at = self.rows[last] as usize + column + 1;
        if at < self.cells.len() {
            return Err(TableError::damaged("workbook", format!("the cells of row {line} are out of order")));
        }
        self.cells.resize(at, self.text.len() as u32);
        self.text.push_str(cell);
        self.cells.push(self.text.len() as u32);
        self.rows[last + 1] = at as u32;
        let [first, end] = self.span.unwrap_or([column, 0]);
        self.span = Some([first.min(column), end.max(column + 1)]);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let bounds = &self.cells[self.rows[index] as usize..=self.rows[index + 1] as usize];
        let [first, end] = self.span.unwrap_or([0, bounds.len() - 1]);
        Row { text: &self.text, bounds: &bounds[first..], len: end - first, line: self.lines[index] as usize }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.len
    }

    /// The length without empty cells at the end.
    pub fn filled_len(self) -> usize {
        self.bounds.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(0, |last| last + 1)
    }

    /// The cell in a column; empty past the end of the row.
    pub fn get(self, column: usize) -> &'a str {
        match self.bounds.get(column..column + 2) {
            Some(&[start, end]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.get(column))
    }
}

/// Stops reading once there are too many rows even if some prove to be notes.
pub(super) fn check_rows(count: usize) -> Result<(), TableError> {
    check_points(count.saturating_sub(SPARE_ROWS))
}

pub(super) fn check_points(count: usize) -> Result<(), TableError> {
    if count > MAX_POINTS {
        return Err(TableError::TooManyRows { limit: MAX_POINTS });
    }
    Ok(())
}

/// The commonest length (the shorter of equals) and how often it occurs.
pub(super) fn commonest(lengths: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = vec![0; MAX_COLUMNS + 1];
    lengths.for_each(|length| counts[length] += 1);
    counts.into_iter().enumerate().rev().filter(|&(_, count)| count > 0).max_by_key(|&(_, count)| count)
}

//! Rows of cells, held in one string.

use super::TableError;
use crate::data::MAX_POINTS;

/// The most columns that a table may have.
pub(super) const MAX_COLUMNS: usize = 2_000;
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
}

/// One row of a [`Grid`].
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    text: &'a str,
    bounds: &'a [u32],
    pub line: usize,
}

impl Grid {
    pub fn new() -> Self {
        Self { text: String::new(), cells: vec![0], rows: vec![0], lines: Vec::new() }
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

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        Row {
            text: &self.text,
            bounds: &self.cells[self.rows[index] as usize..=self.rows[index + 1] as usize],
            line: self.lines[index] as usize,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.bounds.len() - 1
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

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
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

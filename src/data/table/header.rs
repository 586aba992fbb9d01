//! Finds the row that names the columns.

use super::cell::{Cell, is_number, is_one_of, is_text};
use super::grid::{Grid, Row};
use super::vocabulary::names_label;

/// How many cells could be column names. Units in brackets could not.
pub(super) fn count_names(row: Row) -> usize {
    row.cells().filter(|cell| is_text(cell) && !cell.starts_with(['(', '[', '（'])).count()
}

/// Whether a row holds a word that is typical of headers.
pub(super) fn has_known_name(row: Row) -> bool {
    row.cells().any(|cell| names_label(cell) || is_one_of(cell, &["x", "x1", "x2", "y"]))
}

/// The header among the rows above the data, as opposed to titles, group headings and units.
/// `width` is the number of columns of data.
pub(super) fn choose<'a>(
    above: impl Iterator<Item = Row<'a>>,
    width: usize,
    spaced: bool,
) -> Option<Row<'a>> {
    above
        .filter(|&row| {
            let names = count_names(row);
            if spaced {
                // Any sentence splits into words, so only one of the right length will do.
                names >= 2 && (row.len() == width || row.len() + 1 == width)
            } else {
                names >= 3 || (names == 2 && row.len() >= width)
            }
        })
        .max_by_key(|&row| (count_names(row).min(width), has_known_name(row)))
}

/// Whether the row is a header whose axes have numbers for names: `2019,2020,class`, or the
/// `0,1,2` that pandas writes.
pub(super) fn is_numeric(grid: &Grid, index: usize) -> bool {
    let row = grid.row(index);
    let counts_up = || {
        let cells = row.cells().skip_while(|cell| cell.is_empty());
        cells.zip(0..).all(|(cell, n)| cell.len() <= 4 && cell.parse() == Ok(n))
    };
    (0..row.len()).any(|column| {
        let name = row.get(column);
        let last = column + 1 == row.len();
        if !(names_label(name) || name == "y" || (last && counts_up())) {
            return false;
        }
        // It is a label after all if it recurs, or if the column needs it for a second class.
        let mut below = grid.rows().skip(index + 1).map(|row| row.get(column));
        let Some(first) = below.clone().next() else {
            return false;
        };
        let value = Cell::parse(name).value();
        let recurs = |cell: &str| cell == name || (value.is_some() && Cell::parse(cell).value() == value);
        !below.clone().any(recurs) && ((is_text(name) && is_number(first)) || below.any(|cell| cell != first))
    })
}

/// A column name without the apostrophe that keeps a spreadsheet from running it as a formula.
pub(super) fn name(cell: &str) -> String {
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    guarded.unwrap_or(cell).to_owned()
}

//! Finds the row that names the columns.

use super::TableError;
use super::cell::{Cell, is_number, is_one_of, is_text};
use super::grid::{Grid, Row};
use super::layout::SAMPLE_LINES;
use super::vocabulary::names_label;

/// Few people type more rows than this by hand.
const TYPED_ROWS: usize = 20;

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
                names >= 3 || (names >= width.min(2) && row.len() >= width)
            }
        })
        .max_by_key(|&row| (count_names(row).min(width), has_known_name(row)))
}

/// Whether the row is a header whose axes have numbers for names: `2019,2020,class`, or the `0,1,2`
/// that pandas writes. Where that could as well be a point, the user is asked.
pub(super) fn is_numeric(grid: &Grid, index: usize) -> Result<bool, TableError> {
    let row = grid.row(index);
    let width = row.filled_len();
    let below = |column: usize| grid.rows().skip(index + 1).map(move |row| row.get(column));
    let Some(next) = grid.rows().nth(index + 1) else {
        return Ok(false);
    };
    let recurs = |column: usize| {
        let (name, value) = (row.get(column), Cell::parse(row.get(column)).value());
        below(column).any(|cell| cell == name || (value.is_some() && Cell::parse(cell).value() == value))
    };
    // A cell is a label after all if it recurs, or if its column needs it for a second class.
    let is_name = |column: usize| {
        let first = next.get(column);
        !recurs(column)
            && ((is_text(row.get(column)) && is_number(first)) || below(column).any(|cell| cell != first))
    };
    // Among measurements with decimals, no point lies at exactly (0, 1).
    let has_decimals = |&column: &usize| {
        let sample = below(column).take(SAMPLE_LINES);
        4 * sample.clone().filter(|cell| is_number(cell) && cell.contains(['.', ','])).count()
            >= 3 * sample.count()
    };
    let measured = || (0..width).filter(has_decimals).count();
    // pandas' header over X and y joined side by side is also a likely first point of a typed example.
    if row.cells().take(width).eq(["0", "1", "0"]) && grid.len() > TYPED_ROWS && measured() >= 2 {
        return Err(TableError::ChooseHeader { line: row.line });
    }
    let numbers = row.cells().take(width).skip_while(|cell| cell.is_empty());
    if width < 2 || !numbers.zip(0..).all(|(cell, n)| cell == n.to_string()) {
        return Ok((0..width).any(|c| (names_label(row.get(c)) || row.get(c) == "y") && is_name(c)));
    }
    let (measured, last) = (measured(), width - 1);
    match width {
        _ if row.get(0).is_empty() => Ok(true),
        // But many a curve starts there.
        2 if measured == 0 => Ok(false),
        3.. if measured >= 2 => Ok(true),
        3.. if !recurs(last) => Ok(is_name(last)),
        _ => Err(TableError::ChooseHeader { line: row.line }),
    }
}

/// Orange follows the names with a row of types and, unless it is blank, a row of roles. Gives how
/// many rows that makes, and the roles.
pub(super) fn orange(grid: &Grid) -> Option<(usize, Vec<&str>)> {
    const NUMERIC: [&str; 3] = ["c", "continuous", "numeric"];
    const OTHER: [&str; 9] = ["", "d", "discrete", "s", "string", "text", "t", "time", "categorical"];
    const ROLES: [&str; 9] = ["", "class", "c", "meta", "m", "ignore", "i", "weight", "w"];
    let types = grid.rows().nth(1)?;
    // A discrete column may list its values instead.
    let is_type = |cell: &str| NUMERIC.contains(&cell) || OTHER.contains(&cell) || cell.contains(' ');
    if types.cells().filter(|cell| NUMERIC.contains(cell)).count() < 2 || !types.cells().all(is_type) {
        return None;
    }
    let roles = grid.rows().nth(2).filter(|row| row.cells().all(|cell| ROLES.contains(&cell)));
    Some(roles.map_or((2, Vec::new()), |row| (3, row.cells().collect())))
}

/// A name without the apostrophe that keeps a spreadsheet from running it as a formula.
pub(super) fn name(cell: &str) -> String {
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    guarded.unwrap_or(cell).to_owned()
}

//! Turns the chosen columns into points.

use serde::Serialize;

use super::cell::{Cell, Mark};
use super::classes::Classes;
use super::error::excerpt;
use super::notation::Notation;
use super::{Choice, Table, TableError};
use crate::data::Names;

/// How many line numbers [`Skipped`] lists.
const MAX_LINES: usize = 5;

/// The points of a table, in the order of its rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// The horizontal coordinates, all finite.
    pub x1: Vec<f64>,
    /// The vertical coordinates, all finite.
    pub x2: Vec<f64>,
    /// The labels, +1 or −1.
    pub y: Vec<i8>,
    /// What the file calls the axes and the classes.
    pub names: Names,
    /// The rows that gave no point.
    pub skipped: Skipped,
}

/// The rows that gave no point. Blank rows are not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    /// Rows that lack a coordinate or the label.
    pub missing: usize,
    /// Rows of a class that was not chosen.
    pub other_class: usize,
    /// Titles, comments, footers and repeated headers.
    pub notes: usize,
    /// The first few line numbers of the `missing` rows, from 1.
    pub lines: Vec<usize>,
}

impl Table {
    /// Reads the points. What `choice` leaves open is filled in if the table leaves no doubt.
    ///
    /// # Errors
    /// A cell that cannot be read, or an error that [needs a choice](TableError::needs_choice).
    pub fn points(&self, choice: &Choice) -> Result<Reading, TableError> {
        let [x1, x2, label] = self.columns(choice)?;
        let classes = Classes::of(self, label);
        if let Some(index) = classes.first_infinite() {
            return Err(self.refuse(index, label));
        }
        let axes = [x1, x2].map(|column| Axis::read(self, column));
        // A second header would pass for a class, and the rows below it may be in another order.
        let is_header = |&index: &usize| axes.iter().all(|axis| axis.cells[index] == Cell::Text);
        if let Some(index) = (0..classes.of_row.len()).find(is_header) {
            return Err(self.refuse(index, x1));
        }
        let sides = classes.sides(choice)?;

        let mut reading = Reading::default();
        let skipped = &mut reading.skipped;
        for (index, (row, class)) in self.rows().zip(&classes.of_row).enumerate() {
            let sign = class.map(|class| sides.sign(class as usize));
            if sign == Some(None) {
                skipped.other_class += 1;
                continue;
            }
            let value = |a: usize| axes[a].value(self, index, &axes[1 - a]);
            if let (Some(a), Some(b), Some(sign)) = (value(0)?, value(1)?, sign.flatten()) {
                reading.x1.push(a);
                reading.x2.push(b);
                reading.y.push(sign);
            } else {
                skipped.missing += 1;
                if skipped.lines.len() < MAX_LINES {
                    skipped.lines.push(row.line);
                }
            }
        }
        if reading.y.is_empty() {
            return Err(TableError::NoPoints);
        }
        skipped.notes = self.layout.notes;

        // The export writes "x1" and "x2" for axes without a name.
        let axis_name = |column: usize, default: &str| match &self.layout.names[column] {
            name if name == default => String::new(),
            name => name.clone(),
        };
        let [positive, negative] = classes.names(sides);
        reading.names = Names { x1: axis_name(x1, "x1"), x2: axis_name(x2, "x2"), positive, negative };
        Ok(reading)
    }

    /// The error for an unreadable cell in a row of data.
    fn refuse(&self, index: usize, column: usize) -> TableError {
        let row = self.grid.row(self.layout.rows[index]);
        let (line, text) = (row.line, row.get(column));
        let (column, value) = (self.profiles[column].key.clone(), excerpt(text));
        match Cell::parse(text) {
            Cell::Either { .. } => TableError::AmbiguousNumber { line, column, value },
            _ => TableError::BadNumber { line, column, value },
        }
    }
}

/// The cells of a coordinate column.
struct Axis {
    column: usize,
    cells: Vec<Cell>,
    notation: Notation,
}

impl Axis {
    fn read(table: &Table, column: usize) -> Self {
        let mut notation = Notation::default();
        let cells = table.rows().map(|row| Cell::parse(table.cell(row, column)));
        let cells = cells.inspect(|&cell| notation.observe(cell)).collect();
        Self { column, cells, notation }
    }

    /// The coordinate in a row of data, or `None` if it is missing.
    fn value(&self, table: &Table, index: usize, other: &Self) -> Result<Option<f64>, TableError> {
        let is_decimal =
            |mark: Mark| self.notation.is_decimal(mark, other.notation, table.separator == Some(b';'));
        let value = match self.cells[index] {
            Cell::Missing => return Ok(None),
            Cell::Number { value, .. } => Some(value),
            Cell::Either { decimal, thousands, mark } => {
                is_decimal(mark).map(|yes| if yes { decimal } else { thousands })
            }
            Cell::Text | Cell::Infinite => None,
        };
        value.map(Some).ok_or_else(|| table.refuse(index, self.column))
    }
}

//! Turns the chosen columns into points.

use serde::{Deserialize, Serialize};

use super::cell::{Cell, Mark};
use super::classes::{Classes, Sides};
use super::error::excerpt;
use super::header;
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
    /// The labels: +1 or −1, or [`LABELS`](crate::data::LABELS) for more classes. Empty if none were read.
    pub y: Vec<i8>,
    /// What the file calls the axes and the classes.
    pub names: Names,
    /// The rows that gave no point.
    pub skipped: Skipped,
    /// The columns that were read.
    pub columns: Columns,
    /// Among more than two classes, the line and the name of one that has a single row, and so may be a typing error.
    pub lone: Option<(usize, String)>,
}

/// Which columns of a table gave its points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Columns {
    /// The keys of x1, x2 and the label.
    pub keys: [Option<String>; 3],
    /// Their places, from 0.
    pub places: [Option<usize>; 3],
    /// How many columns the table has.
    pub count: usize,
    /// The keys of the other columns that hold data.
    pub unused: Vec<String>,
    /// Whether two classes were chosen, so that rows of any other are left out.
    pub skips_classes: bool,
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

impl Skipped {
    pub(super) fn add_missing(&mut self, line: usize) {
        self.missing += 1;
        if self.lines.len() < MAX_LINES {
            self.lines.push(line);
        }
    }
}

impl Table {
    /// Reads the points. What `choice` leaves open is filled in if the table leaves no doubt.
    ///
    /// # Errors
    /// A cell that cannot be read, or an error that [needs a choice](TableError::needs_choice).
    pub fn points(&self, choice: &Choice) -> Result<Reading, TableError> {
        let ([x1, x2], label) = self.columns(choice)?;
        let axes = Axes::read(self, [x1, x2]);
        let classes = label.map(|column| axes.classes(column));
        if let Some((column, index)) = label.zip(classes.as_ref().and_then(Classes::first_infinite)) {
            return Err(self.refuse(index, column));
        }
        // A second header would pass for a class, and the rows below it may be in another order.
        let is_header = |&index: &usize| axes.cells.iter().all(|cells| cells[index] == Cell::Text);
        if let Some(index) = (0..self.layout.rows.len()).find(is_header) {
            return Err(self.refuse(index, x1));
        }
        let classes =
            classes.map(|classes| classes.sides(choice).map(|sides| (sides, classes))).transpose()?;

        let mut reading = Reading::default();
        if let Some((sides, classes)) = &classes {
            reading.names = classes.names(sides);
        }
        if let (Some((Sides::Each(_), classes)), Some(column)) = (&classes, label)
            && let Some((index, is_slip)) = classes.first_lone().filter(|_| !self.is_export())
        {
            let row = self.grid.row(self.layout.rows[index]);
            let (line, name) = (row.line, excerpt(row.get(column)));
            if is_slip && choice.columns()[2].is_none() {
                return Err(TableError::StrayClass { line, name, column: self.key(column) });
            }
            reading.lone = Some((line, name));
        }
        let has_rest = choice.classes()[0].is_some() != choice.classes()[1].is_some();
        let is_named = self.is_export() && label == Some(2) && !has_rest;
        let names_column =
            self.layout.names.iter().skip(3).position(|name| is_named && name == "class").map(|c| c + 3);
        for (index, row) in self.rows().enumerate() {
            let class = classes
                .as_ref()
                .map(|(sides, classes)| classes.of_row[index].map(|class| sides.label(class as usize)));
            if class == Some(Some(None)) {
                reading.skipped.other_class += 1;
                continue;
            }
            let (Some(a), Some(b), None | Some(Some(_))) =
                (axes.value(0, index)?, axes.value(1, index)?, class)
            else {
                reading.skipped.add_missing(row.line);
                continue;
            };
            reading.x1.push(a);
            reading.x2.push(b);
            let y = class.flatten().flatten();
            reading.y.extend(y);
            // An export has each class's name beside its label, and "-1" for the rest.
            if let Some((y, column)) = y.zip(names_column) {
                let name = header::name(row.get(column));
                reading.names.set_class(y, if (y, &*name) == (-1, "-1") { String::new() } else { name });
            }
        }
        if reading.x1.is_empty() {
            return Err(self.empty_column().unwrap_or(TableError::NoPoints));
        }
        reading.names.others.sort();
        reading.skipped.notes = self.layout.notes;

        // The export writes "x1" and "x2" for axes without a name.
        let axis_name = |column: usize, default: &str| match &self.layout.names[column] {
            name if name == default => String::new(),
            name => name.clone(),
        };
        (reading.names.x1, reading.names.x2) = (axis_name(x1, "x1"), axis_name(x2, "x2"));
        let places = [Some(x1), Some(x2), label];
        reading.columns = Columns {
            keys: places.map(|place| place.map(|column| self.key(column))),
            places,
            count: self.profiles.len(),
            unused: self.unused(places),
            skips_classes: !choice.classes().contains(&None),
        };
        Ok(reading)
    }

    /// The error for an unreadable cell in a row of data.
    fn refuse(&self, index: usize, column: usize) -> TableError {
        let row = self.grid.row(self.layout.rows[index]);
        let (line, text) = (row.line, row.get(column));
        let (column, value) = (self.key(column), excerpt(text));
        match Cell::parse(text) {
            Cell::Either { .. } => TableError::AmbiguousNumber { line, column, value },
            _ => TableError::BadNumber { line, column, value },
        }
    }
}

/// The cells of the two coordinate columns.
pub(super) struct Axes<'a> {
    table: &'a Table,
    columns: [usize; 2],
    cells: [Vec<Cell>; 2],
    notations: [Notation; 2],
}

impl<'a> Axes<'a> {
    pub fn read(table: &'a Table, columns: [usize; 2]) -> Self {
        let cells: [Vec<Cell>; 2] =
            columns.map(|column| table.rows().map(|row| Cell::parse(table.cell(row, column))).collect());
        let notations = cells.each_ref().map(|cells| Notation::of(cells));
        Self { table, columns, cells, notations }
    }

    /// The classes of the rows that have both coordinates.
    pub fn classes(&self, column: usize) -> Classes<'a> {
        Classes::of(self.table, column, |index| self.cells.iter().all(|cells| cells[index] != Cell::Missing))
    }

    /// A coordinate in a row of data, or `None` if it is missing.
    pub fn value(&self, axis: usize, index: usize) -> Result<Option<f64>, TableError> {
        let is_decimal = |mark: Mark| match self.table.separator {
            // The numbers of a workbook or an array were spelled out by this reader.
            None if mark == Mark::Point => Some(true),
            separator => {
                self.notations[axis].is_decimal(mark, self.notations[1 - axis], separator == Some(b';'))
            }
        };
        let value = match self.cells[axis][index] {
            Cell::Missing => return Ok(None),
            Cell::Number { value, .. } => Some(value),
            Cell::Either { decimal, thousands, mark } => {
                is_decimal(mark).map(|yes| if yes { decimal } else { thousands })
            }
            Cell::Text | Cell::Infinite => None,
        };
        value.map(Some).ok_or_else(|| self.table.refuse(index, self.columns[axis]))
    }
}

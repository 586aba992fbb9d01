//! Excel and OpenDocument sheets, through calamine.

use std::fmt::Write;
use std::io::Cursor;

use calamine::{Cell, Data, DataRef, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions};

use super::{Sheets, spell};
use crate::data::table::cell::trim;
use crate::data::table::grid::{Grid, MAX_CELLS};
use crate::data::table::layout::{Hints, Layout};
use crate::data::table::{Table, TableError};

type Workbook<'a> = calamine::Sheets<Cursor<&'a [u8]>>;

pub(super) fn damaged(error: impl ToString) -> TableError {
    TableError::damaged("workbook", error)
}

pub(super) fn xls(bytes: &[u8]) -> Result<Workbook<'_>, TableError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Ok(book) => Ok(Workbook::Xls(book)),
        Err(XlsError::CellLimitExceeded { .. }) => Err(TableError::unpacks_too_large()),
        Err(error) => Err(damaged(error)),
    }
}

impl Sheets for Workbook<'_> {
    /// Hidden sheets come last.
    fn names(&self) -> Vec<String> {
        let mut sheets: Vec<_> =
            self.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        sheets.into_iter().map(|sheet| sheet.name.clone()).collect()
    }

    fn table(&mut self, index: usize, header: Option<bool>) -> Result<Table, TableError> {
        let name = &self.names()[index];
        let mut sheet = Sheet { grid: Grid::new(), text: String::new() };
        // Where calamine can hand over a cell at a time, no rectangle of mostly empty ones is built.
        match self {
            Self::Xlsx(book) => {
                let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
                sheet.stream(|| cells.next_cell().map_err(damaged))?;
            }
            Self::Xlsb(book) => {
                let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
                sheet.stream(|| cells.next_cell().map_err(damaged))?;
            }
            _ => {
                let range = self.worksheet_range(name).map_err(damaged)?;
                let top = range.start().map_or(0, |(row, _)| row as usize);
                range
                    .used_cells()
                    .try_for_each(|(row, column, value)| sheet.place(top + row, column, value))?;
            }
        }
        let layout = Layout::find(&sheet.grid, Hints { header, ..Hints::default() })?;
        Ok(Table::new(sheet.grid, layout, None))
    }
}

/// A grid being filled.
struct Sheet {
    grid: Grid,
    /// Room to spell one cell.
    text: String,
}

impl Sheet {
    fn stream<'a>(
        &mut self,
        mut next: impl FnMut() -> Result<Option<Cell<DataRef<'a>>>, TableError>,
    ) -> Result<(), TableError> {
        while let Some(cell) = next()? {
            let (row, column) = cell.get_position();
            self.place(row as usize, column as usize, &cell.get_value().clone().into())?;
        }
        Ok(())
    }

    fn place(&mut self, row: usize, column: usize, value: &Data) -> Result<(), TableError> {
        self.text.clear();
        match value {
            Data::Float(number) => spell(*number, &mut self.text),
            // As in a CSV, a date is text, and not the count of days that stores it.
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                _ = write!(self.text, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            }
            _ => _ = write!(self.text, "{value}"),
        }
        self.grid.place(row.saturating_add(1), column, trim(&self.text))
    }
}

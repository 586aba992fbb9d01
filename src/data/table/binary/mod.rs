//! Workbooks, and MATLAB and NumPy arrays, to a grid of cells.

mod arrays;
mod matlab;
mod numpy;
mod workbook;
mod zipped;

use std::fmt::Write;

use super::{Opening, Origin, Table, TableError, stated};

/// A binary format, as its first bytes tell it.
#[derive(Clone, Copy)]
pub(in crate::data) enum Format {
    /// `.xlsx`, `.xlsb`, `.ods` or `.npz`.
    Zip,
    Xls,
    Matlab,
    Numpy,
}

/// A file that holds several tables.
trait Sheets {
    /// Their names, the likeliest first.
    fn names(&self) -> Vec<String>;

    /// `header` is that of [`Opening`].
    fn table(&mut self, index: usize, header: Option<bool>) -> Result<Table, TableError>;
}

impl Format {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(Self::Xls),
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Numpy),
            _ => bytes.starts_with(b"MATLAB 5.0 MAT-file").then_some(Self::Matlab),
        }
    }

    /// The chosen sheet, or else the first with two columns of numbers.
    pub(super) fn table(self, bytes: &[u8], opening: &Opening) -> Result<Table, TableError> {
        let mut file: Box<dyn Sheets> = match self {
            Self::Zip => zipped::open(bytes)?,
            Self::Xls => Box::new(workbook::xls(bytes)?),
            Self::Matlab => Box::new(matlab::open(bytes)?),
            Self::Numpy => Box::new(arrays::Arrays::new(vec![numpy::read("", bytes)?])?),
        };
        let sheets = file.names();
        let (index, table) = match stated(&opening.sheet) {
            Some(name) => {
                let unknown = || TableError::UnknownSheet { name: name.to_owned(), sheets: sheets.clone() };
                let index = find(&sheets, name).ok_or_else(unknown)?;
                (index, file.table(index, opening.header)?)
            }
            None => first_with_points(&mut *file, sheets.len(), opening.header)?,
        };
        let sheet = Some(sheets[index].clone()).filter(|name| !name.is_empty());
        Ok(Table { origin: Origin { sheets, sheet, encoding: None }, ..table })
    }
}

/// A sheet by name, by name in any case, or by number from 1.
fn find(sheets: &[String], name: &str) -> Option<usize> {
    let exact = sheets.iter().position(|sheet| sheet == name);
    let loose = || sheets.iter().position(|sheet| sheet.trim().to_lowercase() == name.trim().to_lowercase());
    exact
        .or_else(loose)
        .or_else(|| name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < sheets.len()))
}

/// Passes over covers and notes. If every sheet is such, the first with any number says what it lacks.
fn first_with_points(
    file: &mut dyn Sheets,
    count: usize,
    header: Option<bool>,
) -> Result<(usize, Table), TableError> {
    let mut fallback = None;
    for index in 0..count {
        match file.table(index, header) {
            Ok(table) if table.has_two_axes() => return Ok((index, table)),
            Ok(table) => fallback = fallback.or(Some((index, table))),
            Err(TableError::NoData) => {}
            Err(error) => return Err(error),
        }
    }
    fallback.ok_or(TableError::NoData)
}

/// Appends the shortest text that reads back as exactly this number.
fn spell(value: f64, text: &mut String) {
    let is_plain = value == 0.0 || (1e-7..1e16).contains(&value.abs());
    _ = if is_plain { write!(text, "{value}") } else { write!(text, "{value:e}") };
}

//! Finds the separator and splits delimited text into cells.

use std::borrow::Cow;
use std::io::Read;

use crate::data::table::TableError;
use crate::data::table::cell::{is_number, trim};
use crate::data::table::grid::{Grid, Row, commonest};
use crate::data::table::layout::{DATA_TESTS, SAMPLE_LINES};

/// Separators, most telling first: a file with tabs or semicolons may have commas in its numbers.
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
/// The longest row. The csv crate holds eight bytes for each cell of a row before it hands any over.
const MAX_ROW_BYTES: u64 = 1 << 20;

/// How a file separates and quotes its cells. A space stands for any run of white space.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    quote: u8,
}

/// The first lines that are not blank.
pub(super) fn sample(body: &str) -> impl Iterator<Item = &str> {
    body.lines().filter(|line| !line.is_empty()).take(SAMPLE_LINES)
}

impl Dialect {
    /// The dialect under which most rows hold a point and agree in length. Of equals, one that leaves
    /// only numbers wins: `1,5 2,5` is two of them.
    pub fn detect(body: &str, arff: bool) -> Self {
        let sample = sample(body).collect::<Vec<_>>().join("\n");
        let sample = &sample[..sample.floor_char_boundary(256 * 1024)];
        let quote = if arff && body.contains('\'') { b'\'' } else { b'"' };
        let mut best = (Default::default(), Self { separator: b',', quote });
        for separator in SEPARATORS {
            let dialect = Self { separator, quote };
            let mut grid = Grid::new();
            // The rows before a fault still count; splitting the whole file reports the fault.
            let _ = dialect.split_into(sample, &mut grid);
            let agreeing = DATA_TESTS.map(|is_data| {
                let points = grid.rows().filter(|&row| row.len() >= 2 && is_data(row));
                commonest(points.map(Row::len)).map_or(0, |(_, count)| count)
            });
            let numbers = |row: Row| row.len() >= 2 && row.cells().all(is_number);
            let score = (
                agreeing[0],
                grid.rows().filter(|&row| numbers(row)).count() >= agreeing[0].max(1),
                agreeing[1],
            );
            if score > best.0 {
                best = (score, dialect);
            }
        }
        best.1
    }

    pub fn is_spaced(self) -> bool {
        self.separator == b' '
    }

    /// Splits text whose lines end in `\n`.
    pub fn split(self, text: &str) -> Result<Grid, TableError> {
        let mut grid = Grid::new();
        self.split_into(text, &mut grid)?;
        Ok(grid)
    }

    fn split_into(self, text: &str, grid: &mut Grid) -> Result<(), TableError> {
        let spaced = self.is_spaced();
        let other_space = |c: char| c.is_whitespace() && !matches!(c, ' ' | '\n');
        let text = if spaced && text.contains(other_space) {
            Cow::Owned(text.replace(other_space, " "))
        } else {
            Cow::Borrowed(text)
        };
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .quote(self.quote)
            .from_reader(text.as_bytes().take(0));
        let mut record = csv::StringRecord::new();
        loop {
            let start = reader.position().clone();
            reader.get_mut().set_limit(MAX_ROW_BYTES);
            let more = reader.read_record(&mut record);
            let rest = &text.as_bytes()[start.byte() as usize..];
            let line = start.line() as usize + rest.iter().take_while(|&&b| b == b'\n').count();
            if record.as_slice().contains('\n') && record.iter().any(|cell| self.swallows_rows(cell)) {
                return Err(TableError::OpenQuote { line });
            }
            if reader.get_ref().limit() == 0 {
                return Err(TableError::LongLine { line, limit: MAX_ROW_BYTES as usize });
            }
            if !more.map_err(|_| TableError::NotText)? {
                return Ok(());
            }
            let cells = record.iter().map(|cell| self.clean(cell));
            if spaced {
                let words = cells.filter(|cell| !cell.is_empty());
                grid.push(line, words.take_while(|&cell| cell != "#"))?;
            } else {
                grid.push(line, cells)?;
            }
        }
    }

    /// Trims a cell, and removes the quotes that the csv crate leaves on one that follows a space.
    fn clean(self, cell: &str) -> &str {
        let (trimmed, quote) = (trim(cell), char::from(self.quote));
        if !cell.starts_with(' ') {
            return trimmed;
        }
        trimmed.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)).map_or(trimmed, trim)
    }

    /// Whether a quoted cell runs on over lines that look like rows of data.
    fn swallows_rows(self, cell: &str) -> bool {
        cell.lines().skip(1).any(|line| {
            let cells = line.split(char::from(self.separator));
            cells.filter(|cell| is_number(trim(cell))).count() >= 2
        })
    }
}

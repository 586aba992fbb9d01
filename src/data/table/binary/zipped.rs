//! Zip archives: what they hold, and whether it is safe to unpack.

use std::io::{BufReader, Cursor, Read};

use calamine::{Ods, Reader, Xlsb, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::arrays::Arrays;
use super::{Sheets, numpy, workbook};
use crate::data::MAX_UNPACKED_BYTES;
use crate::data::table::TableError;
use crate::data::table::foreign::Foreign;
use crate::data::table::grid::MAX_CELLS;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn damaged(error: impl ToString) -> TableError {
    TableError::damaged("zip", error)
}

pub(super) fn open(bytes: &[u8]) -> Result<Box<dyn Sheets + '_>, TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(workbook::damaged)?;
    let names: Vec<String> = archive.file_names().flatten().map(Into::into).collect();
    let has = |end: &str| names.iter().any(|name| name.to_lowercase().ends_with(end));
    let is_numpy = names.iter().all(|name| name.ends_with(".npy"));
    if !(is_numpy || has("workbook.xml") || has("workbook.bin") || has("content.xml")) {
        return Err(Foreign("zip archive", "unzip data.zip").into());
    }
    check_size(&mut archive)?;
    let file = Cursor::new(bytes);
    let book = if is_numpy {
        return Ok(Box::new(arrays(&mut archive, &names)?));
    } else if has("workbook.xml") {
        calamine::Sheets::Xlsx(Xlsx::new(file).map_err(workbook::damaged)?)
    } else if has("workbook.bin") {
        calamine::Sheets::Xlsb(Xlsb::new(file).map_err(workbook::damaged)?)
    } else {
        check_repeats(archive.by_name("content.xml").map_err(damaged)?)?;
        calamine::Sheets::Ods(Ods::new(file).map_err(workbook::damaged)?)
    };
    Ok(Box::new(book))
}

/// The sizes that an archive states refuse it at once. They may be false, so the rest is measured.
fn check_size(archive: &mut Archive) -> Result<(), TableError> {
    let mut room = MAX_UNPACKED_BYTES as u64;
    if archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Err(TableError::unpacks_too_large());
    }
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = std::io::copy(&mut entry.take(room + 1), &mut std::io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(TableError::unpacks_too_large)?;
    }
    Ok(())
}

/// The arrays of an `.npz`.
fn arrays(archive: &mut Archive, names: &[String]) -> Result<Arrays, TableError> {
    let (mut variables, mut cells) = (Vec::new(), 0);
    for name in names {
        let mut bytes = Vec::new();
        archive.by_name(name).map_err(damaged)?.read_to_end(&mut bytes).map_err(damaged)?;
        let variable = numpy::read(name.trim_end_matches(".npy"), &bytes)?;
        cells += variable.rows * variable.columns;
        if cells > MAX_CELLS {
            return Err(TableError::unpacks_too_large());
        }
        variables.push(variable);
    }
    Arrays::new(variables)
}

/// OpenDocument repeats a cell or a row by a count, and calamine writes out every sheet's whole
/// rectangle on opening. So a few bytes could fill the memory, unless they are counted first.
fn check_repeats(content: impl Read) -> Result<(), TableError> {
    let repeats = |element: &BytesStart, attribute: &str| {
        let count = element
            .try_get_attribute(attribute)
            .ok()
            .flatten()
            .and_then(|count| count.value.parse::<u32>().ok());
        count.map_or(1.0, f64::from)
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    // Counted in f64, which cannot overflow.
    let (mut earlier_cells, mut text) = (0.0, 0.0);
    let (mut row, mut column, mut height, mut width) = (0.0, 0.0, 0.0, 0.0_f64);
    let (mut row_copies, mut copies) = (1.0, 1.0);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(workbook::damaged)? {
            Event::Start(element) | Event::Empty(element) => match element.name().0 {
                "table:table" => {
                    (earlier_cells, row, height, width) = (earlier_cells + height * width, 0.0, 0.0, 0.0)
                }
                "table:table-row" => {
                    row_copies = repeats(&element, "table:number-rows-repeated");
                    (row, column) = (row + row_copies, 0.0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let (count, attributes) =
                        (repeats(&element, "table:number-columns-repeated"), element.attributes_raw());
                    (column, copies) = (column + count, count * row_copies);
                    if attributes.contains("value") || attributes.contains("table:formula") {
                        (height, width) = (row, width.max(column));
                        text += copies * attributes.len() as f64;
                    }
                }
                _ => {}
            },
            Event::Text(words) => text += copies * words.trim().len() as f64,
            Event::Eof => return Ok(()),
            _ => {}
        }
        if earlier_cells + height * width > MAX_CELLS as f64 || text > MAX_UNPACKED_BYTES as f64 {
            return Err(TableError::unpacks_too_large());
        }
    }
}

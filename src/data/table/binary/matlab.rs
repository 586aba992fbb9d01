//! MATLAB 5 files (also saved as `-v6` and `-v7`), through matfile.
//!
//! matfile unpacks without a limit and gives up on a file for one variable that it does not know. So
//! the variables are unpacked here, and the numeric ones handed over singly. The layout is that of
//! MathWorks' "MAT-File Format".

use std::borrow::Cow;

use matfile::{MatFile, NumericData};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::arrays::{Arrays, Values, Variable};
use crate::data::table::TableError;
use crate::data::table::foreign::Foreign;
use crate::data::table::grid::MAX_CELLS;

const HEADER_BYTES: usize = 128;
/// Types of element.
const MATRIX: usize = 14;
const COMPRESSED: usize = 15;
/// Classes of matrix.
const TEXT: usize = 4;
const DOUBLE: u8 = 6;
const INT32: usize = 12;
const NUMERIC: std::ops::RangeInclusive<usize> = 6..=15;
/// Where a matrix element has its class, the size of its dimensions, and the first of these.
const CLASS_AT: usize = 16;
const RANK_AT: usize = 28;
const ROWS_AT: usize = 32;
/// Where one of two dimensions has its name.
const NAME_AT: usize = 40;

fn damaged(detail: impl ToString) -> TableError {
    TableError::damaged("MATLAB", detail)
}

pub(super) fn open(bytes: &[u8]) -> Result<Arrays, TableError> {
    let cut_short = || damaged("it is cut short");
    let (header, mut rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(cut_short)?;
    let little_endian = header.ends_with(b"IM");
    let word = |element: &[u8], at: usize| {
        let bytes = *element.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, TableError>(
            if little_endian { u32::from_le_bytes(bytes) } else { u32::from_be_bytes(bytes) } as usize
        )
    };

    let (mut variables, mut unread_lengths) = (Vec::new(), Vec::new());
    // A number takes at most eight bytes, so one allowance bounds both the unpacking and the cells.
    let mut room = 8 * MAX_CELLS;
    while !rest.is_empty() {
        let (packed, after) =
            rest.split_at_checked(word(rest, 4)?.saturating_add(8)).ok_or_else(cut_short)?;
        rest = after;
        let element = match word(packed, 0)? {
            COMPRESSED => {
                Cow::Owned(decompress_to_vec_zlib_with_limit(&packed[8..], room).map_err(|error| {
                    match error.status {
                        TINFLStatus::HasMoreOutput => TableError::unpacks_too_large(),
                        _ => damaged(error),
                    }
                })?)
            }
            _ => Cow::Borrowed(packed),
        };
        if word(&element, 0)? != MATRIX {
            return Err(damaged("it holds something other than variables"));
        }
        let class = word(&element, CLASS_AT)? & 0xFF;
        let (rows, columns) = (word(&element, ROWS_AT)?, word(&element, ROWS_AT + 4)?);
        // MATLAB keeps the insides of tables and strings in a last matrix, whose name is empty.
        let is_named = || [word(&element, NAME_AT), word(&element, NAME_AT + 4)] != [Ok(1), Ok(0)];
        let is_read = NUMERIC.contains(&class) && word(&element, RANK_AT)? == 8 && is_named();
        let size = if is_read { rows.saturating_mul(columns).saturating_mul(8) } else { 0 };
        room = room.checked_sub(size.max(element.len())).ok_or_else(TableError::unpacks_too_large)?;
        if !is_read {
            unread_lengths.extend((class != TEXT || rows > 1).then_some(rows.max(columns)));
            continue;
        }
        let mut file = [header, &element].concat();
        // matfile 0.5 mistakes int32 for uint32 and refuses it, but reads a double stored as int32.
        if class == INT32 {
            file[HEADER_BYTES + CLASS_AT + if little_endian { 0 } else { 3 }] = DOUBLE;
        }
        for array in MatFile::parse(&file[..]).map_err(damaged)?.arrays() {
            variables.extend(real_parts(array.data()).map(|numbers| Variable {
                name: array.name().to_owned(),
                rows,
                columns,
                column_major: true,
                values: Values::Numbers(numbers),
            }));
        }
    }

    let arrays = Arrays::new(variables)?;
    if arrays
        .unlabelled_rows()
        .is_some_and(|rows| unread_lengths.iter().any(|&length| rows == 0 || length == rows))
    {
        let convert = r#"MATLAB: writetable(table(X, y), "data.csv")"#;
        return Err(Foreign("MATLAB cell array, struct, table or sparse matrix", convert).into());
    }
    Ok(arrays)
}

/// `None` for complex numbers.
fn real_parts(data: &NumericData) -> Option<Vec<f64>> {
    macro_rules! widen {
        ($($class:ident)*) => {
            match data {
                NumericData::Double { real, imag } => imag.is_none().then(|| real.clone()),
                $(NumericData::$class { real, imag } => imag.is_none().then(|| real.iter().map(|&x| x as f64).collect()),)*
            }
        };
    }
    widen!(Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64 Single)
}

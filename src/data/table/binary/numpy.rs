//! NumPy's `.npy`, through npyz.

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};

use super::arrays::{Values, Variable};
use crate::data::table::TableError;
use crate::data::table::foreign::Foreign;
use crate::data::table::grid::MAX_CELLS;

const NOT_PLAIN: Foreign = Foreign(
    "NumPy array of objects, records, half floats or over two dimensions",
    r#"Python: pandas.DataFrame(numpy.load("data.npy", allow_pickle=True)).to_csv("data.csv")"#,
);
/// NumPy's own reader refuses a longer header, which is parsed as Python.
const MAX_HEADER_BYTES: usize = 10_000;

fn damaged(detail: impl ToString) -> TableError {
    TableError::damaged("NumPy", detail)
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Variable, TableError> {
    let header_bytes = match *bytes.get(6..).unwrap_or_default() {
        [1, _, low, high, ..] | [_, _, low, high, 0, 0, ..] => usize::from(u16::from_le_bytes([low, high])),
        _ => usize::MAX,
    };
    if header_bytes > MAX_HEADER_BYTES {
        return Err(damaged("its header is not valid"));
    }
    let file = NpyFile::new(bytes).map_err(damaged)?;
    let (DType::Plain(kind), [] | [_] | [_, _]) = (file.dtype(), file.shape()) else {
        return Err(NOT_PLAIN.into());
    };
    let [rows, columns] = [0, 1].map(|axis| file.shape().get(axis).copied().unwrap_or(1));
    let cells = rows.max(1).saturating_mul(columns.max(1));
    if cells > MAX_CELLS as u64 {
        return Err(TableError::unpacks_too_large());
    }
    if !kind.uses_pickled_array() && kind.size_field().saturating_mul(rows * columns) > bytes.len() as u64 {
        return Err(damaged("it is cut short"));
    }
    let column_major = file.order() == Order::Fortran;
    let values = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 8) => numbers(file, |x: f64| x),
        (TypeChar::Float, 4) => numbers::<f32>(file, f64::from),
        (TypeChar::Int, 8) => numbers(file, |x: i64| x as f64),
        (TypeChar::Int, 4) => numbers::<i32>(file, f64::from),
        (TypeChar::Int, 2) => numbers::<i16>(file, f64::from),
        (TypeChar::Int, 1) => numbers::<i8>(file, f64::from),
        (TypeChar::Uint, 8) => numbers(file, |x: u64| x as f64),
        (TypeChar::Uint, 4) => numbers::<u32>(file, f64::from),
        (TypeChar::Uint, 2) => numbers::<u16>(file, f64::from),
        (TypeChar::Uint, 1) => numbers::<u8>(file, f64::from),
        (TypeChar::Bool, _) => numbers::<bool>(file, f64::from),
        (TypeChar::UnicodeStr | TypeChar::ByteStr, _) => file.into_vec().map(Values::Words),
        _ => return Err(NOT_PLAIN.into()),
    };
    let (name, values) = (name.to_owned(), values.map_err(damaged)?);
    Ok(Variable { name, rows: rows as usize, columns: columns as usize, column_major, values })
}

fn numbers<T: Deserialize>(file: NpyFile<&[u8]>, widen: fn(T) -> f64) -> std::io::Result<Values> {
    Ok(Values::Numbers(file.into_vec()?.into_iter().map(widen).collect()))
}

//! What each column holds, and the key by which it is chosen.

use std::collections::HashSet;

use super::Table;
use super::cell::{Cell, has_unit, is_missing, is_running};
use super::classes::Label;
use super::vocabulary::{names_counter, names_id};

/// How many rows, spread over the table, describe a column.
const SAMPLE_ROWS: usize = 500;
/// A column with more values than this does not look like classes.
const FEW: usize = crate::data::LABELS.len();
/// Fewer points than this may well have a class each.
const MIN_NAMES: usize = 4;

/// A summary of one column.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub key: String,
    pub numeric: bool,
    /// How many different values it has, counted up to just over [`FEW`].
    pub distinct: usize,
    /// It holds a few words or whole numbers.
    pub discrete: bool,
    /// It holds many numbers, or fractions.
    pub measured: bool,
    /// It holds a different word in every row, as a column of names does.
    pub unique: bool,
    /// It holds nothing but −1, 0 and 1.
    pub signs: bool,
    /// It holds numbers with units, such as `1.5 cm`.
    pub units: bool,
    /// It is an id by its header, or set aside by the format.
    pub id: bool,
    /// It may be left out: it is constant, an unnamed row number, or occasional remarks.
    pub idle: bool,
}

impl Profile {
    pub fn of(table: &Table, column: usize) -> Self {
        let count = table.layout.rows.len();
        let all = || table.rows().map(|row| table.cell(row, column));
        let present = || all().filter(|cell| !is_missing(cell));
        let spread = table.layout.rows.iter().step_by(count.div_ceil(SAMPLE_ROWS).max(1));
        let mut sample: Vec<&str> = spread.map(|&index| table.cell(table.grid.row(index), column)).collect();
        let sampled = sample.len();
        sample.retain(|cell| !is_missing(cell));
        let sparse = 2 * sample.len() <= sampled;
        // A rare class may lie between the sampled rows.
        if sample.iter().all(|cell| *cell == sample[0]) {
            let rare = present().find(|cell| sample.first() != Some(cell));
            sample.extend(rare);
        }

        let (mut numbers, mut texts, mut labels) = (0, 0, Vec::new());
        for cell in &sample {
            let parsed = Cell::parse(cell);
            numbers += usize::from(parsed.is_number());
            texts += usize::from(parsed == Cell::Text);
            if labels.len() <= FEW {
                labels.extend(Label::parse(cell).filter(|label| !labels.contains(label)));
            }
        }
        let numeric = numbers > 0 && numbers >= texts;
        let every = |test: fn(f64) -> bool| labels.iter().all(|label| label.number().is_some_and(test));
        let discrete = labels.len() <= FEW && (!numeric || every(|value| value.fract() == 0.0));

        let names = &table.layout.names;
        let name = &names[column];
        let (has_header, plain) = (table.has_header(), table.layout.plain);
        let index = column == 0 && name.is_empty() && has_header;
        let counter = !plain && names_counter(name) && column == 0 && count > 1 && is_running(all());
        let mut seen = HashSet::new();
        Self {
            key: key(names, column),
            numeric,
            distinct: labels.len(),
            discrete,
            measured: numeric
                && labels.len() > 2
                && (labels.len() > FEW
                    || labels.iter().filter_map(Label::number).any(|value| value.fract() != 0.0)),
            unique: !numeric && sample.len() >= MIN_NAMES && present().all(|cell| seen.insert(cell)),
            signs: every(|value| [-1.0, 0.0, 1.0].contains(&value)),
            units: 2 * sample.iter().filter(|cell| has_unit(cell)).count() > sample.len(),
            id: table.layout.ignored.contains(&column) || names_id(name) || (counter && has_header),
            idle: labels.len() <= 1 || index || counter || (!numeric && (sparse || !discrete)),
        }
    }
}

/// The column's name if no other has it, else its number, padded with zeros while that is a name.
fn key(names: &[String], column: usize) -> String {
    let name = &names[column];
    if !name.is_empty() && names.iter().filter(|other| *other == name).count() == 1 {
        return name.clone();
    }
    let mut key = (column + 1).to_string();
    while names.contains(&key) {
        key.insert(0, '0');
    }
    key
}

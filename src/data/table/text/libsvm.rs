//! LIBSVM's sparse rows: `label index:value …`.

use super::split::sample;
use crate::data::table::TableError;
use crate::data::table::cell::{is_number, trim};
use crate::data::table::error::excerpt;
use crate::data::table::grid::{Grid, MAX_CELLS, MAX_COLUMNS, check_points};
use crate::data::table::layout::Layout;

/// Whether most lines with more than a label are made of `index:value` pairs.
pub(super) fn detect(body: &str) -> bool {
    let (mut sparse, mut other) = (0, 0);
    for line in sample(body).filter(|line| words(line).nth(1).is_some()) {
        let is_pair = |word| pair(word).is_some_and(|(_, value)| is_number(value));
        if features(line).take(2).all(is_pair) {
            sparse += 1;
        } else {
            other += 1;
        }
    }
    sparse > 0 && sparse >= other
}

/// Lays the features out as columns, with the label last and zeros for absent features.
pub(super) fn read(body: &str) -> Result<(Grid, Layout), TableError> {
    let (mut lines, mut notes) = (Vec::new(), 0);
    let (mut first, mut last) = (1, 0);
    for (text, line) in body.lines().zip(1..).filter(|(text, _)| !text.is_empty()) {
        if !is_number(label(text)) && !features(text).any(|word| pair(word).is_some()) {
            notes += 1;
            continue;
        }
        for (index, _) in features(text).filter_map(pair) {
            (first, last) = (index.min(first), index.max(last));
        }
        lines.push((text, line));
        check_points(lines.len())?;
    }
    let limit = (MAX_CELLS / lines.len().max(1)).min(MAX_COLUMNS);
    let width = (last.min(limit) + 1 - first).max(2);
    if width >= limit {
        return Err(TableError::TooManyColumns { limit });
    }

    let mut grid = Grid::new();
    let mut values = vec![None; width];
    for (text, line) in lines {
        values.fill(None);
        for word in features(text) {
            match pair(word) {
                Some((index, value)) if values[index - first].is_none() => {
                    values[index - first] = Some(value);
                }
                _ => {
                    return Err(TableError::BadPair { line, value: excerpt(word) });
                }
            }
        }
        grid.push(line, values.iter().map(|value| value.unwrap_or("0")).chain([label(text)]))?;
    }
    let layout = Layout { notes, ..Layout::plain(&grid, vec![String::new(); width + 1], Some(width)) };
    Ok((grid, layout))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    trim(line).split_whitespace().take_while(|word| !word.starts_with('#'))
}

/// The first word, or nothing if the row starts with a feature.
fn label(line: &str) -> &str {
    words(line).next().filter(|word| pair(word).is_none()).unwrap_or_default()
}

fn features(line: &str) -> impl Iterator<Item = &str> {
    let mut words = words(line).peekable();
    words.next_if(|word| pair(word).is_none());
    words.filter(|word| !word.starts_with("qid:"))
}

fn pair(word: &str) -> Option<(usize, &str)> {
    let (index, value) = word.split_at(word.bytes().position(|b| b == b':')?);
    Some((index.parse().ok()?, &value[1..]))
}

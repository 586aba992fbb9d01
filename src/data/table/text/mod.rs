//! Text to a grid of cells.

mod decode;
mod libsvm;
mod source;
mod split;

pub use decode::decode;
pub(super) use decode::decode_as;

use super::cell::is_number;
use super::layout::{Hints, Layout};
use super::{Table, TableError, header};
use source::Source;
use split::Dialect;

/// Splits LIBSVM or delimited text. `header` is that of [`Opening`](super::Opening).
pub(super) fn table(text: &str, header: Option<bool>) -> Result<Table, TableError> {
    let source = Source::new(text)?;
    if libsvm::detect(&source.body) {
        let (grid, mut layout) = libsvm::read(&source.body)?;
        layout.notes += source.comments;
        return Ok(Table::new(grid, layout, None));
    }
    let dialect = Dialect::detect(&source.body, !source.attributes.is_empty());
    let grid = dialect.split(&source.body)?;
    let hints = Hints {
        header,
        separator: Some(dialect.separator),
        starts_quoted: source
            .body
            .lines()
            .rfind(|line| !line.is_empty())
            .is_some_and(|line| line.starts_with('"')),
        declared: &source.attributes,
        commented: commented_names(&source, dialect),
    };
    let mut layout = Layout::find(&grid, hints)?;
    layout.notes += source.comments - usize::from(layout.named_by_comment);
    let named = |name: &str| layout.names.iter().position(|other| other.eq_ignore_ascii_case(name));
    layout.label = source.output.and_then(named).or(layout.label);
    let inputs: Option<Vec<usize>> =
        source.inputs.and_then(|list| list.split(',').map(|name| named(name.trim())).collect());
    if let (Some(inputs), Some(label)) = (inputs, layout.label) {
        layout.ignored = (0..layout.names.len()).filter(|c| *c != label && !inputs.contains(c)).collect();
    }
    Ok(Table::new(grid, layout, Some(dialect.separator)))
}

/// The names in a header written as a comment, as NumPy does.
fn commented_names(source: &Source, dialect: Dialect) -> Option<Vec<String>> {
    let grid = dialect.split(source.heading?).ok()?;
    let row = grid.rows().next()?;
    let fits = header::count_names(row) >= 2 && !row.cells().any(is_number);
    (fits && (!dialect.is_spaced() || header::has_known_name(row)))
        .then(|| row.cells().map(header::name).collect())
}

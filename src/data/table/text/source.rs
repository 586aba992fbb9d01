//! Takes comments and `@` preambles out of the text, keeping its line numbers.

use crate::data::table::TableError;
use crate::data::table::cell::{is_missing, is_one_of, trim};
use crate::data::table::grid::check_rows;
use crate::data::table::vocabulary::is_export_header;

/// A file's text, ready to split into cells.
#[derive(Default)]
pub(super) struct Source<'a> {
    /// The text with `\n` line ends, and empty lines in place of what was taken out.
    pub body: String,
    /// Column names from `@attribute` lines.
    pub attributes: Vec<String>,
    /// The label column, from KEEL's `@outputs`.
    pub output: Option<&'a str>,
    /// The feature columns, from KEEL's `@inputs`.
    pub inputs: Option<&'a str>,
    /// The last comment above all rows, which may be a header.
    pub heading: Option<&'a str>,
    pub comments: usize,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Result<Self, TableError> {
        let mut source = Self { body: String::with_capacity(text.len() + 1), ..Self::default() };
        let mut started = false;
        let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let mut rows = 0;
        for line in lines {
            let content = trim(line);
            if let Some(comment) = comment(content) {
                source.comments += 1;
                if !started {
                    source.heading = Some(comment);
                }
            } else if !started && content.starts_with('@') {
                source.attributes.extend(declared(content, &["@attribute"]).map(str::to_owned));
                source.output = source.output.or(declared(content, &["@outputs", "@output"]));
                source.inputs = source.inputs.or(content.strip_prefix("@inputs "));
            } else if !content.is_empty() && !is_markup(content) {
                started = true;
                rows += usize::from(content.bytes().any(|byte| byte.is_ascii_digit()));
                check_rows(rows)?;
                source.push(line.trim_start_matches('\u{feff}'));
            }
            source.body.push('\n');
        }
        Ok(source)
    }

    fn push(&mut self, line: &str) {
        // A Chinese keyboard types full-width separators. Beside ASCII ones they are just text.
        if !line.is_ascii() && !line.contains([',', ';', '\t']) {
            self.body.extend(line.chars().map(|c| match c {
                '，' => ',',
                '；' => ';',
                _ => c,
            }));
        } else {
            self.body.push_str(line);
        }
    }
}

/// Excel's `sep=` line or a Markdown code fence.
fn is_markup(line: &str) -> bool {
    line.starts_with("```") || (line.starts_with("sep=") && line.len() <= 5)
}

/// The words of a comment line. A row that starts with `#N/A` is none, nor is an exported header.
fn comment(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(['#', '%']).or(line.strip_prefix("//"))?;
    let first_cell = line.split([',', ';', '\t', ' ']).next()?;
    let exported = is_export_header(line.split(','));
    (!is_missing(first_cell) && !exported).then_some(rest)
}

/// The name in a line such as `@attribute NAME TYPE`, if it starts with one of `keywords`.
fn declared<'a>(line: &'a str, keywords: &[&str]) -> Option<&'a str> {
    let (keyword, rest) = line.split_once(char::is_whitespace)?;
    if !is_one_of(keyword, keywords) {
        return None;
    }
    let rest = rest.trim_start();
    match rest.chars().next()? {
        quote @ ('\'' | '"') => rest[1..].split(quote).next(),
        _ => rest.split([' ', '\t', '{']).next(),
    }
}

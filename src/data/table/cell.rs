//! What one cell holds.

/// A character that can mark decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Point,
    Comma,
}

/// The meaning of a cell, as far as the cell alone tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Missing,
    Text,
    Infinite,
    /// A number with one reading. `mark` is the decimal mark that its spelling implies, and
    /// `grouped` says whether it has thousands separators.
    Number {
        value: f64,
        mark: Option<Mark>,
        grouped: bool,
    },
    /// A number such as `1,234`, whose `mark` may separate decimals or thousands.
    Either {
        decimal: f64,
        thousands: f64,
        mark: Mark,
    },
}

const MISSING: [&str; 17] = [
    "", "?", "na", "nan", "-nan", "n/a", "n.a.", "null", "<null>", "<na>", "#n/a", "#div/0!", "#value!",
    "#ref!", "#name?", "#num!", "#null!",
];

const CURRENCIES: [char; 10] = ['$', '€', '£', '¥', '￥', '￡', '₹', '₩', '￦', '₽'];

/// Whether a cell stands for "no value" in any column. A dash or "none" can be a label.
pub(super) fn is_missing(text: &str) -> bool {
    is_one_of(text, &MISSING)
}

/// A rule under a header, or the dash that stands for nothing, also after a currency sign.
fn is_dash(text: &str) -> bool {
    let rest = text.trim_start_matches(CURRENCIES).trim_start();
    !rest.is_empty() && rest.chars().all(|c| matches!(to_ascii(c), '-' | ':'))
}

pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub(super) fn is_number(text: &str) -> bool {
    Cell::parse(text).is_number()
}

pub(super) fn is_text(text: &str) -> bool {
    Cell::parse(text) == Cell::Text
}

/// A number, or a damaged one such as `1.5cm`, which must be reported and not taken for a note.
pub(super) fn resembles_number(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['+', '-', '.']);
    unsigned.starts_with(|c: char| c.is_ascii_digit()) || is_number(text)
}

/// Whether a cell is a number with a unit after it, such as `1.5 cm`.
pub(super) fn has_unit(text: &str) -> bool {
    let number = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    is_text(text) && is_number(number)
}

/// Whether the cells count up by one from 0 or 1.
pub(super) fn is_running<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let number = |cell| Cell::parse(cell).value();
    let Some(first @ (0.0 | 1.0)) = cells.next().and_then(number) else {
        return false;
    };
    cells.zip(1..).all(|(cell, n)| number(cell) == Some(first + f64::from(n)))
}

/// Removes spaces and the invisible characters that come along with pasted text.
pub(super) fn trim(text: &str) -> &str {
    let bytes = text.as_bytes();
    if [bytes.first(), bytes.last()].into_iter().flatten().all(u8::is_ascii_graphic) {
        return text;
    }
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a'))
}

/// Maps full-width forms, typographic minus signs and no-break spaces to ASCII.
pub(super) fn to_ascii(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2014}' | '−' | '﹣' => '-',
        '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
        '’' => '\'',
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}

impl Cell {
    /// Reads a trimmed cell.
    pub fn parse(text: &str) -> Self {
        match text.parse::<f64>() {
            Ok(value) if value.is_nan() => Self::Missing,
            Ok(value) => Self::plain(text, value),
            Err(_) if is_missing(text) || is_one_of(text, &["none", "."]) => Self::Missing,
            Err(_) if is_dash(text) => Self::Missing,
            Err(_) => Self::spelled(text).unwrap_or(Self::Text),
        }
    }

    /// Whether the cell is meant as a number, be it usable or not.
    pub fn is_number(self) -> bool {
        !matches!(self, Self::Missing | Self::Text)
    }

    /// The value, taking a doubtful separator to mark decimals.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Number { value, .. } | Self::Either { decimal: value, .. } => Some(value),
            _ => None,
        }
    }

    /// The common case: a number that Rust reads as it stands.
    fn plain(text: &str, value: f64) -> Self {
        if text.len() >= 5 && text.as_bytes()[text.len() - 4] == b'.' {
            let thousands = read(text, Mark::Comma);
            return Self::from_readings(text, Some((value, false)), thousands).unwrap_or(Self::Text);
        }
        Self::number(value, text.contains('.').then_some(Mark::Point), false)
    }

    fn number(value: f64, mark: Option<Mark>, grouped: bool) -> Self {
        if value.is_finite() { Self::Number { value, mark, grouped } } else { Self::Infinite }
    }

    /// A number as people and spreadsheets spell it. `40%` and `$40` are both 40, the number on show.
    fn spelled(text: &str) -> Option<Self> {
        let is_symbol = |c: char| c == '%' || CURRENCIES.contains(&c);
        if text.len() > 3 * Buffer::SIZE || !text.contains(char::is_numeric) {
            return None;
        }
        let text: String = text.chars().map(to_ascii).collect();
        let Some((before, after)) = text.split_once(is_symbol) else {
            return Self::signed(&text);
        };
        let [leads, trails] = [before, after].map(|side| !side.contains(|c: char| c.is_ascii_digit()));
        let cell = Self::signed(&[before.trim(), after.trim()].concat()).filter(|_| leads || trails)?;
        Some(match cell {
            // Money that starts with its sign is written the English way: $40,000 has no decimals.
            Self::Either { thousands, mark: Mark::Comma, .. } if leads && !text.contains('%') => {
                Self::number(thousands, Some(Mark::Point), true)
            }
            _ => cell,
        })
    }

    /// A number with any way of marking its sign, decimals and thousands.
    fn signed(text: &str) -> Option<Self> {
        if !text.chars().all(|c| c.is_ascii_digit() || "+-.,eE ()'".contains(c)) {
            return None;
        }
        let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let (sign, text) = match bracketed.or(text.strip_suffix('-')) {
            Some(inner) if inner.starts_with(['+', '-']) => return None,
            Some(inner) => (-1.0, inner),
            None => (1.0, text),
        };
        let signed = |mark| read(text, mark).map(|(value, grouped)| (sign * value, grouped));
        Self::from_readings(text, signed(Mark::Point), signed(Mark::Comma))
    }

    fn from_readings(text: &str, point: Option<(f64, bool)>, comma: Option<(f64, bool)>) -> Option<Self> {
        let either = |decimal, thousands, mark| Self::Either { decimal, thousands, mark };
        Some(match (point, comma) {
            (None, None) => return None,
            (Some((value, grouped)), None) => Self::number(value, Some(Mark::Point), grouped),
            (None, Some((value, grouped))) => Self::number(value, Some(Mark::Comma), grouped),
            (Some((p, _)), Some((c, _))) if text.contains('.') => either(p, c, Mark::Point),
            (Some((p, _)), Some((c, _))) if text.contains(',') => either(c, p, Mark::Comma),
            (Some((value, _)), Some(_)) => Self::number(value, None, false),
        })
    }
}

/// Reads ASCII text with the given decimal mark: the value, and whether thousands were grouped.
fn read(text: &str, mark: Mark) -> Option<(f64, bool)> {
    let (decimal, group) = match mark {
        Mark::Point => (b'.', b','),
        Mark::Comma => (b',', b'.'),
    };
    let bytes = text.as_bytes();
    let (sign, digits) = bytes.split_at(usize::from(text.starts_with(['+', '-'])));
    let end = digits.iter().position(|&b| b == decimal).unwrap_or(digits.len());
    let (whole, fraction) = digits.split_at(end);
    let is_separator = |b: &u8| [group, b' ', b'\''].contains(b);
    let grouped = whole.iter().any(is_separator);
    if grouped {
        let mut groups = whole.split(is_separator);
        let first = groups.next()?;
        let regular = matches!(first, [b'1'..=b'9', ..] if first.len() <= 3)
            && groups.all(|group| group.len() == 3)
            && whole.iter().all(|b| b.is_ascii_digit() || is_separator(b));
        if !regular {
            return None;
        }
    }
    // "1," and ",1" are what splitting a list at its spaces leaves, not numbers.
    if mark == Mark::Comma && (whole.is_empty() || fraction.len() == 1) {
        return None;
    }
    let mut buffer = Buffer::new();
    for &byte in sign.iter().chain(whole).filter(|b| !is_separator(b)).chain(fraction) {
        buffer.push(if byte == decimal { b'.' } else { byte })?;
    }
    Some((buffer.as_str().parse().ok()?, grouped))
}

/// Room on the stack to respell one number.
struct Buffer {
    bytes: [u8; Self::SIZE],
    len: usize,
}

impl Buffer {
    const SIZE: usize = 64;

    fn new() -> Self {
        Self { bytes: [0; Self::SIZE], len: 0 }
    }

    fn push(&mut self, byte: u8) -> Option<()> {
        *self.bytes.get_mut(self.len)? = byte;
        self.len += 1;
        Some(())
    }

    fn as_str(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }
}

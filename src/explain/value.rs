//! Numbers as people read and type them.

use num_traits::ToPrimitive;

use crate::Kernel;
use crate::session::denoised;
use crate::solver::exact::{self, Fraction};

/// The significant digits shown unless a formula needs more.
pub(super) const DIGITS: usize = 4;

/// A fraction is readable if its numerator and denominator are below these.
const READABLE: (i64, i64) = (100_000, 1000);

/// How mathematics is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Plain Unicode.
    Text,
    /// LaTeX.
    Tex,
}

/// Whether the numbers of one problem are written as fractions.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub fractions: bool,
}

impl Style {
    /// A number without noise, and its value in the run on rationals if that got this far.
    pub fn value(self, float: f64, exact: Option<Fraction>) -> Value {
        match exact {
            _ if !self.fractions => float.into(),
            Some(_) => Value::new(float, exact),
            None => Value::recognised(float),
        }
    }
}

/// A number as the solver has it and, where that is known and readable, as a fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub float: f64,
    fraction: Option<(i64, i64)>,
}

impl From<f64> for Value {
    fn from(float: f64) -> Self {
        Self { float, fraction: None }
    }
}

impl Value {
    /// The fraction is shown only if it is short and agrees with the solver's number.
    pub fn new(float: f64, exact: Option<Fraction>) -> Self {
        let agrees = |exact: &Fraction| {
            exact.to_f64().is_some_and(|e| (e - float).abs() <= 1e-9 * float.abs().max(1.0))
        };
        let short = |exact: Fraction| Some((exact.numer().to_i32()?.into(), exact.denom().to_i32()?.into()));
        let readable = |&(top, bottom): &(i64, i64)| top.abs() < READABLE.0 && bottom < READABLE.1;
        match exact.filter(agrees).and_then(short).filter(readable) {
            Some((top, bottom)) => Self::ratio(top, bottom),
            None => float.into(),
        }
    }

    /// The readable fraction that `float` is to ten digits, if there is one, for a number that is known to
    /// be rational. It is among the convergents of the continued fraction. The chance of a match by accident
    /// is below one in ten thousand, and it would still be right to those digits.
    pub fn recognised(float: f64) -> Self {
        let (mut rest, mut top, mut bottom) = (float.abs(), [0.0, 1.0], [1.0, 0.0]);
        loop {
            [top, bottom] = [top, bottom].map(|[older, last]| [last, rest.floor() * last + older]);
            if !(top[1] < READABLE.0 as f64 && bottom[1] < READABLE.1 as f64) {
                return float.into();
            } else if (top[1] / bottom[1] - float.abs()).abs()
                <= 1e-10 * float.abs().min(1.0) + 1e-12 * float.abs()
            {
                return Self::ratio(top[1].copysign(float) as i64, bottom[1] as i64);
            }
            rest = rest.fract().recip();
        }
    }

    fn ratio(top: i64, bottom: i64) -> Self {
        Self { float: top as f64 / bottom as f64, fraction: (bottom > 1).then_some((top, bottom)) }
    }

    /// A number that the user gave, as a fraction if `fractions` are in use.
    pub fn given(float: f64, fractions: bool) -> Self {
        Self::new(float, fractions.then(|| exact::decimal(float)).flatten())
    }

    /// The number that [`Value::write`] shows.
    pub fn shown(self, digits: usize) -> f64 {
        if self.fraction.is_some() { self.float } else { rounded(self.float, digits) }
    }

    pub fn write(self, notation: Notation, digits: usize) -> String {
        let sign = match (self.float < 0.0, notation) {
            (false, _) => "",
            (true, Notation::Text) => "−",
            (true, Notation::Tex) => "-",
        };
        let size = rounded(self.float, digits).abs();
        let body = match (self.fraction, notation) {
            (Some((top, bottom)), Notation::Text) => format!("{}/{bottom}", top.abs()),
            (Some((top, bottom)), Notation::Tex) => format!("\\tfrac{{{}}}{{{bottom}}}", top.abs()),
            (None, Notation::Text) if size.is_infinite() => "∞".into(),
            (None, Notation::Tex) if size.is_infinite() => "\\infty".into(),
            _ if size == 0.0 || (1e-4..1e7).contains(&size) || size.is_nan() => size.to_string(),
            (None, Notation::Text) => format!("{size:e}").replace('-', "−"),
            (None, Notation::Tex) => format!("{size:e}").replace('e', "{\\times}10^{") + "}",
        };
        format!("{sign}{body}")
    }

    pub fn text(self) -> String {
        self.write(Notation::Text, DIGITS)
    }

    pub fn tex(self) -> String {
        self.write(Notation::Tex, DIGITS)
    }
}

/// To `digits` significant digits, but keeping every digit before the point of a plain decimal.
fn rounded(value: f64, digits: usize) -> f64 {
    let whole_digits = if (1.0..1e7).contains(&value.abs()) { value.abs().log10() as usize + 1 } else { 0 };
    format!("{value:.*e}", digits.max(whole_digits) - 1).parse().unwrap_or(value)
}

/// A number to `digits` significant digits, with a true minus sign.
pub fn decimal(value: f64, digits: usize) -> String {
    Value::from(value).write(Notation::Text, digits)
}

/// Components in brackets.
pub fn vector(values: &[f64]) -> String {
    tuple(values.iter().map(|&value| Value::from(value).text()))
}

/// K(x, z), as 0 if its terms cancel. A Gaussian has no terms, and can be tiny in its own right.
pub(super) fn kernel_value(kernel: Kernel, x: [f64; 2], z: [f64; 2]) -> f64 {
    let terms = kernel.value(x.map(f64::abs), z.map(f64::abs));
    denoised(kernel.value(x, z), if matches!(kernel, Kernel::Rbf { .. }) { 0.0 } else { terms })
}

pub(super) fn tuple(parts: impl IntoIterator<Item = String>) -> String {
    format!("({})", parts.into_iter().collect::<Vec<_>>().join(", "))
}

/// A typed number in ASCII.
pub(super) fn normalised(text: &str) -> String {
    let plain = |c: char| match c {
        '−' | '–' => '-',
        '。' => '.',
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    };
    text.chars().map(plain).collect::<String>().replace('∞', "inf")
}

/// Reads a number as people type it: `0.5`, `0,5`, `1/2`, `−3`, `1e-3`, `inf` or `∞`, also in full width.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = normalised(text);
    let number = |text: &str| {
        let text = text.trim();
        // A comma before three digits could mark thousands.
        let ambiguous =
            text.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !matches!(whole, "0" | "-0"));
        text.replace(',', ".").parse::<f64>().ok().filter(|_| !ambiguous)
    };
    let value = match text.split_once('/') {
        Some((top, bottom)) => number(top)? / number(bottom).filter(|bottom| *bottom != 0.0)?,
        None => number(&text)?,
    };
    (!value.is_nan()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_and_reads_numbers() {
        let texts = [
            (-0.0, "0"),
            (0.1 + 0.2, "0.3"),
            (-1234567.8, "−1234568"),
            (1.5e-7, "1.5e−7"),
            (2.0 / 3.0, "0.6667"),
        ];
        texts.iter().for_each(|&(value, text)| assert_eq!(decimal(value, DIGITS), text));
        assert_eq!(Value::given(-0.25, true).tex(), "-\\tfrac{1}{4}");
        assert_eq!(Value::given(0.371, true).text(), "0.371");
        assert_eq!(Value::from(-2.5e-9).tex(), "-2.5{\\times}10^{-9}");
        for (text, value) in
            [(" −1/2 ", -0.5), ("０．５", 0.5), ("0,125", 0.125), ("∞", f64::INFINITY), ("1e−3", 1e-3)]
        {
            assert_eq!(parse_number(text), Some(value));
        }
        assert_eq!(["", "1/0", "nan", "1,000", "x"].map(parse_number), [None; 5]);
    }
}

//! Formulas written once, and shown in symbols and with numbers put in.

use std::ops::{Add, Div, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::value::{DIGITS, Notation, Value};
use crate::DualProblem;

/// The five parts of a step, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Beat {
    Choose,
    Bound,
    Optimise,
    Clip,
    Bias,
}

/// One equation: `name = symbolic = substituted relation value`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Formula {
    /// The left side.
    pub name: String,
    /// The right side in symbols.
    pub symbolic: String,
    /// The right side in numbers, with enough digits to give the value.
    pub substituted: String,
    /// `=`, or `≈` if any number is rounded.
    pub relation: &'static str,
    /// The solver's result.
    pub value: String,
}

/// Text with its digits as Unicode subscripts.
pub fn lowered(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| c.to_digit(10).and_then(|digit| char::from_u32(0x2080 + digit)).unwrap_or(c))
}

/// A letter with a subscript and a superscript, either of which may be empty.
#[derive(Clone)]
pub(super) struct Symbol {
    letter: &'static str,
    below: String,
    star: &'static str,
    word: &'static str,
}

/// The star that tells a point's second variable in regression from its first.
pub(super) fn star(dual: &DualProblem, k: usize) -> &'static str {
    if k < dual.point_count() { "" } else { "*" }
}

impl Symbol {
    /// Subscripted with point numbers, which people count from 1.
    pub fn of(letter: &'static str, points: &[usize]) -> Self {
        let comma = if points.iter().any(|&k| k >= 9) { "," } else { "" };
        let below = points.iter().map(|k| (k + 1).to_string()).collect::<Vec<_>>().join(comma);
        Self { letter, below, star: "", word: "" }
    }

    /// Subscripted with the number of variable `k`'s point.
    pub fn of_variable(letter: &'static str, dual: &DualProblem, k: usize) -> Self {
        Self { star: star(dual, k), ..Self::of(letter, &[dual.row(k)]) }
    }

    pub fn marked(self, word: &'static str) -> Self {
        Self { word, ..self }
    }

    pub fn is(self, value: impl Into<Value>) -> Expr {
        Expr::Named(self, value.into())
    }

    pub fn write(&self, notation: Notation) -> String {
        let Self { letter, below, star, word } = self;
        let script = |open: &str, text: &str, close: &str| {
            if text.is_empty() { String::new() } else { [open, text, close].concat() }
        };
        match notation {
            Notation::Tex => {
                let letter =
                    letter.replace('α', "\\alpha").replace('η', "\\eta").replace('ε', "\\varepsilon");
                let above = [*star, &script("\\mathrm{", word, "}")].concat();
                format!("{letter}{}{}", script("_{", below, "}"), script("^{", &above, "}"))
            }
            Notation::Text => {
                format!("{letter}{}{star}{}", lowered(below).collect::<String>(), script("^", word, ""))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Min,
    Max,
}

#[derive(Clone)]
pub(super) enum Expr {
    Number(Value),
    Named(Symbol, Value),
    Apply(Op, Box<[Expr; 2]>),
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Expr {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self::Apply(Op::$name, Box::new([self, other]))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

pub(super) fn number(value: impl Into<Value>) -> Expr {
    Expr::Number(value.into())
}

impl Expr {
    pub fn min(self, other: Self) -> Self {
        Self::Apply(Op::Min, Box::new([self, other]))
    }

    pub fn max(self, other: Self) -> Self {
        Self::Apply(Op::Max, Box::new([self, other]))
    }

    /// What a reader gets from the numbers as shown.
    fn evaluate(&self, digits: usize) -> f64 {
        match self {
            Self::Number(value) | Self::Named(_, value) => value.shown(digits),
            Self::Apply(op, parts) => {
                let [a, b] = [0, 1].map(|side| parts[side].evaluate(digits));
                match op {
                    Op::Add => a + b,
                    Op::Sub => a - b,
                    Op::Mul => a * b,
                    Op::Div => a / b,
                    Op::Min => a.min(b),
                    Op::Max => a.max(b),
                }
            }
        }
    }

    /// The size of the smallest number other than zero.
    fn smallest(&self) -> f64 {
        match self {
            Self::Number(value) | Self::Named(_, value) if value.float != 0.0 => value.float.abs(),
            Self::Apply(_, parts) => parts[0].smallest().min(parts[1].smallest()),
            _ => f64::INFINITY,
        }
    }

    /// In symbols if `digits` is `None`. What follows an operator is not `leading`, and brackets its minus.
    fn write(&self, notation: Notation, digits: Option<usize>, leading: bool) -> String {
        let tex = notation == Notation::Tex;
        let (op, [a, b]) = match (self, digits) {
            (Self::Named(symbol, _), None) => return symbol.write(notation),
            (Self::Number(value) | Self::Named(_, value), _) => {
                let text = value.write(notation, digits.unwrap_or(DIGITS));
                return if !leading && (value.float < 0.0 || text.contains('/')) {
                    format!("({text})")
                } else {
                    text
                };
            }
            (Self::Apply(op, parts), _) => (*op, &**parts),
        };
        let part = |part: &Self, leading: bool| part.write(notation, digits, leading);
        let grouped = |inner: &Self, leading: bool| match inner {
            Self::Apply(Op::Add | Op::Sub, _) => format!("({})", part(inner, true)),
            _ => part(inner, leading),
        };
        let slash = if tex { "\\" } else { "" };
        match op {
            Op::Add => format!("{} + {}", part(a, leading), grouped(b, false)),
            Op::Sub => format!("{} {} {}", part(a, leading), if tex { "-" } else { "−" }, grouped(b, false)),
            Op::Mul => {
                let times = if !tex {
                    "·"
                } else if digits.is_some() {
                    "{\\cdot}"
                } else {
                    " "
                };
                format!("{}{times}{}", grouped(a, leading), grouped(b, false))
            }
            Op::Div if tex => format!("\\dfrac{{{}}}{{{}}}", part(a, true), part(b, true)),
            Op::Div => format!("{} / {}", grouped(a, leading), grouped(b, false)),
            Op::Min => format!("{slash}min({}, {})", part(a, true), part(b, true)),
            Op::Max => format!("{slash}max({}, {})", part(a, true), part(b, true)),
        }
    }

    /// `self = right`, where `self` is a named value.
    pub fn equals(&self, right: &Self, notation: Notation) -> Formula {
        let (Self::Named(_, value) | Self::Number(value)) = self else {
            unreachable!("the left side is one value")
        };
        right.giving(self.write(notation, None, true), *value, notation)
    }

    /// This expression, with a name already written, and the solver's value for it.
    pub fn giving(&self, name: String, value: Value, notation: Notation) -> Formula {
        let (target, shown) = (value.float, value.shown(DIGITS));
        // Cancellation can need more digits going in than the result shows.
        let scale = if target == 0.0 { self.smallest().min(1.0) } else { target.abs() };
        let within = |got: f64, share: f64| got == target || (got - target).abs() <= share * scale;
        let gives_it = |got: f64| Value::from(got).shown(DIGITS) == Value::from(target).shown(DIGITS);
        let suffices = |got: f64| gives_it(got) || within(got, if target == 0.0 { 3e-4 } else { 1e-7 });
        let digits = (DIGITS..=15).find(|&digits| suffices(self.evaluate(digits))).unwrap_or(15);
        let is_exact = within(shown, 1e-12) && within(self.evaluate(digits), 1e-9);
        Formula {
            name,
            symbolic: self.write(notation, None, true),
            substituted: self.write(notation, Some(digits), true),
            relation: if is_exact {
                "="
            } else if notation == Notation::Tex {
                "\\approx"
            } else {
                "≈"
            },
            value: value.write(notation, DIGITS),
        }
    }
}

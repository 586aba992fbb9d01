//! Marking the numbers that a student types.

use serde::Serialize;

use super::equation::star;
use super::value::{Notation, Style, normalised, parse_number, tuple};
use crate::session::{Noise, Run};
use crate::{PairUpdate, Task};

/// A rounded answer needs this many significant digits.
const LEAST_DIGITS: usize = 3;
/// Within this share of the solver's number an answer is exact. No two short fractions are so close.
const EXACT: f64 = 1e-9;
/// An answer with too few digits is close if it is also within this share; 1 is not close to 1/2.
const CLOSE: f64 = 0.2;

/// How a student's number compares with the solver's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Nothing was typed.
    Blank,
    /// It is not a number.
    Unreadable,
    /// Exact, or a decimal that is rightly rounded to three digits or more.
    Right,
    /// Rightly rounded, but to a whole number or to fewer than three digits.
    MoreDigits,
    /// A decimal whose last digit is off by one, as when it is cut short instead of rounded.
    LastDigit,
    /// Right but for its sign, as happens with CS229's η.
    WrongSign,
    /// The value before clipping.
    Unclipped,
    /// Wrong otherwise.
    Wrong,
}

/// Marks a typed number against the true one, whose rounding noise has been removed.
///
/// An integer or a fraction must be exact. A decimal is compared to the digits that were typed.
pub fn mark(typed: &str, truth: f64) -> Verdict {
    let Some(value) = parse_number(typed) else {
        return if typed.trim().is_empty() { Verdict::Blank } else { Verdict::Unreadable };
    };
    let (unit, digits) = precision(&normalised(typed));
    let against = |truth: f64| {
        let (miss, leeway) = ((value - truth).abs(), EXACT * truth.abs());
        let is_rounded = miss <= unit / 2.0 + leeway;
        match digits >= LEAST_DIGITS {
            _ if value == truth => Verdict::Right,
            _ if !miss.is_finite() => Verdict::Wrong,
            _ if miss <= leeway => Verdict::Right,
            true if is_rounded => Verdict::Right,
            true if miss < unit - leeway => Verdict::LastDigit,
            // Zeros after the point, as in 0.00, are a rounding of any number small enough.
            false if is_rounded && (miss <= CLOSE * truth.abs() || value == 0.0 && unit < 1.0) => {
                Verdict::MoreDigits
            }
            _ => Verdict::Wrong,
        }
    };
    match against(truth) {
        Verdict::Wrong if against(-truth) == Verdict::Right => Verdict::WrongSign,
        verdict => verdict,
    }
}

/// The value of a typed number's last place, and how many digits it was rounded to. A fraction or an integer
/// is not taken as rounded, so it has none.
fn precision(text: &str) -> (f64, usize) {
    let text = text.trim().to_ascii_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let places = mantissa.split_once(['.', ',']).map_or(0, |(_, places)| places.len());
    let unit = 10f64.powf(exponent.parse().unwrap_or(0.0) - places as f64);
    let digits = mantissa.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count();
    match (text.contains('/'), places) {
        (true, _) => (0.0, 0),
        (false, 0) => (unit, 0),
        (false, _) => (unit, digits),
    }
}

/// Marks typed values of η, L, H, the new αⱼ and the new αᵢ. `noise` is that of the iterate before the step.
pub fn check(update: &PairUpdate, noise: Noise, typed: &[String; 5]) -> [Verdict; 5] {
    let [new_i, new_j] = update.new_alpha;
    let [low, high, new_j, new_i] =
        [update.low, update.high.unwrap_or(f64::INFINITY), new_j, new_i].map(|alpha| noise.alpha(alpha));
    let truth = [update.eta, low, high, new_j, new_i];
    let is_unclipped = |typed| update.unclipped.is_some_and(|free| mark(typed, free) == Verdict::Right);
    std::array::from_fn(|k| match mark(&typed[k], truth[k]) {
        Verdict::Wrong | Verdict::WrongSign if k == 3 && is_unclipped(&typed[k]) => Verdict::Unclipped,
        verdict => verdict,
    })
}

/// What a student is told about one variable of a step that they work out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Given {
    /// Its point's number, with a star for the second multiplier in regression.
    pub name: String,
    /// Symbols and their values.
    pub facts: Vec<(&'static str, String)>,
}

impl Given {
    /// Enough for η, L, H and the new α to come out right to four digits, though errors nearly cancel.
    const DIGITS: usize = 7;

    /// For i, then for j.
    pub fn for_step(run: &Run, update: &PairUpdate) -> [Self; 2] {
        let (dual, noise) = (run.dual(), run.noise());
        let write = |fractions: bool, float: f64| {
            Style { fractions }.value(float, None).write(Notation::Text, Self::DIGITS)
        };
        let (decimal, number) = (|float| write(false, float), |float| write(run.has_fractions(), float));
        [0, 1].map(|side| {
            let k = update.pair[side];
            let x = if dual.is_doubled() { decimal(dual.x1()[k]) } else { tuple(dual.point(k).map(decimal)) };
            let mut facts = vec![
                ("x", x),
                ("y", if update.y[side] > 0 { "+1" } else { "−1" }.into()),
                ("α", number(run.alpha()[k])),
                ("f(x)", number(noise.f(update.errors[side] + dual.target()[k]))),
            ];
            if !matches!(run.problem().task(), Task::Classify { .. }) {
                facts.push(("t", number(noise.f(dual.target()[k]))));
            }
            facts.push(("C", number(dual.upper()[k])));
            Self { name: format!("{}{}", dual.row(k) + 1, star(dual, k)), facts }
        })
    }
}

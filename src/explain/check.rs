use serde::Serialize;

use super::value::parse_number;
use crate::PairUpdate;

/// How a student's number compares with the solver's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Nothing was typed.
    Blank,
    /// It is not a number.
    Unreadable,
    /// Right to three digits.
    Right,
    /// Right but for its sign, as happens with CS229's η.
    WrongSign,
    /// The value before clipping.
    Unclipped,
    /// Wrong otherwise.
    Wrong,
}

/// Marks typed values of η, L, H, the new αⱼ and the new αᵢ.
pub fn check(update: &PairUpdate, typed: &[String; 5]) -> [Verdict; 5] {
    let [new_i, new_j] = update.new_alpha;
    let truth = [update.eta, update.low, update.high.unwrap_or(f64::INFINITY), new_j, new_i];
    let close = |a: f64, b: f64| a == b || b.is_finite() && (a - b).abs() <= 5e-3 * b.abs();
    std::array::from_fn(|k| match parse_number(&typed[k]) {
        None if typed[k].trim().is_empty() => Verdict::Blank,
        None => Verdict::Unreadable,
        Some(value) if close(value, truth[k]) => Verdict::Right,
        Some(value) if k == 3 && update.unclipped.is_some_and(|free| close(value, free)) => {
            Verdict::Unclipped
        }
        Some(value) if close(-value, truth[k]) => Verdict::WrongSign,
        Some(_) => Verdict::Wrong,
    })
}

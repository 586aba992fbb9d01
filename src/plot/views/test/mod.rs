//! The Test panel's figures, and its layers on the main plot.

mod bars;
mod curve;
mod grid;
mod layers;
mod map;

pub(in crate::plot) use bars::errors;
pub(in crate::plot) use grid::grid;
pub use grid::tile_at;
pub(super) use layers::{other_fits, test_points};
pub use map::cell_at;
pub(in crate::plot) use map::map;

use crate::Kernel;
use crate::data::Setting;
use crate::explain::{Language, decimal};

/// An error for people to read: a share in per cent, or a mean error as it is.
pub fn error_text(error: f64, is_mean: bool) -> String {
    if is_mean {
        decimal(error, 3)
    } else {
        format!("{}%", decimal(100.0 * error, if error < 0.1 { 2 } else { 3 }))
    }
}

/// The name and value of the kernel's parameter that tuning varies.
fn parameter(kernel: Kernel, language: Language) -> Option<(&'static str, f64)> {
    match kernel {
        Kernel::Rbf { gamma } => Some(("γ", gamma)),
        Kernel::Polynomial { degree, .. } => Some((language.pick("degree", "次数"), degree.into())),
        _ => None,
    }
}

/// Such as "C = 10, γ = 0.3".
pub fn setting_text(Setting { c, kernel }: Setting, language: Language) -> String {
    let rest = parameter(kernel, language).map(|(name, value)| format!(", {name} = {}", decimal(value, 3)));
    format!("C = {}{}", decimal(c, 3), rest.unwrap_or_default())
}

/// Where a value lies among ascending ones, as an index, on a scale of ratios. Beyond the ends it stays near them.
fn place_among(values: &[f64], value: f64) -> f64 {
    match values.iter().position(|&each| each >= value) {
        None => values.len() as f64 - 0.6,
        Some(0) => {
            if values[0] == value {
                0.0
            } else {
                -0.4
            }
        }
        Some(k) => k as f64 - (values[k] / value).ln() / (values[k] / values[k - 1]).ln(),
    }
}

/// Ticks at the indices of `values`, as many as fit `pitch` pixels a value with `room` for each label.
fn index_ticks(values: &[f64], pitch: f64, room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
    let labels: Vec<_> = values.iter().enumerate().map(|(k, &value)| (k as f64, decimal(value, 2))).collect();
    let fits = |&stride: &usize| {
        let shown: Vec<_> = labels.iter().step_by(stride).map(|(_, text)| room(text)).collect();
        shown.windows(2).all(|pair| pair[0].midpoint(pair[1]) <= pitch * stride as f64)
    };
    let stride = [1, 2, 4].into_iter().find(fits).unwrap_or(6);
    labels.into_iter().step_by(stride).collect()
}

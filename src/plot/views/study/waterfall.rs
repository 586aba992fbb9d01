//! A sum drawn as bars, each starting where the last one ended.

use plotters::style::{Color, RGBAColor};

use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::figure::{HAIRLINE, LEFT, RIGHT};
use crate::plot::views::axes::spanning;
use crate::plot::{Figure, Xy};

/// The least height of a row.
const ROW: f64 = 19.0;

pub(super) struct Bar {
    pub name: String,
    pub value: f64,
    pub colour: RGBAColor,
}

/// How many rows fit a figure.
pub(super) fn capacity(figure: &Figure) -> usize {
    (((figure.size[1] - 40.0) / ROW) as usize).clamp(6, 24)
}

/// Draws the terms, then the totals, each from zero. Returns where each row's name ends.
pub(super) fn waterfall(figure: &mut Figure, terms: &[Bar], totals: &[Bar], digits: usize) -> Vec<Xy> {
    let (theme, [width, height]) = (figure.theme, figure.size);
    let mut sum = 0.0;
    let mut spans: Vec<Xy> = Vec::new();
    for bar in terms {
        spans.push([sum, sum + bar.value]);
        sum += bar.value;
    }
    spans.extend(totals.iter().map(|bar| [0.0, bar.value]));

    let bars = || terms.iter().chain(totals);
    let left = 22.0 + bars().map(|bar| LEFT.strong().width(&bar.name)).fold(0.0, f64::max).min(0.4 * width);
    // Room for the usual number keeps the bars still as the values change.
    let widest = bars()
        .map(|bar| LEFT.width(&decimal(-bar.value.abs(), digits)))
        .fold(0.6 * LEFT.size * (digits + 3) as f64, f64::max);
    let right = width - 24.0 - widest;
    let [low, high] = spanning(spans.as_flattened().iter().copied(), 0.0);
    let x = |value: f64| left + (right - left) * if high > low { (value - low) / (high - low) } else { 0.5 };
    let row = ((height - 40.0) / spans.len() as f64).min(38.0);
    let top = (height - 16.0 - row * spans.len() as f64) / 2.0;
    let y = |k: usize| top + row * (k as f64 + 0.5) + if k < terms.len() { 0.0 } else { 8.0 };

    let foot = y(spans.len() - 1) + row / 2.0;
    figure.path(&[[x(0.0), top], [x(0.0), foot]], theme.ink.mix(0.35), HAIRLINE);
    figure.text([x(0.0) - 3.5, foot + 8.0], "0", theme.muted, LEFT.small());
    let rule = y(terms.len()) - row / 2.0 - 4.0;
    figure.path(&[[8.0, rule], [width - 8.0, rule]], theme.ink.mix(0.2), HAIRLINE);
    for (k, (bar, [from, to])) in bars().zip(&spans).enumerate() {
        let (half, is_total) = ((0.34 * row).min(10.0), k >= terms.len());
        if k + 1 < spans.len() {
            figure.path(&[[x(*to), y(k)], [x(*to), y(k + 1)]], theme.ink.mix(0.45), HAIRLINE);
        }
        let area = Rect { min: [x(from.min(*to)), y(k) - half], max: [x(from.max(*to)), y(k) + half] };
        figure.polygon(&area.grown(0.4).corners(), bar.colour);
        // A notch at the end that it points to.
        let tip = (x(*to) - x(*from)).clamp(-0.8 * half, 0.8 * half);
        for edge in [-half - 0.6, half + 0.6].into_iter().filter(|_| !is_total) {
            let end = x(*to) + 0.6 * tip.signum();
            figure.polygon(&[[end - tip, y(k) + edge], [end, y(k) + edge], [end, y(k)]], theme.paper);
        }
        let style = if is_total { RIGHT.strong() } else { RIGHT };
        let sign = if bar.value > 0.0 && !is_total { "+" } else { "" };
        let value = format!("{sign}{}", decimal(bar.value, digits));
        figure.text([left - 12.0, y(k)], &bar.name, if is_total { theme.ink } else { theme.muted }, style);
        figure.text([width - 8.0, y(k)], &value, theme.ink, style);
    }
    (0..spans.len()).map(|k| [left - 12.0, y(k)]).collect()
}

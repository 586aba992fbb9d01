//! The plot's grid and axes.

use plotters::style::{Color, RGBAColor};

use crate::data::Names;
use crate::explain::decimal;
use crate::plot::camera::ticks;
use crate::plot::figure::{CENTRE, LEFT, RIGHT, Text, Type};
use crate::plot::{Camera, Figure, Xy};

/// A user's name, cut to a length that fits a figure.
pub(super) fn short(name: &str) -> String {
    match name.char_indices().nth(28) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

/// Each grid line's value and its place along the axis.
fn lines(camera: &Camera, axis: usize) -> Vec<(f64, f64)> {
    let [from, to] = [[0.0; 2], camera.size()].map(|corner| camera.to_data(corner)[axis]);
    let ticks = ticks(from.min(to), from.max(to), camera.grid()[axis]);
    ticks.map(|tick| (tick, camera.projection()([tick; 2])[axis])).collect()
}

pub(super) fn grid(figure: &mut Figure, camera: &Camera) {
    let ([width, height], theme) = (figure.size, figure.theme);
    for axis in 0..2 {
        for (tick, at) in lines(camera, axis) {
            let ends = [[[at, 0.0], [at, height]], [[0.0, at], [width, at]]][axis];
            figure.rule(ends, theme.ink.mix(if tick == 0.0 { 0.16 } else { 0.05 }));
        }
    }
}

/// Text that stays legible where a line passes beneath it.
fn over_lines(figure: &mut Figure, at: Xy, text: &str, colour: RGBAColor, style: Type) {
    let halo =
        (figure.room.cost(style.footprint(at, text)) != Some(0.0)).then_some(figure.theme.paper.mix(0.8));
    figure.write(Text { halo, ..Text::new(at, text, colour, style) });
}

/// Draws the legend, since the scales must keep below it, then the axes' names and numbers.
pub(super) fn scales(figure: &mut Figure, camera: &Camera, names: &Names) {
    let ([width, height], theme, top) = (figure.size, figure.theme, figure.legend());
    let [across, up] = [(&names.x1, "x₁"), (&names.x2, "x₂")]
        .map(|(name, plain)| short(if name.is_empty() { plain } else { name }));
    let is_clear = |figure: &Figure, at: Xy, text: &str, style: Type| {
        figure.room.cost(style.footprint(at, text)).is_some()
    };
    // A name that would cover a point slides along its axis.
    let style = LEFT.medium();
    let down = (0..12).map(|k| [7.0, top + 13.0 + 16.0 * f64::from(k)]);
    let place = down.clone().find(|&at| is_clear(figure, at, &up, style)).or(down.clone().next());
    over_lines(figure, place.unwrap_or_default(), &up, theme.ink, style);
    let style = RIGHT.medium();
    let along = (0..12).map(|k| [width - 8.0 - 16.0 * f64::from(k), height - 12.0]);
    let place = along.clone().find(|&at| is_clear(figure, at, &across, style)).or(along.clone().next());
    over_lines(figure, place.unwrap_or_default(), &across, theme.ink, style);

    for (axis, style) in [CENTRE.small(), LEFT.small()].into_iter().enumerate() {
        let lines = lines(camera, axis);
        let widest = lines.iter().map(|&(tick, _)| style.width(&decimal(tick, 15))).fold(0.0, f64::max);
        let (step, needed) = (camera.grid()[axis], [widest + 16.0, 28.0][axis]);
        let every = (needed * camera.pitch()[axis].abs() / step).ceil();
        for (tick, at) in lines.into_iter().filter(|(tick, _)| (tick / step).round() % every == 0.0) {
            let (text, place) = (decimal(tick, 15), [[at, height - 11.0], [7.0, at]][axis]);
            // The corner belongs to neither axis.
            if [at > 26.0, at < height - 24.0][axis] && is_clear(figure, place, &text, style) {
                over_lines(figure, place, &text, theme.muted, style);
            }
        }
    }
}

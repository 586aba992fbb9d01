//! The plot's grid, axes and legend.

use plotters::style::Color;

use super::points::ring;
use crate::data::Names;
use crate::explain::{Language, Word, decimal};
use crate::plot::camera::ticks;
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, LEFT, RIGHT};
use crate::plot::{Camera, Figure};

/// A user's name, cut to a length that fits a figure.
fn short(name: &str) -> String {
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
            figure.rule(ends, theme.ink.mix(if tick == 0.0 { 0.22 } else { 0.07 }));
        }
    }
}

pub(super) fn scales(figure: &mut Figure, camera: &Camera, names: &Names) {
    let ([width, height], theme) = (figure.size, figure.theme);
    let [across, up] = [(&names.x1, "x₁"), (&names.x2, "x₂")]
        .map(|(name, plain)| short(if name.is_empty() { plain } else { name }));
    let (mut free_from, name_starts) = (24.0, width - 16.0 - RIGHT.strong().width(&across));
    for (tick, x) in lines(camera, 0) {
        let text = decimal(tick, 15);
        let half = CENTRE.small().width(&text) / 2.0;
        if x - half > free_from && x + half < name_starts {
            figure.text([x, height - 11.0], &text, theme.muted, CENTRE.small());
            free_from = x + half + 10.0;
        }
    }
    for (tick, y) in lines(camera, 1).into_iter().filter(|&(_, y)| y > 34.0 && y < height - 22.0) {
        figure.text([6.0, y], &decimal(tick, 15), theme.muted, LEFT.small());
    }
    figure.text([width - 8.0, height - 13.0], &across, theme.ink, RIGHT.strong());
    figure.text([7.0, 14.0], &up, theme.ink, LEFT.strong());
}

/// The key along the top: the classes, and whichever kinds of ring are on show.
pub(super) fn legend(figure: &mut Figure, names: &Names, language: Language, [free, bound]: [bool; 2]) {
    let theme = figure.theme;
    let class = |name: &str, sign: &str, word| {
        if name.is_empty() { language.say(word).into() } else { format!("{} ({sign})", short(name)) }
    };
    let entries = [
        Some(class(&names.positive, "+1", Word::Positive)),
        Some(class(&names.negative, "−1", Word::Negative)),
        free.then(|| language.say(Word::FreeVector).into()),
        bound.then(|| language.say(Word::BoundVector).into()),
    ];
    let left_limit = 24.0 + LEFT.strong().width(&short(&names.x2)).max(16.0);
    let mut at = [figure.size[0] - 2.0, 15.0];
    let width = |text: &String| 28.0 + LEFT.width(text);
    // Entries are set from the right. Where one row is too short, the classes keep the first.
    let fits = entries.iter().flatten().map(width).sum::<f64>() <= at[0] - left_limit;
    let order = if fits { [3, 2, 1, 0] } else { [1, 0, 3, 2] };
    for (kind, text) in order.into_iter().filter_map(|kind| Some((kind, entries[kind].as_ref()?))) {
        let width = width(text);
        if at[0] - width < left_limit || !fits && kind == 3 {
            at = [figure.size[0] - 2.0, at[1] + 20.0];
        }
        at[0] -= width;
        let patch = Rect { min: [at[0] - 2.0, at[1] - 10.0], max: [at[0] + width - 2.0, at[1] + 10.0] };
        figure.polygon(&patch.corners(), theme.paper.mix(0.75));
        let (centre, y) = ([at[0] + 9.0, at[1]], if kind == 0 { 1 } else { -1 });
        if kind < 2 {
            figure.mark(centre, y, 5.0, theme.class(y));
        } else {
            ring(figure, centre, 6.5, kind == 3);
        }
        figure.reserve(centre, 10.0);
        figure.text([at[0] + 20.0, at[1]], text, theme.muted, LEFT);
    }
}

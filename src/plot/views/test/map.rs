//! The heat map of cross-validation error over C and the kernel's parameter.

use plotters::style::RGBAColor;

use super::super::axes::Axes;
use super::super::excuse;
use super::{curve, error_text, index_ticks, parameter, place_among};
use crate::data::{Outcome, Setting, TuneMap};
use crate::explain::{Language, is_regression};
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, HAIRLINE, RIGHT, Shape};
use crate::plot::legend::Swatch;
use crate::plot::theme::Theme;
use crate::plot::{Figure, Marks, Tuning, Xy, plus};
use crate::session::Session;

/// The room above the cells for the legend and the colour scale.
const TOP: f64 = 46.0;

/// Columns across and rows up, with each cell centred on whole numbers.
fn axes(size: Xy, map: &TuneMap) -> Axes {
    let mut axes = Axes::new(size, [map.kernels.len(), map.c.len()].map(|count| [-0.5, count as f64 - 0.5]));
    axes.area.min = [52.0, TOP];
    axes.area.max[0] = size[0] - 22.0;
    axes
}

/// The row and column under a pixel of the map, or of the curve that stands for a map of one column.
pub fn cell_at(size: Xy, map: &TuneMap, at: Xy) -> Option<[usize; 2]> {
    let axes = if map.kernels.len() == 1 { curve::whole(size, map) } else { axes(size, map) };
    let [across, up] = axes.value_at(at).map(|index| index.round() as usize);
    let cell = if map.kernels.len() == 1 { [across, 0] } else { [up, across] };
    (axes.area.contains(at) && map.setting(cell).is_some()).then_some(cell)
}

/// From the least error to the greatest. The root spreads out the good cells, which are the ones to choose among.
struct Scale([f64; 2]);

impl Scale {
    fn depth(&self, error: f64) -> f64 {
        let [least, most] = self.0;
        if most > least { ((error - least) / (most - least)).sqrt() } else { 0.0 }
    }
}

fn shade(theme: &Theme, depth: f64) -> RGBAColor {
    theme.tint(theme.second, 0.95 - 0.89 * depth)
}

/// The score of the nearest cell that has one, which stands in until a cell's turn comes.
fn nearest_error(map: &TuneMap, [row, column]: [usize; 2]) -> Option<f64> {
    let known = map.cells.iter().enumerate().flat_map(|(r, cells)| {
        cells
            .iter()
            .enumerate()
            .filter_map(move |(k, cell)| Some((r.abs_diff(row) * 3 + k.abs_diff(column), cell.error()?)))
    });
    known.min_by_key(|&(distance, _)| distance).map(|(_, error)| error)
}

fn colour_scale(figure: &mut Figure, scale: &Scale, is_mean: bool, language: Language) {
    const STEPS: u8 = 16;
    let (theme, style) = (figure.theme, RIGHT.small());
    let [least, most] = scale.0.map(|error| error_text(error, is_mean));
    let (y, right) = (TOP - 11.0, figure.size[0] - 22.0);
    let left = right - style.width(&most) - 5.0 - 4.0 * f64::from(STEPS);
    for step in 0..STEPS {
        let x = left + 4.0 * f64::from(step);
        let patch = Rect { min: [x, y - 4.5], max: [x + 4.5, y + 4.5] };
        figure.shapes.push(Shape::Box(patch, shade(&theme, f64::from(step) / f64::from(STEPS - 1))));
    }
    figure.text([right, y], &most, theme.muted, style);
    let name = language.pick("cross-validation error", "交叉验证误差");
    figure.text([left - 5.0, y], &format!("{name}  {least}"), theme.muted, style);
}

pub(in crate::plot) fn map(
    figure: &mut Figure,
    tuning: &Tuning,
    session: &Session,
    marks: &Marks,
    language: Language,
) {
    let Some(map) = &tuning.map else {
        return excuse(figure, language.pick("no map yet", "尚无参数图"));
    };
    if map.kernels.len() == 1 {
        return curve::curve(figure, tuning, map, session, marks, language);
    }
    let (theme, axes, problem) = (figure.theme, axes(figure.size, map), session.run().problem());
    let is_mean = is_regression(problem);
    let errors = || map.cells.iter().flatten().filter_map(|cell| cell.error());
    let scale = Scale([errors().fold(f64::INFINITY, f64::min), errors().fold(0.0, f64::max)]);
    let area = |[row, column]: [usize; 2]| {
        let centre = [column as f64, row as f64];
        Rect { min: axes.at(plus(centre, [-0.5, 0.5])), max: axes.at(plus(centre, [0.5, -0.5])) }
    };
    let pitch = [0, 1].map(|axis| area([0, 0]).max[axis] - area([0, 0]).min[axis]);
    figure.key(Swatch::Ring(theme.ink), language.pick("now", "当前"));
    figure.key(Swatch::Area(theme.glow), language.pick("best", "最佳"));

    for (row, column) in
        (0..map.c.len()).flat_map(|row| (0..map.kernels.len()).map(move |column| (row, column)))
    {
        let (outcome, patch) = (map.cells[row][column], area([row, column]).grown(-0.5));
        let centre = axes.at([column as f64, row as f64]);
        let guess = || nearest_error(map, [row, column]).filter(|_| outcome == Outcome::Waiting);
        let Some(error) = outcome.error().or_else(guess) else {
            figure.shapes.push(Shape::Box(patch, theme.tint(theme.ink, 0.05)));
            if outcome == Outcome::Stopped {
                for x in [-7.0, -2.0, 3.0] {
                    figure.path(
                        &[plus(centre, [x, 4.0]), plus(centre, [x + 5.0, -4.0])],
                        theme.muted,
                        HAIRLINE,
                    );
                }
                figure.key(Swatch::Hatch, language.pick("stopped: no score", "已中止：无得分"));
            }
            continue;
        };
        let (depth, is_sure) = (scale.depth(error), outcome != Outcome::Waiting && !tuning.is_stale);
        figure
            .shapes
            .push(Shape::Box(patch, theme.tint(shade(&theme, depth), if is_sure { 1.0 } else { 0.4 })));
        let text = if is_mean { crate::explain::decimal(error, 2) } else { format!("{:.0}", 100.0 * error) };
        if is_sure && pitch[1] >= 13.0 && CENTRE.small().width(&text) + 2.0 < pitch[0] {
            figure.text(centre, &text, if depth < 0.25 { theme.paper } else { theme.ink }, CENTRE.small());
        }
    }

    if let Some(best) = map.best.filter(|_| !tuning.is_stale) {
        figure.outline(&area(best).corners(), theme.glow, 3.0);
    }
    if let Some(cell) = marks.cell.filter(|&cell| map.setting(cell).is_some()) {
        figure.outline(&area(cell).corners(), theme.ink, 1.5);
    }
    let (names, values): (Vec<_>, Vec<_>) =
        map.kernels.iter().filter_map(|&kernel| parameter(kernel, language)).unzip();
    let Setting { c, kernel } = Setting::of(problem);
    if let Some((_, value)) = parameter(kernel, language).filter(|(name, _)| names.contains(name)) {
        let at = axes.at([place_among(&values, value), place_among(&map.c, c)]);
        figure.circle(at, 10.0, theme.paper, Some(4.5));
        figure.circle(at, 10.0, theme.ink, Some(2.25));
    }
    if scale.0[0].is_finite() {
        colour_scale(figure, &scale, is_mean, language);
    }
    let across = index_ticks(&values, pitch[0], |text| CENTRE.small().width(text) + 5.0);
    axes.draw(figure, [across, index_ticks(&map.c, pitch[1], |_| 15.0)], [names.first().unwrap_or(&""), "C"]);
}

//! The map of C alone: the errors above, and the margin and the count of support vectors below.

use plotters::style::{Color, RGBAColor};

use super::super::axes::Axes;
use super::{error_text, index_ticks, place_among};
use crate::data::{Outcome, TuneMap};
use crate::explain::{Language, decimal, is_regression};
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, LEFT, RIGHT, Shape};
use crate::plot::legend::Swatch;
use crate::plot::tuning::Trial;
use crate::plot::{Figure, Marks, Tuning, Xy};
use crate::session::Session;

/// The share of the height that the errors take.
const UPPER: f64 = 0.62;

/// Both charts together, with the rows of the map across.
pub(super) fn whole(size: Xy, map: &TuneMap) -> Axes {
    let mut axes = Axes::new(size, [[-0.5, map.c.len() as f64 - 0.5], [0.0, 1.0]]);
    (axes.area.min, axes.area.max[0]) = ([52.0, 48.0], size[0] - 40.0);
    axes
}

/// A value for each C, where it is known.
type Series = Vec<Option<f64>>;

fn greatest(series: &[&Series]) -> f64 {
    series.iter().copied().flatten().flatten().fold(0.0, |most, &value| value.max(most))
}

/// A line that breaks where a value is missing.
fn line(figure: &mut Figure, axes: &Axes, series: &Series, colour: RGBAColor, is_dashed: bool) {
    let places: Vec<_> =
        series.iter().enumerate().map(|(k, value)| Some(axes.at([k as f64, (*value)?]))).collect();
    for stretch in places.split(Option::is_none) {
        let path: Vec<Xy> = stretch.iter().flatten().copied().collect();
        if is_dashed {
            figure.dashed(&path, colour, 1.5, 4.0)
        } else {
            figure.path(&path, colour, 2.0)
        }
        path.into_iter().for_each(|at| figure.circle(at, 2.25, colour, None));
    }
}

pub(super) fn curve(
    figure: &mut Figure,
    tuning: &Tuning,
    map: &TuneMap,
    session: &Session,
    marks: &Marks,
    language: Language,
) {
    let (theme, problem, whole) = (figure.theme, session.run().problem(), whole(figure.size, map));
    let is_mean = is_regression(problem);
    let of_fits = |value: &dyn Fn(&Trial) -> Option<f64>| -> Series {
        (0..map.c.len()).map(|row| value(tuning.trial(map.setting([row, 0])?)??)).collect()
    };
    let training = of_fits(&|trial| Some(trial.training?.error));
    let test = of_fits(&|trial| Some(trial.test_score(session.test())?.error));
    let validated: Series = map.cells.iter().map(|row| row[0].error()).collect();
    let (margin, support) =
        (of_fits(&|trial| trial.fit.margin), of_fits(&|trial| Some(trial.fit.support as f64)));

    let Rect { min, max } = whole.area;
    let split = min[1] + UPPER * (max[1] - min[1]);
    let chart = |[top, bottom]: Xy, most: f64| Axes {
        area: Rect { min: [min[0], top], max: [max[0], bottom] },
        ranges: [whole.ranges[0], [0.0, if most > 0.0 { 1.05 * most } else { 0.1 }]],
    };
    let upright = |index: f64| [whole.at([index, 0.0]), whole.at([index, 1.0])];
    let band = |row: usize| Rect { min: upright(row as f64 - 0.5)[1], max: upright(row as f64 + 0.5)[0] };
    if let Some([row, _]) = map.best.filter(|_| !tuning.is_stale) {
        figure.shapes.push(Shape::Box(band(row), theme.glow.mix(0.3)));
    }
    if let Some([row, _]) = marks.cell.filter(|&cell| map.setting(cell).is_some()) {
        figure.shapes.push(Shape::Box(band(row), theme.ink.mix(0.08)));
    }
    let present = upright(place_among(&map.c, problem.c()));
    figure.path(&present, theme.ink.mix(0.5), 1.0);
    figure.text([present[1][0], min[1] - 8.0], language.pick("now", "当前"), theme.ink, CENTRE.small());

    let errors = chart([min[1], split - 10.0], greatest(&[&training, &test, &validated]));
    let fade = if tuning.is_stale { 0.35 } else { 1.0 };
    for (series, colour, is_dashed, name) in [
        (&training, theme.muted, true, language.pick("training", "训练")),
        (&test, theme.ink, false, language.pick("test", "测试")),
        (&validated, theme.second, false, language.pick("cross-validation", "交叉验证")),
    ] {
        line(figure, &errors, series, colour.mix(fade), is_dashed);
        if series.iter().any(Option::is_some) {
            figure.key(if is_dashed { Swatch::Dashed(colour) } else { Swatch::Line(colour, 2.0) }, name);
        }
    }
    figure.key(Swatch::Area(theme.glow.mix(0.4)), language.pick("best", "最佳"));
    for row in (0..map.c.len()).filter(|&row| map.cells[row][0] == Outcome::Stopped) {
        figure.text(
            whole.at([row as f64, 0.8]),
            language.pick("stopped", "已中止"),
            theme.muted,
            CENTRE.small().turned(-1.57),
        );
    }
    let ticks = errors.ticks(1, 0.0).into_iter().map(|(tick, _)| (tick, error_text(tick, is_mean))).collect();
    errors.draw(figure, [Vec::new(), ticks], ["", language.pick("error", "误差")]);

    let (span, count_colour) = ([split + 14.0, max[1]], theme.classes[5]);
    let (widths, counts) = (chart(span, greatest(&[&margin])), chart(span, greatest(&[&support])));
    line(figure, &counts, &support, count_colour, false);
    for (tick, text) in counts.ticks(1, 1.0) {
        figure.text([max[0] + 5.0, counts.at([0.0, tick])[1]], &text, count_colour, LEFT.small());
    }
    let name = language.pick("support vectors", "支持向量");
    figure.text([figure.size[0] - 4.0, span[0] - 12.0], name, count_colour, RIGHT);
    let has_margin = !is_mean && margin.iter().any(Option::is_some);
    if has_margin {
        line(figure, &widths, &margin, theme.ink, false);
    }
    let up =
        widths.ticks(1, 0.0).into_iter().filter(|_| has_margin).map(|(tick, _)| (tick, decimal(tick, 2)));
    let pitch = (max[0] - min[0]) / map.c.len() as f64;
    let across = index_ticks(&map.c, pitch, |text| CENTRE.small().width(text) + 5.0);
    widths.draw(
        figure,
        [across, up.collect()],
        ["C", if has_margin { language.pick("margin", "间隔") } else { "" }],
    );
}

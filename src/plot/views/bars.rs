use plotters::style::Color;

use super::axes::Axes;
use crate::explain::{Beat, decimal};
use crate::plot::clip::Rect;
use crate::plot::figure::RIGHT;
use crate::plot::{Figure, Marks, Xy};
use crate::session::Run;

/// The most bars drawn; beyond this each shows the largest α of several points.
const MAX_BARS: usize = 240;

fn axes(size: Xy, run: &Run) -> Axes {
    let before = run.record().into_iter().flat_map(|step| step.update.old_alpha);
    let tallest = Some(run.alpha().iter().copied().chain(before).fold(0.0, f64::max))
        .filter(|&alpha| alpha > 0.0)
        .unwrap_or(1.0);
    Axes::new(size, [[0.5, run.alpha().len() as f64 + 0.5], [-1.1 * tallest, 1.1 * tallest]])
}

/// The point whose bar is under a pixel.
pub fn point_at_bar(size: Xy, run: &Run, x: f64) -> Option<usize> {
    (axes(size, run).value_at([x, 0.0])[0].round() as usize).checked_sub(1).filter(|&k| k < run.alpha().len())
}

/// Each α as a bar, up for class +1 and down for class −1, so that Σαy = 0 shows as a balance.
pub(in crate::plot) fn bars(figure: &mut Figure, run: &Run, marks: &Marks, ease: f64) {
    let (theme, axes, problem) = (figure.theme, axes(figure.size, run), run.problem());
    let mut alpha = run.alpha_at(marks.position(run, Beat::Clip));
    if let Some(step) = run.record().filter(|_| marks.beat.is_none_or(|beat| beat == Beat::Clip)) {
        for (k, old) in step.update.pair.into_iter().zip(step.update.old_alpha) {
            alpha[k] = old + ease * (alpha[k] - old);
        }
    }
    let group = alpha.len().div_ceil(MAX_BARS).max(1);
    let bar = |k: usize, spare: f64, [bottom, top]: [f64; 2]| {
        let ends = [k as f64 + 0.5 + spare, (k + group) as f64 + 0.5 - spare];
        Rect { min: axes.at([ends[0], top]), max: axes.at([ends[1], bottom]) }.corners()
    };
    let pair = run
        .record()
        .into_iter()
        .flat_map(|step| step.update.pair)
        .zip(theme.pair.map(|colour| colour.mix(0.18)));
    for (k, colour) in pair.chain(marks.focus.map(|k| (k, theme.glow.mix(0.3)))) {
        figure.polygon(&bar(k, 0.0, axes.ranges[1]), colour);
    }
    for (first, y) in (0..alpha.len()).step_by(group).flat_map(|first| [(first, 1), (first, -1)]) {
        let members = (first..alpha.len().min(first + group)).filter(|&k| problem.y()[k] == y);
        let height = members.map(|k| alpha[k]).fold(0.0, f64::max);
        if height > 0.0 {
            figure.polygon(&bar(first, 0.15, [0.0, f64::from(y) * height]), theme.class(y));
        }
    }
    let level = |value: f64| axes.ranges[0].map(|x| axes.at([x, value]));
    figure.path(&level(0.0), theme.ink.mix(0.5), 1.0);
    if problem.c() < axes.ranges[1][1] {
        [1.0, -1.0].into_iter().for_each(|y| figure.dashed(&level(y * problem.c()), theme.muted, 1.0, 4.0));
        figure.text(
            [axes.area.max[0], 12.0],
            &format!("C = {}", decimal(problem.c(), 4)),
            theme.muted,
            RIGHT.small(),
        );
    }
    let heights = axes.ticks(1, 0.0).into_iter().map(|(tick, _)| (tick, decimal(tick.abs(), 6))).collect();
    axes.draw(figure, [axes.ticks(0, 1.0), heights], ["", "α"]);
}

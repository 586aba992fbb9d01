use plotters::style::Color;

use super::axes::Axes;
use super::bound_name;
use crate::explain::{Beat, decimal};
use crate::plot::clip::Rect;
use crate::plot::figure::CENTRE;
use crate::plot::glyph::Palette;
use crate::plot::{Figure, Marks, Xy};
use crate::session::Run;

/// The most bars drawn; beyond this each shows the largest α of several points.
const MAX_BARS: usize = 240;

fn axes(size: Xy, run: &Run) -> Axes {
    let before = run.record().into_iter().flat_map(|step| step.update.old_alpha);
    let tallest = Some(run.alpha().iter().copied().chain(before).fold(0.0, f64::max))
        .filter(|&alpha| alpha > 0.0)
        .unwrap_or(1.0);
    // One class has no y = −1, and so nothing below the axis.
    let below = if run.dual().total() > 0.0 { 0.0 } else { -1.25 };
    Axes::new(size, [[0.5, run.problem().len() as f64 + 0.5], [below * tallest, 1.25 * tallest]])
}

/// The point whose bar is under a pixel.
pub fn point_at_bar(size: Xy, run: &Run, x: f64) -> Option<usize> {
    let number = axes(size, run).value_at([x, 0.0])[0].round() as usize;
    number.checked_sub(1).filter(|&row| row < run.problem().len())
}

/// Each α as a bar at its point's number, up for y = +1 and down for −1, so that Σαy = 0 shows as a balance.
pub(in crate::plot) fn bars(figure: &mut Figure, run: &Run, marks: &Marks, ease: f64) {
    let (theme, axes, dual) = (figure.theme, axes(figure.size, run), run.dual());
    let step = run.record().filter(|_| marks.stepping).map(|step| &step.update);
    let mut alpha = run.alpha().to_vec();
    let share = match marks.beat {
        None | Some(Beat::Clip) => ease,
        Some(_) => f64::from(u8::from(marks.reached(Beat::Clip))),
    };
    for (k, old) in step.into_iter().flat_map(|update| update.pair.into_iter().zip(update.old_alpha)) {
        alpha[k] = old + share * (alpha[k] - old);
    }

    let group = run.problem().len().div_ceil(MAX_BARS).max(1);
    let bar = |row: usize, spare: f64, [bottom, top]: [f64; 2]| {
        let ends = [row as f64 + 0.5 + spare, (row + group) as f64 + 0.5 - spare];
        Rect { min: axes.at([ends[0], top]), max: axes.at([ends[1], bottom]) }
    };
    let pair = step.into_iter().flat_map(|update| update.pair).map(|k| dual.row(k));
    let bands = pair.zip(theme.pair.map(|colour| colour.mix(0.18)));
    for (row, colour) in bands.chain(marks.focus.map(|row| (row, theme.glow.mix(0.3)))) {
        figure.rectangle(bar(row, 0.0, axes.ranges[1]), colour);
    }
    let mut heights = vec![[0.0f64; 2]; run.problem().len().div_ceil(group)];
    let mut uppers = [None; 2];
    for (k, (&alpha, &y)) in alpha.iter().zip(dual.y()).enumerate() {
        let height = &mut heights[dual.row(k) / group][usize::from(y > 0)];
        (*height, uppers[usize::from(y > 0)]) = (height.max(alpha), Some(dual.upper()[k]));
    }
    let level = |value: f64| axes.ranges[0].map(|x| axes.at([x, value]));
    for (side, class) in Palette::sides(run.problem(), run.index()).into_iter().enumerate() {
        let sign = 2.0 * side as f64 - 1.0;
        for (index, height) in
            heights.iter().map(|pair| sign * pair[side]).enumerate().filter(|bar| bar.1 != 0.0)
        {
            let area = bar(index * group, 0.15, [height.min(0.0), height.max(0.0)]);
            figure.rectangle(area, theme.classes[class]);
        }
        if let Some(upper) = uppers[side].filter(|&upper| upper < 0.9 * axes.ranges[1][1]) {
            let [left, right] = level(sign * upper);
            figure.dashed(&[left, right], theme.muted, 1.0, 4.0);
            let name = format!(
                "{} = {}",
                if dual.is_doubled() && side == 0 { "α*" } else { "α" },
                bound_name(run, upper)
            );
            let middle = [right[0] - CENTRE.small().width(&name) / 2.0, right[1] - sign * 9.0];
            figure.text(middle, &name, theme.muted, CENTRE.small());
        }
    }
    figure.path(&level(0.0), theme.ink.mix(0.5), 1.0);
    let heights = axes.ticks(1, 0.0).into_iter().map(|(tick, _)| (tick, decimal(tick.abs(), 6))).collect();
    axes.draw(figure, [axes.ticks(0, 1.0), heights], ["", if dual.is_doubled() { "α ↑  α* ↓" } else { "α" }]);
}

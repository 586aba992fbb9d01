use plotters::style::Color;

use super::axes::{Axes, spanning};
use super::climb::{Dots, SMALL, TRAIL, shadow};
use super::{excuse, multiplier};
use crate::explain::{Beat, Language, Word};
use crate::plot::clip::Rect;
use crate::plot::legend::Swatch;
use crate::plot::{Figure, Marks, Xy};
use crate::session::Run;

/// The gain in the dual along the step's constraint line, as a function of αⱼ.
pub(in crate::plot) fn parabola(
    figure: &mut Figure,
    run: &Run,
    marks: &Marks,
    climb: f64,
    language: Language,
) {
    let Some(update) = run.record().map(|step| &step.update) else {
        return excuse(figure, language.say(Word::NoPair));
    };
    let (theme, old, new) = (figure.theme, update.old_alpha[1], update.new_alpha[1]);
    let slope = f64::from(update.y[1]) * (update.errors[0] - update.errors[1]);
    let gain = |alpha: f64| (alpha - old) * (slope - update.eta * (alpha - old) / 2.0);
    // Both sides of the top, unless it is so far off that the move itself would vanish.
    let top = update.unclipped.filter(|top| (top - old).abs() <= 6.0 * (new - old).abs());
    let across = spanning([old, top.map_or(old + 1.6 * (new - old), |top| old + 1.7 * (top - old))], 0.2);
    let highest = [across[0], across[1], top.unwrap_or(new)].map(gain).into_iter().fold(0.0, f64::max);
    let mut axes = Axes::new(figure.size, [across, [-0.45 * highest, 1.3 * highest]]);
    if figure.size[0] >= SMALL {
        figure.key(
            Swatch::Area(theme.tint(theme.ink, 0.1)),
            language.pick("allowed, from L to H", "可行区间 [L, H]"),
        );
        axes.area.min[1] += figure.legend();
    }
    let gains: Vec<_> = axes.ticks(1, 0.25 * highest).into_iter().filter(|&(gain, _)| gain >= 0.0).collect();

    axes.make_room(&gains);
    let curve = |[from, to]: [f64; 2]| -> Vec<Xy> {
        (0..=60)
            .map(|k| from + (to - from) * f64::from(k) / 60.0)
            .map(|alpha| axes.at([alpha, gain(alpha)]))
            .collect()
    };
    figure.within(axes.area, |figure| {
        let feasible = [update.low.max(across[0]), update.high.unwrap_or(f64::INFINITY).min(across[1])];
        if marks.reached(Beat::Bound) {
            let [left, right] = feasible.map(|alpha| axes.at([alpha, 0.0])[0]);
            let band = Rect { min: [left, axes.area.min[1]], max: [right, axes.area.max[1]] };
            figure.polygon(&band.corners(), theme.tint(theme.ink, 0.05));
            for end in [Some(update.low), update.high].into_iter().flatten() {
                let wall = [band.min[1], band.max[1]].map(|y| [axes.at([end, 0.0])[0], y]);
                figure.path(&wall, theme.tint(theme.ink, 0.7), 1.25);
                figure.reserve_along(&wall);
            }
        }
        figure.path(&across.map(|alpha| axes.at([alpha, 0.0])), theme.ink.mix(0.2), 1.0);
        figure.dashed(&curve(across), theme.muted.mix(0.7), 1.0, 4.0);
        figure.reserve_along(&curve(across));
        if marks.reached(Beat::Bound) {
            figure.path(&curve(feasible), theme.ink, 1.75);
        }
    });
    let name = multiplier(run.dual(), update.pair[1]);
    axes.draw_named(
        figure,
        [axes.ticks(0, 0.0), gains],
        [(&name, Some(theme.pair[1])), (language.say(Word::Gain), None)],
    );
    let (dots, place) = (Dots::new(update, marks, climb), |alpha: f64| axes.at([alpha, gain(alpha)]));
    if let Some(now) = dots.solid {
        shadow(figure, &axes, 0, [old, now].map(place), theme.pair[1]);
        shadow(figure, &axes, 1, [old, now].map(place), theme.accent);
        figure.path(&curve([old, now]), theme.accent, TRAIL);
    }
    dots.draw(figure, language, axes.area, &place);
}

use plotters::style::Color;

use super::axes::Axes;
use super::climb::{Dots, SMALL, TRAIL, shadow};
use super::{bound_name, excuse, multiplier};
use crate::explain::{Beat, Language, Word};
use crate::plot::clip::Rect;
use crate::plot::figure::CENTRE;
use crate::plot::lattice::Lattice;
use crate::plot::legend::Swatch;
use crate::plot::{Figure, Marks, Xy};
use crate::session::Run;
use crate::{PairUpdate, Task};

/// The point of the step's constraint line at which αⱼ has this value.
fn on_line(update: &PairUpdate, alpha_j: f64) -> Xy {
    let [old_i, old_j] = update.old_alpha;
    [old_i + f64::from(update.y[0] * update.y[1]) * (old_j - alpha_j), alpha_j]
}

/// The whole box if the step is large within it, or else the corner in which the step happens.
fn range(update: &PairUpdate, upper: Xy) -> [f64; 2] {
    let action = update.old_alpha.into_iter().chain(update.new_alpha).fold(0.0, f64::max);
    let near = upper.into_iter().filter(|&upper| upper <= 3.0 * action);
    let top = near.reduce(f64::max).filter(|&top| top >= action).unwrap_or(1.5 * action);
    let beyond = update.unclipped.map_or([0.0; 2], |alpha_j| on_line(update, alpha_j));
    let (low, high) =
        (beyond[0].min(beyond[1]).clamp(-0.6 * top, 0.0), beyond[0].max(beyond[1]).clamp(top, 1.6 * top));
    [low - 0.14 * top, high + 0.14 * top]
}

/// The step's (αᵢ, αⱼ) in their box, over the contours of the dual.
pub(in crate::plot) fn alpha_box(
    figure: &mut Figure,
    run: &Run,
    marks: &Marks,
    climb: f64,
    language: Language,
) {
    let Some(update) = run.record().map(|step| &step.update) else {
        return excuse(figure, language.say(Word::NoPair));
    };
    let (theme, dual) = (figure.theme, run.dual());
    let upper = update.pair.map(|k| dual.upper()[k]);
    let mut axes = Axes::new(figure.size, [range(update, upper); 2]);
    if figure.size[0] >= SMALL {
        figure.key(Swatch::Area(theme.tint(theme.ink, 0.1)), language.pick("allowed α", "可行域"));
        figure.key(Swatch::Line(theme.ink.mix(0.25), 1.0), language.pick("equal dual", "对偶目标等高线"));
        axes.area.min[1] += figure.legend();
    }
    // One scale for both, so that the line runs at 45°.
    let Rect { min, max } = axes.area;
    let ([low, high], aspect) = (axes.ranges[0], (max[0] - min[0]) / (max[1] - min[1]));
    let (axis, spare) = (usize::from(aspect < 1.0), (high - low) * (aspect.max(1.0 / aspect) - 1.0));
    axes.ranges[axis] = [low - 0.3 * spare, high + 0.7 * spare];

    let far = upper.map(|upper| upper.min(1e3 * high));
    let is_one_class = matches!(run.problem().task(), Task::OneClass { .. });
    figure.within(axes.area, |figure| {
        let walls = Rect::sized(far).corners().map(|corner| axes.at(corner));
        figure.polygon(&walls, theme.tint(theme.ink, 0.05));
        let gain = run.gain_over_pair(update);
        let surface = Lattice::of(axes.area, 9.0, |at| gain(axes.value_at(at)));
        // Levels that part the area evenly stay readable however steep the dual is.
        let mut levels = surface.values.clone();
        levels.sort_unstable_by(f64::total_cmp);
        for k in 1..9 {
            let curves = surface.contours(levels[levels.len() * k / 9]);
            curves.iter().for_each(|curve| figure.path(curve, theme.ink.mix(0.06 + 0.016 * k as f64), 1.0));
        }
        figure.outline(&walls, theme.tint(theme.ink, 0.7), 1.25);
        figure.reserve_along(&[&walls[..], &walls[..1]].concat());
        if marks.reached(Beat::Bound) {
            let line = |ends: [f64; 2]| ends.map(|alpha_j| axes.at(on_line(update, alpha_j)));
            let whole = line([-10.0 * high, 10.0 * high]);
            figure.dashed(&whole, theme.muted.mix(0.7), 1.0, 4.0);
            let segment = line([update.low, update.high.unwrap_or(far[1]).min(far[1])]);
            figure.path(&segment, theme.ink, 1.75);
            figure.reserve_along(&whole);
            let constraint = match is_one_class {
                true => "Σα = νn",
                false if dual.is_doubled() => "Σα = Σα*",
                false => "Σαy = 0",
            };
            figure.name(&axes.area.path(&whole), constraint, theme.muted);
        }
    });
    let (names, dots) = (update.pair.map(|k| multiplier(dual, k)), Dots::new(update, marks, climb));
    let ticks = [0, 1].map(|axis| axes.ticks(axis, (high - low) / 5.0));
    axes.draw_named(figure, ticks, [0, 1].map(|side| (&*names[side], Some(theme.pair[side]))));
    let place = |alpha_j: f64| axes.at(on_line(update, alpha_j));
    if let Some(now) = dots.solid {
        let way = [update.old_alpha[1], now].map(place);
        (0..2).for_each(|side| shadow(figure, &axes, side, way, theme.pair[side]));
        figure.path(&way, theme.accent, TRAIL);
    }
    dots.draw(figure, language, axes.area, &place);
    for (corner, upper) in [([upper[0], 0.0], upper[0]), ([0.0, upper[1]], upper[1])] {
        if axes.area.contains(axes.at(corner)) {
            figure.tag(axes.at(corner), 0.0, &bound_name(run, upper), theme.muted, CENTRE);
        }
    }
}

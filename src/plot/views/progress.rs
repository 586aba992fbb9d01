use plotters::style::Color;

use super::axes::{Axes, spanning};
use crate::explain::{Language, Word};
use crate::plot::figure::CENTRE;
use crate::plot::{Figure, Xy};
use crate::session::Run;

/// The most positions of the history that are drawn.
const SAMPLES: usize = 300;

fn axes(size: Xy, run: &Run, values: [f64; 2]) -> Axes {
    Axes::new(size, [[0.0, run.log().len().max(1) as f64], values])
}

/// The position in the history under a pixel of the progress chart.
pub fn position_at(size: Xy, run: &Run, x: f64) -> usize {
    (axes(size, run, [0.0, 1.0]).value_at([x, 0.0])[0].round() as usize).min(run.log().len())
}

/// Primal and dual over the whole history, closing on each other.
pub(in crate::plot) fn progress(figure: &mut Figure, run: &Run, language: Language) {
    let (theme, last) = (figure.theme, run.log().len());
    let count = last.clamp(1, SAMPLES);
    let positions = || (0..=count).map(|k| k * last / count);
    let (dual, primal) = (|at| run.standing_at(at).dual_objective, |at| run.standing_at(at).primal_objective);
    // The primal starts far up; the scale is set by where the two meet.
    let [low, high] = spanning([0.0, dual(0).max(-dual(last).abs()), dual(last)], 0.0);
    let nearest = positions().filter_map(primal).fold(f64::INFINITY, f64::min);
    let farthest = positions().filter_map(primal).fold(high, f64::max);
    let axes = axes(figure.size, run, [low, 1.12 * farthest.min((2.2 * high).max(nearest.min(8.0 * high)))]);
    let place = |at: usize, value: f64| axes.at([at as f64, value]);

    figure.within(axes.area, |figure| {
        let samples: Vec<usize> = positions().collect();
        for stretch in samples.split(|&at| primal(at).is_none()) {
            let upper: Vec<Xy> = stretch.iter().filter_map(|&at| Some(place(at, primal(at)?))).collect();
            let lower = stretch.iter().rev().map(|&at| place(at, dual(at)));
            figure.polygon(&upper.iter().copied().chain(lower).collect::<Vec<_>>(), theme.ink.mix(0.06));
            figure.path(&upper, theme.second, 2.0);
        }
        figure.path(&positions().map(|at| place(at, dual(at))).collect::<Vec<_>>(), theme.ink, 2.0);
    });
    let numbered = |(tick, _): (f64, String)| {
        Some((tick, run.step_at(Some(tick as usize).filter(|&at| at <= last)?).to_string()))
    };
    axes.draw(
        figure,
        [axes.ticks(0, 1.0).into_iter().filter_map(numbered).collect(), axes.ticks(1, 0.0)],
        [language.say(Word::Steps), ""],
    );

    let (now, primal_word) =
        (run.position(), if run.problem().c().is_finite() { Word::Primal } else { Word::PrimalBound });
    let x = place(now, 0.0)[0];
    figure.path(&[[x, axes.area.min[1]], [x, axes.area.max[1]]], theme.ink.mix(0.35), 1.0);
    let mut key = [axes.area.min[0], 10.0];
    for (value, word, colour) in
        [(primal(now), primal_word, theme.second), (Some(dual(now)), Word::Dual, theme.ink)]
    {
        if let Some(at) = value.map(|value| place(now, value)).filter(|&at| axes.area.grown(1.0).contains(at))
        {
            figure.dot(at, 4.0, colour);
        }
        let text = format!(
            "{} {}",
            language.say(word),
            value.map_or("—".into(), |value| crate::explain::decimal(value, 5))
        );
        figure.text(key, &text, colour, crate::plot::figure::LEFT);
        key[0] += CENTRE.width(&text) + 16.0;
    }
    if run.log().last().is_some_and(|entry| entry.pair().is_none()) {
        figure.tag(place(last, dual(last)), 8.0, language.say(Word::Jump), theme.muted, CENTRE);
    }
}

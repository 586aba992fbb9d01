use plotters::style::Color;

use super::axes::Axes;
use crate::explain::{Beat, Language, Word, decimal};
use crate::plot::camera::round_step;
use crate::plot::figure::{CENTRE, LEFT};
use crate::plot::{Figure, Marks, Xy};
use crate::session::Run;

/// The most positions of the history that are drawn.
const SAMPLES: usize = 300;

fn axes(size: Xy, run: &Run) -> Axes {
    Axes::new(size, [[0.0, run.log().len().max(1) as f64], [0.0, 1.0]])
}

/// The position in the history under a pixel of the progress chart.
pub fn position_at(size: Xy, run: &Run, x: f64) -> usize {
    (axes(size, run).value_at([x, 0.0])[0].round() as usize).min(run.log().len())
}

/// Primal and dual over the whole history, closing on each other.
pub(in crate::plot) fn progress(figure: &mut Figure, run: &Run, marks: &Marks, language: Language) {
    let (theme, last) = (figure.theme, run.log().len());
    let now = marks.position(run, Beat::Bias);
    let count = last.clamp(1, SAMPLES);
    let positions = || (0..=count).map(|k| k * last / count);
    let (dual, primal) = (|at| run.standing_at(at).dual_objective, |at| run.standing_at(at).primal_objective);
    // The primal starts far up, so the scale is squeezed: the best dual is halfway up, and ∞ at the top.
    let middle = Some(dual(last)).filter(|&dual| dual > 0.0).unwrap_or(1.0);
    let height = |value: f64| value.max(0.0) / (value.max(0.0) + middle);
    let axes = axes(figure.size, run);
    let place = |at: usize, value: f64| axes.at([at as f64, height(value)]);
    let round = round_step(middle / 1.5);
    let heights = vec![(0.0, "0".into()), (height(round), decimal(round, 1)), (1.0, "∞".into())];

    figure.within(axes.area.grown(2.0), |figure| {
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
        [axes.ticks(0, 1.0).into_iter().filter_map(numbered).collect(), heights],
        [language.say(Word::Steps), ""],
    );

    let primal_word = if run.dual().c().is_finite() { Word::Primal } else { Word::PrimalBound };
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
        let text = format!("{} {}", language.say(word), value.map_or("—".into(), |value| decimal(value, 5)));
        figure.text(key, &text, colour, LEFT);
        key[0] += CENTRE.width(&text) + 16.0;
    }
    if run.log().last().is_some_and(|entry| entry.pair().is_none()) {
        figure.tag(place(last, dual(last)), 8.0, language.say(Word::Jump), theme.muted, CENTRE);
    }
}

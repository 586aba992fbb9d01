use super::axes::{Axes, spanning};
use crate::Rule;
use crate::explain::{Language, Word, decimal};
use crate::plot::legend::Swatch;
use crate::plot::{Figure, Xy};
use crate::session::Race;

/// Each rule's duality gap against its steps, both on log scales.
pub(in crate::plot) fn race(figure: &mut Figure, race: &Race, language: Language) {
    let theme = figure.theme;
    let gaps = || race.laps().iter().flat_map(|lap| &lap.gaps);
    // A gap of zero, or of rounding, sits on the floor.
    let largest = gaps().map(|&(_, gap)| gap).fold(0.0, f64::max);
    let floor = if largest > 0.0 { 1e-7 * largest } else { 1e-7 };
    let logs = |&(step, gap): &(usize, f64)| [(step as f64).log10(), gap.max(floor).log10()];
    let [across, up] = [0, 1].map(|axis| spanning(gaps().map(|gap| logs(gap)[axis]), 0.04));
    let lines = race.laps().iter().map(|lap| match lap.rule {
        Rule::SecondOrder => (lap, Word::SecondOrder, theme.ink, false),
        Rule::MaxViolating => (lap, Word::MaxViolating, theme.second, false),
        Rule::Platt => (lap, Word::Platt, theme.muted, true),
        Rule::Simplified => (lap, Word::Simplified, theme.tint(theme.second, 0.6), true),
    });
    for (_, word, colour, dashed) in lines.clone() {
        figure
            .key(if dashed { Swatch::Dashed(colour) } else { Swatch::Line(colour, 2.0) }, language.say(word));
    }
    let mut axes = Axes::new(figure.size, [[0.0, across[1].max(1.0)], [up[0].floor(), up[1].ceil()]]);
    axes.area.min = [52.0, axes.area.min[1] + figure.legend()];
    let powers = |axis| {
        axes.ticks(axis, 1.0).into_iter().map(|(tick, _)| (tick, decimal(10f64.powf(tick), 1))).collect()
    };
    axes.draw(figure, [powers(0), powers(1)], [language.say(Word::Steps), language.say(Word::Gap)]);

    for (lap, _, colour, dashed) in lines.rev() {
        let curve: Vec<Xy> = lap.gaps.iter().map(|gap| axes.at(logs(gap))).collect();
        if dashed {
            figure.dashed(&curve, colour, 1.5, 4.0)
        } else {
            figure.path(&curve, colour, 2.0)
        }
        curve.last().inspect(|&&end| figure.dot(end, 4.0, colour));
    }
}

use super::axes::{Axes, spanning};
use crate::Rule;
use crate::explain::{Language, Word, decimal};
use crate::plot::figure::LEFT;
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
    let mut axes = Axes::new(figure.size, [[0.0, across[1].max(1.0)], [up[0].floor(), up[1].ceil()]]);
    axes.area.min[1] += 40.0;
    let powers = |axis| {
        axes.ticks(axis, 1.0).into_iter().map(|(tick, _)| (tick, decimal(10f64.powf(tick), 1))).collect()
    };
    axes.draw(figure, [powers(0), powers(1)], [language.say(Word::Steps), language.say(Word::Gap)]);

    for (place, lap) in race.laps().iter().enumerate().rev() {
        let (word, colour, dashed) = match lap.rule {
            Rule::SecondOrder => (Word::SecondOrder, theme.ink, false),
            Rule::MaxViolating => (Word::MaxViolating, theme.second, false),
            Rule::Platt => (Word::Platt, theme.muted, true),
            Rule::Simplified => (Word::Simplified, theme.tint(theme.second, 0.6), true),
        };
        let key = [24.0 + (place / 2) as f64 * figure.size[0] * 0.56, 30.0 + (place % 2) as f64 * 18.0];
        let curve: Vec<Xy> = lap.gaps.iter().map(|gap| axes.at(logs(gap))).collect();
        for line in [&curve[..], &[key, [key[0] + 24.0, key[1]]]] {
            if dashed { figure.dashed(line, colour, 2.0, 5.0) } else { figure.path(line, colour, 2.25) }
        }
        curve.last().inspect(|&&end| figure.dot(end, 4.0, colour));
        figure.text([key[0] + 30.0, key[1]], language.say(word), theme.ink, LEFT);
    }
}

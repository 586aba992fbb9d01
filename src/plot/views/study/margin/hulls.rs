//! The distance between the classes' α-weighted means, which SMO brings down to the gap between the hulls.

use plotters::style::Color;

use super::Exhibit;
use crate::Standing;
use crate::explain::Beat;
use crate::plot::figure::HAIRLINE;
use crate::plot::legend::Swatch;
use crate::plot::views::axes::Axes;
use crate::plot::views::excuse;
use crate::plot::{Figure, Xy};
use crate::study::distance_of_means;

/// The most positions of the history that are drawn.
const SAMPLES: usize = 200;

type Measure = fn(&Standing) -> Option<f64>;

pub(in crate::plot::views::study) fn hull_gap(figure: &mut Figure, exhibit: &Exhibit) {
    let (theme, run, last) = (figure.theme, exhibit.run, exhibit.run.log().len());
    let Some(gap) = distance_of_means(&run.standing_at(last)) else {
        return excuse(figure, exhibit.say("the two means are not apart", "两个均值还没有分开"));
    };
    let series: [(Measure, _, _); 2] = [
        (Standing::margin_width, theme.ink, exhibit.say("the band's width, 2/‖w‖", "间隔宽度 2/‖w‖")),
        (distance_of_means, theme.second, exhibit.say("from c₋ to c₊", "c₋ 到 c₊ 的距离")),
    ];
    series.iter().for_each(|&(_, colour, name)| figure.key(Swatch::Line(colour, 2.25), name));
    let top = figure.legend();
    let positions = || (0..=SAMPLES.min(last)).map(|k| k * last / SAMPLES.min(last).max(1));
    let highest = positions().filter_map(|at| distance_of_means(&run.standing_at(at))).fold(gap, f64::max);
    let width = run.standing_at(last).margin_width().unwrap_or(0.0);
    let mut axes =
        Axes::new(figure.size, [[0.0, 1.04 * last.max(1) as f64], [0.0, 1.15 * highest.max(width)]]);
    axes.area.min[1] = top + 22.0;
    let now = exhibit.marks.position(run, Beat::Clip);
    figure.within(axes.area.grown(5.0), |figure| {
        figure.path(&axes.ranges[1].map(|y| axes.at([now as f64, y])), theme.ink.mix(0.25), HAIRLINE);
        for ((measure, colour, _), radius) in series.into_iter().zip([6.5, 4.0]) {
            let place = |at: usize| Some(axes.at([at as f64, measure(&run.standing_at(at))?]));
            figure.path(&positions().filter_map(place).collect::<Vec<Xy>>(), colour, 2.25);
            place(now).into_iter().for_each(|at| figure.dot(at, radius, colour));
        }
    });
    let numbered = |(tick, _): (f64, String)| {
        Some((tick, run.step_at(Some(tick as usize).filter(|&at| at <= last)?).to_string()))
    };
    axes.draw(
        figure,
        [axes.ticks(0, 1.0).into_iter().filter_map(numbered).collect(), axes.ticks(1, 0.0)],
        [exhibit.say("step", "步数"), ""],
    );
}

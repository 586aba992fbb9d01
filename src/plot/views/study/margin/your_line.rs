//! The reader's line on the plot: its band, the points that stop or cross it, and its grips.

use plotters::style::Color;

use super::{Exhibit, foot, level_line, strip};
use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::figure::HAIRLINE;
use crate::plot::legend::Swatch;
use crate::plot::views::study::mark_radius;
use crate::plot::{Camera, Figure, Xy, between, dot, minus, plus, times, unit};
use crate::study::{Contest, Plane};

/// The most points whose slack is drawn, and the most mistakes that are crossed. More would drown the plot.
const MAX_MARKED: usize = 200;
const MAX_CROSSED: usize = 20;

/// The pixels of a line's pivot and of its two knobs, unless it is out of view.
/// The pivot slides along the line as far as it must for the knobs to stay in view.
pub fn line_grips(camera: &Camera, [x, y, angle]: [f64; 3]) -> Option<[Xy; 3]> {
    let plane = Plane::through([x, y], angle);
    let inner = Rect::sized(camera.size()).grown(-24.0);
    let [from, to] = inner.zero_line(|at| plane.f(camera.to_data(at)))?;
    let along = unit(minus(to, from));
    let span = dot(minus(to, from), along);
    let arm = (0.3 * camera.size()[0].min(camera.size()[1])).min(span / 2.0);
    let offset = dot(minus(camera.projection()([x, y]), from), along).max(arm).min(span - arm);
    let pivot = between(from, to, offset / span);
    (span > 1.0).then(|| [0.0, -arm, arm].map(|reach| plus(pivot, times(along, reach))))
}

pub(in crate::plot::views::study) fn your_band(figure: &mut Figure, exhibit: &Exhibit) {
    let Exhibit { camera, choices, .. } = *exhibit;
    let Some(game) = exhibit.studio.findings.play(exhibit.run, choices) else { return };
    let (colour, score, project) = (figure.theme.second, game.yours, camera.projection());
    let (plane, edge) = (score.plane, choices.motion);
    // Beside SMO's line, with all that the plot says about that, the band is enough.
    let is_alone = choices.hides_model();
    if score.width > 0.0 && score.width.is_finite() {
        strip(figure, camera, plane, edge, colour);
        for line in [-edge, edge].map(|level| level_line(figure, camera, plane, level)).concat() {
            figure.path(&line, colour.mix(0.7), HAIRLINE);
        }
        figure.key(Swatch::Area(colour.mix(0.2)), exhibit.say("your band", "你的间隔带"));
        let grips = line_grips(camera, game.line).filter(|_| edge >= 1.0 && is_alone);
        if let Some(at) = grips.map(|[pivot, knob, _]| camera.to_data(between(pivot, knob, 0.5))) {
            let [from, to] = [-1.0, 1.0].map(|level| foot(camera, plane, at, level));
            figure.bracket(from, to, &decimal(score.width, 3), colour);
        }
    }
    if game.contest == Contest::Cost && is_alone {
        let short = exhibit.fit.members.iter().filter(|member| plane.margin(member) < edge);
        let count = short.clone().count();
        // Together they should not outweigh the points.
        let strength = (12.0 / count as f64).clamp(0.15, 0.55);
        for member in short.take_while(|_| count <= MAX_MARKED) {
            figure.key(
                Swatch::Line(exhibit.colour(figure, 1).mix(0.55), HAIRLINE),
                exhibit.say("slack ξ", "松弛变量 ξ"),
            );
            let ends = [project(member.at), foot(camera, plane, member.at, f64::from(member.y) * edge)];
            figure.path(&ends, exhibit.colour(figure, member.y).mix(strength), HAIRLINE);
        }
    } else if game.contest == Contest::Width && score.wrong == 0 && edge >= 1.0 {
        let touched = project(exhibit.fit.members[score.nearest].at);
        figure.circle(touched, 13.0, colour, Some(2.0));
        figure.reserve(touched, 14.0);
        figure.key(Swatch::Ring(colour), exhibit.say("stops the band", "挡住间隔带的点"));
    }
    let line = level_line(figure, camera, Plane::through([game.line[0], game.line[1]], game.line[2]), 0.0);
    for line in &line {
        figure.path(line, colour, 3.0);
        figure.reserve_along(line);
    }
    figure.name(&line, exhibit.say("your line", "你的直线"), colour);
}

pub(in crate::plot::views::study) fn your_grips(figure: &mut Figure, exhibit: &Exhibit) {
    let Some(game) = exhibit.studio.findings.play(exhibit.run, exhibit.choices) else { return };
    // Once SMO's line is on show, a cross means that it is the one that errs.
    if exhibit.choices.hides_model() && (1..=MAX_CROSSED).contains(&game.yours.wrong) {
        for member in exhibit.fit.members.iter().filter(|member| game.yours.plane.margin(member) <= 0.0) {
            figure
                .cross(exhibit.camera.projection()(member.at), mark_radius(exhibit.fit.members.len()) + 1.0);
        }
        figure.key(Swatch::Cross, exhibit.say("on the wrong side", "在错误一侧"));
    }
    let (Some([pivot, knobs @ ..]), theme) = (line_grips(exhibit.camera, game.line), figure.theme) else {
        return;
    };
    figure.dot(pivot, 7.5, theme.second);
    figure.reserve(pivot, 10.0);
    for knob in knobs {
        figure.dot(knob, 8.0, theme.second);
        figure.circle(knob, 5.5, theme.paper, None);
        // Two arrows across the line show that a knob swings it.
        let [dx, dy] = unit(minus(knob, pivot));
        for side in [1.0, -1.0] {
            let place =
                |out: f64, back: f64| plus(knob, [-dy * side * out - dx * back, dx * side * out - dy * back]);
            figure.polygon(&[place(19.0, 1.5), place(12.0, 5.0), place(12.5, -4.0)], theme.second);
        }
        figure.reserve(knob, 18.0);
    }
}

//! Multiplying (w, b) by a number: the line stays, and the ±1 lines move.

use plotters::style::Color;

use super::{Exhibit, foot, level_line, strip};
use crate::explain::decimal;
use crate::plot::figure::{CENTRE, HAIRLINE, LEFT};
use crate::plot::views::axes::Axes;
use crate::plot::views::excuse;
use crate::plot::views::study::{MAX_POINTS, mark_radius};
use crate::plot::{Figure, between, length, minus, plus};
use crate::study::{Member, Plane};

const SIDES: [(i8, &str); 2] = [(1, "+1"), (-1, "−1")];

fn width_label(plane: Plane) -> String {
    format!("2/‖w‖ = {}", decimal(2.0 / plane.norm(), 4))
}

pub(in crate::plot::views::study) fn rescaled(figure: &mut Figure, exhibit: &Exhibit) {
    let Some(scaled) = exhibit.studio.findings.rescaled(exhibit.run, exhibit.choices) else { return };
    let (theme, camera, plane) = (figure.theme, exhibit.camera, scaled.plane);
    let project = camera.projection();
    strip(figure, camera, plane, 1.0, theme.muted);
    for (y, level) in SIDES {
        let (colour, edge) = (exhibit.colour(figure, y), f64::from(y));
        let line = level_line(figure, camera, plane, edge);
        line.iter().for_each(|line| figure.dashed(line, colour, 1.75, 7.0));
        line.iter().for_each(|line| figure.reserve_along(line));
        figure.name(&line, &format!("w·x + b = {level}"), colour);
    }
    let boundary = level_line(figure, camera, plane, 0.0);
    boundary.iter().for_each(|line| figure.path(line, theme.ink, 2.5));
    boundary.iter().for_each(|line| figure.reserve_along(line));
    figure.name(&boundary, "w·x + b = 0", theme.ink);

    let anchor = &exhibit.fit.members[scaled.anchor];
    let (at, below) = (project(anchor.at), foot(camera, plane, anchor.at, 0.0));
    figure.path(&[at, below], theme.second, 2.0);
    figure.reserve_along(&[at, below]);
    figure.circle(at, 13.0, theme.second, Some(2.0));
    figure.reserve(at, 14.0);
    figure.tag(
        at,
        14.0,
        &format!("y·f(x) = {}", decimal(plane.margin(anchor), 3)),
        theme.second,
        CENTRE.strong(),
    );
    // The bracket stands on whichever half of the line that point is not.
    if let Some(line) = boundary.first() {
        let places = [0.3, 0.7].map(|share| between(line[0], line[1], share));
        let away = |k: usize| length(minus(places[k], below));
        let place = camera.to_data(places[usize::from(away(1) > away(0))]);
        let [from, to] = [-1.0, 1.0].map(|level| foot(camera, plane, place, level));
        figure.bracket(from, to, &width_label(plane), theme.ink);
    }
}

/// f along a walk straight across the line. Its slope is ‖w‖, so it rises by 2 in a run of 2/‖w‖.
pub(in crate::plot::views::study) fn slope(figure: &mut Figure, exhibit: &Exhibit) {
    let Some(scaled) = exhibit.studio.findings.rescaled(exhibit.run, exhibit.choices) else {
        return excuse(figure, exhibit.say("there is no line to scale", "没有可以缩放的直线"));
    };
    let (theme, plane, anchor) = (figure.theme, scaled.plane, &exhibit.fit.members[scaled.anchor]);
    let (norm, distance) = (plane.norm(), |member: &Member| plane.f(member.at) / plane.norm());
    // The axes hold still while the scale changes, so that only the slope is seen to.
    let reach = 2.6 * distance(anchor).abs();
    let mut axes = Axes::new(figure.size, [[-reach, reach], [-3.4, 3.4]]);
    axes.area.max[1] -= 14.0;
    let points = exhibit.sample(figure, MAX_POINTS);
    figure.within(axes.area, |figure| {
        for (y, _) in SIDES {
            let level = [-reach, reach].map(|x| axes.at([x, f64::from(y)]));
            figure.dashed(&level, exhibit.colour(figure, y), 1.25, 5.0);
        }
        for axis in [[[-reach, 0.0], [reach, 0.0]], [[0.0, -4.0], [0.0, 4.0]]] {
            figure.path(&axis.map(|at| axes.at(at)), theme.ink.mix(0.18), HAIRLINE);
        }
        let [low, corner, high] =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]].map(|[x, y]| axes.at([x / norm, y]));
        figure.polygon(&[low, corner, high], theme.ink.mix(0.08));
        figure.path(&[low, corner, high], theme.ink, 1.5);
        let line = [-reach, reach].map(|x| axes.at([x, norm * x]));
        figure.path(&line, theme.ink, 2.5);
        figure.reserve_along(&line);
        figure.text(
            plus(corner, [7.0, (high[1] - corner[1]) / 4.0]),
            exhibit.say("rise 2", "升高 2"),
            theme.ink,
            LEFT,
        );
        let run = format!("{} {}", exhibit.say("run", "跨度"), width_label(plane));
        figure.text([axes.at([0.0; 2])[0] - 8.0, corner[1] + 14.0], &run, theme.ink, LEFT.strong());
        let slope = format!("{} ‖w‖ = {}", exhibit.say("slope", "斜率"), decimal(norm, 4));
        figure.text(plus(axes.area.min, [10.0, 14.0]), &slope, theme.ink, LEFT.strong());
        for member in points.iter().chain([anchor]) {
            let at = axes.at([distance(member), plane.f(member.at)]);
            exhibit.point(figure, &Member { weight: 0.0, ..*member }, at, mark_radius(points.len()));
        }
        figure.circle(axes.at([distance(anchor), plane.f(anchor.at)]), 11.0, theme.second, Some(2.0));
    });
    axes.draw(figure, [axes.ticks(0, 0.0), axes.ticks(1, 1.0)], [exhibit.say("distance", "距离"), "w·x + b"]);
}

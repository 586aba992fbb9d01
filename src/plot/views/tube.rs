//! Regression's tube: the bracket that measures ε, and the knob that sets it.

use super::field::contours;
use crate::Task;
use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::picture::{Field, Picture};
use crate::plot::{Camera, Figure, Xy};

/// The radius of the knob.
const KNOB: f64 = 7.0;
/// How far right of the last point the knob stands, so that it is never mistaken for one.
const CLEARANCE: f64 = 36.0;

/// The pixels of the curve and of the tube's edge where the knob stands: right of the points, or as near
/// there as the edge is in view. It is on the upper edge if it can be.
pub(in crate::plot) fn knob(picture: &Picture, camera: &Camera) -> Option<[Xy; 2]> {
    let (&Task::Regress { epsilon }, Field::Curve(..)) = (picture.problem.task(), &picture.field) else {
        return None;
    };
    let (project, size) = (camera.projection(), camera.size());
    let view = Rect { min: [30.0, 56.0], max: [size[0] - 22.0, size[1] - 30.0] };
    let start = (project(picture.problem.bounds().max)[0] + CLEARANCE)
        .clamp(0.5 * view.max[0], view.max[0].max(0.5 * view.max[0]));
    let at = |side: f64, k: u16| {
        let x1 = camera.to_data([start - 8.0 * f64::from(k), 0.0])[0];
        let f = picture.field.at([x1, 0.0]);
        [f, f + side * epsilon].map(|x2| project([x1, x2]))
    };
    let places = [1.0, -1.0].into_iter().flat_map(|side| (0..(start / 8.0) as u16).map(move |k| at(side, k)));
    places.into_iter().find(|&[_, edge]| view.contains(edge))
}

/// The tube as one polygon.
pub(super) fn band(field: &Field, camera: &Camera, epsilon: f64) -> Vec<Xy> {
    let [lower, upper] = [-epsilon, epsilon].map(|level| contours(field, camera, level).concat());
    lower.into_iter().chain(upper.into_iter().rev()).collect()
}

pub(super) fn draw_knob(figure: &mut Figure, picture: &Picture, camera: &Camera) {
    let (Some([curve, edge]), &Task::Regress { epsilon }) = (knob(picture, camera), picture.problem.task())
    else {
        return;
    };
    let theme = figure.theme;
    figure.path(&[curve, edge], theme.ink, 1.25);
    figure.reserve_along(&[curve, edge]);
    figure.circle(edge, KNOB + 1.5, theme.paper, None);
    figure.circle(edge, KNOB + 1.5, theme.ink, Some(1.5));
    for way in [-1.0, 1.0] {
        let corners = [[0.0, 6.0], [3.2, 1.4], [-3.2, 1.4]];
        figure.polygon(&corners.map(|[x, y]| [edge[0] + x, edge[1] + way * y]), theme.ink);
    }
    figure.reserve(edge, KNOB + 3.0);
    let text = format!("ε = {}", decimal(epsilon, 3));
    figure.tag(edge, KNOB + 3.0, &text, theme.ink, crate::plot::figure::CENTRE.medium());
}

//! The geometry of one dual's f on the plot: its contours, the arrow w and the margin's width.

use plotters::style::Color;

use crate::explain::decimal;
use crate::plot::clip::{Rect, keep};
use crate::plot::field::{Field, columns};
use crate::plot::figure::CENTRE;
use crate::plot::lattice::{joined, thinned};
use crate::plot::room::Footprint;
use crate::plot::{Camera, Figure, Light, Xy, between, dot, length, minus, plus, times};

/// The strength of the tint beyond the margin, and inside it.
pub(super) const TINTS: [f64; 2] = [0.17, 0.06];
/// The width of the boundary.
pub(super) const BOUNDARY: f64 = 2.25;

/// f(x) = w·x + b as a function of the pixel.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    centre: Xy,
    at_centre: f64,
    per_pixel: Xy,
    /// w itself, in pixels.
    pub w: Xy,
}

impl Slope {
    pub fn of(field: &Field, camera: &Camera) -> Option<Self> {
        let &Field::Plane { w, b } = field else { return None };
        let (pitch, centre) = (camera.pitch(), camera.centre());
        Some(Self {
            centre: camera.projection()(centre),
            at_centre: dot(w, centre) + b,
            per_pixel: [w[0] * pitch[0], w[1] * pitch[1]],
            w: [w[0] / pitch[0], w[1] / pitch[1]],
        })
    }

    pub fn f(&self, at: Xy) -> f64 {
        self.at_centre + dot(self.per_pixel, minus(at, self.centre))
    }

    /// Where f is `level`, going along w from `at`.
    pub fn foot(&self, at: Xy, level: f64) -> Xy {
        plus(at, times(self.w, (level - self.f(at)) / dot(self.per_pixel, self.w)))
    }
}

/// The curves along which f is `level`; in regression, along which x₂ is f + `level`.
pub(super) fn contours(field: &Field, camera: &Camera, level: f64) -> Vec<Vec<Xy>> {
    match (field, Slope::of(field, camera)) {
        (Field::Sampled(_, lattice), _) => lattice.contours(level),
        (Field::Curve(_, values), _) => {
            let height = |f: f64| camera.projection()([0.0, f + level])[1].clamp(-1e9, 1e9);
            vec![thinned(columns(camera).zip(values).map(|(x, &f)| [x, height(f)]))]
        }
        (_, Some(slope)) => Rect::sized(camera.size())
            .grown(4.0)
            .zero_line(|at| slope.f(at) - level)
            .map(Vec::from)
            .into_iter()
            .collect(),
        _ => Vec::new(),
    }
}

/// The region where f is at least `level`, as one polygon. `curves` are its contours there.
pub(super) fn region(field: &Field, camera: &Camera, level: f64, curves: &[Vec<Xy>]) -> Vec<Xy> {
    let whole = Rect::sized(camera.size()).grown(4.0).corners();
    match (field, Slope::of(field, camera)) {
        (_, Some(slope)) => keep(&whole, |at| slope.f(at) - level),
        (&Field::Constant(b), _) if b >= level => whole.to_vec(),
        _ => joined(curves),
    }
}

/// The way from a pixel to where f is `level`, by the steepest path, if that arrives.
pub(super) fn way_to(field: &Field, camera: &Camera, from: Xy, level: f64) -> Option<Vec<Xy>> {
    match field {
        Field::Sampled(_, lattice) => lattice.climb(from, level),
        _ => Slope::of(field, camera).map(|slope| vec![from, slope.foot(from, level)]),
    }
}

/// Whether any of some curves is in view.
pub(super) fn is_seen(figure: &Figure, curves: &[Vec<Xy>]) -> bool {
    let view = Rect::sized(figure.size);
    curves.iter().flat_map(|curve| curve.windows(2)).any(|ends| view.segment(ends[0], ends[1]).is_some())
}

/// The place on the boundary, nearest the first of `shares` of its length from the bottom left, from
/// which the segment that `reach` gives is in view and clear of points.
fn clear_place(
    figure: &Figure,
    line: &[Xy],
    shares: &[f64],
    reach: impl Fn(Xy) -> [Xy; 2],
) -> Option<[Xy; 2]> {
    let is_forwards = line[0][1] - 0.6 * line[0][0] > line[1][1] - 0.6 * line[1][0];
    let view = Rect { min: [16.0, 50.0], max: minus(figure.size, [8.0, 24.0]) };
    let segments = shares
        .iter()
        .map(|&share| reach(between(line[0], line[1], if is_forwards { share } else { 1.0 - share })));
    let in_view = segments.filter(|ends| ends.iter().all(|&end| view.contains(end)));
    let cost = |&[from, to]: &[Xy; 2]| {
        let span = minus(to, from);
        let (centre, half) = (between(from, to, 0.5), [length(span) / 2.0 + 4.0, 16.0]);
        let lines = figure.room.cost(Footprint { centre, half, angle: span[1].atan2(span[0]) });
        // Any place crosses the boundary and the margins; only much more line than that counts against it.
        lines.map_or(u32::MAX, |lines| (lines - 100.0).max(0.0) as u32 / 25)
    };
    in_view.min_by_key(cost)
}

/// The bracket across the band, with its width.
pub(super) fn bracket(figure: &mut Figure, slope: &Slope, boundary: &[Vec<Xy>], width: f64) {
    let shares = [0.2, 0.15, 0.26, 0.1, 0.32, 0.38, 0.06, 0.44, 0.5, 0.62, 0.7, 0.8];
    let across = |at: Xy| [-1.0, 1.0].map(|level| slope.foot(at, level));
    if let Some([from, to]) = boundary.first().and_then(|line| clear_place(figure, line, &shares, across)) {
        figure.bracket(from, to, &format!("2/‖w‖ = {}", decimal(width, 3)), figure.theme.ink);
        [from, between(from, to, 0.5), to].into_iter().for_each(|at| figure.reserve(at, 2.0));
    }
}

/// The arrow w from the boundary, at its true length unless that is unreadable.
pub(super) fn arrow(figure: &mut Figure, slope: &Slope, boundary: &[Vec<Xy>], light: Option<Light>) {
    let shown = length(slope.w).clamp(34.0, (0.25 * figure.size[0].min(figure.size[1])).max(34.0));
    let span = times(slope.w, shown / length(slope.w));
    let shares = [0.56, 0.5, 0.62, 0.44, 0.68, 0.38, 0.74, 0.32, 0.8];
    let place =
        boundary.first().and_then(|line| clear_place(figure, line, &shares, |at| [at, plus(at, span)]));
    let (theme, Some([tail, head])) = (figure.theme, place) else { return };
    if light == Some(Light::W) {
        figure.path(&[tail, head], theme.glow.mix(0.55), 14.0);
    }
    figure.arrow(tail, head, theme.ink, 1.75);
    figure.reserve(head, 3.0);
    figure.tag(head, 2.0, "w", theme.ink, CENTRE.strong());
}

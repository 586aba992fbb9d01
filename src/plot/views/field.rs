//! The plot's decision function: its tint, boundary and margins, the arrow w and the margin's width.
//!
//! Under every kernel the tint is the colour of the class predicted, and is paler inside the margin.

use plotters::style::Color;

use crate::explain::{Language, decimal};
use crate::plot::clip::{Rect, keep};
use crate::plot::figure::{CENTRE, HAIRLINE};
use crate::plot::glyph::class_of;
use crate::plot::lattice::joined;
use crate::plot::legend::{NARROW, Swatch};
use crate::plot::picture::Field;
use crate::plot::room::Footprint;
use crate::plot::{Camera, Figure, Light, Xy, between, dot, length, minus, plus, times};

/// The strength of the tint beyond the margin, and inside it.
pub(super) const TINTS: [f64; 2] = [0.17, 0.06];
/// Margins longer than this many times the figure's width and height together are drawn thin.
const INTRICATE: f64 = 2.0;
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

/// The curves along which f is `level`.
pub(super) fn contours(field: &Field, camera: &Camera, level: f64) -> Vec<Vec<Xy>> {
    match (field, Slope::of(field, camera)) {
        (Field::Sampled(_, lattice), _) => lattice.contours(level),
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

/// The curves at −1, 0 and +1.
pub(super) type Margins = [Vec<Vec<Xy>>; 3];

/// Tints the plane by f, and returns the curves that this traced on the way.
pub(super) fn shade(figure: &mut Figure, field: &Field, camera: &Camera, has_margins: bool) -> Margins {
    let ([beyond, inside], theme) = (if has_margins { TINTS } else { [TINTS[0]; 2] }, figure.theme);
    let margins = [-1.0, 0.0, 1.0]
        .map(|level| if has_margins || level == 0.0 { contours(field, camera, level) } else { Vec::new() });
    match *field {
        Field::Flat => {}
        Field::Constant(b) if b.abs() < crate::TOLERANCE => {}
        Field::Constant(b) => figure.flood(
            theme.wash(usize::from(b < 0.0), if b.abs() < 1.0 - crate::TOLERANCE { inside } else { beyond }),
        ),
        _ => {
            figure.flood(theme.wash(class_of(-1), beyond));
            let layers = [(-1.0, -1, inside), (0.0, 1, inside), (1.0, 1, beyond)];
            for ((level, y, share), curves) in layers.into_iter().zip(&margins) {
                figure.polygon(&region(field, camera, level, curves), theme.wash(class_of(y), share));
            }
        }
    }
    margins
}

/// The boundary in ink, and the margins dashed in their classes' colours. `weight` scales their widths.
pub(super) fn lines(figure: &mut Figure, margins: &Margins, light: Option<Light>, weight: f64) {
    let theme = figure.theme;
    // Many windings read better in thinner lines, and a canvas paints those several times faster.
    let total = |curves: &[Vec<Xy>]| {
        curves
            .iter()
            .flat_map(|curve| curve.windows(2))
            .map(|ends| length(minus(ends[1], ends[0])))
            .sum::<f64>()
    };
    let is_intricate =
        total(&margins[0]) + total(&margins[2]) > INTRICATE * (figure.size[0] + figure.size[1]);
    let (width, dash) = if is_intricate { (HAIRLINE, 4.0) } else { (1.5 * weight, 6.0 * weight) };
    for (y, curves) in [(-1, &margins[0]), (1, &margins[2])] {
        for curve in curves {
            if light == Some(Light::Margins) {
                figure.path(curve, theme.glow.mix(0.55), 10.0);
            }
            figure.dashed(curve, theme.class(y), width, dash);
        }
    }
    margins[1].iter().for_each(|curve| figure.path(curve, theme.ink, BOUNDARY * weight));
    margins.iter().flatten().for_each(|curve| figure.reserve_along(curve));
}

/// Whether any of some curves is in view.
pub(super) fn is_seen(figure: &Figure, curves: &[Vec<Xy>]) -> bool {
    let view = Rect::sized(figure.size);
    curves.iter().flat_map(|curve| curve.windows(2)).any(|ends| view.segment(ends[0], ends[1]).is_some())
}

/// The legend's entries for the tint and the lines.
pub(super) fn describe(figure: &mut Figure, field: &Field, margins: &Margins, language: Language) {
    let theme = figure.theme;
    if is_seen(figure, &margins[1]) {
        figure.key(Swatch::Line(theme.ink, BOUNDARY), language.pick("boundary", "决策边界"));
    }
    if is_seen(figure, &margins[0]) || is_seen(figure, &margins[2]) {
        figure.key(Swatch::Dashes([theme.class(1), theme.class(-1)]), language.pick("margin", "间隔边界"));
    }
    if !matches!(field, Field::Flat) {
        figure.key(
            Swatch::Areas([0, 1].map(|class| theme.wash(class, 0.3))),
            language.pick("prediction", "预测"),
        );
    }
}

/// The lines' equations, along them.
pub(super) fn equations(figure: &mut Figure, field: &Field, margins: &Margins) {
    let (theme, is_narrow) = (figure.theme, figure.size[0] < NARROW);
    let f = if matches!(field, Field::Plane { .. }) && !is_narrow { "w·x + b" } else { "f" };
    for (curves, level, colour) in [
        (&margins[1], "0", theme.ink),
        (&margins[2], "+1", theme.class(1)),
        (&margins[0], "−1", theme.class(-1)),
    ] {
        figure.name(curves, &format!("{f} = {level}"), theme.legible(colour));
    }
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

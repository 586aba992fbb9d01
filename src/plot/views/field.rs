//! The plot's decision function: its shading, boundary, margins and the arrow w.

use plotters::style::{Color, RGBAColor};

use crate::plot::clip::{Rect, keep};
use crate::plot::figure::{CENTRE, Type};
use crate::plot::lattice::joined;
use crate::plot::picture::Field;
use crate::plot::{Camera, Figure, Light, Xy, between, length, minus, plus, times};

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
            centre: times(camera.size(), 0.5),
            at_centre: w[0] * centre[0] + w[1] * centre[1] + b,
            per_pixel: [w[0] * pitch[0], w[1] * pitch[1]],
            w: [w[0] / pitch[0], w[1] / pitch[1]],
        })
    }

    pub fn f(&self, at: Xy) -> f64 {
        let offset = minus(at, self.centre);
        self.at_centre + self.per_pixel[0] * offset[0] + self.per_pixel[1] * offset[1]
    }

    /// Where f is `level`, going along w from `at`.
    pub fn foot(&self, at: Xy, level: f64) -> Xy {
        plus(
            at,
            times(
                self.w,
                (level - self.f(at)) / (self.per_pixel[0] * self.w[0] + self.per_pixel[1] * self.w[1]),
            ),
        )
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

/// The curves at −1, 0 and +1.
pub(super) type Margins = [Vec<Vec<Xy>>; 3];

/// Shades the plane by f, and returns the curves that this traced on the way.
pub(super) fn shade(figure: &mut Figure, field: &Field, camera: &Camera) -> Margins {
    let (theme, whole) = (figure.theme, figure.clip.corners());
    let margins = [-1.0, 0.0, 1.0].map(|level| contours(field, camera, level));
    if let Some(slope) = Slope::of(field, camera) {
        for y in [1, -1] {
            let side = keep(&whole, |at| f64::from(y) * slope.f(at));
            figure.polygon(
                &keep(&side, |at| 1.0 - f64::from(y) * slope.f(at)),
                theme.tint(theme.class(y), 0.13),
            );
        }
    } else if matches!(field, Field::Sampled(..)) {
        let [far_below, far_above] = [-2.0, 2.0].map(|level| contours(field, camera, level));
        let layers = [
            (&far_below, -1, 0.15),
            (&margins[0], -1, 0.06),
            (&margins[1], 1, 0.06),
            (&margins[2], 1, 0.15),
            (&far_above, 1, 0.22),
        ];
        figure.flood(theme.tint(theme.negative, 0.22));
        for (rings, y, share) in layers {
            figure.polygon(&joined(rings), theme.tint(theme.class(y), share));
        }
    }
    margins
}

pub(super) fn lines(figure: &mut Figure, margins: &Margins, light: Option<Light>, weight: f64) {
    let theme = figure.theme;
    for (y, curves) in [(-1, &margins[0]), (1, &margins[2])] {
        for curve in curves {
            if light == Some(Light::Margins) {
                figure.path(curve, theme.glow.mix(0.55), 10.0);
            }
            figure.path(curve, theme.class(y), 1.75 * weight);
        }
    }
    margins[1].iter().for_each(|curve| figure.path(curve, theme.ink, 2.5 * weight));
}

/// Names a curve at the clearest of several places along it, starting from the top unless `low`.
pub(super) fn name(figure: &mut Figure, curves: &[Vec<Xy>], text: &str, colour: RGBAColor, low: bool) {
    let inner = Rect::sized(figure.size).grown(-42.0);
    let Some(curve) = curves.iter().flat_map(|curve| inner.path(curve)).max_by_key(Vec::len) else { return };
    let forwards = (curve[0][1] < curve[curve.len() - 1][1]) != low;
    let along = |share: f64| {
        let place = if forwards { share } else { 1.0 - share } * (curve.len() - 1) as f64;
        between(curve[place as usize], curve[place.ceil() as usize], place.fract())
    };
    if let Some(at) = figure.clearest(
        [0.02, 0.09, 0.16, 0.98, 0.91, 0.84, 0.25, 0.75, 0.35, 0.65, 0.5].map(along),
        text,
        CENTRE.strong(),
    ) {
        figure.label(at, text, colour, CENTRE.strong());
    }
}

pub(super) fn labels(figure: &mut Figure, field: &Field, margins: &Margins) {
    let (theme, f) = (figure.theme, if matches!(field, Field::Plane { .. }) { "w·x + b" } else { "f" });
    let is_narrow = figure.size[0] <= 480.0;
    for (curves, level, colour) in [
        (&margins[2], "+1", theme.positive),
        (&margins[0], "−1", theme.negative),
        (&margins[1], "0", theme.ink),
    ] {
        let text = format!("{f} = {level}").replace(' ', if is_narrow { "" } else { " " });
        name(figure, curves, &text, colour, is_narrow && level == "0");
    }
}

/// The arrow w from the boundary, at its true length unless that is unreadable.
pub(super) fn arrow(figure: &mut Figure, slope: &Slope, boundary: &[Vec<Xy>], light: Option<Light>) {
    let (theme, Some(line)) = (figure.theme, boundary.first()) else { return };
    let shown = length(slope.w).clamp(34.0, (0.25 * figure.size[0].min(figure.size[1])).max(34.0));
    let span = times(slope.w, shown / length(slope.w));
    let middles =
        [0.5, 0.62, 0.38, 0.74, 0.26].map(|share| plus(between(line[0], line[1], share), times(span, 0.6)));
    let Some(middle) = figure.clearest(middles, "　", Type { size: shown.min(60.0), ..CENTRE }) else {
        return;
    };
    let (tail, head) = (minus(middle, times(span, 0.6)), plus(middle, times(span, 0.4)));
    if light == Some(Light::W) {
        figure.path(&[tail, head], theme.glow.mix(0.55), 14.0);
    }
    figure.arrow(tail, head, theme.ink, 2.25);
    [-1.0, 1.0].into_iter().for_each(|level| figure.reserve(slope.foot(head, level), 6.0));
    figure.tag(head, 2.0, "w", theme.ink, CENTRE.strong().strong());
}

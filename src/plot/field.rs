//! One dual's function f over the part of the plane in view, in a form that can be drawn and blended.

use super::clip::Rect;
use super::lattice::Lattice;
use super::{Camera, Xy, dot, greater};
use crate::{DualProblem, Kernel, Model};

/// About how many samples of f a kernel's contours are traced from, unless its bumps are too narrow.
const SAMPLES: f64 = 7_000.0;
/// The most samples, which is what a frame can afford.
const MAX_SAMPLES: f64 = 32_000.0;
/// The pixels between the samples of a regression curve, and how far they go beyond each side of the figure.
const COLUMN: f64 = 2.0;
const OVERHANG: f64 = 12.0;

#[derive(Clone)]
pub(super) enum Field {
    /// There is none to draw.
    Flat,
    /// w = 0, so f is b everywhere: there is a prediction, but no boundary and no margin.
    Constant(f64),
    Plane {
        w: Xy,
        b: f64,
    },
    /// Valid for this camera only.
    Sampled(Camera, Lattice),
    /// A regression's f, which depends on x₁ alone, at each of this camera's [`columns`].
    Curve(Camera, Vec<f64>),
}

/// The pixels across the figure at which a regression curve is sampled.
pub(super) fn columns(camera: &Camera) -> impl Iterator<Item = f64> + use<> {
    let count = ((camera.size()[0] + 2.0 * OVERHANG) / COLUMN) as u32 + 1;
    (0..count).map(|k| f64::from(k) * COLUMN - OVERHANG)
}

/// The standard deviation of the kernel's bumps in pixels, or ∞ if it has none.
pub(super) fn bump(kernel: Kernel, camera: &Camera) -> f64 {
    let (Kernel::Rbf { gamma }, pitch) = (kernel, camera.pitch().map(f64::abs)) else { return f64::INFINITY };
    (2.0 * gamma).sqrt().recip() / pitch[0].max(pitch[1])
}

/// The pixels between samples of f, if the boundary runs where a bump has fallen to `depth` of its height.
pub(super) fn cell(kernel: Kernel, depth: f64, camera: &Camera) -> f64 {
    // There the bump falls by a factor of e in this distance, which cubic interpolation follows with one
    // sample. Its top needs one every 0.6 σ, and that is what the clamp at 0.25 gives.
    let wanted = bump(kernel, camera) / (-2.0 * depth.clamp(1e-6, 0.25).ln()).sqrt();
    let area = camera.size()[0] * camera.size()[1];
    // In whole pixels, so that one step's lattice is usually the next one's.
    wanted.clamp((area / MAX_SAMPLES).sqrt(), (area / SAMPLES).sqrt()).round().max(3.0)
}

/// Far outside the data a high power can overflow.
fn tamed(mut values: Vec<f64>) -> Vec<f64> {
    values.iter_mut().for_each(|f| *f = if f.is_nan() { 0.0 } else { f.clamp(-1e100, 1e100) });
    values
}

/// `share` of the way from one list to another, or the second if they are not of the same things.
pub(super) fn blend(from: &[f64], to: &[f64], share: f64) -> Vec<f64> {
    if from.len() != to.len() {
        return to.to_vec();
    }
    from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect()
}

impl Field {
    /// `w` is that of `alpha` under the linear kernel, and `None` under any other.
    pub fn new(
        dual: &impl AsRef<DualProblem>,
        alpha: &[f64],
        w: Option<Xy>,
        b: f64,
        camera: &Camera,
    ) -> Self {
        Self::with_cell(dual.as_ref(), alpha, w, b, camera, None)
    }

    /// The same, sampled every `cell` pixels if that is given, so that several fields can be compared.
    pub fn with_cell(
        dual: &DualProblem,
        alpha: &[f64],
        w: Option<Xy>,
        b: f64,
        camera: &Camera,
        common_cell: Option<f64>,
    ) -> Self {
        let in_data = |axis: usize, at: f64| camera.to_data([at; 2])[axis];
        if dual.is_doubled() && !dual.is_empty() {
            let x1: Vec<f64> = columns(camera).map(|x| in_data(0, x)).collect();
            let tenth_of_a_pixel = 0.1 * camera.pitch()[1].abs();
            return Self::Curve(
                *camera,
                tamed(Model::new(dual, alpha, b).lattice(&x1, &[0.0], tenth_of_a_pixel)),
            );
        }
        let tallest = alpha.iter().copied().fold(0.0, greater).min(1.0);
        if tallest == 0.0 {
            return Self::Flat;
        }
        // Terms that cancel leave a w of zero, or of rounding.
        let rounding = 1e-9 * dual.tolerance() * dual.c().min(1.0);
        if let Some(w) = w {
            let rise = dot(w.map(f64::abs), dual.bounds().size());
            let is_lone_point = dual.total() > 0.0 && w != [0.0; 2] && rise == 0.0;
            return if rise > rounding || is_lone_point { Self::Plane { w, b } } else { Self::Constant(b) };
        }
        let depth = b.abs() / tallest;
        let cell = common_cell.unwrap_or_else(|| cell(dual.kernel(), depth, camera));
        let lattice = Lattice::sample(Rect::sized(camera.size()), cell, |lines| {
            let [x1, x2]: [Vec<f64>; 2] =
                [0, 1].map(|axis| lines[axis].iter().map(|&at| in_data(axis, at)).collect());
            // Between narrow bumps f is nearly b, and the error must be small beside that.
            let accuracy = (0.02 * b.abs()).clamp(1e-4 * dual.tolerance(), 10.0 * dual.tolerance());
            tamed(Model::new(dual, alpha, b).lattice(&x1, &x2, accuracy))
        });
        if lattice.values.iter().all(|f| (f - b).abs() <= rounding) {
            return Self::Constant(b);
        }
        Self::Sampled(*camera, lattice)
    }

    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Flat)
    }

    /// f at a place in the data, which must be in view.
    pub fn at(&self, place: Xy) -> f64 {
        match self {
            Self::Flat => 0.0,
            Self::Constant(b) => *b,
            Self::Plane { w, b } => dot(*w, place) + b,
            Self::Sampled(camera, lattice) => lattice.at(camera.projection()(place)).map_or(0.0, |(f, _)| f),
            Self::Curve(camera, values) => {
                let column = ((camera.projection()(place)[0] + OVERHANG) / COLUMN).max(0.0);
                let left = (column as usize).min(values.len() - 2);
                values[left] + (column - left as f64) * (values[left + 1] - values[left])
            }
        }
    }

    /// A value with the sign of f at a place, given in the data and as a pixel. It is quicker than [`Self::at`].
    #[inline]
    pub fn roughly_at(&self, place: Xy, pixel: Xy) -> f64 {
        match self {
            Self::Sampled(_, lattice) => lattice.roughly_at(pixel),
            Self::Plane { w, b } => dot(*w, place) + b,
            _ => self.at(place),
        }
    }

    /// f at each place of a lattice over the camera's figure.
    pub fn on<'a>(&'a self, lattice: &Lattice, camera: &Camera) -> std::borrow::Cow<'a, [f64]> {
        match self {
            Self::Sampled(_, own) => own.values_on(lattice),
            _ => {
                let [columns, rows] = lattice.lines();
                let x1: Vec<f64> = columns.map(|x| camera.to_data([x; 2])[0]).collect();
                let x2 = rows.map(|y| camera.to_data([y; 2])[1]);
                x2.flat_map(|x2| x1.iter().map(move |&x1| self.at([x1, x2]))).collect()
            }
        }
    }

    /// This field, `share` of the way from an earlier one. What cannot be blended is shown at once.
    pub fn eased_from(&self, earlier: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + share * (to - from);
        // From w = 0 the margins close in from far away.
        let level = match earlier {
            Self::Flat => Some(0.0),
            Self::Constant(b) => Some(*b),
            _ => None,
        };
        match (earlier, level, self) {
            (Self::Curve(before, from), _, Self::Curve(camera, to)) if before == camera => {
                Self::Curve(*camera, blend(from, to, share))
            }
            (_, _, Self::Curve(..)) => self.clone(),
            _ if share == 0.0 && level.is_some() => earlier.clone(),
            (Self::Plane { w: from, b: from_b }, _, Self::Plane { w, b }) => {
                Self::Plane { w: [0, 1].map(|axis| mix(from[axis], w[axis])), b: mix(*from_b, *b) }
            }
            (_, Some(level), Self::Plane { w, b }) => {
                Self::Plane { w: w.map(|w| mix(0.0, w)), b: mix(level, *b) }
            }
            (Self::Sampled(before, from), _, Self::Sampled(camera, to)) if before == camera => {
                Self::Sampled(*camera, to.with(blend(&from.values_on(to), &to.values, share)))
            }
            (_, Some(level), Self::Sampled(camera, to)) => {
                Self::Sampled(*camera, to.with(to.values.iter().map(|&f| mix(level, f)).collect()))
            }
            _ => self.clone(),
        }
    }
}

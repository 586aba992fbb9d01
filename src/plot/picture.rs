//! What the plot shows of an iterate, in a form that can be drawn and blended.

use super::clip::Rect;
use super::lattice::Lattice;
use super::{Camera, Xy};
use crate::session::Run;
use crate::{Kernel, Model, Problem};

/// About how many samples of f a kernel's contours are traced from, unless its bumps are too narrow.
const SAMPLES: f64 = 7_000.0;
/// The most samples, which is what a frame can afford.
const MAX_SAMPLES: f64 = 50_000.0;
/// With more points than this, f at a point is read off the samples.
const MAX_EXACT: usize = 5_000;

/// The decision function.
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
}

/// The distance in pixels between samples of f.
fn cell(kernel: Kernel, b: f64, camera: &Camera) -> f64 {
    let (area, pitch) = (camera.size()[0] * camera.size()[1], camera.pitch().map(f64::abs));
    let wanted = match kernel {
        // The boundary runs where a bump has fallen to |b|, and there it falls by a factor of e in this
        // distance. Cubic interpolation follows that with one sample, and the bump's top with 0.6 σ.
        Kernel::Rbf { gamma } => {
            let sigma = (2.0 * gamma).sqrt().recip() / pitch[0].max(pitch[1]);
            sigma * (-2.0 * b.abs().clamp(1e-6, 0.25).ln()).sqrt().recip()
        }
        _ => f64::INFINITY,
    };
    // In whole pixels, so that one step's lattice is usually the next one's.
    wanted.clamp((area / MAX_SAMPLES).sqrt(), (area / SAMPLES).sqrt()).round().max(3.0)
}

impl Field {
    /// `w` is that of `alpha` under the linear kernel, and `None` under any other.
    pub fn new(problem: &Problem, alpha: &[f64], w: Option<Xy>, b: f64, camera: &Camera) -> Self {
        if alpha.iter().all(|&alpha| alpha == 0.0) {
            return Self::Flat;
        }
        // Terms that cancel leave a w of zero, or of rounding.
        let rounding = 1e-12 * problem.c().min(1.0);
        if let Some(w) = w {
            let rise: f64 = (0..2).map(|axis| w[axis].abs() * problem.bounds().size()[axis]).sum();
            return if rise > rounding { Self::Plane { w, b } } else { Self::Constant(b) };
        }
        let lattice =
            Lattice::sample(Rect::sized(camera.size()), cell(problem.kernel(), b, camera), |lines| {
                let [x1, x2]: [Vec<f64>; 2] =
                    [0, 1].map(|axis| lines[axis].iter().map(|&at| camera.to_data([at; 2])[axis]).collect());
                // Between narrow bumps f is nearly b, and the error must be small beside that.
                let accuracy = (0.02 * b.abs()).clamp(1e-7, 0.01);
                let values = Model::new(problem, alpha, b).lattice(&x1, &x2, accuracy);
                // Far outside the data a high power can overflow.
                values.into_iter().map(|f| if f.is_nan() { 0.0 } else { f.clamp(-1e100, 1e100) }).collect()
            });
        if lattice.values.iter().all(|f| (f - b).abs() <= rounding) {
            return Self::Constant(b);
        }
        Self::Sampled(*camera, lattice)
    }

    /// f at a place in the data, which must be in view.
    pub fn at(&self, place: Xy) -> f64 {
        match self {
            Self::Flat => 0.0,
            Self::Constant(b) => *b,
            Self::Plane { w, b } => super::dot(*w, place) + b,
            Self::Sampled(camera, lattice) => lattice.at(camera.projection()(place)).map_or(0.0, |(f, _)| f),
        }
    }

    /// This field, `share` of the way from an earlier one. What cannot be blended is shown at once.
    fn eased_from(&self, earlier: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + share * (to - from);
        // From w = 0 the margins close in from far away.
        let level = match earlier {
            Self::Flat => Some(0.0),
            Self::Constant(b) => Some(*b),
            _ => None,
        };
        match (earlier, level, self) {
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

/// `share` of the way from one list to another, or the second if they are not of the same things.
fn blend(from: &[f64], to: &[f64], share: f64) -> Vec<f64> {
    if from.len() != to.len() {
        return to.to_vec();
    }
    from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect()
}

/// What the plot shows of an iterate. It eases; the numbers never do.
#[derive(Clone)]
pub(super) struct Picture {
    pub alpha: Vec<f64>,
    pub field: Field,
    /// f at each point, or nothing where the field tells it well enough.
    f: Vec<f64>,
    /// The field before the step on show.
    pub ghost: Option<Field>,
    /// 2/‖w‖, under the linear kernel.
    pub width: Option<f64>,
}

impl Picture {
    /// The points alone.
    pub fn bare(points: usize) -> Self {
        Self { alpha: vec![0.0; points], field: Field::Flat, f: Vec::new(), ghost: None, width: None }
    }

    /// A run with the α of one position and the b of another.
    pub fn new(run: &Run, [alpha_at, b_at]: [usize; 2], camera: &Camera) -> Self {
        let (problem, alpha, b) = (run.problem(), run.alpha_at(alpha_at), run.standing_at(b_at).b);
        let is_current = alpha_at == run.position();
        let w = if is_current { run.weights() } else { problem.as_ref().w(&alpha) };
        let field = Field::new(problem, &alpha, w, b, camera);
        let f = if w.is_some() || problem.len() > MAX_EXACT {
            Vec::new()
        } else if is_current {
            let shift = b - run.standing().b;
            (0..problem.len()).map(|k| run.point(k).margin * f64::from(problem.y()[k]) + shift).collect()
        } else {
            Model::new(problem, &alpha, b).values(problem.x1(), problem.x2())
        };
        let width = w.filter(|_| matches!(field, Field::Plane { .. })).map(|w| 2.0 / w[0].hypot(w[1]));
        Self { alpha, field, f, ghost: None, width }
    }

    /// f at point `k`, which is at `place` in the data and in view.
    pub fn f(&self, k: usize, place: Xy) -> f64 {
        self.f.get(k).copied().unwrap_or_else(|| self.field.at(place))
    }

    /// This picture, `share` of the way from an earlier one.
    pub fn eased_from(&self, earlier: &Self, share: f64) -> Self {
        Self {
            alpha: blend(&earlier.alpha, &self.alpha, share),
            field: self.field.eased_from(&earlier.field, share),
            f: blend(&earlier.f, &self.f, share),
            ghost: self.ghost.clone(),
            // A band that is still moving has no width to tell.
            width: None,
        }
    }
}

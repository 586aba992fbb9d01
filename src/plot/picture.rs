use super::clip::Rect;
use super::lattice::Lattice;
use super::{Camera, Xy};
use crate::Problem;
use crate::solver::{Bounds, Expansion, Reach};

/// About how many samples of f a kernel's contours are traced from.
const SAMPLES: f64 = 9_000.0;

/// The decision function, in a form that can be drawn and blended.
#[derive(Clone)]
pub(super) enum Field {
    /// There is no boundary to draw.
    Flat,
    Plane {
        w: Xy,
        b: f64,
    },
    /// Valid for this camera only.
    Sampled(Camera, Lattice),
}

impl Field {
    /// `w` is that of `alpha` under the linear kernel, and `None` under any other.
    pub fn new(problem: &Problem, alpha: &[f64], w: Option<Xy>, b: f64, camera: &Camera) -> Self {
        if alpha.iter().all(|&alpha| alpha == 0.0) {
            return Self::Flat;
        }
        if let Some(w) = w {
            // Terms that cancel leave a w of zero, or of rounding, which has no boundary.
            let rise: f64 = (0..2).map(|axis| w[axis].abs() * problem.bounds().size()[axis]).sum();
            return if rise > 1e-12 * problem.c().min(1.0) { Self::Plane { w, b } } else { Self::Flat };
        }
        let size = camera.size();
        let lattice =
            Lattice::sample(Rect::sized(size), (size[0] * size[1] / SAMPLES).sqrt().max(3.0), |lines| {
                let [x1, x2]: [Vec<f64>; 2] =
                    [0, 1].map(|axis| lines[axis].iter().map(|&at| camera.to_data([at; 2])[axis]).collect());
                let reach =
                    Reach { bounds: Bounds::around(&x1, &x2), targets: x1.len() * x2.len(), accuracy: 0.02 };
                let values = Expansion::new(problem, alpha, reach).lattice(&x1, &x2);
                // Far outside the data a high power can overflow.
                values
                    .into_iter()
                    .map(|f| if f.is_nan() { 0.0 } else { (f + b).clamp(-1e100, 1e100) })
                    .collect()
            });
        Self::Sampled(*camera, lattice)
    }

    /// Whether this can be drawn under `camera`.
    pub fn suits(&self, camera: &Camera) -> bool {
        !matches!(self, Self::Sampled(own, _) if own != camera)
    }
}

/// What the plot shows of an iterate. It eases; the numbers never do.
#[derive(Clone)]
pub(super) struct Picture {
    pub alpha: Vec<f64>,
    pub field: Field,
}

impl Picture {
    /// This picture, `share` of the way from an earlier one. What cannot be blended is shown at once.
    pub fn eased_from(&self, earlier: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + share * (to - from);
        let mix_all = |from: &[f64], to: &[f64]| from.iter().zip(to).map(|(&a, &b)| mix(a, b)).collect();
        let field = match (&earlier.field, &self.field) {
            (Field::Plane { w: from, b: from_b }, Field::Plane { w, b }) => {
                Field::Plane { w: [0, 1].map(|axis| mix(from[axis], w[axis])), b: mix(*from_b, *b) }
            }
            // From w = 0 the margins close in from far away.
            (Field::Flat, Field::Plane { w, b }) => {
                Field::Plane { w: w.map(|w| mix(0.0, w)), b: mix(0.0, *b) }
            }
            (Field::Sampled(before, from), Field::Sampled(camera, to)) if before == camera => {
                let mut lattice = to.clone();
                lattice.values = mix_all(&from.values, &to.values);
                Field::Sampled(*camera, lattice)
            }
            (_, field) => field.clone(),
        };
        let same_points = earlier.alpha.len() == self.alpha.len();
        Self {
            alpha: if same_points { mix_all(&earlier.alpha, &self.alpha) } else { self.alpha.clone() },
            field,
        }
    }
}

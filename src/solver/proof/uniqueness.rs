use wide::f64x4;

use super::certificate::Certificate;
use crate::solver::dual::{AtBound, DualProblem};
use crate::solver::geometry::Columns;
use crate::solver::kernel::{Family, Kernel};
use crate::solver::numeric::Points;
use crate::solver::numeric::lanes::{greater, places};

/// Variables within this share of the tolerance of their margin are on it. A polished answer is far closer.
const ON_MARGIN: f64 = 1e-5;

/// Where an optimum leaves a choice. w is always unique.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Uniqueness {
    /// The interval in which every b is optimal, if it is finite and more than a point. `b` is its middle.
    pub b_range: Option<[f64; 2]>,
    /// Whether a different α gives the same w and objective.
    pub alpha_not_unique: bool,
}

impl Uniqueness {
    pub(crate) fn of(dual: &impl AsRef<DualProblem>, alpha: &[f64], certificate: &Certificate) -> Self {
        let dual = dual.as_ref();
        if !certificate.optimal {
            return Self::default();
        }
        let [floor, ceiling] = certificate.b_range;
        let near = ON_MARGIN * dual.tolerance() + certificate.error.min(1e-3 * dual.tolerance());
        let b_range =
            (ceiling - floor > near && (ceiling - floor).is_finite()).then_some(certificate.b_range);
        let is_near = |gradient: f64x4| (gradient - certificate.standing.b).abs().simd_le(f64x4::splat(near));
        let (mut movable, bound): (Vec<_>, Vec<_>) = places(&certificate.gradient, is_near)
            .into_iter()
            .partition(|&k| dual.at_bound(k, alpha[k]) == AtBound::Free);
        let free = movable.len();
        movable.extend(bound);
        // α is not unique if the variables on the margin can trade it within the box, keeping w and Σαy.
        let margin = dual.points().subset(&movable);
        let freedom = |k: usize| dual.freedom(movable[k], alpha[movable[k]]);
        let alpha_not_unique = movable.len() > 1
            && match dual.kernel().family() {
                // Two places, or three that clearly span the plane, are the common case and need no search.
                _ if dual.kernel() == Kernel::Linear && is_simplex(&margin) => false,
                Family::Finite(kernel) => {
                    let direction = |k: usize| if freedom(k).0 { 1.0 } else { -1.0 };
                    let depends =
                        |kernel| Columns::new(&margin, kernel, direction).null_combination(free).is_some();
                    kernel.cheaper_for(margin.len()).is_none_or(depends) && depends(kernel)
                }
                Family::Gaussian(_) => margin
                    .coincident()
                    .iter()
                    .any(|place| place.iter().any(|&k| freedom(k).0) && place.iter().any(|&k| freedom(k).1)),
            };
        Self { b_range, alpha_not_unique }
    }
}

/// Whether points are the ends of a segment or the corners of a triangle, by far more than their rounding.
fn is_simplex(points: &Points) -> bool {
    let size =
        points.bounds.min.into_iter().chain(points.bounds.max).fold(0.0, |size, x| greater(size, x.abs()));
    let side = |k: usize| [0, 1].map(|axis| (points.get(k)[axis] - points.get(0)[axis]) / size);
    match points.len() {
        2 => side(1)[0].abs() + side(1)[1].abs() > 1e-6,
        3 => (side(1)[0] * side(2)[1] - side(1)[1] * side(2)[0]).abs() > 1e-6,
        _ => false,
    }
}

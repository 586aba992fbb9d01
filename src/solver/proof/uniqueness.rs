use super::certificate::Certificate;
use crate::solver::dual::{AtBound, DualProblem};
use crate::solver::geometry::Columns;
use crate::solver::kernel::Family;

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
        let on_margin = |&k: &usize| (certificate.gradient[k] - certificate.standing.b).abs() <= near;
        let (mut movable, bound): (Vec<_>, Vec<_>) =
            (0..dual.len()).filter(on_margin).partition(|&k| dual.at_bound(k, alpha[k]) == AtBound::Free);
        let free = movable.len();
        movable.extend(bound);
        // α is not unique if the variables on the margin can trade it within the box, keeping w and Σαy.
        let margin = dual.points().subset(&movable);
        let freedom = |k: usize| dual.freedom(movable[k], alpha[movable[k]]);
        let alpha_not_unique = movable.len() > 1
            && match dual.kernel().family() {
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

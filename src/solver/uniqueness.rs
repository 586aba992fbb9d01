use super::Problem;
use super::certificate::Certificate;
use super::cone::Columns;
use super::dual::freedom;
use super::kernel::Family;
use super::separability::coincident;

/// Points this close to the margin are on it.
const ON_MARGIN: f64 = 1e-8;

/// Where an optimum leaves a choice. w is always unique.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Uniqueness {
    /// The interval in which every b is optimal, if it is more than a point. `b` is its middle.
    pub b_range: Option<[f64; 2]>,
    /// Whether a different α gives the same w and objective.
    pub alpha_not_unique: bool,
}

impl Uniqueness {
    pub(crate) fn of(problem: &Problem, alpha: &[f64], certificate: &Certificate) -> Self {
        if !certificate.optimal {
            return Self::default();
        }
        let [floor, ceiling] = certificate.b_range;
        let near = ON_MARGIN + certificate.error.min(1e-6);
        let b_range = (ceiling - floor > near).then_some(certificate.b_range);
        let freedom = |k: usize| freedom(problem.y()[k], alpha[k], problem.c());
        let on_margin = |&k: &usize| (certificate.pull[k] - certificate.standing.b).abs() <= near;
        let (mut movable, bound): (Vec<_>, Vec<_>) =
            (0..problem.len()).filter(on_margin).partition(|&k| freedom(k) == (true, true));
        let free = movable.len();
        movable.extend(bound);
        // α is not unique if the points on the margin can trade it within the box, keeping w and Σαy.
        let margin = problem.subset(&movable);
        let alpha_not_unique = movable.len() > 1
            && match problem.kernel().family() {
                Family::Power(power) => {
                    let direction = |k: usize| if freedom(movable[k]).0 { 1.0 } else { -1.0 };
                    Columns::new(&margin, power, direction).null_combination(free).is_some()
                }
                Family::Gaussian(_) => coincident(&margin).into_iter().any(|pair| {
                    let [a, b] = pair.map(|k| freedom(movable[k]));
                    a.0 && b.1 || a.1 && b.0
                }),
            };
        Self { b_range, alpha_not_unique }
    }
}

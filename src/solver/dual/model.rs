use super::problem::DualProblem;
use crate::solver::expansion::{Expansion, Reach};
use crate::solver::numeric::Bounds;

/// The error allowed in a prediction, as a share of the tolerance: small enough that it is never what decides
/// the digits of f that training has settled.
const ACCURACY: f64 = 1e-3;

/// The function f(x) = ΣαᵢyᵢK(xᵢ,x) + b that one iterate defines, at any point of the plane. In regression it
/// depends on x₁ alone.
#[derive(Clone, Debug)]
pub struct Model {
    dual: DualProblem,
    alpha: Vec<f64>,
    b: f64,
}

impl Model {
    /// `alpha` has one value for each variable of the dual.
    pub fn new(dual: &impl AsRef<DualProblem>, alpha: &[f64], b: f64) -> Self {
        Self { dual: dual.as_ref().clone(), alpha: alpha.to_vec(), b }
    }

    /// The problem that the iterate belongs to.
    pub fn dual(&self) -> &DualProblem {
        &self.dual
    }

    /// The multipliers, one for each variable.
    pub fn alpha(&self) -> &[f64] {
        &self.alpha
    }

    /// The bias.
    pub fn b(&self) -> f64 {
        self.b
    }

    /// w = Σαᵢyᵢxᵢ, under the linear kernel only.
    pub fn w(&self) -> Option<[f64; 2]> {
        self.dual.w(&self.alpha)
    }

    /// f at each of the given points.
    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let accuracy = if self.dual.precision().polish { ACCURACY * ACCURACY } else { ACCURACY };
        self.evaluate(x1, x2, x1.len(), accuracy * self.dual.tolerance(), Expansion::values)
    }

    /// f where every `x1` meets every `x2`, row by row, to about the given absolute accuracy.
    #[cfg(feature = "lab")]
    pub fn lattice(&self, x1: &[f64], x2: &[f64], accuracy: f64) -> Vec<f64> {
        self.evaluate(x1, x2, x1.len() * x2.len(), accuracy, Expansion::lattice)
    }

    fn evaluate(
        &self,
        x1: &[f64],
        x2: &[f64],
        targets: usize,
        accuracy: f64,
        method: fn(&Expansion, &[f64], &[f64]) -> Vec<f64>,
    ) -> Vec<f64> {
        if targets == 0 {
            return Vec::new();
        }
        let zeros = self.dual.is_doubled().then(|| vec![0.0; x2.len()]);
        let x2 = zeros.as_deref().unwrap_or(x2);
        let reach = Reach { bounds: Bounds::around(x1, x2), targets, accuracy };
        let mut values = method(&self.dual.expansion(&self.alpha, reach), x1, x2);
        values.iter_mut().for_each(|value| *value += self.b);
        values
    }
}

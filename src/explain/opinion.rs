use serde::Serialize;

use super::{decimal, vector};
use crate::DualProblem;
use crate::qp::QpAnswer;
use crate::session::Noise;

/// An interior-point method only nears its bounds, and leaves f off by up to this share of the tolerance.
const INTERIOR: f64 = 0.1;

/// One solver's row in the side-by-side table.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Opinion {
    /// w, under the linear kernel.
    pub w: Option<String>,
    /// The bias.
    pub b: String,
    /// The objective.
    pub objective: String,
}

impl Opinion {
    /// An answer to `dual`, with 0 for what is only the solver's inexactness.
    pub fn new(dual: &DualProblem, answer: &QpAnswer) -> Self {
        let noise = Noise::coarse(dual, &answer.alpha, INTERIOR * dual.tolerance());
        let w = answer.w.map(|w| w.map(|w| noise.w(w)));
        Self {
            w: w.map(|w| if dual.is_doubled() { decimal(w[0], 4) } else { vector(&w) }),
            b: decimal(noise.f(answer.b), 4),
            objective: decimal(answer.objective, 6),
        }
    }
}

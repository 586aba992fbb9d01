use std::rc::Rc;

use num_traits::Zero;
use serde::Serialize;

use super::value::{Style, Value, decimal, tuple};
use crate::session::{ExactStep, Run, denoised};
use crate::solver::exact::{Exact, Fraction, whole};

/// The numbers of the iterate on screen: the solver's own, as fractions where those are known.
pub struct Iterate<'a> {
    pub(super) run: &'a Run,
    pub(super) style: Style,
    exact: Option<Rc<ExactStep>>,
}

/// The headline numbers, as text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Summary {
    /// The weight vector, under the linear kernel.
    pub w: Option<String>,
    /// The bias.
    pub b: String,
    /// 2/‖w‖, unless w is 0.
    pub margin: Option<String>,
    /// Every α, if there are few.
    pub alpha: Option<String>,
    /// The number of support vectors.
    pub support: usize,
    /// How many of them are at C.
    pub bound: usize,
    /// The number of misclassified points.
    pub wrong: usize,
    /// Whether w = 0, so that there is no boundary.
    pub flat: bool,
    /// The dual objective.
    pub dual: String,
    /// The primal objective, or under a hard margin its bound.
    pub primal: Option<String>,
    /// The duality gap.
    pub gap: Option<String>,
    /// The largest KKT violation.
    pub violation: String,
    /// Whether Solve would still change the digits on show, although KKT holds within the tolerance.
    pub rough: bool,
}

impl<'a> Iterate<'a> {
    /// With `fractions`, exact values are shown where they exist.
    pub fn new(run: &'a Run, fractions: bool) -> Self {
        let style = Style { fractions: fractions && run.has_fractions() };
        Self { run, style, exact: fractions.then(|| run.exact_at(run.position())).flatten() }
    }

    fn value(&self, float: f64, exact: impl FnOnce(&Exact) -> Fraction) -> Value {
        self.style.value(float, self.exact.as_ref().map(|step| exact(&step.iterate)))
    }

    pub(super) fn given(&self, float: f64) -> Value {
        Value::given(float, self.style.fractions)
    }

    pub(super) fn y(&self, k: usize) -> f64 {
        self.run.problem().y()[k].into()
    }

    pub(super) fn alpha(&self, k: usize) -> Value {
        self.value(self.run.alpha()[k], |exact| exact.alpha[k].clone())
    }

    pub(super) fn b(&self) -> Value {
        self.value(self.run.standing().b, |exact| exact.b.clone())
    }

    pub(super) fn w(&self) -> Option<[Value; 2]> {
        let w = self.run.weights()?;
        let component =
            |axis: usize| self.value(w[axis], |exact| exact.weighted_sum(|i| exact.points[i][axis].clone()));
        Some([0, 1].map(component))
    }

    /// y·f(x) of point `k`.
    pub(super) fn margin(&self, k: usize) -> Value {
        self.value(self.run.point(k).margin, |exact| exact.margin(k))
    }

    /// Σα over one class, or over both if `class` is 0.
    pub(super) fn mass(&self, class: i8) -> Value {
        let members = || (0..self.run.alpha().len()).filter(move |&k| self.run.problem().y()[k] != -class);
        self.value(members().map(|k| self.run.alpha()[k]).sum(), |exact| {
            members().map(|k| &exact.alpha[k]).sum()
        })
    }

    /// ½‖w‖².
    pub(super) fn energy(&self) -> Value {
        self.value(self.run.standing().norm_squared / 2.0, energy)
    }

    /// The dual objective, times `sign`.
    pub(super) fn dual(&self, sign: i8) -> Value {
        let exact =
            |exact: &Exact| (exact.alpha.iter().sum::<Fraction>() - energy(exact)) * whole(sign.into());
        self.value(self.run.standing().dual_objective * f64::from(sign), exact)
    }

    /// Σα(y·f − 1), which is ‖w‖² − Σα.
    pub(super) fn penalty(&self) -> Value {
        let points = (0..self.run.alpha().len()).map(|k| self.run.point(k));
        let (sum, terms) = points
            .map(|point| point.alpha * (point.margin - 1.0))
            .fold((0.0, 0.0), |(sum, terms), term| (sum + term, terms + term.abs()));
        self.value(denoised(sum, terms), |e| whole(2) * energy(e) - e.alpha.iter().sum::<Fraction>())
    }

    /// The α, y·f(x) and slack of point `k`, as text.
    pub fn point(&self, k: usize) -> [String; 3] {
        let margin = self.margin(k);
        let exact = |exact: &Exact| (whole(1) - exact.margin(k)).max(Fraction::zero());
        [self.alpha(k), margin, self.value(self.run.point(k).slack, exact)].map(Value::text)
    }

    /// The headline numbers.
    pub fn summary(&self) -> Summary {
        let (standing, alpha, c) = (self.run.standing(), self.run.alpha(), self.run.problem().c());
        Summary {
            w: self.w().map(|w| tuple(w.map(Value::text))),
            b: self.b().text(),
            margin: standing.margin_width().map(|width| decimal(width, 4)),
            alpha: (alpha.len() <= 8).then(|| tuple((0..alpha.len()).map(|k| self.alpha(k).text()))),
            support: alpha.iter().filter(|&&alpha| alpha > 0.0).count(),
            wrong: self.run.tally().wrong,
            flat: self.run.is_flat(),
            rough: self.run.is_rough(),
            bound: alpha.iter().filter(|&&alpha| alpha == c).count(),
            dual: decimal(standing.dual_objective, 6),
            primal: standing.primal_objective.map(|primal| decimal(primal, 6)),
            gap: standing.gap().map(|gap| decimal(denoised(gap, standing.dual_objective), 3)),
            violation: decimal(standing.violation, 3),
        }
    }
}

fn energy(exact: &Exact) -> Fraction {
    exact.weighted_sum(|k| exact.weighted_sum(|i| exact.kernel(i, k))) / whole(2)
}

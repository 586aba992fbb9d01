use std::rc::Rc;

use serde::Serialize;

use super::value::{Style, Value, decimal, tuple};
use crate::session::{ExactStep, Run, denoised};
use crate::solver::exact::{Exact, Fraction, whole};
use crate::{AtBound, Task};

/// The most points whose α are listed in a line.
const MAX_LISTED: usize = 8;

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
    /// The weight vector, under the linear kernel. In regression it is the slope.
    pub w: Option<String>,
    /// The bias.
    pub b: String,
    /// 2/‖w‖ between two classes, unless w is 0.
    pub margin: Option<String>,
    /// Every point's α, or in regression its α − α*, if there are few.
    pub alpha: Option<String>,
    /// The number of support vectors.
    pub support: usize,
    /// How many of them are at their upper bound.
    pub bound: usize,
    /// The number of points that are misclassified, or outside the tube, or outliers, if they were counted.
    pub wrong: Option<usize>,
    /// Whether w = 0, so that there is no boundary, or the fit is level.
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

    /// The sum of a term for each variable, as 0 if they cancel.
    pub(super) fn sum(&self, term: impl Fn(usize) -> f64) -> Value {
        let terms = (0..self.run.dual().len()).map(term);
        let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()));
        self.style.value(denoised(sum, size), None)
    }

    pub(super) fn y(&self, k: usize) -> f64 {
        self.run.dual().y()[k].into()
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

    /// y·f(x) of variable `k`.
    pub(super) fn margin(&self, k: usize) -> Value {
        self.value(self.run.point(k).margin, |exact| exact.margin(k))
    }

    /// Σα over the variables with one y, or over all if `y` is 0.
    pub(super) fn mass(&self, y: i8) -> Value {
        self.sum(|k| if self.run.dual().y()[k] == -y { 0.0 } else { self.run.alpha()[k] })
    }

    /// ½‖w‖².
    pub(super) fn energy(&self) -> Value {
        self.value(self.run.standing().norm_squared / 2.0, energy)
    }

    /// The dual objective, times `sign`.
    pub(super) fn dual(&self, sign: i8) -> Value {
        let exact = |exact: &Exact| {
            (exact.weighted_sum(|k| exact.target[k].clone()) - energy(exact)) * whole(sign.into())
        };
        self.value(self.run.standing().dual_objective * f64::from(sign), exact)
    }

    /// The α, y·f(x) and slack of a point, as text; see [`Run::row`]. They are empty if it is not in this run.
    pub fn point(&self, point: usize) -> [String; 3] {
        let text = |float: f64| self.style.value(float, None).text();
        self.run
            .row(point)
            .map_or_else(Default::default, |state| [state.alpha, state.margin, state.slack].map(text))
    }

    /// The headline numbers.
    pub fn summary(&self) -> Summary {
        let (run, dual, standing, alpha) = (self.run, self.run.dual(), self.run.standing(), self.run.alpha());
        let points = dual.point_count();
        // In regression a point pulls by the difference of its two multipliers, the second among the later half.
        let starred = alpha[points..].iter().chain(std::iter::repeat(&0.0));
        let (mut support, mut bound) = (0, 0);
        for ((plain, starred), upper) in alpha[..points].iter().zip(starred).zip(dual.upper()) {
            let at = AtBound::of(&(plain - starred).abs(), Some(upper));
            support += usize::from(at != AtBound::Lower);
            bound += usize::from(at == AtBound::Upper);
        }
        Summary {
            w: self.w().map(|w| if dual.is_doubled() { w[0].text() } else { tuple(w.map(Value::text)) }),
            b: self.b().text(),
            margin: matches!(run.problem().task(), Task::Classify { .. })
                .then(|| standing.margin_width().map(|width| decimal(width, 4)))
                .flatten(),
            alpha: (points <= MAX_LISTED)
                .then(|| tuple((0..points).map(|k| self.point(dual.row(k))[0].clone()))),
            support,
            bound,
            wrong: Some(run.tally().wrong),
            flat: run.is_flat(),
            rough: run.is_rough(),
            dual: decimal(standing.dual_objective, 6),
            primal: standing.primal_objective.map(|primal| decimal(primal, 6)),
            gap: standing.gap().map(|gap| decimal(denoised(gap, standing.dual_objective.abs()), 3)),
            violation: decimal(standing.violation, 3),
        }
    }
}

fn energy(exact: &Exact) -> Fraction {
    exact.weighted_sum(|k| exact.weighted_sum(|i| exact.kernel(i, k))) / whole(2)
}

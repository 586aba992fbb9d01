//! The solver's answers to a lesson's questions about points and lines.

use serde::{Deserialize, Serialize};

use super::quantity::variable;
use super::value::Value;
use crate::session::{Run, denoised};
use crate::{AtBound, Kkt, Status, Task, solve};

/// The kinds of point that a student can be asked to click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Which {
    /// α > 0.
    Support,
    /// α = 0.
    Outside,
    /// α = C.
    AtC,
    /// KKT does not hold.
    Violating,
}

/// Points counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Selection {
    /// Those that the solver's α makes so.
    pub certain: Vec<usize>,
    /// Those on the margin, if α is not unique. Another optimum could make them so or not.
    pub possible: Vec<usize>,
}

impl Selection {
    /// Whether the optimum stays when every other point is erased, so that these could be its support vectors.
    pub fn suffices(optimum: &Run, points: &[usize]) -> bool {
        let best = optimum.standing().dual_objective;
        let alone = optimum.problem().subset(points).map(|problem| solve(&problem));
        alone.is_ok_and(|answer| {
            answer.status == Status::Optimal
                && optimum.noise().f(answer.standing.dual_objective / best - 1.0) == 0.0
        })
    }

    /// The points of one kind in the iterate on screen.
    pub fn of(run: &Run, which: Which) -> Self {
        let (dual, is_open) = (run.dual(), run.uniqueness().alpha_not_unique);
        let mut selection = Self::default();
        for point in 0..run.problem().len() {
            let Some(k) = variable(run, point) else { continue };
            let state = run.point(k);
            let is_so = match which {
                Which::Support => state.alpha > 0.0,
                Which::Outside => state.alpha == 0.0,
                Which::AtC => dual.at_bound(k, state.alpha) == AtBound::Upper,
                Which::Violating => state.kkt == Kkt::Violating,
            };
            if is_so {
                selection.certain.push(point);
            }
            let touches = run.noise().f(state.margin - f64::from(dual.y()[k]) * dual.target()[k]) == 0.0;
            if is_open && touches && which != Which::Violating {
                selection.possible.push(point);
            }
        }
        selection
    }
}

/// Why a line that a student gave is not the optimum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Objection {
    /// The point that breaks a hard margin by most, if any does.
    pub point: Option<usize>,
    /// That point's y·f(x), or else the line's primal objective, as LaTeX.
    pub value: String,
}

impl Objection {
    /// `optimum` is a solved run with two classes and the linear kernel. `None` for any other, and for a line
    /// so near the optimum that the digits shown would not tell them apart.
    pub fn to(w: [f64; 2], b: f64, optimum: &Run) -> Option<Self> {
        let dual = optimum.dual();
        optimum.weights().filter(|_| matches!(optimum.problem().task(), Task::Classify { .. }))?;
        let margin = |k: usize| {
            let terms = [w[0] * dual.x1()[k], w[1] * dual.x2()[k], b];
            f64::from(dual.y()[k]) * denoised(terms.iter().sum(), terms.iter().map(|term| term.abs()).sum())
        };
        let tex = |value: f64| Value::from(value).tex();
        let worst = (0..dual.len()).min_by(|&i, &j| margin(i).total_cmp(&margin(j)))?;
        let is_hard = dual.c().is_infinite();
        if is_hard && margin(worst) < 1.0 && tex(margin(worst)) != tex(1.0) {
            return Some(Self { point: Some(dual.row(worst)), value: tex(margin(worst)) });
        }
        let fine = |k: usize| if is_hard { 0.0 } else { dual.upper()[k] * (1.0 - margin(k)).max(0.0) };
        let primal = (w[0] * w[0] + w[1] * w[1]) / 2.0 + (0..dual.len()).map(fine).sum::<f64>();
        let best = optimum.standing().dual_objective;
        (primal.is_finite() && primal > best && tex(primal) != tex(best))
            .then(|| Self { point: None, value: tex(primal) })
    }
}

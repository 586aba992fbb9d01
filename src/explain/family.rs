//! The derivation's equations for weights, ν, more classes, regression and one class.

use serde::Serialize;

use super::Iterate;
use super::derivation::{Line, line};
use super::equation::number;
use super::value::Value;
use crate::Task;

/// Each has its values only while the scene's task is the one that it is about.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "each is named for its equation")]
pub struct Family {
    pub caps: Vec<String>,
    pub nu: Vec<String>,
    pub pairs: Vec<String>,
    pub tube_primal: Vec<String>,
    pub tube_dual: Vec<String>,
    pub tube_fit: Vec<String>,
    pub outlier_primal: Vec<String>,
    pub outlier_dual: Vec<String>,
    pub outlier_total: Vec<String>,
    pub outlier_share: Vec<String>,
}

/// The line with its values, or else its symbols alone.
fn live(applies: bool, mut line: Line) -> Line {
    line.truncate(if applies { line.len() } else { 1 });
    line
}

impl Family {
    /// `f` is the value of f at the probe, whose first coordinate is `x1`.
    pub(super) fn new(now: &Iterate, x1: f64, f: Value) -> Self {
        let (run, problem, dual) = (now.run, now.run.problem(), now.run.dual());
        let (classes, tube, outliers) = match problem.task() {
            _ if dual.is_empty() => (false, None, None),
            Task::Classify { .. } => (true, None, None),
            Task::Regress { epsilon } => (false, Some(*epsilon), None),
            Task::OneClass { nu } => (false, None, Some(*nu)),
        };
        let (n, c) = (dual.point_count() as f64, now.given(dual.c()));
        let (energy, mass, slack) = (|| number(now.energy()), now.mass(0), now.sum(|k| run.point(k).slack));
        let primal = now.style.value(run.standing().primal_objective.unwrap_or(f64::INFINITY), None);
        let cap = |y: i8| {
            let upper = dual.y().iter().position(|&sign| sign == y).map_or(dual.c(), |k| dual.upper()[k]);
            now.style.value(upper, None).tex()
        };
        let count = problem.classes().len();
        let pull = now.sum(|k| now.y(k) * run.alpha()[k] * problem.x2()[dual.row(k)]);
        let nu = || number(now.given(outliers.unwrap_or(1.0)));
        let share = |count: usize| Value::from(count as f64 / n).tex();
        let support = run.alpha().iter().filter(|&&alpha| alpha > 0.0).count();
        Self {
            caps: live(
                classes,
                vec![
                    "0 \\le \\alpha_i \\le C_{y_i}".into(),
                    format!(",\\quad C_{{+1}} = {},\\quad C_{{-1}} = {}", cap(1), cap(-1)),
                ],
            ),
            nu: live(
                classes && dual.c().is_finite(),
                line(
                    "\\nu = \\dfrac{\\sum_i \\alpha_i}{nC}",
                    Some(number(mass) / (number(n) * number(c))),
                    dual.nu(run.alpha()).into(),
                ),
            ),
            pairs: live(
                classes && count > 1,
                vec![
                    "\\tfrac12 k(k-1)".into(),
                    format!("= \\tfrac{{1}}{{2}}{{\\cdot}}{count}{{\\cdot}}{}", count.max(1) - 1),
                    format!("= {}", problem.duals().len()),
                ],
            ),
            tube_primal: live(
                tube.is_some(),
                line(
                    "\\tfrac12\\|w\\|^2 + C\\sum_i (\\xi_i + \\xi_i^*)",
                    Some(energy() + number(c) * number(slack)),
                    primal,
                ),
            ),
            tube_dual: live(
                tube.is_some(),
                line(
                    "\\sum_i z_i(\\alpha_i - \\alpha_i^*) - \\varepsilon\\sum_i (\\alpha_i + \\alpha_i^*) - \\tfrac12\\|w\\|^2",
                    Some(number(pull) - number(now.given(tube.unwrap_or(0.0))) * number(mass) - energy()),
                    now.dual(1),
                ),
            ),
            tube_fit: live(
                tube.is_some(),
                vec![
                    "f(x) = \\sum_i (\\alpha_i - \\alpha_i^*)\\,K(x_i,x) + b".into(),
                    format!(",\\quad f({}) = {}", Value::from(x1).tex(), f.tex()),
                ],
            ),
            outlier_primal: live(
                outliers.is_some(),
                line(
                    "\\tfrac12\\|w\\|^2 + \\sum_i \\xi_i + \\nu n\\,b",
                    Some(energy() + number(slack) + nu() * number(n) * number(now.b())),
                    primal,
                ),
            ),
            outlier_dual: live(
                outliers.is_some(),
                line("-\\tfrac12\\sum_i\\sum_j \\alpha_i\\alpha_j K(x_i,x_j)", None, now.dual(1)),
            ),
            outlier_total: live(
                outliers.is_some(),
                line("\\sum_i \\alpha_i = \\nu n", Some(nu() * number(n)), mass),
            ),
            outlier_share: live(
                outliers.is_some() && run.status() == crate::Status::Optimal,
                vec![
                    "\\dfrac{\\#\\{f(x_i) < 0\\}}{n} \\le \\nu \\le \\dfrac{\\#\\{\\alpha_i > 0\\}}{n}"
                        .into(),
                    format!(
                        ":\\quad {} \\le {} \\le {}",
                        share(run.tally().wrong),
                        Value::from(outliers.unwrap_or(1.0)).tex(),
                        share(support)
                    ),
                ],
            ),
        }
    }
}

//! The numbers of a scene by name, such as `margin` or `alpha 2`, for a lesson's captions, questions and goals.
//! docs/lessons.md lists the names.

use serde::Serialize;

use super::value::{DIGITS, Notation, Value, kernel_value, tuple};
use super::{Assessment, Iterate, Verdict, mark};
use crate::session::{Run, Session};
use crate::{AtBound, Kernel, Kkt, Status, Task};

/// Coordinates and settings are shown as the user gave them, which takes more digits than a result needs.
const GIVEN_DIGITS: usize = 8;

/// A number or a pair of numbers, ready to show.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Quantity {
    /// NaN for a pair.
    pub value: f64,
    /// As plain text.
    pub text: String,
    /// As LaTeX.
    pub tex: String,
}

impl Quantity {
    fn of(values: &[Value], digits: usize) -> Self {
        let write = |notation| match values {
            [value] => value.write(notation, digits),
            _ => tuple(values.iter().map(|value| value.write(notation, digits))),
        };
        let value = if let [value] = values { value.float } else { f64::NAN };
        Self { value, text: write(Notation::Text), tex: write(Notation::Tex) }
    }

    /// The quantity of that name, with its points counted from 1. `None` if the scene has no such number.
    pub fn named(session: &Session, name: &str, fractions: bool) -> Option<Self> {
        let (run, mut words) = (session.run(), name.split_whitespace());
        let (kind, style) = (words.next()?, Iterate::new(run, fractions).style);
        let point =
            |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|&k| k < run.problem().len());
        let points: Vec<usize> = words.map(point).collect::<Option<_>>()?;
        let result = |values: &[f64]| {
            Self::of(&values.iter().map(|&value| style.value(value, None)).collect::<Vec<_>>(), DIGITS)
        };
        let given =
            |values: &[f64]| Self::of(&values.iter().map(|&x| x.into()).collect::<Vec<_>>(), GIVEN_DIGITS);
        Some(match (kind, &points[..]) {
            ("c", []) => Self::of(&[Value::given(run.problem().c(), style.fractions)], GIVEN_DIGITS),
            ("gamma" | "epsilon" | "tolerance", []) => given(&[setting(run, kind)?]),
            ("x", &[k]) => given(&run.problem().point(k)),
            ("x1", &[k]) => given(&[run.problem().x1()[k]]),
            ("x2", &[k]) => given(&[run.problem().x2()[k]]),
            (_, []) if of_scene(run, kind).is_some() => result(&[of_scene(run, kind)?]),
            // A stopped, unfinished or impossible solve has no line to report on.
            _ if !matches!(run.status(), Status::Optimal | Status::Running) || session.is_pending() => {
                return None;
            }
            ("w", []) => result(&run.weights()?),
            (_, []) => result(&[of_line(session, kind)?]),
            (_, &[k]) => result(&[of_point(run, kind, k)?]),
            (_, &[i, j]) => result(&[of_pair(run, kind, [i, j])?]),
            _ => return None,
        })
    }

    /// Marks a typed value of the named quantity. Where the optimum leaves b a range, all of it is right.
    pub fn mark(session: &Session, name: &str, typed: &str) -> Verdict {
        let truth = Self::named(session, name, false).map_or(f64::NAN, |quantity| quantity.value);
        let range = session.run().uniqueness().b_range.filter(|_| name == "b");
        let nearest = range.zip(super::parse_number(typed)).map(|([low, high], b)| b.max(low).min(high));
        mark(typed, nearest.unwrap_or(truth))
    }
}

fn setting(run: &Run, name: &str) -> Option<f64> {
    match (name, run.problem().kernel(), run.problem().task()) {
        ("gamma", Kernel::Rbf { gamma } | Kernel::Polynomial { gamma, .. }, _) => Some(gamma),
        ("epsilon", _, &Task::Regress { epsilon }) => Some(epsilon),
        ("tolerance", ..) => Some(run.dual().tolerance()),
        _ => None,
    }
}

fn of_scene(run: &Run, name: &str) -> Option<f64> {
    Some(match name {
        "points" => run.problem().len() as f64,
        "classes" => run.problem().classes().len() as f64,
        "machines" => run.problem().duals().len() as f64,
        "step" => run.step_at(run.position()) as f64,
        "optimal" => (run.status() == Status::Optimal).into(),
        "separable" => (run.status() != Status::NotSeparable).into(),
        "by_hand" => run.is_all_by_hand().into(),
        _ => return None,
    })
}

fn of_line(session: &Session, name: &str) -> Option<f64> {
    let (run, standing) = (session.run(), session.run().standing());
    let (dual, alpha) = (run.dual(), run.alpha());
    let count = |is: &dyn Fn(usize) -> bool| (0..alpha.len()).filter(|&k| is(k)).count() as f64;
    Some(match name {
        "support" => count(&|k| alpha[k] > 0.0),
        "free" => count(&|k| dual.at_bound(k, alpha[k]) == AtBound::Free),
        "violating" => count(&|k| run.point(k).kkt == Kkt::Violating),
        "wrong" => session.wrong() as f64,
        "test_percent" => (100.0 * Assessment::new(session, None)?.test?.error).round(),
        "w1" => run.weights()?[0],
        "w2" => run.weights()?[1],
        "b" => standing.b,
        "norm" => standing.norm_squared.sqrt(),
        "half_square" => standing.norm_squared / 2.0,
        "margin" => standing.margin_width()?,
        "alpha_sum" => alpha.iter().sum(),
        "slack_sum" => (0..alpha.len()).map(|k| run.point(k).slack).sum(),
        "primal" => standing.primal_objective?,
        "dual" => standing.dual_objective,
        "violation" => standing.violation,
        _ => return None,
    })
}

/// A point's variable in the pair of classes on screen. In regression it has two, of which at most one is in use.
pub(super) fn variable(run: &Run, point: usize) -> Option<usize> {
    run.dual().variables_of(point).max_by(|&a, &b| run.alpha()[a].total_cmp(&run.alpha()[b]))
}

fn of_point(run: &Run, name: &str, point: usize) -> Option<f64> {
    let k = variable(run, point)?;
    let (state, y) = (run.point(k), f64::from(run.dual().y()[k]));
    let f = y * state.margin;
    Some(match name {
        "y" => y,
        "alpha" => state.alpha,
        "f" => f,
        "yf" => state.margin,
        "dot" => run.noise().f(f - run.standing().b),
        "error" => run.noise().f(f - run.dual().target()[k]),
        "slack" => state.slack,
        _ => return None,
    })
}

fn of_pair(run: &Run, name: &str, points: [usize; 2]) -> Option<f64> {
    let [x, z] = points.map(|k| run.problem().point(k));
    if name == "dot" {
        return Some(kernel_value(Kernel::Linear, x, z));
    } else if name == "k" {
        let [x, z] = [variable(run, points[0])?, variable(run, points[1])?].map(|k| run.dual().point(k));
        return Some(kernel_value(run.problem().kernel(), x, z));
    }
    let update = run.noise().update(&run.preview(points).ok()?);
    Some(match name {
        "eta" => update.eta,
        "low" => update.low,
        "high" => update.high.unwrap_or(f64::INFINITY),
        "top" => update.unclipped?,
        "new" => update.new_alpha[1],
        "partner" => update.new_alpha[0],
        _ => return None,
    })
}

//! An answer in words and small tables.

use std::io::{Result, Write};

use smolab::data::{Names, Scene};
use smolab::explain::{decimal, vector};
use smolab::session::Reading;
use smolab::{Answer, AtBound, DualProblem, Kernel, Kkt, Problem, Status, StopReason, Task};

use crate::console::counted;
use crate::solving::{Solved, Tested, states};

/// The most support vectors and test points that are listed.
const MAX_LISTED: usize = 20;

pub fn verdict(status: Status, tolerance: f64, task: &Task) -> String {
    let words = match status {
        Status::Optimal => {
            return format!(
                "Optimal: KKT holds within {} on a freshly computed gradient.",
                decimal(tolerance, 2)
            );
        }
        Status::Running => "Not finished: raise --steps to go on, or use `smo solve`.",
        Status::NotSeparable => {
            "Not separable: no boundary of this kernel parts the classes. A finite C allows slack."
        }
        Status::NeedsBothClasses if matches!(task, Task::Classify { .. }) => {
            "Nothing to solve: there must be points of both classes. To find outliers, use --task one-class."
        }
        Status::NeedsBothClasses => "Nothing to solve: there are no points.",
        Status::Stopped(StopReason::Budget) => {
            "Stopped: the work budget was spent. Try --standardise or a lower C."
        }
        Status::Stopped(StopReason::RuleGaveUp) => "Stopped: the rule gave up while KKT is still violated.",
        Status::Stopped(StopReason::Precision) => {
            "Stopped: the answer is beyond f64's precision. Try --standardise or a lower C."
        }
    };
    words.into()
}

/// A class as its table spells it. One class against the rest leaves the other side no spelling.
pub fn class_name(names: &Names, label: i8) -> String {
    match (names.class(label), label) {
        ("", -1 | 1) if !names.class(-label).is_empty() && names.others.is_empty() => {
            format!("not {}", names.class(-label))
        }
        _ => names.class_text(label),
    }
}

/// Text from a file, with nothing that a terminal would act on.
fn inert(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

pub fn pair_name(names: &Names, [negative, positive]: [i8; 2]) -> String {
    inert(&format!("{} (+1) against {} (−1)", names.class_text(positive), names.class_text(negative)))
}

fn number(value: f64) -> String {
    decimal(value, 6)
}

fn line(out: &mut impl Write, name: &str, value: impl std::fmt::Display) -> Result<()> {
    writeln!(out, "  {name:<16} {value}")
}

pub fn print(
    out: &mut impl Write,
    Scene { problem, names, .. }: &Scene,
    Solved { answer, wrong, test }: &Solved,
) -> Result<()> {
    writeln!(out, "{}\n", verdict(answer.status, answer.tolerance, problem.task()))?;
    settings(out, problem, names)?;
    if let Some(witness) = problem.witness() {
        let first = problem.y()[witness[0].0];
        let mut sides = [true, false].map(|is_first| {
            let terms = witness.iter().filter(|&&(k, _)| (problem.y()[k] == first) == is_first);
            terms
                .map(|&(k, weight)| format!("{} × point {}", decimal(weight, 4), k + 1))
                .collect::<Vec<_>>()
                .join(" + ")
        });
        sides.rotate_left(usize::from(first < 0));
        return line(out, "the hulls meet", sides.join(" = "));
    }
    if answer.status == Status::NeedsBothClasses {
        return Ok(());
    }
    if let Some(wrong) = wrong {
        line(out, wrong_name(problem.task()), format!("{wrong} of {}", problem.len()))?;
    }
    if answer.pairs.is_empty() {
        numbers(out, problem, answer)?;
        support_vectors(out, problem, answer)?;
    } else {
        pairs(out, problem, names, answer)?;
    }
    test.iter().try_for_each(|test| predictions(out, problem.task(), names, test))
}

fn wrong_name(task: &Task) -> &'static str {
    match task {
        Task::Classify { .. } => "misclassified",
        Task::Regress { .. } => "outside the tube",
        Task::OneClass { .. } => "outliers",
    }
}

fn settings(out: &mut impl Write, problem: &Problem, names: &Names) -> Result<()> {
    let (data, task) = (problem.dataset(), problem.task());
    let c = if problem.c().is_finite() { number(problem.c()) } else { "∞ (hard margin)".into() };
    match *task {
        Task::Classify { nu, .. } => {
            let is_many = problem.duals().len() > 1;
            let [negative, positive] = data.class_pairs()[0];
            for &label in if is_many { data.classes().to_vec() } else { vec![positive, negative] }.iter() {
                let (heading, name) = match (is_many, names.class(label)) {
                    (true, _) => (inert(&names.class_text(label)), String::new()),
                    (false, name) => (
                        if label == positive { "+1" } else { "−1" }.into(),
                        if name.is_empty() && label.abs() == 1 {
                            String::new()
                        } else {
                            format!(" ({})", inert(&names.class_text(label)))
                        },
                    ),
                };
                let weight = task.weight(data, label);
                let weight =
                    if weight == 1.0 { String::new() } else { format!(", weight {}", number(weight)) };
                line(
                    out,
                    &format!("class {heading}"),
                    counted(data.count(label), "point") + &name + &weight,
                )?;
            }
            match nu {
                Some(nu) if is_many => line(out, "ν", number(nu))?,
                Some(nu) => line(out, "C", format!("{c}, for ν = {}", number(nu)))?,
                None => line(out, "C", c)?,
            }
        }
        Task::Regress { epsilon } => {
            let [x1, x2] = [(&names.x1, "x1"), (&names.x2, "x2")]
                .map(|(name, unnamed)| inert(if name.is_empty() { unnamed } else { name }));
            line(out, "regression", format!("{x2} from {x1}, on {}", counted(data.len(), "point")))?;
            line(out, "C", c)?;
            line(out, "ε", number(epsilon))?;
        }
        Task::OneClass { nu } => {
            line(out, "one class", counted(data.len(), "point"))?;
            line(out, "ν", number(nu))?;
        }
    }
    let kernel = match problem.kernel() {
        Kernel::Linear => "linear".into(),
        Kernel::Rbf { gamma } => format!("RBF, γ = {}", number(gamma)),
        Kernel::Polynomial { gamma, degree, coef0 } => {
            format!("polynomial, γ = {}, degree {degree}, coef0 = {}", number(gamma), number(coef0))
        }
        Kernel::Map { map } => format!("{map:?} map").to_lowercase(),
    };
    line(out, "kernel", kernel)
}

/// An answer's numbers without rounding noise.
fn reading(dual: &DualProblem, answer: &Answer) -> Reading {
    let f = || answer.margins.iter().zip(dual.y()).map(|(margin, &y)| margin * f64::from(y)).collect();
    Reading::new(dual, &answer.alpha, answer.standing, answer.status, f)
}

fn count_support(dual: &DualProblem, answer: &Answer, bound_name: &str) -> String {
    let states = states(dual, answer);
    let count = |at: AtBound| (0..states.len()).filter(|&k| dual.at_bound(k, states[k].alpha) == at).count();
    let (free, bound) = (count(AtBound::Free), count(AtBound::Upper));
    format!("{} ({free} free, {bound} at {bound_name})", free + bound)
}

fn numbers(out: &mut impl Write, problem: &Problem, answer: &Answer) -> Result<()> {
    let (dual, task) = (problem.as_ref(), problem.task());
    let Reading { noise, standing, w, .. } = reading(dual, answer);
    let range = |[low, high]: [f64; 2]| {
        format!(" (not unique: any b from {} to {})", number(noise.f(low)), number(noise.f(high)))
    };
    let rows = [
        ("w", w.map(|w| if matches!(task, Task::Regress { .. }) { number(w[0]) } else { vector(&w) })),
        ("b", Some(number(standing.b) + &answer.uniqueness.b_range.map_or(String::new(), range))),
        (
            "margin width",
            standing.margin_width().filter(|_| matches!(task, Task::Classify { .. })).map(number),
        ),
        (
            "support vectors",
            Some(count_support(dual, answer, if matches!(task, Task::OneClass { .. }) { "1" } else { "C" })),
        ),
        ("α", answer.uniqueness.alpha_not_unique.then(|| "not unique: another α gives the same f".into())),
        (
            if dual.c().is_finite() { "primal" } else { "primal (bound)" },
            standing.primal_objective.map(number),
        ),
        ("dual", Some(number(standing.dual_objective))),
        ("gap", standing.gap().map(|gap| decimal(gap, 2))),
        ("KKT violation", Some(decimal(standing.violation, 2))),
        ("steps", Some(answer.steps.to_string())),
    ];
    rows.into_iter().try_for_each(|(name, value)| value.map_or(Ok(()), |value| line(out, name, value)))
}

fn support_vectors(out: &mut impl Write, problem: &Problem, answer: &Answer) -> Result<()> {
    let dual = problem.as_ref();
    let mut support: Vec<_> =
        states(dual, answer).into_iter().enumerate().filter(|(_, state)| state.alpha > 0.0).collect();
    support.sort_by_key(|&(k, _)| dual.row(k));
    if support.is_empty() {
        return Ok(());
    }
    let (value_name, free, bound) = match problem.task() {
        Task::Classify { .. } => ("y·f(x)", "on the margin", "at C"),
        Task::Regress { .. } => ("x2 − f(x)", "on the tube's edge", "at C"),
        Task::OneClass { .. } => ("f(x)", "on the edge", "at 1"),
    };
    writeln!(out, "\n  {:>7} {:>3} {:>12} {value_name:>10}  KKT", "point", "y", "α")?;
    for &(k, state) in support.iter().take(MAX_LISTED) {
        let (row, y) = (dual.row(k), dual.y()[k]);
        let case = match state.kkt {
            Kkt::AtC => bound,
            Kkt::Violating => "violated",
            Kkt::OnMargin | Kkt::Outside => free,
        };
        let value = match problem.task() {
            Task::Regress { .. } => problem.x2()[row] - state.margin * f64::from(y),
            _ => state.margin,
        };
        writeln!(
            out,
            "  {:>7} {y:>+3} {:>12} {:>10}  {case}",
            row + 1,
            number(state.alpha),
            decimal(value, 4)
        )?;
    }
    more(out, support.len())
}

fn more(out: &mut impl Write, count: usize) -> Result<()> {
    if count > MAX_LISTED {
        writeln!(out, "  … and {} more; --json lists every point", count - MAX_LISTED)?;
    }
    Ok(())
}

fn pairs(out: &mut impl Write, problem: &Problem, names: &Names, answer: &Answer) -> Result<()> {
    for (pair, dual) in answer.pairs.iter().zip(problem.duals()) {
        let (answer, Reading { standing, w, .. }) = (&pair.answer, reading(dual, &pair.answer));
        writeln!(out, "\n{}", pair_name(names, pair.classes))?;
        if answer.status != Status::Optimal {
            writeln!(out, "  {}", verdict(answer.status, answer.tolerance, problem.task()))?;
            continue;
        }
        answer.c.iter().try_for_each(|&c| line(out, "C", number(c)))?;
        w.iter().try_for_each(|w| line(out, "w", vector(w)))?;
        line(out, "b", number(standing.b))?;
        line(out, "support vectors", count_support(dual, answer, "C"))?;
        line(out, "KKT violation", decimal(standing.violation, 2))?;
    }
    Ok(())
}

fn predictions(out: &mut impl Write, task: &Task, names: &Names, test: &Tested) -> Result<()> {
    let count = test.x1.len();
    writeln!(out, "\nTest: {}", counted(count, "point"))?;
    let ties = test.tied.iter().filter(|&&is_tied| is_tied).count();
    let rows = [
        (wrong_name(task), test.errors.map(|errors| format!("{errors} of {}", test.labelled))),
        (wrong_name(task), test.outliers.map(|outliers| format!("{outliers} of {count}"))),
        ("RMSE", test.rmse.map(number)),
        ("tied votes", (ties > 0).then(|| format!("{ties}, each given to the class that sorts first"))),
    ];
    rows.into_iter().try_for_each(|(name, value)| value.map_or(Ok(()), |value| line(out, name, value)))?;

    let f_heading = if test.f.is_empty() { String::new() } else { format!(" {:>12}", "f(x)") };
    writeln!(
        out,
        "\n  {:>7}{f_heading}{}",
        "point",
        if test.predicted.is_empty() { "" } else { "  predicted" }
    )?;
    for k in 0..count.min(MAX_LISTED) {
        let f = test.f.get(k).map_or(String::new(), |&f| format!(" {:>12}", number(f)));
        let mut said = test.predicted.get(k).map_or(String::new(), |class| match task {
            Task::OneClass { .. } => if class == "1" { "  inside" } else { "  outlier" }.into(),
            _ => format!("  {class}"),
        });
        if test.tied.get(k) == Some(&true) {
            said += " (tied)";
        }
        if let Some(truth) =
            test.y[k].map(|y| class_name(names, y)).filter(|truth| *truth != test.predicted[k])
        {
            said += &format!(", but is {truth}");
        }
        writeln!(out, "  {:>7}{f}{}", k + 1, inert(&said))?;
    }
    more(out, count)
}

use std::io::{Result, Write};

use serde::Serialize;
use smolab::data::{Document, Scene};
use smolab::explain::{Account, Iterate, Language, Notation, decimal, vector};
use smolab::session::{Noise, Reading, Run};
use smolab::{Answer, Kkt, Status, StopReason};

/// The most support vectors that are listed.
const MAX_LISTED: usize = 20;

pub fn verdict(status: Status) -> &'static str {
    match status {
        Status::Optimal => "Optimal: KKT holds within 0.001 on a freshly computed gradient.",
        Status::Running => "Not finished: raise --steps to go on, or use `smo solve`.",
        Status::NotSeparable => {
            "Not separable: no boundary of this kernel parts the classes. A finite C allows slack."
        }
        Status::NeedsBothClasses => "Nothing to solve: there must be points of both classes.",
        Status::Stopped(StopReason::Budget) => "Stopped: the work budget was spent.",
        Status::Stopped(StopReason::RuleGaveUp) => "Stopped: the rule gave up while KKT is still violated.",
        Status::Stopped(StopReason::Precision) => {
            "Stopped: the answer is beyond f64's precision. Rescale the data or lower C."
        }
    }
}

pub fn json(out: &mut impl Write, scene: Scene, answer: &Answer) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        scene: Document,
        #[serde(flatten)]
        answer: &'a Answer,
        kkt: Vec<Kkt>,
        witness: Option<Vec<(usize, f64)>>,
    }
    let noise = Noise::new(scene.problem.as_ref(), &answer.alpha, answer.standing.b);
    let kkt = answer
        .points()
        .enumerate()
        .map(|(k, point)| noise.point(scene.problem.as_ref(), k, point).kkt)
        .collect();
    let witness = scene.problem.witness().map(<[_]>::to_vec);
    serde_json::to_writer(&mut *out, &Report { scene: scene.into(), answer, kkt, witness })?;
    writeln!(out)
}

pub fn answer(out: &mut impl Write, Scene { problem, names }: &Scene, answer: &Answer) -> Result<()> {
    writeln!(out, "{}\n", verdict(answer.status))?;
    let mut line = |name: &str, value: String| writeln!(out, "  {name:<17}{value}");
    for (y, heading, name) in [(1, "class +1", &names.positive), (-1, "class −1", &names.negative)] {
        let count = problem.y().iter().filter(|&&label| label == y).count();
        let name = if name.is_empty() { String::new() } else { format!(" ({})", name.escape_debug()) };
        line(heading, format!("{count} point{}{name}", if count == 1 { "" } else { "s" }))?;
    }
    if let Some(witness) = problem.witness() {
        let side = |y: i8| {
            let terms = witness.iter().filter(|&&(k, _)| problem.y()[k] == y);
            terms
                .map(|&(k, weight)| format!("{} × point {}", decimal(weight, 4), k + 1))
                .collect::<Vec<_>>()
                .join(" + ")
        };
        return line("the hulls meet", format!("{} = {}", side(1), side(-1)));
    }
    if answer.status == Status::NeedsBothClasses {
        return Ok(());
    }
    let f = || answer.margins.iter().zip(problem.y()).map(|(margin, &y)| margin * f64::from(y)).collect();
    let Reading { noise, standing, w, .. } =
        Reading::new(problem.as_ref(), &answer.alpha, answer.standing, answer.status, f);
    let number = |value: f64| decimal(value, 6);
    let points = answer.points().enumerate().map(|(k, point)| noise.point(problem.as_ref(), k, point));
    let support: Vec<_> = points.enumerate().filter(|(_, point)| point.alpha > 0.0).collect();
    let bound = support.iter().filter(|(_, point)| point.alpha == problem.c()).count();
    let range = |[low, high]: [f64; 2]| {
        format!(" (not unique: any b from {} to {})", number(noise.f(low)), number(noise.f(high)))
    };
    let rows = [
        ("w", w.map(|w| vector(&w))),
        ("b", Some(number(standing.b) + &answer.uniqueness.b_range.map_or(String::new(), range))),
        ("margin width", standing.margin_width().map(number)),
        (
            "support vectors",
            Some(format!("{} ({} free, {bound} at C)", support.len(), support.len() - bound)),
        ),
        (
            "α",
            answer
                .uniqueness
                .alpha_not_unique
                .then(|| "not unique: another α gives the same boundary".into()),
        ),
        (
            if problem.c().is_finite() { "primal" } else { "primal (bound)" },
            standing.primal_objective.map(number),
        ),
        ("dual", Some(number(standing.dual_objective))),
        ("gap", standing.gap().map(|gap| decimal(gap, 2))),
        ("KKT violation", Some(decimal(standing.violation, 2))),
        ("steps", Some(answer.steps.to_string())),
    ];
    rows.into_iter().try_for_each(|(name, value)| value.map_or(Ok(()), |value| line(name, value)))?;

    writeln!(out, "\n  {:>7} {:>3} {:>12} {:>10}  KKT", "point", "y", "α", "y·f(x)")?;
    for (k, point) in support.iter().take(MAX_LISTED) {
        let state = match point.kkt {
            Kkt::AtC => "at C",
            Kkt::Violating => "violated",
            Kkt::OnMargin | Kkt::Outside => "on the margin",
        };
        let (y, alpha, margin) = (problem.y()[*k], number(point.alpha), decimal(point.margin, 4));
        writeln!(out, "  {:>7} {y:>+3} {alpha:>12} {margin:>10}  {state}", k + 1)?;
    }
    if support.len() > MAX_LISTED {
        writeln!(out, "  … and {} more; --json lists every point", support.len() - MAX_LISTED)?;
    }
    Ok(())
}

/// The step on screen, as the page's panel tells it.
pub fn step(out: &mut impl Write, run: &Run, fractions: bool, language: Language) -> Result<()> {
    let Some(account) = Account::new(run, run.position(), fractions, Notation::Text, language) else {
        return Ok(());
    };
    writeln!(out, "{}", account.title)?;
    for passage in account.passages {
        writeln!(out, "  {}: {}", passage.title, passage.remark)?;
        for f in passage.formulas {
            writeln!(out, "    {} = {} = {} {} {}", f.name, f.symbolic, f.substituted, f.relation, f.value)?;
        }
    }
    account.closing.iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
    let summary = Iterate::new(run, fractions).summary();
    let parts = [("α", summary.alpha), ("w", summary.w), ("b", Some(summary.b))];
    let parts: Vec<_> =
        parts.into_iter().filter_map(|(name, value)| Some(format!("{name} = {}", value?))).collect();
    writeln!(out, "  {}\n", parts.join(", "))
}

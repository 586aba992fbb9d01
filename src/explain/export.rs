//! The points and their numbers as CSV.

use crate::session::{Run, Session};
use crate::{Kkt, PointState, Status, Task};

/// The points with their α, slack and KKT case, with every digit. It opens again as a table.
///
/// With more than two classes those are of the pair being stepped, and every pair's α and the vote follow.
pub fn csv(session: &Session) -> String {
    let (run, problem, names) = (session.run(), session.run().problem(), session.names());
    let has_classes = matches!(problem.task(), Task::Classify { .. });
    let mut columns: Vec<(String, Vec<String>)> = Vec::new();
    let mut column = |name: &str, cell: &dyn Fn(usize) -> String| {
        columns.push((inert(name), (0..problem.len()).map(cell).collect()));
    };
    for (name, unnamed, axis) in [(&names.x1, "x1", problem.x1()), (&names.x2, "x2", problem.x2())] {
        column(if name.trim().is_empty() { unnamed } else { name }, &|k| number(axis[k]));
    }
    if has_classes {
        column("y", &|k| problem.y()[k].to_string());
    }
    let margin = match problem.task() {
        Task::Classify { .. } => "y_f",
        Task::Regress { .. } => "residual",
        Task::OneClass { .. } => "f",
    };
    column("alpha", &|k| cell(run, k, |state| number(state.alpha)));
    column(margin, &|k| cell(run, k, |state| number(state.margin)));
    column("slack", &|k| cell(run, k, |state| number(state.slack)));
    column("kkt", &|k| cell(run, k, |state| case(state.kkt).into()));
    if session.runs().len() > 1 {
        for (run, [p, q]) in session.runs().iter().filter_map(|run| Some((run, run.classes()?))) {
            column(&format!("alpha_{p}_vs_{q}"), &|k| cell(run, k, |state| number(state.alpha)));
        }
        let can_vote = |run: &Run| has_answer(run) && run.status() != Status::NotSeparable;
        let votes = session.runs().iter().all(can_vote).then(|| session.votes());
        column("predicted", &|k| votes.as_ref().map_or(String::new(), |votes| votes[k].to_string()));
    }
    if has_classes && problem.classes().iter().any(|&label| !names.class(label).is_empty()) {
        column("class", &|k| inert(&names.class_text(problem.y()[k])));
    }

    let write = || {
        let mut out = csv::Writer::from_writer(Vec::new());
        out.write_record(columns.iter().map(|(name, _)| name))?;
        (0..problem.len()).try_for_each(|k| out.write_record(columns.iter().map(|(_, cells)| &cells[k])))?;
        Ok::<_, Box<dyn std::error::Error>>(String::from_utf8(out.into_inner()?)?)
    };
    let text = write().expect("writing to memory cannot fail");
    // The byte-order mark makes Excel read UTF-8.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// A stopped iterate is no answer.
fn has_answer(run: &Run) -> bool {
    !matches!(run.status(), Status::Stopped(_))
}

fn cell(run: &Run, point: usize, write: fn(PointState) -> String) -> String {
    run.row(point).filter(|_| has_answer(run)).map(write).unwrap_or_default()
}

/// The shortest text that reads back as the same number.
fn number(value: f64) -> String {
    format!("{value:?}")
}

fn case(kkt: Kkt) -> &'static str {
    match kkt {
        Kkt::Outside => "outside",
        Kkt::OnMargin => "on_margin",
        Kkt::AtC => "at_c",
        Kkt::Violating => "violating",
    }
}

/// A spreadsheet would run text that starts like a formula.
fn inert(text: &str) -> String {
    let text = text.trim();
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

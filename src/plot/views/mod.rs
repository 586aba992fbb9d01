//! One file for each figure, and for each layer of the main plot.

mod alpha_box;
mod axes;
mod bars;
mod climb;
mod decision;
mod field;
mod geometry;
mod layers;
mod parabola;
mod plane;
mod plot;
mod points;
mod progress;
mod race;
mod regions;
mod study;
mod sum;
pub(super) mod test;
mod tube;

pub(super) use alpha_box::alpha_box;
pub(super) use bars::bars;
pub use bars::point_at_bar;
pub(super) use decision::boundaries;
pub(super) use geometry::Geometry;
pub(super) use parabola::parabola;
pub(super) use plot::Plot;
pub use plot::thumbnail;
pub use progress::position_at;
pub(super) use progress::progress;
pub(super) use race::race;
pub(super) use study::Exhibit;
pub use study::{Studio, first_probe, line_grips, verdict};
pub(super) use sum::sum;
pub(super) use tube::knob;

use super::Figure;
use super::figure::CENTRE;

/// A letter with the number of the point at `index` as its subscript.
fn subscripted(letter: &str, index: usize) -> String {
    letter.chars().chain(crate::explain::lowered(&(index + 1).to_string())).collect()
}

/// The name of a dual's variable: α with its point's number, and a star for a point's second.
fn multiplier(dual: &crate::DualProblem, k: usize) -> String {
    subscripted("α", dual.row(k)) + if k < dual.point_count() { "" } else { "*" }
}

/// What to call an upper bound on α: C, a multiple of it, or one class's 1.
fn bound_name(run: &crate::session::Run, upper: f64) -> String {
    match upper / run.dual().c() {
        _ if matches!(run.problem().task(), crate::Task::OneClass { .. }) => "1".into(),
        1.0 => "C".into(),
        weight => format!("{} C", crate::explain::decimal(weight, 3)),
    }
}

/// Says why a figure is empty.
pub(super) fn excuse(figure: &mut Figure, text: &str) {
    figure.text(figure.size.map(|side| side / 2.0), text, figure.theme.muted, CENTRE);
}

//! How can a flat cut be curved? The lift, the trick, the Gram matrix, and the votes.

mod bumps;
mod floor;
mod gram;
mod landscape;
mod orbit;
mod sheet;
mod trick;
mod votes;

use super::Exhibit;
use crate::plot::Figure;
use crate::study::{Goal, Sheet};

pub(super) use gram::{gram, sigmoid};
pub(super) use landscape::{Relief, ReliefKey};
pub(super) use trick::{trick, two_points};
pub use votes::{first_probe, verdict};
pub(super) use votes::{probe, votes};

/// Feature space itself where it has three dimensions, and otherwise f as a height.
pub(super) fn lift(figure: &mut Figure, exhibit: &Exhibit) {
    match (exhibit.fit.goal, Sheet::new(&exhibit.fit)) {
        (Goal::Regression(epsilon), _) => bumps::draw(figure, exhibit, epsilon),
        (_, Some(sheet)) => sheet::draw(figure, exhibit, &sheet),
        (_, None) => landscape::draw(figure, exhibit),
    }
}

/// From 0 to 1, starting and stopping gently, as `time` goes through a stretch of the animation.
fn phase(time: f64, [start, end]: [f64; 2]) -> f64 {
    let share = ((time - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How much smaller marks are drawn in a low figure, as on a phone.
fn shrinkage(figure: &Figure) -> f64 {
    (figure.size[1] / 300.0).clamp(0.7, 1.0)
}

/// The levels of f that are drawn, with their sides: the boundary, and between classes the margins too.
fn levels(exhibit: &Exhibit) -> &'static [i8] {
    if exhibit.fit.goal == Goal::Classes { &[-1, 0, 1] } else { &[0] }
}

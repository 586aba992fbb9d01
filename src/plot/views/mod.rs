//! One file for each figure, and for each layer of the main plot.

mod alpha_box;
mod axes;
mod bars;
mod climb;
mod field;
mod geometry;
mod layers;
mod parabola;
mod plane;
mod plot;
mod points;
mod progress;
mod race;
mod sum;

pub(super) use alpha_box::alpha_box;
pub(super) use bars::bars;
pub use bars::point_at_bar;
pub(super) use geometry::Geometry;
pub(super) use parabola::parabola;
pub(super) use plot::Plot;
pub use plot::thumbnail;
pub use progress::position_at;
pub(super) use progress::progress;
pub(super) use race::race;
pub(super) use sum::sum;

use super::Figure;
use super::figure::CENTRE;

/// A letter with the number of the point at `index` as its subscript.
fn subscripted(letter: &str, index: usize) -> String {
    letter.chars().chain(crate::explain::lowered(&(index + 1).to_string())).collect()
}

/// Says why a figure is empty.
pub(super) fn excuse(figure: &mut Figure, text: &str) {
    figure.text(figure.size.map(|side| side / 2.0), text, figure.theme.muted, CENTRE);
}

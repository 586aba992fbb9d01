//! Why this line? The reader's own, the others that separate, the scale of (w, b), and the loss.

mod fan;
mod hulls;
mod loss;
mod scale;
mod score;
mod your_line;

use plotters::style::{Color, RGBAColor};

use super::Exhibit;
use crate::plot::clip::keep;
use crate::plot::views::excuse;
use crate::plot::{Camera, Figure, Xy, length, plus, times, unit};
use crate::study::Plane;

pub(super) use fan::{fan, survival};
pub(super) use hulls::hull_gap;
pub(super) use loss::{logistic, loss};
pub(super) use scale::{rescaled, slope};
pub(super) use score::score;
pub use your_line::line_grips;
pub(super) use your_line::{your_band, your_grips};

/// The stretch of the plot along which a plane is at `level`, as the one curve of a list.
fn level_line(figure: &Figure, camera: &Camera, plane: Plane, level: f64) -> Vec<Vec<Xy>> {
    figure.clip.zero_line(|at| plane.f(camera.to_data(at)) - level).map(Vec::from).into_iter().collect()
}

/// Tints the plot where a plane is within `edge` of zero.
fn strip(figure: &mut Figure, camera: &Camera, plane: Plane, edge: f64, colour: RGBAColor) {
    let f = |at: Xy| plane.f(camera.to_data(at));
    let above = keep(&figure.clip.corners(), |at| f(at) + edge);
    figure.polygon(&keep(&above, |at| edge - f(at)), colour.mix(0.13));
}

/// The pixel at which a plane is at `level`, nearest that of a place in the data. Where the axes have
/// scales of their own, the data's own perpendicular could run far along the line and out of sight.
fn foot(camera: &Camera, plane: Plane, at: Xy, level: f64) -> Xy {
    let per_pixel = [0, 1].map(|axis| plane.w[axis] * camera.pitch()[axis]);
    plus(camera.projection()(at), times(unit(per_pixel), (level - plane.f(at)) / length(per_pixel)))
}

fn needs_two_classes(figure: &mut Figure, exhibit: &Exhibit) {
    excuse(figure, exhibit.say("this needs points of two classes", "需要两个类别的点"));
}

//! Every view, written once as a [`Figure`] that plotters paints onto a canvas or into SVG.

mod camera;
mod clip;
mod cloud;
mod field;
mod figure;
mod glyph;
mod labels;
mod lattice;
mod legend;
mod motion;
mod paint;
mod picture;
mod room;
mod stage;
#[cfg(test)]
mod tests;
mod theme;
mod tuning;
mod views;

pub use camera::Camera;
pub use cloud::{Cloud, Raster};
pub use figure::Figure;
pub use paint::{Lettering, OVERSAMPLE, Surface, qr_svg};
pub use stage::{Light, Look, Marks, Stage, View};
pub use tuning::Tuning;
pub use views::test::{cell_at, error_text, setting_text, tile_at};
pub use views::{Studio, first_probe, line_grips, point_at_bar, position_at, thumbnail, verdict};

/// A place in a figure, in CSS pixels from its top left; or, where said, in the data.
pub type Xy = [f64; 2];

fn plus(a: Xy, b: Xy) -> Xy {
    [a[0] + b[0], a[1] + b[1]]
}

fn minus(a: Xy, b: Xy) -> Xy {
    [a[0] - b[0], a[1] - b[1]]
}

fn times(a: Xy, factor: f64) -> Xy {
    [a[0] * factor, a[1] * factor]
}

fn length(a: Xy) -> f64 {
    (a[0] * a[0] + a[1] * a[1]).sqrt()
}

fn dot(a: Xy, b: Xy) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn unit(a: Xy) -> Xy {
    times(a, length(a).recip())
}

fn between(a: Xy, b: Xy, share: f64) -> Xy {
    plus(a, times(minus(b, a), share))
}

/// `f64::max` minds NaN, which in WebAssembly takes a call. This is for loops over every point or sample.
fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

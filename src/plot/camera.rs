use super::clip::Rect;
use super::legend::{PADDING, ROW};
use super::{Xy, between, length, minus};
use crate::Problem;
use crate::solver::Bounds;

/// Columns whose ranges differ more than this get scales of their own when a scene is opened.
const UNEQUAL: f64 = 8.0;
/// A figure lower than this is a thumbnail, with no legend to leave room for.
const THUMBNAIL: f64 = 200.0;
/// The width from which the legend usually fits in one row.
const ONE_ROW: f64 = 760.0;
/// The least distance between grid lines, in pixels.
const GRID: f64 = 48.0;
/// Whole numbers are what people work with by hand, so the grid keeps to them until they are this close.
const WHOLE_GRID: f64 = 18.0;

/// Which part of the plane the plot shows. The y axis points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The figure's size.
    size: Xy,
    centre: Xy,
    /// The width and height, in the data, that must be in view.
    window: Xy,
    /// Whether the axes have scales of their own.
    stretch: bool,
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    // Below this a power of ten rounds to 0.
    let least = least.max(f64::MIN_POSITIVE);
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|lead| lead * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// The multiple of a round `step` nearest `value`, as the decimal that a person would type.
fn nearest(value: f64, step: f64) -> f64 {
    let places = (0.5 - step.log10()).ceil().max(0.0) as usize;
    format!("{:.places$}", (value / step).round() * step).parse().unwrap_or(value) + 0.0
}

/// The multiples of a round `step` from `low` to `high`.
pub(super) fn ticks(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step).ceil();
    (0..100).map(move |k| nearest((first + f64::from(k)) * step, step)).take_while(move |&tick| tick <= high)
}

impl Camera {
    /// A view of every point.
    pub fn fitting(problem: &Problem, size: Xy, stretch: bool) -> Self {
        let bounds =
            if problem.is_empty() { Bounds { min: [0.0; 2], max: [6.0; 2] } } else { problem.bounds() };
        Self::around(bounds, size, stretch)
    }

    pub(super) fn around(bounds: Bounds, size: Xy, stretch: bool) -> Self {
        let (span, centre) = (bounds.size(), [0, 1].map(|axis| bounds.min[axis].midpoint(bounds.max[axis])));
        let widest = Some(span[0].max(span[1])).filter(|&widest| widest > 0.0).unwrap_or(4.0);
        let window = span.map(|span| 1.4 * if stretch && span > 0.0 { span } else { span.max(widest / 2.0) });
        Self { size, centre, window, stretch }.limited()
    }

    /// Whether one shared scale would flatten the points into a line.
    pub fn wants_stretch(problem: &Problem) -> bool {
        let [width, height] = problem.bounds().size();
        problem.len() > 8 && width.min(height) > 0.0 && width.max(height) > UNEQUAL * width.min(height)
    }

    /// Whether going from one problem to another changes many points and leaves them badly framed.
    pub fn loses(&self, before: &Problem, after: &Problem) -> bool {
        let moved = (0..before.len().min(after.len())).filter(|&k| before.point(k) != after.point(k)).count();
        let is_one_edit = moved <= 1 && !before.is_empty() || before.len().abs_diff(after.len()) == 1;
        !is_one_edit && !after.is_empty() && Self::fitting(after, self.size, self.stretch) != *self
    }

    /// Keeps the window where pixels are still distinct numbers.
    fn limited(mut self) -> Self {
        self.centre = self.centre.map(|x| x.clamp(-1e145, 1e145));
        self.window =
            [0, 1].map(|axis| self.window[axis].max(1e-10 * self.centre[axis].abs()).clamp(1e-100, 1e145));
        self
    }

    /// The centre and window, for saving.
    pub fn saved(&self) -> [f64; 4] {
        [self.centre[0], self.centre[1], self.window[0], self.window[1]]
    }

    /// The view that [`Camera::saved`] described.
    pub fn restored(self, [x, y, width, height]: [f64; 4]) -> Self {
        Self { centre: [x, y], window: [width, height], ..self }.limited()
    }

    /// The same view in a figure of another size.
    pub fn resized(self, size: Xy) -> Self {
        Self { size: size.map(|side| side.max(1.0)), ..self }
    }

    /// The figure's size.
    pub fn size(&self) -> Xy {
        self.size
    }

    /// The place in the data at the figure's centre.
    pub fn centre(&self) -> Xy {
        self.centre
    }

    /// Whether the axes have scales of their own.
    pub fn is_stretched(&self) -> bool {
        self.stretch
    }

    /// The part of the figure that the window fills: all of it but the legend's usual rows.
    fn frame(&self) -> Rect {
        let rows = if self.size[0] < ONE_ROW { 2.0 } else { 1.0 };
        let has_legend = self.size[1] >= THUMBNAIL;
        Rect { min: [0.0, if has_legend { rows * ROW + PADDING } else { 0.0 }], max: self.size }
    }

    /// The pixel that shows the centre.
    fn middle(&self) -> Xy {
        between(self.frame().min, self.frame().max, 0.5)
    }

    /// The change in the data for one pixel right, and one pixel down.
    pub(super) fn pitch(&self) -> Xy {
        let room = minus(self.frame().max, self.frame().min);
        let [x, y] = [0, 1].map(|axis| self.window[axis] / room[axis]);
        if self.stretch { [x, -y] } else { [x.max(y), -x.max(y)] }
    }

    /// The map from the data to the figure.
    pub fn projection(&self) -> impl Fn(Xy) -> Xy + Copy + use<> {
        let (centre, middle, scale) = (self.centre, self.middle(), self.pitch().map(f64::recip));
        move |at| [0, 1].map(|axis| middle[axis] + (at[axis] - centre[axis]) * scale[axis])
    }

    pub(super) fn to_data(self, at: Xy) -> Xy {
        let (pitch, middle) = (self.pitch(), self.middle());
        [0, 1].map(|axis| self.centre[axis] + (at[axis] - middle[axis]) * pitch[axis])
    }

    /// The distance between grid lines on each axis.
    pub(super) fn grid(&self) -> Xy {
        self.pitch().map(|pitch| match round_step(GRID * pitch.abs()) {
            step if step > 1.0 && WHOLE_GRID * pitch.abs() <= 1.0 => 1.0,
            step => step,
        })
    }

    /// The place in the data under a pixel: on the grid, or else with no more digits than a pixel tells.
    pub fn locate(&self, at: Xy, snap: bool) -> Xy {
        let step = if snap {
            self.grid()
        } else {
            self.pitch().map(|pitch| 10f64.powf(pitch.abs().log10().floor()))
        };
        [0, 1].map(|axis| nearest(self.to_data(at)[axis], step[axis]))
    }

    /// The nearest point within `radius` pixels.
    pub fn hit(&self, problem: &Problem, at: Xy, radius: f64) -> Option<usize> {
        let project = self.projection();
        let distances = (0..problem.len()).rev().map(|k| (length(minus(project(problem.point(k)), at)), k));
        distances
            .filter(|&(distance, _)| distance <= radius)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, k)| k)
    }

    /// Those of `count` places in the data that are within `radius` pixels of a segment.
    pub fn swept(
        &self,
        count: usize,
        place: &dyn Fn(usize) -> Xy,
        [from, to]: [Xy; 2],
        radius: f64,
    ) -> Vec<usize> {
        let (project, along) = (self.projection(), minus(to, from));
        let is_near = |&k: &usize| {
            let [x, y] = minus(project(place(k)), from);
            let share = (x * along[0] + y * along[1]) / length(along).powi(2).max(f64::MIN_POSITIVE);
            length(minus([x, y], along.map(|side| side * share.clamp(0.0, 1.0)))) <= radius
        };
        (0..count).filter(is_near).collect()
    }

    /// Magnifies by `factor` about the pixel `about`, then slides the picture by `shift` pixels.
    pub fn moved(self, about: Xy, factor: f64, shift: Xy) -> Self {
        let mut moved = Self { window: self.window.map(|side| side / factor), ..self }.limited();
        let drift = minus(self.to_data(about), moved.to_data(super::plus(about, shift)));
        moved.centre = super::plus(moved.centre, drift);
        moved.limited()
    }
}

use plotters::style::RGBAColor;

use crate::explain::decimal;
use crate::plot::camera::{round_step, ticks};
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, LEFT, RIGHT};
use crate::plot::{Figure, Xy};

/// The frame of a small chart: an area of the figure, and the ranges that it shows.
pub(super) struct Axes {
    pub area: Rect,
    pub ranges: [[f64; 2]; 2],
}

impl Axes {
    /// Leaves room for ticks on the left and below, and for a name above.
    pub fn new(size: Xy, ranges: [[f64; 2]; 2]) -> Self {
        let ranges =
            ranges.map(|[low, high]| if high > low { [low, high] } else { [low, low + low.abs().max(1.0)] });
        Self { area: Rect { min: [44.0, 22.0], max: [size[0] - 12.0, size[1] - 24.0] }, ranges }
    }

    fn share(&self, axis: usize, value: f64) -> f64 {
        let [low, high] = self.ranges[axis];
        ((value - low) / (high - low)).clamp(-1e6, 1e6)
    }

    pub fn at(&self, [x, y]: Xy) -> Xy {
        let Rect { min, max } = self.area;
        [min[0] + self.share(0, x) * (max[0] - min[0]), max[1] - self.share(1, y) * (max[1] - min[1])]
    }

    pub fn value_at(&self, at: Xy) -> Xy {
        let Rect { min, max } = self.area;
        let shares = [(at[0] - min[0]) / (max[0] - min[0]), (max[1] - at[1]) / (max[1] - min[1])];
        [0, 1].map(|axis| self.ranges[axis][0] + shares[axis] * (self.ranges[axis][1] - self.ranges[axis][0]))
    }

    /// Round values along an axis, at least `least` apart, labelled as plain numbers.
    pub fn ticks(&self, axis: usize, least: f64) -> Vec<(f64, String)> {
        let ([low, high], pixels) = (self.ranges[axis], self.area.max[axis] - self.area.min[axis]);
        let step = round_step(((high - low) * [50.0, 26.0][axis] / pixels).max(least));
        ticks(low, high, step).map(|tick| (tick, decimal(tick, 6))).collect()
    }

    /// Moves the left edge in, if these ticks of the upright axis are too long for the usual room.
    pub fn make_room(&mut self, ticks: &[(f64, String)]) {
        let widest = ticks.iter().map(|(_, text)| RIGHT.small().width(text)).fold(0.0, f64::max);
        self.area.min[0] = self.area.min[0].max(widest + 9.0);
    }

    /// Draws the two axes with their ticks, the name of y above and that of x at its end.
    pub fn draw(&self, figure: &mut Figure, ticks: [Vec<(f64, String)>; 2], names: [&str; 2]) {
        self.draw_named(figure, ticks, names.map(|name| (name, None)));
    }

    /// The same, where a name that has a colour is bold, as the pair's are.
    pub fn draw_named(
        &self,
        figure: &mut Figure,
        [across, up]: [Vec<(f64, String)>; 2],
        named: [(&str, Option<RGBAColor>); 2],
    ) {
        let names = named.map(|(name, _)| name);
        let [right, left] = [(RIGHT, named[0].1), (LEFT, named[1].1)].map(|(style, colour)| {
            colour.map_or((figure.theme.ink, style), |colour| (colour, style.strong().strong()))
        });
        let (Rect { min, max }, theme) = (self.area, figure.theme);
        figure.path(&[min, [min[0], max[1]], max], theme.tint(theme.ink, 0.35), 1.0);
        figure.reserve_along(&[min, [min[0], max[1]], max]);
        let name_starts = figure.size[0] - 4.0 - right.1.width(names[0]);
        for (tick, text) in across {
            let x = self.at([tick, 0.0])[0];
            figure.path(&[[x, max[1]], [x, max[1] + 4.0]], theme.muted, 1.0);
            if x + CENTRE.small().width(&text) / 2.0 + 6.0 < name_starts {
                figure.text([x, max[1] + 13.0], &text, theme.muted, CENTRE.small());
            }
        }
        for (tick, text) in up {
            let y = self.at([0.0, tick])[1];
            figure.path(&[[min[0] - 4.0, y], [min[0], y]], theme.muted, 1.0);
            figure.text(
                [(min[0] - 7.0).max(RIGHT.small().width(&text)), y],
                &text,
                theme.muted,
                RIGHT.small(),
            );
        }
        figure.text([figure.size[0] - 4.0, max[1] + 13.0], names[0], right.0, right.1);
        figure.text(
            [(min[0] - left.1.width(names[1]) / 2.0).max(6.0), min[1] - 12.0],
            names[1],
            left.0,
            left.1,
        );
    }
}

/// The range of the finite `values`, with a share of it to spare at each end.
pub(super) fn spanning(values: impl IntoIterator<Item = f64>, spare: f64) -> [f64; 2] {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let [low, high] =
        finite.map(|x| [x, x]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0.0, 1.0]);
    [low - spare * (high - low), high + spare * (high - low)]
}

use contour::ContourBuilder;

use super::clip::Rect;
use super::{Xy, length, minus};

/// The most pixels by which thinning moves a contour.
const STRAY: f64 = 0.2;

/// A function sampled on a square lattice over part of a figure.
#[derive(Clone, PartialEq)]
pub(super) struct Lattice {
    origin: Xy,
    cell: f64,
    count: [usize; 2],
    pub values: Vec<f64>,
}

impl Lattice {
    /// `function` is given the places of the columns and of the rows, and gives its values row by row.
    /// The lattice overhangs `area`, so that contours close outside it.
    pub fn sample(area: Rect, cell: f64, function: impl FnOnce([Vec<f64>; 2]) -> Vec<f64>) -> Self {
        let area = area.grown(8.0 + cell);
        let count = [0, 1].map(|axis| ((area.max[axis] - area.min[axis]) / cell) as usize + 2);
        let lines = [0, 1].map(|axis| (0..count[axis]).map(|k| area.min[axis] + k as f64 * cell).collect());
        Self { origin: area.min, cell, count, values: function(lines) }
    }

    /// Samples a function of one place.
    pub fn of(area: Rect, cell: f64, function: impl Fn(Xy) -> f64) -> Self {
        Self::sample(area, cell, |[columns, rows]| {
            rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y])).map(function).collect()
        })
    }

    /// The closed curves around where the function is at least `level`. Holes wind the other way.
    pub fn contours(&self, level: f64) -> Vec<Vec<Xy>> {
        // The contour crate puts each value at the centre of its cell.
        let builder = ContourBuilder::new(self.count[0], self.count[1], true)
            .x_origin(self.origin[0] - self.cell / 2.0)
            .y_origin(self.origin[1] - self.cell / 2.0)
            .x_step(self.cell)
            .y_step(self.cell);
        let lines = builder.lines(&self.values, &[level]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| &line.geometry().0);
        rings.map(|ring| thinned(ring.0.iter().map(|at| [at.x, at.y]))).collect()
    }
}

/// A curve without the vertices that bend it too little to see, since a canvas's time goes by the vertex.
/// This takes one pass; Douglas–Peucker costs as much as it saves.
fn thinned(curve: impl Iterator<Item = Xy>) -> Vec<Xy> {
    let (mut kept, mut strayed): (Vec<Xy>, f64) = (Vec::new(), 0.0);
    for next in curve {
        if let [.., from, via] = kept[..] {
            let (chord, arm) = (minus(next, from), minus(via, from));
            strayed += (chord[0] * arm[1] - chord[1] * arm[0]).abs() / length(chord);
            if strayed <= STRAY && length(arm) <= length(chord) {
                kept.pop();
            } else {
                strayed = 0.0;
            }
        }
        kept.push(next);
    }
    kept
}

/// Closed curves as one polygon, joined through its first vertex by bridges that enclose nothing.
pub(super) fn joined(rings: &[Vec<Xy>]) -> Vec<Xy> {
    let anchor = rings.first().and_then(|ring| ring.first());
    rings.iter().flat_map(|ring| ring.iter().chain(anchor)).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plot::between;

    #[test]
    fn a_contour_stays_on_its_circle() {
        let radius = |at: Xy| length(minus(at, [200.0; 2]));
        let lattice = Lattice::of(Rect::sized([400.0; 2]), 7.0, radius);
        for level in [20.0, 60.0, 190.0] {
            let rings = lattice.contours(level);
            let ring = rings.iter().find(|ring| radius(ring[0]) < 200.0).unwrap();
            assert_eq!(ring.first(), ring.last());
            for ends in ring.windows(2) {
                let off = radius(between(ends[0], ends[1], 0.5)) - level;
                // The lattice's own chords account for the second term.
                assert!(off.abs() <= STRAY + 14.0 / level, "{off} at radius {level}");
            }
        }
    }
}

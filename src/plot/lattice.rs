use contour::ContourBuilder;

use super::Xy;
use super::clip::Rect;

/// A function sampled on a square lattice over part of a figure.
#[derive(Clone, PartialEq)]
pub(super) struct Lattice {
    origin: Xy,
    cell: f64,
    count: [usize; 2],
    pub values: Vec<f64>,
}

impl Lattice {
    /// Samples `function` at every node. The lattice overhangs `area`, so that contours close outside it.
    pub fn sample(area: Rect, cell: f64, function: impl FnOnce(&[Xy]) -> Vec<f64>) -> Self {
        let area = area.grown(8.0 + cell);
        let count = [0, 1].map(|axis| ((area.max[axis] - area.min[axis]) / cell) as usize + 2);
        let node = |k: usize| {
            [area.min[0] + (k % count[0]) as f64 * cell, area.min[1] + (k / count[0]) as f64 * cell]
        };
        let nodes: Vec<Xy> = (0..count[0] * count[1]).map(node).collect();
        Self { origin: area.min, cell, count, values: function(&nodes) }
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
        rings.map(|ring| ring.0.iter().map(|at| [at.x, at.y]).collect()).collect()
    }
}

/// Closed curves as one polygon, joined through its first vertex by bridges that enclose nothing.
pub(super) fn joined(rings: &[Vec<Xy>]) -> Vec<Xy> {
    let anchor = rings.first().and_then(|ring| ring.first());
    rings.iter().flat_map(|ring| ring.iter().chain(anchor)).copied().collect()
}

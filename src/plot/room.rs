//! Where a figure still has room for a label.

use super::clip::Rect;
use super::{Xy, between, dot, length, minus};

/// The side of a cell. A finer grid would pack labels tighter, at a cost that goes by the cell.
const CELL: f64 = 2.0;

/// What a cell holds, by how bad it is to write over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Line,
    Solid,
}

/// A rectangle at any angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub centre: Xy,
    /// Half its width and height.
    pub half: Xy,
    pub angle: f64,
}

/// An occupancy grid, so that trying a place costs the same however many points there are.
pub(super) struct Room {
    size: Xy,
    count: [usize; 2],
    cells: Vec<Cell>,
}

impl Room {
    pub fn new(size: Xy) -> Self {
        let count = size.map(|side| (side / CELL) as usize + 1);
        Self { size, count, cells: vec![Cell::Empty; count[0] * count[1]] }
    }

    /// The columns and the rows that a rectangle touches.
    fn span(&self, area: Rect) -> [std::ops::Range<usize>; 2] {
        [0, 1].map(|axis| {
            let end = ((area.max[axis] / CELL + 1.0) as usize).min(self.count[axis]);
            ((area.min[axis] / CELL) as usize).min(end)..end
        })
    }

    /// Each cell that a footprint touches.
    fn under(&self, Footprint { centre, half, angle }: Footprint) -> impl Iterator<Item = usize> + use<> {
        let (sin, cos) = angle.sin_cos();
        let extent = [[cos.abs(), sin.abs()], [sin.abs(), cos.abs()]].map(|axis| dot(axis, half));
        let [columns, rows] =
            self.span(Rect { min: minus(centre, extent), max: super::plus(centre, extent) });
        let (width, spare) = (self.count[0], 0.5 * CELL * (sin.abs() + cos.abs()));
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row])).filter_map(move |cell| {
            let offset = minus(cell.map(|k| (k as f64 + 0.5) * CELL), centre);
            let [along, across] = [[cos, sin], [-sin, cos]].map(|axis| dot(axis, offset).abs());
            (along <= half[0] + spare && across <= half[1] + spare).then_some(cell[1] * width + cell[0])
        })
    }

    /// Forbids labels a rectangle.
    pub fn fill(&mut self, area: Rect) {
        let [columns, rows] = self.span(area);
        for row in rows {
            self.cells[row * self.count[0]..][columns.clone()].fill(Cell::Solid);
        }
    }

    /// Forbids labels a disc, or rather the three rectangles that closely cover it.
    pub fn fill_disc(&mut self, centre: Xy, radius: f64) {
        let covers: &[Xy] =
            if radius < 3.0 * CELL { &[[1.0; 2]] } else { &[[1.0, 0.5], [0.87; 2], [0.5, 1.0]] };
        for cover in covers {
            let half = cover.map(|share| share * radius);
            self.fill(Rect { min: minus(centre, half), max: super::plus(centre, half) });
        }
    }

    pub fn fill_footprint(&mut self, footprint: Footprint) {
        self.under(footprint).for_each(|cell| self.cells[cell] = Cell::Solid);
    }

    /// Asks labels to avoid a segment, which must lie in or near the figure.
    pub fn trace(&mut self, from: Xy, to: Xy) {
        let steps = (length(minus(to, from)) / CELL).ceil().max(1.0);
        for k in 0..=steps as u32 {
            let [column, row] = between(from, to, f64::from(k) / steps).map(|x| (x / CELL) as usize);
            if column < self.count[0] && row < self.count[1] {
                let cell = &mut self.cells[row * self.count[0] + column];
                if *cell == Cell::Empty {
                    *cell = Cell::Line;
                }
            }
        }
    }

    /// The length of line under a footprint, or `None` if it covers something solid or leaves the figure.
    pub fn cost(&self, footprint: Footprint) -> Option<f64> {
        let (sin, cos) = footprint.angle.sin_cos();
        let extent = [[cos.abs(), sin.abs()], [sin.abs(), cos.abs()]].map(|axis| dot(axis, footprint.half));
        let fits =
            |axis: usize| (extent[axis]..=self.size[axis] - extent[axis]).contains(&footprint.centre[axis]);
        if !(fits(0) && fits(1)) {
            return None;
        }
        self.under(footprint).try_fold(0.0, |cost, cell| match self.cells[cell] {
            Cell::Empty => Some(cost),
            Cell::Line => Some(cost + CELL),
            Cell::Solid => None,
        })
    }
}

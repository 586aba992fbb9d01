//! Clipping in f64. plotters takes integers, and clamping an end that is far off screen would tilt its line.

use super::{Xy, between};

/// The part of a polygon where the affine function `side` is not negative.
pub(super) fn keep(polygon: &[Xy], side: impl Fn(Xy) -> f64) -> Vec<Xy> {
    let mut kept = Vec::with_capacity(polygon.len() + 2);
    for (k, &from) in polygon.iter().enumerate() {
        let to = polygon[(k + 1) % polygon.len()];
        let (here, there) = (side(from), side(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if (here >= 0.0) != (there >= 0.0) {
            kept.push(crossing((from, here), (to, there)));
        }
    }
    kept
}

/// Where an affine function with these two values is zero, measured from the nearer end for accuracy.
fn crossing(a: (Xy, f64), b: (Xy, f64)) -> Xy {
    let (near, far) = if a.1.abs() <= b.1.abs() { (a, b) } else { (b, a) };
    between(near.0, far.0, near.1 / (near.1 - far.1))
}

/// A rectangle to clip to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub min: Xy,
    pub max: Xy,
}

impl Rect {
    pub fn sized(size: Xy) -> Self {
        Self { min: [0.0; 2], max: size }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min.map(|x| x - by), max: self.max.map(|x| x + by) }
    }

    pub fn contains(&self, at: Xy) -> bool {
        (at[0] >= self.min[0]) & (at[0] <= self.max[0]) & (at[1] >= self.min[1]) & (at[1] <= self.max[1])
    }

    pub fn corners(&self) -> [Xy; 4] {
        [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]]
    }

    fn inside(&self, edge: usize, at: Xy) -> f64 {
        if edge < 2 { at[edge] - self.min[edge] } else { self.max[edge - 2] - at[edge - 2] }
    }

    pub fn polygon(&self, polygon: &[Xy]) -> Vec<Xy> {
        (0..4).fold(polygon.to_vec(), |polygon, edge| keep(&polygon, |at| self.inside(edge, at)))
    }

    pub fn segment(&self, from: Xy, to: Xy) -> Option<[Xy; 2]> {
        let clipped = (0..4).try_fold([from, to], |[from, to], edge| {
            let (here, there) = (self.inside(edge, from), self.inside(edge, to));
            match (here >= 0.0, there >= 0.0) {
                (true, true) => Some([from, to]),
                (true, false) => Some([from, crossing((from, here), (to, there))]),
                (false, true) => Some([crossing((from, here), (to, there)), to]),
                (false, false) => None,
            }
        });
        clipped.filter(|ends| ends.as_flattened().iter().all(|x| x.is_finite()))
    }

    /// The pieces of a path that lie within.
    pub fn path(&self, path: &[Xy]) -> Vec<Vec<Xy>> {
        let mut pieces: Vec<Vec<Xy>> = Vec::new();
        for [from, to] in path.windows(2).filter_map(|ends| self.segment(ends[0], ends[1])) {
            match pieces.last_mut().filter(|piece| piece.last() == Some(&from)) {
                Some(piece) => piece.push(to),
                None => pieces.push(vec![from, to]),
            }
        }
        pieces
    }

    /// Where the affine function `side` is zero within.
    pub fn zero_line(&self, side: impl Fn(Xy) -> f64) -> Option<[Xy; 2]> {
        let corners = self.corners().map(|at| (at, side(at)));
        let edges = (0..4).map(|k| (corners[k], corners[(k + 1) % 4]));
        let mut crossings = edges.filter(|(a, b)| (a.1 >= 0.0) != (b.1 >= 0.0)).map(|(a, b)| crossing(a, b));
        Some([crossings.next()?, crossings.next()?])
    }
}

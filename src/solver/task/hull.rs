//! The dual as geometry, for the linear kernel.

use super::problem::Problem;

/// The most times that an edge is split in search of more vertices: up to 1,024 in all.
const MAX_DEPTH: u32 = 8;

/// The vertices, anticlockwise, of all weighted means of one class in which no point weighs more than
/// `cap`. From a cap of 1 up this is the convex hull; below, the reduced hull.
pub(crate) fn hull(problem: &Problem, class: i8, cap: f64) -> Vec<[f64; 2]> {
    let points: Vec<_> =
        (0..problem.len()).filter(|&k| problem.y()[k] == class).map(|k| problem.point(k)).collect();
    if points.is_empty() {
        return points;
    }
    // Each vertex costs a pass over the points, so a large class gets an outline with fewer of them.
    let depth = (400_000 / points.len()).max(8).ilog2().min(MAX_DEPTH + 2) - 2;
    let size = points.as_flattened().iter().fold(0.0, |size: f64, x| size.max(x.abs()));
    let mut hull =
        Hull { cap: cap.clamp(1.0 / points.len() as f64, 1.0), size, points, vertices: Vec::new() };
    let corners =
        [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(|direction| hull.farthest(direction));
    for side in 0..4 {
        hull.trace(corners[side], corners[(side + 1) % 4], depth);
    }
    hull.vertices.dedup();
    hull.vertices
}

/// The mean of one class under the given weights, if they are not all zero.
pub(crate) fn weighted_mean(
    problem: &Problem,
    class: i8,
    weights: impl Iterator<Item = (usize, f64)>,
) -> Option<[f64; 2]> {
    let (mut sum, mut total) = ([0.0; 2], 0.0);
    for (k, weight) in weights.filter(|&(k, _)| problem.y()[k] == class) {
        sum = [0, 1].map(|axis| sum[axis] + weight * problem.point(k)[axis]);
        total += weight;
    }
    (total > 0.0).then(|| sum.map(|sum| sum / total))
}

struct Hull {
    points: Vec<[f64; 2]>,
    cap: f64,
    /// The largest coordinate.
    size: f64,
    vertices: Vec<[f64; 2]>,
}

impl Hull {
    /// The hull's farthest point in a direction: the farthest points, each weighted as much as allowed.
    fn farthest(&mut self, [dx, dy]: [f64; 2]) -> [f64; 2] {
        let full = ((1.0 / self.cap) as usize).min(self.points.len() - 1);
        let along = |p: &[f64; 2]| dx * p[0] + dy * p[1];
        let (ahead, last, _) = self.points.select_nth_unstable_by(full, |a, b| along(b).total_cmp(&along(a)));
        let rest = 1.0 - self.cap * full as f64;
        [0, 1].map(|axis| self.cap * ahead.iter().map(|p| p[axis]).sum::<f64>() + rest * last[axis])
    }

    /// Adds the vertices from `from` up to, but not including, `to`.
    fn trace(&mut self, from: [f64; 2], to: [f64; 2], depth: u32) {
        let outward = [to[1] - from[1], from[0] - to[0]];
        if depth > 0 {
            let apex = self.farthest(outward);
            let [p, q] = [0, 1].map(|axis| outward[axis] * (apex[axis] - from[axis]));
            // Sums taken in another order can move a vertex by its rounding, which makes no new vertex.
            let rounding = 1e-13 * (outward[0].abs() + outward[1].abs()) * self.size;
            if p + q > rounding {
                self.trace(from, apex, depth - 1);
                return self.trace(apex, to, depth - 1);
            }
        }
        self.vertices.push(from);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Kernel;

    #[test]
    fn a_reduced_hull_winds_once() {
        let problem = crate::data::gallery::Shape::Overlap.problem(60, 0.3, 1).unwrap();
        for cap in [0.04, 0.13, 0.3, 0.7] {
            let vertices = hull(&problem, 1, cap);
            let [cx, cy] =
                [0, 1].map(|axis| vertices.iter().map(|v| v[axis]).sum::<f64>() / vertices.len() as f64);
            let angles: Vec<f64> = vertices.iter().map(|v| (v[1] - cy).atan2(v[0] - cx)).collect();
            assert_eq!(angles.windows(2).filter(|two| two[1] < two[0] - 1e-9).count(), 1, "cap {cap}");
        }
    }

    #[test]
    fn a_square_reduces_to_its_edge_midpoints_and_then_its_centre() {
        let (x1, x2) = (vec![0.0, 2.0, 2.0, 0.0], vec![0.0, 0.0, 2.0, 2.0]);
        let square = Problem::new(x1, x2, vec![1; 4], Kernel::Linear, 1.0).unwrap();
        assert_eq!(hull(&square, 1, 0.5), [[2.0, 1.0], [1.0, 2.0], [0.0, 1.0], [1.0, 0.0]]);
        assert_eq!(hull(&square, 1, 0.1), [[1.0, 1.0]]);
        assert!((0..4).all(|k| hull(&square, 1, f64::INFINITY).contains(&square.point(k))));
    }
}

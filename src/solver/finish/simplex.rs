use crate::solver::lanes::{add_scaled, dot};

/// Affinely independent points of feature space, with their coordinates in an orthonormal frame whose
/// origin is the first of them. The coordinates form a Cholesky factor of the free α's reduced Hessian.
#[derive(Default)]
pub(super) struct Simplex {
    pub members: Vec<usize>,
    /// Row `a` belongs to member `a + 1` and has `a + 1` entries.
    rows: Vec<Vec<f64>>,
}

/// A point seen from a simplex.
#[derive(Default)]
pub(super) struct Projection {
    coordinates: Vec<f64>,
    /// The barycentric weights of the nearest point in the simplex's affine span.
    pub weights: Vec<f64>,
    /// The squared distance to that span.
    pub height_squared: f64,
    /// The rounding error of `height_squared`.
    pub noise: f64,
}

impl Simplex {
    /// Projects a point, given the rows of squared distances from the origin and from the point.
    pub fn project(&self, from_origin: &[f64], from_point: &[f64], out: &mut Projection) {
        let to_origin = from_point[self.members[0]];
        out.coordinates.clear();
        for (row, &member) in self.rows.iter().zip(&self.members[1..]) {
            let known = out.coordinates.len();
            let inner = (from_origin[member] + to_origin - from_point[member]) / 2.0;
            out.coordinates.push((inner - dot(&row[..known], &out.coordinates)) / row[known]);
        }
        out.height_squared = to_origin - dot(&out.coordinates, &out.coordinates);
        out.weights.clear();
        out.weights.push(0.0);
        out.weights.extend(&out.coordinates);
        let weights = &mut out.weights[1..];
        let mut size = to_origin;
        for (a, row) in self.rows.iter().enumerate().rev() {
            weights[a] /= row[a];
            let weight = weights[a];
            size += weight * weight * from_origin[self.members[a + 1]];
            add_scaled(&mut weights[..a], -weight, row);
        }
        out.weights[0] = 1.0 - out.weights.iter().sum::<f64>();
        out.noise = 4.0 * f64::EPSILON * size;
    }

    /// Adds the point that `projection` describes; it must stand clear of the span.
    pub fn push(&mut self, point: usize, projection: &Projection) {
        self.members.push(point);
        self.rows
            .push(projection.coordinates.iter().copied().chain([projection.height_squared.sqrt()]).collect());
    }

    pub fn remove(&mut self, position: usize) {
        self.members.remove(position);
        if self.rows.is_empty() {
            return;
        }
        let first = position.saturating_sub(1);
        let removed = self.rows.remove(first);
        if position == 0 {
            self.rows.iter_mut().for_each(|row| row[0] -= removed[0]);
        }
        // Each later row now has one entry too many; rotations of the frame fold it back in.
        let mut turns: Vec<(f64, f64)> = Vec::with_capacity(self.rows.len() - first);
        for row in &mut self.rows[first..] {
            let mut carried = row[first];
            for (k, &(cos, sin)) in (first..).zip(&turns) {
                (row[k], carried) = (cos * carried + sin * row[k + 1], cos * row[k + 1] - sin * carried);
            }
            let last = row.len() - 1;
            let length = (carried * carried + row[last] * row[last]).sqrt();
            turns.push((carried / length, row[last] / length));
            row[last - 1] = length;
            row.truncate(last);
        }
    }
}

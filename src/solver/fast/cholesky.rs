use crate::solver::numeric::real::{Real, add_four_scaled, add_scaled, dot};

/// The Cholesky factor of the free variables' reduced Hessian, updated as they come and go (Golub and Van Loan,
/// Matrix Computations, section 6.5).
///
/// Its members are affinely independent points of feature space, and its rows are their coordinates in an
/// orthonormal frame whose origin is the first of them.
///
/// Rows are taken four at a time throughout, since the work on one row is a chain of dependent sums.
#[derive(Default)]
pub(super) struct Cholesky<T> {
    pub members: Vec<usize>,
    /// Row `a` belongs to member `a + 1` and has `a + 1` entries.
    rows: Vec<Vec<T>>,
    /// The cosines and sines of the latest removal.
    turns: Vec<[T; 2]>,
}

/// A point seen from the factor's members.
#[derive(Default)]
pub(super) struct Projection<T> {
    coordinates: Vec<T>,
    /// The barycentric weights of the nearest point in their affine span.
    pub weights: Vec<T>,
    /// The squared distance to that span.
    pub height_squared: T,
    /// The rounding error of `height_squared`.
    pub noise: f64,
}

impl<T: Real> Cholesky<T> {
    /// Finds a point's coordinates, given the rows of squared distances from the origin and from it.
    pub fn locate(&self, from_origin: &[T], from_point: &[T], out: &mut Projection<T>) {
        let (to_origin, x) = (from_point[self.members[0]], &mut out.coordinates);
        x.clear();
        x.extend(self.members[1..].iter().map(|&k| (from_origin[k] + to_origin - from_point[k]) * 0.5));
        for (group, rows) in self.rows.chunks(4).enumerate() {
            let (known, rest) = x.split_at_mut(4 * group);
            let sums = T::four_dots(known, four(rows));
            for (k, (row, sum)) in rows.iter().zip(sums).enumerate() {
                let row = &row[known.len()..];
                let left = (0..k).fold(rest[k] - sum, |left, a| left - row[a] * rest[a]);
                rest[k] = left * (T::from(1.0) / row[k]);
            }
        }
    }

    /// Completes a projection from its coordinates.
    pub fn weigh(&self, from_origin: &[T], point: usize, out: &mut Projection<T>) {
        // Four sums at once do not wait for each other.
        let (fours, rest) = out.coordinates.as_chunks::<4>();
        let add = |sums: [T; 4], x: &[T; 4]| std::array::from_fn(|k| sums[k] + x[k] * x[k]);
        let [a, b, c, d] = fours.iter().fold([T::default(); 4], add);
        out.height_squared = from_origin[point] - (((a + b) + (c + d)) + dot(rest, rest));
        out.weights.clear();
        out.weights.push(T::default());
        out.weights.extend(&out.coordinates);
        let (mut size, mut total) = (from_origin[point].rounded(), T::default());
        for (group, rows) in self.rows.chunks(4).enumerate().rev() {
            let (earlier, own) = out.weights[1..].split_at_mut(4 * group);
            let mut factors = [T::default(); 4];
            for (k, row) in rows.iter().enumerate().rev() {
                let row = &row[earlier.len()..];
                let weight = own[k] * (T::from(1.0) / row[k]);
                add_scaled(&mut own[..k], -weight, row);
                (own[k], factors[k]) = (weight, -weight);
                size += weight.rounded().powi(2) * from_origin[self.members[earlier.len() + k + 1]].rounded();
                total = total + weight;
            }
            add_four_scaled(earlier, factors, four(rows));
        }
        out.weights[0] = T::from(1.0) - total;
        out.noise = 4.0 * T::EPSILON * size;
    }

    /// Adds the point that `projection` describes; it must stand clear of the span.
    pub fn push(&mut self, point: usize, projection: &Projection<T>) {
        self.members.push(point);
        self.rows.push([&projection.coordinates[..], &[projection.height_squared.sqrt()]].concat());
    }

    /// Removes a member, and carries the coordinates of `projection` over to the new frame.
    pub fn remove(&mut self, position: usize, projection: &mut Projection<T>) {
        self.members.remove(position);
        if self.rows.is_empty() {
            return;
        }
        let (first, point) = (position.saturating_sub(1), &mut projection.coordinates);
        let removed = self.rows.remove(first);
        if position == 0 {
            self.rows.iter_mut().chain([&mut *point]).for_each(|row| row[0] = row[0] - removed[0]);
        }
        // Each later row now has one entry too many; rotations of the frame fold it back in.
        self.turns.clear();
        for rows in self.rows[first..].chunks_mut(4) {
            let mut done = 0;
            if let Ok(four) = <&mut [Vec<T>; 4]>::try_from(&mut *rows) {
                rotate(four.each_mut().map(|row| &mut row[first..]), &self.turns);
                done = self.turns.len();
            }
            for row in rows {
                rotate([&mut row[first + done..]], &self.turns[done..]);
                let last = row.len() - 1;
                let (a, b) = (row[last - 1], row[last]);
                let length = (a * a + b * b).sqrt();
                self.turns.push([a / length, b / length]);
                row[last - 1] = length;
                row.truncate(last);
            }
        }
        rotate([&mut point[first..]], &self.turns);
        point.pop();
    }
}

/// Up to four rows, made four by repeating the last.
#[inline(always)]
fn four<T>(rows: &[Vec<T>]) -> [&[T]; 4] {
    std::array::from_fn(|k| &rows[k.min(rows.len() - 1)][..])
}

/// Applies turn `k` to entries `k` and `k + 1` of each row.
#[inline(always)]
fn rotate<T: Real, const N: usize>(rows: [&mut [T]; N], turns: &[[T; 2]]) {
    let mut rows = rows.map(|row| &mut row[..turns.len() + 1]);
    let mut carried: [T; N] = std::array::from_fn(|r| rows[r][0]);
    for (k, &[cos, sin]) in turns.iter().enumerate() {
        for (row, carried) in rows.iter_mut().zip(&mut carried) {
            (row[k], *carried) = (cos * *carried + sin * row[k + 1], cos * row[k + 1] - sin * *carried);
        }
    }
    rows.iter_mut().zip(carried).for_each(|(row, carried)| row[turns.len()] = carried);
}

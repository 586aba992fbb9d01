use crate::solver::numeric::real::{Real, add_scaled, dot};

/// A QR factorisation that gains and loses columns, solved against the last unit vector.
pub(super) struct Qr<T> {
    /// The rows of Qᵀ.
    q: Vec<Vec<T>>,
    /// The columns of R.
    r: Vec<Vec<T>>,
}

impl<T: Real> Qr<T> {
    pub fn new(size: usize) -> Self {
        let unit = |row| (0..size).map(|k| T::from(f64::from(k == row))).collect();
        Self { q: (0..size).map(unit).collect(), r: Vec::new() }
    }

    /// Adds a column, unless it lies within `tolerance` of the others' span.
    pub fn push(&mut self, column: &[T], tolerance: f64) -> bool {
        let mut rotated: Vec<T> = self.q.iter().map(|row| dot(row, column)).collect();
        let mut mirror = rotated.split_off(self.r.len());
        if mirror.iter().all(|entry| entry.rounded().abs() <= tolerance) {
            return false;
        }
        // A reflection gathers the part outside the span into one entry.
        let length = dot(&mirror, &mirror).sqrt() * mirror[0].rounded().signum();
        mirror[0] = mirror[0] + length;
        let (rows, mut image) = (&mut self.q[self.r.len()..], vec![T::default(); column.len()]);
        rows.iter().zip(&mirror).for_each(|(row, &entry)| add_scaled(&mut image, entry, row));
        let scale = -length * mirror[0];
        rows.iter_mut().zip(&mirror).for_each(|(row, &entry)| add_scaled(row, entry / scale, &image));
        rotated.push(-length);
        self.r.push(rotated);
        true
    }

    /// Each later column then has one entry too many, which a rotation folds back in.
    pub fn remove(&mut self, index: usize) {
        self.r.remove(index);
        for row in index..self.r.len() {
            let (a, b) = (self.r[row][row], self.r[row][row + 1]);
            let length = (a * a + b * b).sqrt();
            let (cos, sin) = (a / length, b / length);
            let turn = |a: T, b: T| (cos * a + sin * b, cos * b - sin * a);
            for entries in &mut self.r[row..] {
                (entries[row], entries[row + 1]) = turn(entries[row], entries[row + 1]);
            }
            self.r[row].pop();
            let (upper, lower) = self.q.split_at_mut(row + 1);
            upper[row].iter_mut().zip(&mut lower[0]).for_each(|(a, b)| (*a, *b) = turn(*a, *b));
        }
    }

    pub fn solution(&self) -> Vec<f64> {
        let mut rest: Vec<T> = self.q[..self.r.len()].iter().map(|row| row[row.len() - 1]).collect();
        for (k, column) in self.r.iter().enumerate().rev() {
            let value = rest[k] / column[k];
            add_scaled(&mut rest[..k], -value, column);
            rest[k] = value;
        }
        rest.into_iter().map(T::rounded).collect()
    }

    pub fn residual(&self) -> Vec<T> {
        let mut residual = vec![T::default(); self.q.len()];
        self.q[self.r.len()..].iter().for_each(|row| add_scaled(&mut residual, row[row.len() - 1], row));
        residual
    }
}

use crate::solver::expansion::horner;
use crate::solver::kernel::{Finite, Monomial, Monomials, powers};
use crate::solver::numeric::lanes::greater;
use crate::solver::numeric::real::{Double, Real, add_scaled, dot};
use crate::solver::numeric::{Points, gather};

/// The columns (φ(x), 1) of some points, in a basis that spans the kernel's features but is well scaled.
pub(in crate::solver) struct Columns<'a> {
    terms: Vec<Monomial>,
    degree: usize,
    points: &'a Points,
    /// On each axis, the centre and the scale of the coordinates that the basis is built on.
    frames: [(f64, f64); 2],
    /// The factor on each column: its sign over its size.
    pub factor: Vec<f64>,
}

impl<'a> Columns<'a> {
    pub fn new(points: &'a Points, kernel: Finite, sign: impl Fn(usize) -> f64) -> Self {
        let constant = Monomial { powers: [0, 0], weight: 1.0.into(), symmetric: false };
        let mut columns = Self {
            terms: Monomials::of(kernel).varying().copied().chain([constant]).collect(),
            degree: kernel.degree() as usize,
            points,
            frames: kernel.frame(points),
            factor: Vec::new(),
        };
        let size = |k: usize| {
            let [u, v] = columns.place::<f64>(k).map(f64::abs);
            (0..columns.degree).fold(1.0, |size, _| size * greater(greater(u, v), 1.0))
        };
        columns.factor = (0..points.len()).map(|k| sign(k) / size(k)).collect();
        columns
    }

    /// The length of a weighted sum of columns, each of which has entries up to about 1.
    pub fn length_of(&self, weights: &[(usize, f64)]) -> f64 {
        let mut sum = vec![0.0; self.height()];
        weights.iter().for_each(|&(k, weight)| add_scaled(&mut sum, weight, &self.column(k, 0.0)));
        dot(&sum, &sum).sqrt()
    }

    /// The number of entries in a column, counting the extra last one.
    pub(super) fn height(&self) -> usize {
        self.terms.len() + 1
    }

    /// Point `k` in centred, scaled coordinates.
    fn place<T: Real>(&self, k: usize) -> [T; 2] {
        let x = self.points.get(k);
        [0, 1].map(|axis| (T::from(x[axis]) - self.frames[axis].0.into()) * self.frames[axis].1)
    }

    pub(super) fn column<T: Real>(&self, k: usize, last: f64) -> Vec<T> {
        self.column_at(self.place(k), k, last)
    }

    fn column_at<T: Real>(&self, place: [T; 2], k: usize, last: f64) -> Vec<T> {
        let [u, v] = place.map(|x| powers(x, self.degree).collect::<Vec<_>>());
        let feature = |term: &Monomial| term.parts().fold(T::default(), |sum, [a, b]| sum + u[a] * v[b]);
        self.terms.iter().map(|term| feature(term) * self.factor[k]).chain([last.into()]).collect()
    }

    /// The dot product of `direction` with the columns of `points`, leaving out their last entries.
    pub(super) fn products<T: Real>(&self, points: &[usize], direction: &[T]) -> Vec<f64> {
        let mut coefficients: Vec<_> =
            (1..=self.degree + 1).rev().map(|n| vec![Double::default(); n]).collect();
        for (term, entry) in self.terms.iter().zip(direction) {
            term.parts().for_each(|[a, b]| coefficients[a][b] = entry.widened());
        }
        let (u, v): (Vec<f64>, Vec<f64>) =
            points.iter().map(|&k| self.place::<f64>(k)).map(|[u, v]| (u, v)).unzip();
        let values = horner::<T>(&coefficients, 1.0, &u, &v);
        values.into_iter().zip(gather(&self.factor, points)).map(|(value, factor)| value * factor).collect()
    }

    /// Whether rounding the points' coordinates to f64 could account for `residual`: for each of its
    /// entries, and for its length, which is far the stricter test where the basis is nearly dependent.
    pub(super) fn explains<T: Real>(&self, weights: &[(usize, f64)], residual: &[T]) -> bool {
        let length = dot(residual, residual).rounded();
        if length > 1e-12 {
            return false;
        }
        let residual: Vec<Double> = residual.iter().map(|entry| entry.widened()).collect();
        let (mut entries, mut along) = (vec![f64::EPSILON; self.terms.len()], 0.0);
        for &(k, weight) in weights {
            let column = self.column::<Double>(k, 0.0);
            for axis in 0..2 {
                let mut place = self.place::<Double>(k);
                place[axis] =
                    place[axis] + (f64::EPSILON * self.points.get(k)[axis] * self.frames[axis].1).into();
                let mut change = self.column_at(place, k, 0.0);
                add_scaled(&mut change, (-1.0).into(), &column);
                along += (weight * dot(&change, &residual).rounded()).abs();
                entries
                    .iter_mut()
                    .zip(change)
                    .for_each(|(sum, entry)| *sum += (weight * entry.rounded()).abs());
            }
        }
        length <= along && entries.iter().zip(residual).all(|(most, entry)| entry.rounded().abs() <= *most)
    }
}

use crate::solver::Problem;
use crate::solver::expansion::horner;
use crate::solver::kernel::Power;
use crate::solver::lanes::greater;
use crate::solver::monomials::{Monomials, powers};
use crate::solver::problem::gather;
use crate::solver::real::{Double, Real, add_scaled, dot};

/// The columns (φ(x), 1) of some points, in a basis that spans the kernel's features but is well scaled.
pub(in crate::solver) struct Columns {
    terms: Vec<[usize; 2]>,
    degree: usize,
    problem: Problem,
    /// On each axis, the centre and the scale of the coordinates that the basis is built on.
    frames: [(f64, f64); 2],
    /// The factor on each column: its sign over its size.
    pub factor: Vec<f64>,
}

impl Columns {
    pub fn new(problem: &Problem, power: Power, sign: impl Fn(usize) -> f64) -> Self {
        let median = |mut values: Vec<f64>| {
            let middle = values.len() / 2;
            (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
        };
        // Shifting the points keeps the span unless the kernel is homogeneous.
        let may_shift = power.coef0 > 0.0 || power.degree == 1;
        let frames = [problem.x1(), problem.x2()].map(|axis| {
            let sample = || axis.iter().copied().step_by(1 + axis.len() / 256);
            let centre = median(sample().collect()).filter(|_| may_shift).unwrap_or(0.0);
            let spread = median(sample().map(|x| (x - centre).abs()).filter(|&d| d > 0.0).collect());
            let farthest = axis.iter().fold(1e-300, |far: f64, x| far.max((x - centre).abs()));
            // The scale is a power of two, so exact, and keeps the highest power finite.
            let least = farthest * 1e-100f64.powf(1.0 / f64::from(power.degree));
            (centre, 2f64.powi(-spread.unwrap_or(farthest).max(least).log2().ceil() as i32))
        });
        let mut columns = Self {
            terms: Monomials::of(power).varying().map(|term| term.powers).chain([[0, 0]]).collect(),
            degree: power.degree as usize,
            problem: problem.clone(),
            frames,
            factor: Vec::new(),
        };
        let size = |k: usize| {
            let [u, v] = columns.place::<f64>(k).map(f64::abs);
            (0..power.degree).fold(1.0, |size, _| size * greater(greater(u, v), 1.0))
        };
        columns.factor = (0..problem.len()).map(|k| sign(k) / size(k)).collect();
        columns
    }

    /// The number of entries in a column, counting the extra last one.
    pub(super) fn height(&self) -> usize {
        self.terms.len() + 1
    }

    /// Point `k` in centred, scaled coordinates.
    fn place<T: Real>(&self, k: usize) -> [T; 2] {
        let x = self.problem.point(k);
        [0, 1].map(|axis| (T::from(x[axis]) - self.frames[axis].0.into()) * self.frames[axis].1)
    }

    pub(super) fn column<T: Real>(&self, k: usize, last: f64) -> Vec<T> {
        self.column_at(self.place(k), k, last)
    }

    fn column_at<T: Real>(&self, place: [T; 2], k: usize, last: f64) -> Vec<T> {
        let [u, v] = place.map(|x| powers(x, self.degree).collect::<Vec<_>>());
        self.terms.iter().map(|&[a, b]| u[a] * v[b] * self.factor[k]).chain([last.into()]).collect()
    }

    /// The dot product of `direction` with the columns of `points`, leaving out their last entries.
    pub(super) fn products<T: Real>(&self, points: &[usize], direction: &[T]) -> Vec<f64> {
        let mut coefficients: Vec<_> =
            (1..=self.degree + 1).rev().map(|n| vec![Double::default(); n]).collect();
        self.terms.iter().zip(direction).for_each(|(&[a, b], entry)| coefficients[a][b] = entry.widened());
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
                    place[axis] + (f64::EPSILON * self.problem.point(k)[axis] * self.frames[axis].1).into();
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

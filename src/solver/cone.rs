//! Do given columns have a non-negative combination, not all zero, that vanishes?
//!
//! Separability and the uniqueness of α both come down to this. It is answered by Lawson and Hanson's
//! non-negative least squares, on a QR factorisation in double-double arithmetic so that a hair's gap
//! is told from none.

use twofloat::TwoFloat;

use super::Problem;
use super::kernel::Power;
use super::lanes::add_scaled;
use super::monomials::{Monomial, Monomials, powers};

/// A residual below this is zero in double-double.
const VANISHED: f64 = 1e-25;

/// The columns (φ(x), 1) of some points, in a basis that spans the kernel's features but is well scaled.
pub(super) struct Columns {
    terms: Vec<[usize; 2]>,
    degree: usize,
    /// Each point in centred, scaled coordinates.
    points: Vec<[TwoFloat; 2]>,
    /// The rounding of each point's coordinates, in those units.
    blur: Vec<[f64; 2]>,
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
        let all = || (0..problem.len()).map(|k| problem.point(k));
        let place =
            |x: [f64; 2]| [0, 1].map(|k| TwoFloat::new_sub(x[k] * frames[k].1, frames[k].0 * frames[k].1));
        let points: Vec<_> = all().map(place).collect();
        let size = |[a, b]: [TwoFloat; 2]| a.hi().abs().max(b.hi().abs()).max(1.0).powi(power.degree as i32);
        let varying = |term: &Monomial| term.powers;
        Self {
            terms: Monomials::of(power).varying().map(varying).chain([[0, 0]]).collect(),
            degree: power.degree as usize,
            blur: all().map(|x| [0, 1].map(|k| f64::EPSILON * x[k].abs() * frames[k].1)).collect(),
            factor: points.iter().enumerate().map(|(k, &point)| sign(k) / size(point)).collect(),
            points,
        }
    }

    fn column(&self, k: usize, last: f64) -> Vec<TwoFloat> {
        let [u, v] = self.points[k].map(|x| powers(x, self.degree).collect::<Vec<_>>());
        self.terms.iter().map(|&[a, b]| u[a] * v[b] * self.factor[k]).chain([last.into()]).collect()
    }

    /// All columns in f64, row by row.
    fn rows(&self) -> Vec<Vec<f64>> {
        let entry = |[a, b]: [usize; 2], [u, v]: [TwoFloat; 2]| u.hi().powi(a as i32) * v.hi().powi(b as i32);
        let row = |&term| self.points.iter().zip(&self.factor).map(|(&x, f)| entry(term, x) * f).collect();
        self.terms.iter().map(row).collect()
    }

    /// Whether rounding the points' coordinates to f64 could account for all of `residual`.
    fn explains(&self, weights: &[(usize, f64)], residual: &[f64]) -> bool {
        self.terms.iter().zip(residual).all(|(&[a, b], residual)| {
            let wobble = weights.iter().map(|&(k, weight)| {
                let ([u, v], [du, dv]) = (self.points[k].map(|x| x.hi().abs()), self.blur[k]);
                let slope = |x: f64, n: usize| n as f64 * x.powi(n.max(1) as i32 - 1);
                let change = slope(u, a) * du * v.powi(b as i32) + slope(v, b) * dv * u.powi(a as i32);
                (weight * self.factor[k]).abs()
                    * (change + f64::EPSILON * u.powi(a as i32) * v.powi(b as i32))
            });
            residual.abs() <= wobble.sum::<f64>() + VANISHED
        })
    }

    /// Weights on columns whose sum vanishes, to the rounding of the points. The first `unsigned`
    /// columns may take either sign, and the weights of the others are positive.
    pub fn null_combination(&self, unsigned: usize) -> Option<Vec<(usize, f64)>> {
        // Least squares against (0, …, 0, 1), with a last entry of 1 on each signed column.
        let mut qr = Qr::new(self.terms.len() + 1);
        let mut weights: Vec<(usize, f64)> = Vec::new();
        for k in 0..unsigned {
            if !qr.push(&self.column(k, 0.0), 1e-9) {
                return Some(vec![(k, 1.0)]);
            }
            weights.push((k, 0.0));
        }
        let rows = self.rows();
        for _ in 0..30 * rows.len() {
            let residual = qr.residual();
            let norm_squared: f64 = residual.iter().map(|r| r * r).sum();
            if norm_squared <= VANISHED * VANISHED
                || self.explains(&weights, &residual) && weights.len() > unsigned
            {
                return Some(weights);
            }
            let mut descent = vec![0.0; self.points.len()];
            rows.iter().zip(&residual).for_each(|(row, &r)| add_scaled(&mut descent, r, row));
            weights.iter().for_each(|&(k, _)| descent[k] = f64::NEG_INFINITY);
            let best = (unsigned..descent.len()).max_by(|&a, &b| descent[a].total_cmp(&descent[b]))?;
            // With every column on its far side, the residual is a separating direction.
            if descent[best] < -norm_squared / 2.0 || !qr.push(&self.column(best, 1.0), VANISHED) {
                return None;
            }
            weights.push((best, 0.0));
            settle(&mut qr, &mut weights, unsigned);
        }
        None
    }
}

/// Moves the weights to the least-squares solution, dropping each that would turn negative on the way.
fn settle(qr: &mut Qr, weights: &mut Vec<(usize, f64)>, unsigned: usize) {
    loop {
        let goal = qr.solution();
        let share = |k: usize| weights[k].1 / (weights[k].1 - goal[k]).max(f64::MIN_POSITIVE);
        let blocker =
            (unsigned..goal.len()).filter(|&k| goal[k] <= 0.0).min_by(|&a, &b| share(a).total_cmp(&share(b)));
        let share = blocker.map_or(1.0, share);
        for ((_, weight), goal) in weights.iter_mut().zip(goal) {
            *weight = (1.0 - share) * *weight + share * goal;
        }
        let Some(blocker) = blocker else { return };
        weights.remove(blocker);
        qr.remove(blocker);
    }
}

/// A QR factorisation updated by Givens rotations, solved against the last unit vector.
struct Qr {
    /// The rows of Qᵀ.
    q: Vec<Vec<TwoFloat>>,
    /// The columns of R.
    r: Vec<Vec<TwoFloat>>,
}

/// Long division in two digits; `TwoFloat`'s own quotient is only good to f64.
fn divide(a: TwoFloat, b: TwoFloat) -> TwoFloat {
    let first = a.hi() / b.hi();
    TwoFloat::new_add(first, (a - b * first).hi() / b.hi())
}

impl Qr {
    fn new(size: usize) -> Self {
        let unit = |row| (0..size).map(|k| TwoFloat::from(f64::from(k == row))).collect();
        Self { q: (0..size).map(unit).collect(), r: Vec::new() }
    }

    /// Adds a column, unless it lies within `tolerance` of the others' span.
    fn push(&mut self, column: &[TwoFloat], tolerance: f64) -> bool {
        let dot = |row: &Vec<TwoFloat>| {
            row.iter().zip(column).fold(0.0.into(), |sum: TwoFloat, (a, b)| sum + a * b)
        };
        let rotated: Vec<TwoFloat> = self.q.iter().map(dot).collect();
        let rank = self.r.len();
        if rotated[rank..].iter().all(|entry| entry.hi().abs() <= tolerance) {
            return false;
        }
        self.r.push(rotated);
        (rank..self.q.len() - 1).rev().for_each(|row| self.rotate(row, rank));
        true
    }

    fn remove(&mut self, index: usize) {
        self.r.remove(index);
        (index..self.r.len()).for_each(|column| self.rotate(column, column));
    }

    /// Mixes `row` with the next so that the next is zero in `column`.
    fn rotate(&mut self, row: usize, column: usize) {
        let (a, b) = (self.r[column][row], self.r[column][row + 1]);
        if b.hi().abs() < 1e-100 {
            return;
        }
        let length = (a * a + b * b).sqrt();
        let (cos, sin) = (divide(a, length), divide(b, length));
        let turn = |a: TwoFloat, b: TwoFloat| (cos * a + sin * b, cos * b - sin * a);
        for entries in &mut self.r[column..] {
            (entries[row], entries[row + 1]) = turn(entries[row], entries[row + 1]);
        }
        for k in 0..self.q.len() {
            (self.q[row][k], self.q[row + 1][k]) = turn(self.q[row][k], self.q[row + 1][k]);
        }
    }

    fn solution(&self) -> Vec<f64> {
        let mut rest: Vec<TwoFloat> = self.q[..self.r.len()].iter().map(|row| row[row.len() - 1]).collect();
        for (k, column) in self.r.iter().enumerate().rev() {
            let value = divide(rest[k], column[k]);
            rest[..k].iter_mut().zip(column).for_each(|(rest, entry)| *rest -= value * entry);
            rest[k] = value;
        }
        rest.iter().map(TwoFloat::hi).collect()
    }

    fn residual(&self) -> Vec<f64> {
        let unspanned = &self.q[self.r.len()..];
        let entry = |k: usize| {
            unspanned.iter().fold(TwoFloat::from(0.0), |sum, row| sum + row[k] * row[row.len() - 1])
        };
        (0..self.q.len()).map(|k| entry(k).hi()).collect()
    }
}

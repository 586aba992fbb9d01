//! Do given columns have a non-negative combination, not all zero, that vanishes?
//!
//! Separability and the uniqueness of α both come down to this. It is answered by non-negative least
//! squares (Lawson and Hanson, Solving Least Squares Problems, 1974, chapter 23), on a QR factorisation that ends in double-double arithmetic so that a
//! hair's gap is told from none.

mod columns;
mod qr;

use crate::solver::numeric::real::{Double, Real};
pub(in crate::solver) use columns::Columns;
use qr::Qr;

/// A residual below this is zero in double-double.
const VANISHED: f64 = 1e-25;

type Weights = Vec<(usize, f64)>;

impl Columns<'_> {
    /// Weights on columns whose sum vanishes, to the rounding of the points. The first `unsigned`
    /// columns may take either sign, and the weights of the others are positive.
    pub fn null_combination(&self, unsigned: usize) -> Option<Weights> {
        let mut search = Search::<Double>::new(self, unsigned);
        if let Some(dependent) = (0..unsigned).find(|&k| !search.admit(k, 1e-9)) {
            return Some(vec![(dependent, 1.0)]);
        }
        // A search in f64 is many times quicker, and leaves double-double little to do.
        if unsigned == 0 {
            let mut rough = Search::<f64>::new(self, 0);
            if rough.run(1e-13) == Some(false) {
                return None;
            }
            for (k, weight) in rough.weights {
                if search.admit(k, VANISHED) {
                    search.weights.last_mut()?.1 = weight;
                }
            }
            settle(&mut search.qr, &mut search.weights, 0);
        }
        search.run(VANISHED)?.then_some(search.weights)
    }
}

/// Least squares against (0, …, 0, 1), with a last entry of 1 on each signed column.
struct Search<'a, T> {
    columns: &'a Columns<'a>,
    unsigned: usize,
    qr: Qr<T>,
    weights: Weights,
    /// The columns that looked best when all were last looked at.
    shortlist: Vec<usize>,
}

impl<'a, T: Real> Search<'a, T> {
    fn new(columns: &'a Columns<'a>, unsigned: usize) -> Self {
        Self { columns, unsigned, qr: Qr::new(columns.height()), weights: Vec::new(), shortlist: Vec::new() }
    }

    fn admit(&mut self, k: usize, tolerance: f64) -> bool {
        let is_new = self.qr.push(&self.columns.column(k, f64::from(k >= self.unsigned)), tolerance);
        self.weights.extend(is_new.then_some((k, 0.0)));
        is_new
    }

    /// Whether the combination exists, or `None` if this precision cannot tell.
    fn run(&mut self, vanished: f64) -> Option<bool> {
        for _ in 0..30 * self.columns.height() {
            let residual = self.qr.residual();
            let rounded: Vec<f64> = residual.iter().map(|r| r.rounded()).collect();
            let norm_squared: f64 = rounded.iter().map(|r| r * r).sum();
            if norm_squared <= vanished * vanished
                || T::COST > 1
                    && self.weights.len() > self.unsigned
                    && self.columns.explains(&self.weights, &residual)
            {
                return Some(true);
            }
            // The products of the columns in use are −norm², so they need this many digits.
            let best = if norm_squared > 1e-28 {
                self.best(&rounded, norm_squared)
            } else {
                self.best(&residual, norm_squared)
            };
            // With every column on its far side, the residual is a separating direction.
            let Some(best) = best else { return Some(false) };
            if !self.admit(best, vanished) {
                return None;
            }
            settle(&mut self.qr, &mut self.weights, self.unsigned);
        }
        None
    }

    /// The unused column that would most reduce the residual, from the shortlist while that has any.
    fn best<U: Real>(&mut self, residual: &[U], norm_squared: f64) -> Option<usize> {
        let promising = |points: &[usize]| {
            let scored = self.columns.products(points, residual).into_iter().zip(points.iter().copied());
            scored.filter(|&(product, _)| product >= -norm_squared / 2.0).collect::<Vec<_>>()
        };
        let best = |scored: &[(f64, usize)]| {
            let mut best = (f64::NEG_INFINITY, None);
            for &(product, k) in scored {
                if product > best.0 && self.weights.iter().all(|used| used.0 != k) {
                    best = (product, Some(k));
                }
            }
            best.1
        };
        best(&promising(&self.shortlist)).or_else(|| {
            let all = promising(&Vec::from_iter(self.unsigned..self.columns.factor.len()));
            // An even sample covers every place where the residual goes wrong, not only the worst.
            let sample = all.iter().step_by(1 + all.len() / (2 * residual.len() + 32));
            self.shortlist.drain(..self.shortlist.len().saturating_sub(4 * residual.len()));
            self.shortlist.extend(sample.map(|&(_, k)| k));
            best(&all)
        })
    }
}

/// Moves the weights to the least-squares solution, dropping each that would turn negative on the way.
fn settle<T: Real>(qr: &mut Qr<T>, weights: &mut Weights, unsigned: usize) {
    loop {
        let goal = qr.solution();
        // Rounding can leave a weight just below zero, and it then blocks the move at once.
        let share = |k: usize| if weights[k].1 > 0.0 { weights[k].1 / (weights[k].1 - goal[k]) } else { 0.0 };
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

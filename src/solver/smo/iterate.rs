use wide::f64x4;

use super::pair::{Pair, PairUpdate, Stuck};
use super::rows::Rows;
use crate::solver::dual::DualProblem;
use crate::solver::numeric::lanes::{greater, padded, vectors};

/// α with its maintained gradient: the state that pair steps and Newton moves work on.
pub(in crate::solver) struct Iterate {
    pub dual: DualProblem,
    pub alpha: Vec<f64>,
    /// Padded to whole vectors, like the two masks.
    pub gradient: Vec<f64>,
    /// 0 where yα can rise, else −∞.
    pub rise_mask: Vec<f64>,
    /// 0 where yα can fall, else +∞.
    pub fall_mask: Vec<f64>,
    /// The least b that KKT allows: the greatest gradient among points that can rise.
    pub floor: f64,
    /// The greatest b that KKT allows.
    pub ceiling: f64,
    pub rows: Rows,
    /// Working space for the selection rules.
    pub scores: Vec<f64>,
}

impl Iterate {
    pub fn new(dual: DualProblem, alpha: Vec<f64>, gradient: Vec<f64>) -> Self {
        Self::with_rows(Rows::new(&dual), dual, alpha, gradient)
    }

    pub fn with_rows(rows: Rows, dual: DualProblem, alpha: Vec<f64>, gradient: Vec<f64>) -> Self {
        let width = alpha.len().next_multiple_of(4);
        let mut iterate = Self {
            rows,
            dual,
            alpha,
            gradient: padded(gradient, 0.0),
            rise_mask: vec![f64::NEG_INFINITY; width],
            fall_mask: vec![f64::INFINITY; width],
            floor: 0.0,
            ceiling: 0.0,
            scores: vec![0.0; width],
        };
        (0..iterate.len()).for_each(|k| iterate.set(k, iterate.alpha[k]));
        iterate.measure();
        iterate
    }

    pub fn len(&self) -> usize {
        self.alpha.len()
    }

    /// The largest KKT violation between any two points; negative when b has room.
    pub fn violation(&self) -> f64 {
        self.floor - self.ceiling
    }

    pub fn can_rise(&self, k: usize) -> bool {
        self.rise_mask[k] == 0.0
    }

    pub fn can_fall(&self, k: usize) -> bool {
        self.fall_mask[k] == 0.0
    }

    pub fn is_free(&self, k: usize) -> bool {
        self.can_rise(k) && self.can_fall(k)
    }

    /// How far point `k` is from meeting KKT with this `b`; not positive if it does.
    pub fn violation_at(&self, k: usize, b: f64) -> f64 {
        greater(self.gradient[k] + self.rise_mask[k] - b, b - self.gradient[k] - self.fall_mask[k])
    }

    /// Stores α without touching the gradient.
    pub fn set(&mut self, k: usize, alpha: f64) {
        let (rises, falls) = self.dual.freedom(k, alpha);
        self.alpha[k] = alpha;
        self.rise_mask[k] = if rises { 0.0 } else { f64::NEG_INFINITY };
        self.fall_mask[k] = if falls { 0.0 } else { f64::INFINITY };
    }

    /// Brings `floor` and `ceiling` up to date with `gradient`.
    pub fn measure(&mut self) {
        let (mut floor, mut ceiling) = (f64x4::splat(f64::NEG_INFINITY), f64x4::splat(f64::INFINITY));
        let masks = vectors(&self.rise_mask).zip(vectors(&self.fall_mask));
        for (gradient, (rise, fall)) in vectors(&self.gradient).zip(masks) {
            (floor, ceiling) = (floor.fast_max(gradient + rise), ceiling.fast_min(gradient + fall));
        }
        (self.floor, self.ceiling) = (floor.fast_reduce_max(), ceiling.fast_reduce_min());
    }

    /// What a step on (i, j) would do.
    #[inline(always)]
    pub fn preview(&mut self, [i, j]: [usize; 2], b: f64) -> Result<PairUpdate, Stuck> {
        // A rule that compares overflowed gradients can land on the padding.
        if i.max(j) >= self.len() {
            return Err(Stuck::BeyondPrecision);
        }
        let (y, upper) = (self.dual.y(), self.dual.upper());
        let pair = Pair {
            points: [i, j],
            y: [y[i], y[j]],
            alpha: [self.alpha[i], self.alpha[j]],
            error: [b - self.gradient[i], b - self.gradient[j]],
            eta: self.rows.row(i)[j],
            diagonal_gap: self.rows.diagonal_gap(i, j),
            upper: [upper[i], upper[j]].map(|upper| upper.is_finite().then_some(upper)),
            b,
        };
        let update = pair.update()?;
        if (update.b + update.gain).is_finite() { Ok(update) } else { Err(Stuck::BeyondPrecision) }
    }

    /// Takes the step on (i, j).
    #[inline]
    pub fn step(&mut self, [i, j]: [usize; 2], b: f64) -> Result<PairUpdate, Stuck> {
        let update = self.preview([i, j], b)?;
        // The smaller α records the move with the less rounding.
        let side = usize::from(update.old_alpha[1] < update.old_alpha[0]);
        let change = f64::from(update.y[side]) * (update.new_alpha[side] - update.old_alpha[side]);
        let half_move = if side == 0 { change / 2.0 } else { -change / 2.0 };
        self.set(i, update.new_alpha[0]);
        self.set(j, update.new_alpha[1]);
        let diagonal_gap = self.rows.diagonal_gap(i, j);
        let [row_i, row_j] = self.rows.several([i, j]);
        for (gradient, (to_i, to_j)) in self.gradient.iter_mut().zip(row_i.iter().zip(row_j)) {
            *gradient -= half_move * (to_j - to_i + diagonal_gap);
        }
        self.measure();
        Ok(update)
    }
}

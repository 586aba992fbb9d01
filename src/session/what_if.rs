//! Questions about the iterate on screen that do not change it.

use super::Run;
use crate::PairUpdate;

impl Run {
    /// The points that could move with `first`, with the gain in the dual of each, best first.
    pub fn partners(&self, first: usize) -> Vec<(usize, f64)> {
        let mut solver = self.trial();
        let noise = self.noise();
        let gain = |k: usize| {
            let update = solver.preview(first, k).ok()?;
            (noise.alpha(update.new_alpha[1] - update.old_alpha[1]) != 0.0).then_some((k, update.gain))
        };
        let mut partners: Vec<_> = (0..self.problem().len()).filter_map(gain).collect();
        partners.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        partners
    }

    /// Each support vector's term of f at a place, αᵢyᵢK(xᵢ,x).
    pub fn terms(&self, at: [f64; 2]) -> Vec<(usize, f64)> {
        let (problem, alpha) = (self.problem(), self.alpha());
        let term =
            |k: usize| alpha[k] * f64::from(problem.y()[k]) * problem.kernel().value(problem.point(k), at);
        (0..problem.len()).filter(|&k| alpha[k] > 0.0).map(|k| (k, term(k))).collect()
    }

    /// The change in the dual as a function of a step's (αᵢ, αⱼ), on and off its constraint line.
    pub fn gain_over_pair(&self, update: &PairUpdate) -> impl Fn([f64; 2]) -> f64 {
        let [i, j] = update.pair.map(|k| self.problem().point(k));
        let [own_i, own_j, mixed] =
            [(i, i), (j, j), (i, j)].map(|(p, q)| self.problem().kernel().value(p, q));
        move |alpha| {
            let [p, q] =
                [0, 1].map(|side| f64::from(update.y[side]) * (alpha[side] - update.old_alpha[side]));
            let linear = p * (update.old_b - update.errors[0]) + q * (update.old_b - update.errors[1]);
            linear - (p * p * own_i + 2.0 * p * q * mixed + q * q * own_j) / 2.0
        }
    }
}

//! Questions about the iterate on screen that do not change it.

use super::{Noise, Run};
use crate::{PairUpdate, Solver, Stuck};

impl Run {
    /// What a step on two points of the scene would do. In regression each has two variables, and the step is
    /// on the two that gain most.
    pub fn preview(&self, points: [usize; 2]) -> Result<PairUpdate, Stuck> {
        self.preview_with(&mut self.trial(), points)
    }

    fn preview_with(&self, solver: &mut Solver, [p, q]: [usize; 2]) -> Result<PairUpdate, Stuck> {
        let (dual, noise) = (self.dual(), self.noise());
        // That one of a point's two multipliers is 0 is no reason while the other is not.
        let is_idle =
            |variable: usize| dual.variables_of(dual.row(variable - 1)).all(|k| self.alpha()[k] == 0.0);
        let weight = |stuck: Stuck| match stuck {
            Stuck::NotAPair => 0,
            Stuck::AtZero { point } => 1 + u8::from(is_idle(point)),
            _ => 3,
        };
        let mut best: Result<PairUpdate, Stuck> = Err(Stuck::NotAPair);
        for (i, j) in dual.variables_of(p).flat_map(|i| dual.variables_of(q).map(move |j| (i, j))) {
            let tried = solver.preview(i, j).and_then(|update| unless_noise(update, noise));
            best = match (best, tried) {
                (Ok(best), Ok(update)) if best.gain >= update.gain => Ok(best),
                (Ok(best), Err(_)) => Ok(best),
                (Err(best), Err(stuck)) if weight(best) >= weight(stuck) => Err(best),
                (_, tried) => tried,
            };
        }
        let numbered = |variable: usize| dual.row(variable - 1) + 1;
        best.map_err(|stuck| match stuck {
            Stuck::AtZero { point } => Stuck::AtZero { point: numbered(point) },
            Stuck::AtC { point } => Stuck::AtC { point: numbered(point) },
            stuck => stuck,
        })
    }

    /// The points that could move with point `first`, with the gain in the dual of each, best first.
    pub fn partners(&self, first: usize) -> Vec<(usize, f64)> {
        let mut solver = self.trial();
        let gain = |point: usize| Some((point, self.preview_with(&mut solver, [first, point]).ok()?.gain));
        let others = (0..self.problem().len()).filter(|&point| point != first);
        let mut partners: Vec<_> = others.filter_map(gain).collect();
        partners.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        partners
    }

    /// A place in the plane as the kernel sees it: in regression, x₁ alone.
    pub fn seen(&self, [x1, x2]: [f64; 2]) -> [f64; 2] {
        [x1, if self.dual().is_doubled() { 0.0 } else { x2 }]
    }

    /// Each support vector's variable, and its term of f at a place, αᵢyᵢK(xᵢ,x).
    pub fn terms(&self, at: [f64; 2]) -> Vec<(usize, f64)> {
        let (dual, alpha, at) = (self.dual(), self.alpha(), self.seen(at));
        let term = |k: usize| alpha[k] * f64::from(dual.y()[k]) * dual.kernel().value(dual.point(k), at);
        (0..dual.len()).filter(|&k| alpha[k] > 0.0).map(|k| (k, term(k))).collect()
    }

    /// The change in the dual as a function of a step's (αᵢ, αⱼ), on and off its constraint line.
    pub fn gain_over_pair(&self, update: &PairUpdate) -> impl Fn([f64; 2]) -> f64 {
        let [i, j] = update.pair.map(|k| self.dual().point(k));
        let [own_i, own_j, mixed] = [(i, i), (j, j), (i, j)].map(|(p, q)| self.dual().kernel().value(p, q));
        move |alpha| {
            let [p, q] =
                [0, 1].map(|side| f64::from(update.y[side]) * (alpha[side] - update.old_alpha[side]));
            let linear = p * (update.old_b - update.errors[0]) + q * (update.old_b - update.errors[1]);
            linear - (p * p * own_i + 2.0 * p * q * mixed + q * q * own_j) / 2.0
        }
    }
}

/// Refuses a move that only rounding makes possible, for the reason that exact arithmetic would give.
fn unless_noise(update: PairUpdate, noise: Noise) -> Result<PairUpdate, Stuck> {
    if noise.f(update.errors[0] - update.errors[1]) == 0.0 {
        return Err(Stuck::Level);
    }
    let clean = noise.update(&update);
    let is_held = |&side: &usize| {
        let new = update.new_alpha[side];
        clean.old_alpha[side] == new && (new == 0.0 || Some(new) == update.upper[side])
    };
    match (0..2).find(is_held).map(|side| (update.pair[side] + 1, update.new_alpha[side] == 0.0)) {
        Some((point, true)) => Err(Stuck::AtZero { point }),
        Some((point, false)) => Err(Stuck::AtC { point }),
        None => Ok(update),
    }
}

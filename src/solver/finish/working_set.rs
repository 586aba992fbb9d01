use super::SINGLE_BLOCK;
use crate::solver::certificate::Certificate;
use crate::solver::dual::freedom;
use crate::solver::{Problem, TOLERANCE};

/// The most points in a block; its rows then still fit the cache.
const LARGEST: usize = 2400;

/// Chooses each round's block: the free points, the worst violators, and those nearest the margin.
pub(super) struct WorkingSet {
    /// How many points near the margin to take.
    band: usize,
    /// Each point's distance from its margin, |E|, under the best f so far. A block that is too narrow
    /// can throw f far off, and the margin of that f would be no guide.
    distance: Vec<f64>,
    best_primal: f64,
    rounds: usize,
}

/// Moves the `count` lowest-scored points to the front, and returns them.
fn lowest(scored: &mut [(f64, usize)], count: usize) -> impl Iterator<Item = usize> {
    if count < scored.len() {
        scored.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
    }
    scored.iter().take(count).map(|&(_, k)| k)
}

impl WorkingSet {
    pub fn new(problem: &Problem) -> Self {
        Self {
            band: 32 + 2 * problem.len().isqrt(),
            distance: Vec::new(),
            best_primal: f64::INFINITY,
            rounds: 0,
        }
    }

    /// Takes `values + b` as the f whose margin guides the first round.
    pub fn follow(&mut self, problem: &Problem, values: &[f64], b: f64) {
        self.distance = values.iter().zip(problem.y()).map(|(f, &y)| (f + b - f64::from(y)).abs()).collect();
    }

    pub fn choose(&mut self, problem: &Problem, alpha: &[f64], certificate: &Certificate) -> Vec<usize> {
        let n = problem.len();
        if n <= SINGLE_BLOCK {
            return (0..n).collect();
        }
        let (b, primal) =
            (certificate.standing.b, certificate.standing.primal_objective.unwrap_or(f64::INFINITY));
        if self.distance.is_empty() || self.rounds > 0 && primal <= self.best_primal {
            self.distance = certificate.pull.iter().map(|pull| (pull - b).abs()).collect();
        }
        self.best_primal = self.best_primal.min(primal);

        let (mut free, mut rising, mut falling) = (Vec::new(), Vec::new(), Vec::new());
        let [floor, ceiling] = certificate.b_range;
        for (k, (&pull, &y)) in certificate.pull.iter().zip(problem.y()).enumerate() {
            let (rises, falls) = freedom(y, alpha[k], problem.c());
            if rises & falls {
                free.push((-(pull - b).abs(), k));
            } else if rises & ((pull > b + TOLERANCE / 4.0) | (pull == floor)) {
                rising.push((-pull, k));
            } else if falls & ((pull < b - TOLERANCE / 4.0) | (pull == ceiling)) {
                falling.push((pull, k));
            }
        }
        if self.rounds > 0 && rising.len() + falling.len() > self.band / 2 {
            self.band = (self.band + self.band / 2).min(LARGEST / 2);
        }
        self.rounds += 1;

        let quota = (self.band + free.len()).min(LARGEST / 2) / 4;
        let mut members: Vec<usize> = lowest(&mut rising, quota).chain(lowest(&mut falling, quota)).collect();
        members.extend(lowest(&mut free, LARGEST - members.len()));
        let band = (self.band + free.len()).min(LARGEST - members.len());
        let mut near: Vec<_> = self.distance.iter().copied().zip(0..).collect();
        members.extend(lowest(&mut near, band));
        members.sort_unstable();
        members.dedup();
        members
    }
}

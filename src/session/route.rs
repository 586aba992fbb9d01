//! A short sequence of pairs that reaches the optimum, for lessons that ask for one.

use super::Run;
use super::run::SEED;
use crate::{DualProblem, Rule, Solver, Status};

/// The search's budget, in variables visited: about 30 ms, which finds any route of three steps on ten points.
const BUDGET: usize = 300_000;

impl Run {
    /// Pairs of points that lead from the iterate on screen to the optimum in at most `steps`. They are the
    /// fewest possible if the budget allows a full search, and otherwise those of the quickest rule.
    pub fn route(&self, steps: usize) -> Option<Vec<[usize; 2]>> {
        let by_rule = |rule: Rule| {
            let mut solver = self.trial().with_rule(rule, SEED);
            let affordable = steps.min(BUDGET / (1 + self.alpha().len()));
            let pairs: Vec<_> = solver.by_ref().take(affordable).map(|step| step.update.pair).collect();
            (solver.status() == Status::Optimal).then_some(pairs)
        };
        let known = Rule::ALL.into_iter().filter_map(by_rule).min_by_key(Vec::len);
        // Iterative deepening: the first depth at which a route exists gives a shortest one.
        let mut budget = BUDGET;
        let depths = 1..known.as_ref().map_or(steps.min(BUDGET) + 1, Vec::len);
        let searched =
            depths.into_iter().find_map(|depth| search(self.dual(), self.alpha(), depth, &mut budget));
        Some(searched.or(known)?.into_iter().map(|pair| pair.map(|k| self.dual().row(k))).collect())
    }
}

/// A route of at most `depth` steps from α, depth first.
fn search(dual: &DualProblem, alpha: &[f64], depth: usize, budget: &mut usize) -> Option<Vec<[usize; 2]>> {
    *budget = budget.checked_sub(alpha.len())?;
    let mut solver = Solver::resume(dual, alpha.to_vec(), None).ok()?;
    if solver.status() == Status::Optimal {
        return Some(Vec::new());
    }
    let depth = depth.checked_sub(1)?;
    // A pair's step is the same in either order.
    for (i, j) in (0..alpha.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
        *budget = budget.checked_sub(1)?;
        let Ok(update) = solver.preview(i, j) else { continue };
        let mut next = alpha.to_vec();
        [next[i], next[j]] = update.new_alpha;
        if let Some(mut route) = search(dual, &next, depth, budget) {
            route.insert(0, [i, j]);
            return Some(route);
        }
    }
    None
}

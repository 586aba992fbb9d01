use crate::solver::dual::DualProblem;

/// Reported once a round.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "worker", derive(serde::Serialize, tsify::Tsify))]
pub struct Progress {
    /// Pair steps and Newton moves so far.
    pub moves: u64,
    /// The largest KKT violation.
    pub violation: f64,
}

/// Work is counted in rough nanoseconds, never by a clock, so that every run is repeatable. The factors that
/// turn operations into work were fitted to native timings.
pub(super) struct Effort {
    pub work: u64,
    budget: u64,
    /// Pair steps and Newton moves.
    pub moves: u64,
}

impl Effort {
    pub fn new(budget: u64) -> Self {
        Self { work: 0, budget, moves: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.budget
    }
}

/// About a second for a small problem and a few minutes for the largest.
pub(in crate::solver) fn default_budget(dual: &DualProblem) -> u64 {
    (1_000_000_000 + 10_000_000 * dual.len() as u64).min(200_000_000_000)
}

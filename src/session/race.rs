use super::run::SEED;
use crate::{DualProblem, Rule, Solver, Status, StopReason};

/// One rule's run from the start.
#[derive(Clone, Debug)]
pub struct Lap {
    /// The rule.
    pub rule: Rule,
    /// Steps so far.
    pub steps: usize,
    /// How it ended, or `Running`.
    pub status: Status,
    /// The duality gap by step: at every early step, then ever more thinly.
    pub gaps: Vec<(usize, f64)>,
}

/// The selection rules on one dual, one after another, a little at a time.
pub struct Race {
    dual: DualProblem,
    laps: Vec<Lap>,
    solver: Option<Solver>,
}

impl Race {
    /// A race that has not begun.
    pub fn new(dual: &impl AsRef<DualProblem>) -> Self {
        let lap = |rule| Lap { rule, steps: 0, status: Status::Running, gaps: Vec::new() };
        Self { dual: dual.as_ref().clone(), laps: Rule::ALL.map(lap).to_vec(), solver: None }
    }

    /// Each rule's result so far.
    pub fn laps(&self) -> &[Lap] {
        &self.laps
    }

    /// The steps after which a rule is stopped: 20,000, or fewer on a large problem.
    pub fn limit(&self) -> usize {
        (100_000_000 / (1 + self.dual.len())).min(20_000)
    }

    /// Runs for about a millisecond, and says whether there is more to run.
    pub fn advance(&mut self) -> bool {
        let limit = self.limit();
        let Some(lap) = self.laps.iter_mut().find(|lap| lap.status == Status::Running) else { return false };
        let solver = self.solver.get_or_insert_with(|| Solver::new(&self.dual).with_rule(lap.rule, SEED));
        for _ in 0..=100_000 / (100 + self.dual.len()) {
            lap.steps += usize::from(solver.next().is_some());
            lap.status = match solver.status() {
                Status::Running if lap.steps >= limit => Status::Stopped(StopReason::Budget),
                status => status,
            };
            let due = lap.gaps.last().is_none_or(|&(step, _)| lap.steps > step + step / 64);
            if lap.steps > 0 && (due || lap.status != Status::Running) {
                lap.gaps.extend(solver.standing().gap().map(|gap| (lap.steps, gap)));
            }
            if lap.status != Status::Running {
                self.solver = None;
                break;
            }
        }
        true
    }
}

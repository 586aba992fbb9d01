//! Saving a run, and getting the same steps back.

use super::history::{JumpKind, Move};
use super::part::Part;
use super::{Entry, Run};
use crate::Status;
use crate::data::{SavedMove, SavedRun, Sparse};

/// Points times steps that a replay may cost.
const REPLAY_WORK: usize = 400_000;
/// The most α that a saved jump may change: about as many as the longest link has room for.
const MAX_JUMP: usize = 2000;

impl Run {
    /// The step on screen, with up to `steps` on each side of it, and fewer on a large problem.
    pub(super) fn save(&self, steps: usize) -> SavedRun {
        let steps = steps.min(1 + REPLAY_WORK / (1 + self.dual().len()));
        let (before, after) = self.log().split_at(self.position());
        // A jump is stored whole, so only a small one is worth it.
        let keep = |entry: &&Entry| match &entry.taken {
            Move::Pair(_) => true,
            Move::Jump { kind, changes, .. } => *kind != JumpKind::Condensed && changes.len() <= MAX_JUMP,
        };
        let cursor = before.iter().rev().take(steps).take_while(keep).count();
        let first = self.position() - cursor;
        let last = self.position() + after.iter().take(steps).take_while(keep).count();
        let saved = |position: usize| match self.log()[position].pair() {
            Some(step) => SavedMove::Pair(step.update.pair[0], step.update.pair[1], step.reason),
            None => SavedMove::Jump { jump: Sparse::new(&self.alpha_at(position + 1)) },
        };
        // A large problem's gradient is approximated afresh at the start of a replay. A step divides the difference
        // by η, so without the errors that it really had it can end somewhere else.
        let is_approximated = !self.dual().precision().polish;
        let pairs = self.log()[first..last].iter().filter_map(Entry::pair).filter(|_| is_approximated);
        SavedRun {
            rule: self.rule(),
            manual: true,
            pair: self.index(),
            step: self.step_at(self.position()),
            alpha: Sparse::new(self.alpha()),
            b: self.standing().b,
            start: if last > first { Sparse::new(&self.alpha_at(first)) } else { Sparse::default() },
            start_b: self.standing_at(first).b,
            moves: (first..last).map(saved).collect(),
            errors: pairs.map(|step| step.update.errors).collect(),
            cursor,
        }
    }

    /// A copy with this run's first pair steps, continued by its rule to at most `steps` of them.
    pub(crate) fn extended(&self, steps: usize) -> Self {
        let taken: Vec<_> = self.log().iter().map_while(Entry::pair).take(steps).collect();
        let mut run = Self::new(&self.part, self.rule(), self.alpha_at(0), Some(self.standing_at(0).b), 0);
        // A run that began at the optimum has nothing to show.
        if run.status() != Status::Running {
            run = self.restarted();
        } else {
            taken.iter().take_while(|step| run.repeat(step.update.pair, step.reason, None).is_ok()).count();
        }
        while run.log().len() < steps && run.forward() {}
        run
    }

    /// Replays the saved moves. If rounding takes them elsewhere, the run starts at the saved step itself.
    /// `None` if the saved α do not fit the problem, as when its file was edited by hand.
    pub(super) fn restore(part: &Part, saved: &SavedRun) -> Option<Self> {
        let alpha = feasible(part, &saved.alpha, saved.b)?;
        let step = saved.step.min(1 << 52);
        let mass: f64 = alpha.iter().sum();
        let arrives = |run: &Self| run.alpha().iter().zip(&alpha).all(|(a, b)| (a - b).abs() <= 1e-9 * mass);
        let replayed = Self::replay(part, saved, step).filter(arrives);
        Some(replayed.unwrap_or_else(|| Self::new(part, saved.rule, alpha, Some(saved.b), step)))
    }

    fn replay(part: &Part, saved: &SavedRun, step: u64) -> Option<Self> {
        let affordable = 2 + 2 * REPLAY_WORK / (1 + part.dual().len());
        if !(saved.cursor.max(1)..=affordable).contains(&saved.moves.len()) {
            return None;
        }
        let start = feasible(part, &saved.start, saved.start_b)?;
        let mut run =
            Self::new(part, saved.rule, start, Some(saved.start_b), step.checked_sub(saved.cursor as u64)?);
        let mut errors = saved.errors.iter().copied().filter(|errors| errors.iter().all(|e| e.abs() < 1e100));
        for taken in &saved.moves {
            match *taken {
                SavedMove::Pair(i, j, reason) => run.repeat([i, j], reason, errors.next()).ok()?,
                SavedMove::Jump { ref jump } => run.jump(feasible(part, jump, 0.0)?, None, Status::Running),
            }
        }
        // Whether the last step was optimal is for a certificate to say, and not the replay's gradient.
        if !saved.errors.is_empty() && run.status() == Status::Running && run.certificate().optimal {
            run.set_rule(saved.rule);
        }
        run.seek(saved.cursor);
        Some(run)
    }
}

fn feasible(part: &Part, alpha: &Sparse, b: f64) -> Option<Vec<f64>> {
    alpha.dense(part.dual().len()).filter(|alpha| part.dual().is_feasible(alpha) && b.is_finite())
}

//! The work that is too long for a frame, and the results that come back from a worker.

use super::{Run, Session};
use crate::Status;
use crate::solver::solve_from;

impl Session {
    /// Whether a long solve waits for [`Session::receive`].
    pub fn is_pending(&self) -> bool {
        self.runs.iter().any(Run::is_pending)
    }

    /// Whether a test of separability waits for [`Session::decide`].
    pub fn is_undecided(&self) -> bool {
        self.runs.iter().any(Run::is_undecided)
    }

    /// Takes the result of the pending solve of the dual at `index`. It is certified again here.
    pub fn receive(&mut self, index: usize, mut alpha: Vec<f64>, status: Status) {
        let Some(run) = self.runs.get_mut(index) else { return };
        if std::mem::take(&mut run.pending) && alpha.len() == run.dual().len() {
            run.dual().repair(&mut alpha);
            run.jump(alpha, None, status);
        }
    }

    /// Takes the witness that the classes of the dual at `index` cannot be separated, or word that there is none.
    pub fn decide(&mut self, index: usize, witness: Option<Vec<(usize, f64)>>) {
        let Some(run) = self.runs.get_mut(index).filter(|run| run.part.undecided) else { return };
        run.part.decide(witness);
        if run.dual().witness().is_some() {
            *run = run.restarted();
        }
    }

    /// Does on this thread whatever was left to a worker.
    pub fn wait(&mut self) {
        for index in 0..self.runs.len() {
            if self.runs[index].is_undecided() {
                self.decide(index, self.runs[index].dual().search());
            }
            let run = &self.runs[index];
            if run.is_pending() {
                let done = solve_from(run.dual(), run.alpha().to_vec(), None, &mut |_| ());
                self.receive(index, done.alpha, done.status);
            }
        }
    }

    /// Abandons every pending solve.
    pub fn cancel(&mut self) {
        self.runs.iter_mut().for_each(|run| run.pending = false);
        self.by_hand();
    }
}

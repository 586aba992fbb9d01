//! Packing work for the worker, and taking its results.

use js_sys::Float64Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Lab, given, typed};
use crate::Task;
use crate::explain::Opinion;
use crate::qp::{Form, QpAnswer, max_points};
use crate::session::Run;
use crate::wasm::shell::{Decision, Job, Packed, Solutions};

#[wasm_bindgen]
impl Lab {
    pub fn job(&self) -> Ts<Job> {
        let (runs, problem) = (self.session.runs(), self.session.run().problem());
        let y: Vec<f64> = problem.y().iter().map(|&y| y.into()).collect();
        let pack = |run: &Run| Packed { index: run.index(), alpha: run.alpha().into(), state: run.status() };
        typed(&Job {
            columns: Float64Array::from(&[problem.x1(), problem.x2(), &y].concat()[..]),
            task: match problem.task() {
                Task::Classify { nu: Some(_), .. } => Task::default(),
                task => task.clone(),
            },
            kernel: problem.kernel(),
            c: runs.iter().map(|run| run.dual().c()).collect(),
            stepped: self.session.run().index(),
            undecided: runs.iter().filter(|run| run.is_undecided()).map(Run::index).collect(),
            pending: runs.iter().filter(|run| run.is_pending()).map(pack).collect(),
        })
    }

    pub fn receive(&mut self, solutions: Ts<Solutions>) {
        for Packed { index, alpha, state } in given(solutions).0 {
            self.session.receive(index, alpha.to_vec(), state);
        }
    }

    pub fn decide(&mut self, decision: Ts<Decision>) {
        for (index, witness) in given(decision).0 {
            self.session.decide(index, Some(witness).filter(|witness| !witness.is_empty()));
        }
    }

    /// The number of points that the cross-check would solve, and the most that this form takes.
    #[wasm_bindgen(js_name = qpSize)]
    pub fn qp_size(&self, form: Ts<Form>) -> Vec<usize> {
        let dual = self.session.run().dual();
        vec![dual.point_count(), max_points(dual.kernel(), given(form))]
    }

    /// An answer to the dual being stepped, as a row of the table.
    pub fn opinion(&self, answer: Ts<QpAnswer>) -> Ts<Opinion> {
        typed(&Opinion::new(self.session.run().dual(), &given(answer)))
    }

    /// Draws this answer's boundary over SMO's until the next edit.
    pub fn overlay(&mut self, answer: Ts<QpAnswer>) {
        self.stage.set_rival(self.session.run(), given(answer));
    }
}

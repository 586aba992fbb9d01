//! Packing work for the worker, and taking its results.

use js_sys::Float64Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Lab, given, typed};
use crate::explain::{decimal, vector};
use crate::qp::QpAnswer;
use crate::wasm::shell::{Decision, Job, Landing};

/// One solver's row in the side-by-side table.
#[derive(Serialize, Tsify)]
pub struct Opinion {
    w: Option<String>,
    b: String,
    objective: String,
}

#[wasm_bindgen]
impl Lab {
    pub fn job(&self) -> Ts<Job> {
        let (run, problem) = (self.session.run(), self.session.run().problem());
        let y: Vec<f64> = problem.y().iter().map(|&y| y.into()).collect();
        let columns = Float64Array::from(&[problem.x1(), problem.x2(), &y, run.alpha()].concat()[..]);
        typed(&Job { columns, kernel: problem.kernel(), c: problem.c() })
    }

    pub fn land(&mut self, landing: Ts<Landing>) {
        let Landing { alpha, state } = given(landing);
        self.session.land(alpha.to_vec(), state);
    }

    pub fn decide(&mut self, decision: Ts<Decision>) {
        self.session.decide(given(decision).witness);
    }

    /// Draws this answer's boundary over SMO's until the next edit.
    pub fn overlay(&mut self, answer: Ts<QpAnswer>) {
        self.stage.set_rival(self.session.run(), given(answer));
    }
}

#[wasm_bindgen]
pub fn opinion(answer: Ts<QpAnswer>) -> Ts<Opinion> {
    let QpAnswer { w, b, objective, .. } = given(answer);
    typed(&Opinion { w: w.map(|w| vector(&w)), b: decimal(b, 4), objective: decimal(objective, 6) })
}

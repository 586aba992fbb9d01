//! Work for a worker: the page packs it, the worker's own instance runs it, and the page takes the result.

use js_sys::{Float64Array, Function};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Lab, given, plain, typed};
use crate::explain::{decimal, vector};
use crate::qp::{self, Form, QpAnswer, QpStatus};
use crate::session::conclude;
use crate::{Kernel, Problem, Status};

#[derive(Deserialize, Serialize, Tsify)]
pub struct Job {
    /// x1, x2, y and α, one after another.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    columns: Float64Array,
    kernel: Kernel,
    c: f64,
}

impl Job {
    fn unpack(self) -> (Problem, Vec<f64>) {
        let all = self.columns.to_vec();
        let [x1, x2, y, alpha] = [0, 1, 2, 3].map(|k| all[k * all.len() / 4..][..all.len() / 4].to_vec());
        (Problem::unchecked(x1, x2, Problem::labels(&y), self.kernel, self.c), alpha)
    }
}

#[derive(Deserialize, Serialize, Tsify)]
pub struct Landing {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    alpha: Float64Array,
    state: Status,
}

/// One solver's column in the side-by-side table.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Opinion {
    answer: QpAnswer,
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

    /// Draws this opinion's boundary over SMO's until the next edit.
    pub fn overlay(&mut self, opinion: Ts<Opinion>) {
        self.stage.set_rival(self.session.run(), given(opinion).answer);
    }
}

#[wasm_bindgen(js_name = runSolve)]
pub fn run_solve(
    job: Ts<Job>,
    #[wasm_bindgen(unchecked_param_type = "(progress: Progress) => void")] report: &Function,
) -> Ts<Landing> {
    let (problem, alpha) = given(job).unpack();
    let done =
        conclude(&problem, &alpha, None, &mut |progress| _ = report.call1(&JsValue::NULL, &plain(&progress)));
    typed(&Landing { alpha: Float64Array::from(&done.alpha[..]), state: done.status })
}

/// Clarabel's answer to one form, or without a form SMO's own from α = 0.
#[wasm_bindgen(js_name = runOpinion)]
pub fn run_opinion(job: Ts<Job>, form: Option<Ts<Form>>) -> Ts<Opinion> {
    let (problem, _) = given(job).unpack();
    let answer = form.map(|form| qp::solve(&problem, given(form))).unwrap_or_else(|| {
        let crate::Answer { status, alpha, w, standing, steps, .. } = crate::solve(&problem);
        let status = match status {
            Status::Optimal => QpStatus::Solved,
            Status::NotSeparable => QpStatus::Infeasible,
            _ => QpStatus::Failed,
        };
        QpAnswer {
            status,
            alpha,
            w,
            b: standing.b,
            objective: standing.dual_objective,
            iterations: steps as u32,
        }
    });
    typed(&Opinion {
        w: answer.w.map(|w| vector(&w)),
        b: decimal(answer.b, 4),
        objective: decimal(answer.objective, 6),
        answer,
    })
}

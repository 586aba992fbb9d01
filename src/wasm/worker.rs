//! The worker's module: long solves and the QP cross-check.

use js_sys::{Float64Array, Function};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::shell::{Decision, Job, Packed, Solutions, given, refusal};
use super::{plain, typed};
use crate::qp::{self, Form, QpAnswer, QpStatus};
use crate::solver::{Solution, solve_from};
use crate::{Dataset, DualProblem, Problem, Status};

/// The job's problem, with any ν of classes left as the C that it stands for.
fn unpack_problem(job: &Job) -> Problem {
    let all = job.columns.to_vec();
    let [x1, x2, y] = [0, 1, 2].map(|k| all[k * all.len() / 3..][..all.len() / 3].to_vec());
    Dataset::new(x1, x2, y.iter().map(|&label| label as i8).collect())
        .and_then(|data| Problem::with_task(data, job.task.clone(), job.kernel, job.c[0]))
        .expect("the page has checked it")
}

/// Its duals, each at its own C.
fn unpack(job: &Job) -> Vec<DualProblem> {
    let at_own_c =
        |(dual, &c): (&DualProblem, &f64)| if c == dual.c() { dual.clone() } else { dual.with_c(c) };
    unpack_problem(job).duals().iter().zip(&job.c).map(at_own_c).collect()
}

/// The C at which the pair being stepped has this ν. Throws a `ProblemError`.
#[wasm_bindgen(js_name = cForNu)]
pub fn c_for_nu(job: Ts<Job>, nu: f64) -> Result<f64, JsValue> {
    let job = given(job);
    unpack_problem(&job).c_for_nu(job.stepped, nu).map_err(refusal)
}

#[wasm_bindgen]
pub fn solve(
    job: Ts<Job>,
    #[wasm_bindgen(unchecked_param_type = "(progress: Progress) => void")] report: &Function,
) -> Ts<Solutions> {
    let job = given(job);
    let duals = unpack(&job);
    let solved = |Packed { index, alpha, .. }| {
        // The page asks for a solve only once it knows of no witness.
        let done = solve_from(&duals[index].with_witness(None), alpha.to_vec(), None, &mut |progress| {
            _ = report.call1(&JsValue::NULL, &plain(&progress))
        });
        Packed { index, alpha: Float64Array::from(&done.alpha[..]), state: done.status }
    };
    typed(&Solutions(job.pending.into_iter().map(solved).collect()))
}

#[wasm_bindgen]
pub fn decide(job: Ts<Job>) -> Ts<Decision> {
    let job = given(job);
    let duals = unpack(&job);
    typed(&Decision(
        job.undecided.iter().map(|&index| (index, duals[index].search().unwrap_or_default())).collect(),
    ))
}

/// Clarabel's answer to one form or, without a form, SMO's own from the start in the same shape.
#[wasm_bindgen(js_name = crossCheck)]
pub fn cross_check(job: Ts<Job>, form: Option<Ts<Form>>) -> Ts<QpAnswer> {
    let job = given(job);
    let dual = &unpack(&job)[job.stepped];
    typed(&form.map(|form| qp::solve(dual, given(form))).unwrap_or_else(|| {
        let Solution { alpha, status, certificate, moves, .. } =
            solve_from(dual, dual.start(), None, &mut |_| ());
        let (standing, w) = (certificate.standing, dual.w(&alpha));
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
            iterations: moves as u32,
        }
    }))
}

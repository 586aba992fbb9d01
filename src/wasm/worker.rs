//! The worker's module: long solves, the QP cross-check, and reading files.

use js_sys::{Float64Array, Function};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::shell::{Decision, Job, Landing, given, refusal};
use super::{plain, typed};
use crate::data::table::{Choice, Preview, Skipped, TableError};
use crate::data::{Document, Input, Scene};
use crate::qp::{self, Form, QpAnswer, QpStatus};
use crate::solver::solve_from;
use crate::{Answer, Problem, Status};

fn unpack(job: Ts<Job>) -> (Problem, Vec<f64>) {
    let Job { columns, kernel, c } = given(job);
    let all = columns.to_vec();
    let [x1, x2, y, alpha] = [0, 1, 2, 3].map(|k| all[k * all.len() / 4..][..all.len() / 4].to_vec());
    (Problem::unchecked(x1, x2, Problem::labels(&y), kernel, c), alpha)
}

#[wasm_bindgen]
pub fn solve(
    job: Ts<Job>,
    #[wasm_bindgen(unchecked_param_type = "(progress: Progress) => void")] report: &Function,
) -> Ts<Landing> {
    let (problem, alpha) = unpack(job);
    // The page asks for a solve only once it knows of no witness.
    let problem = problem.with_witness(0, None);
    let done = solve_from(&problem, alpha, None, &mut |progress| {
        _ = report.call1(&JsValue::NULL, &plain(&progress))
    });
    typed(&Landing { alpha: Float64Array::from(&done.alpha[..]), state: done.status })
}

#[wasm_bindgen]
pub fn decide(job: Ts<Job>) -> Ts<Decision> {
    typed(&Decision { witness: unpack(job).0.as_ref().search() })
}

/// Clarabel's answer to one form or, without a form, SMO's own from α = 0 in the same shape.
#[wasm_bindgen(js_name = crossCheck)]
pub fn cross_check(job: Ts<Job>, form: Option<Ts<Form>>) -> Ts<QpAnswer> {
    let (problem, _) = unpack(job);
    typed(&form.map(|form| qp::solve(&problem, given(form))).unwrap_or_else(|| {
        let Answer { status, alpha, w, standing, steps, .. } = crate::solve(&problem);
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
    }))
}

/// What a file gives under one choice of columns and classes.
#[derive(Default, Serialize, Tsify)]
pub struct Import {
    /// The text of a scene file, unless `error` says why there is none.
    scene: Option<String>,
    error: Option<TableError>,
    points: usize,
    skipped: Option<Skipped>,
    /// Set when the user must choose or confirm; the rest is then for `preview.choice`.
    preview: Option<Preview>,
}

/// A file that has been split into rows, and can be read in several ways.
#[wasm_bindgen]
pub struct Upload(Input);

#[wasm_bindgen]
impl Upload {
    /// Throws a `DataError`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsValue> {
        Input::read(bytes).map(Self).map_err(refusal)
    }

    /// Without a choice, a plain file is read at once and an ambiguous one gets a preview.
    pub fn read(&self, choice: Option<Ts<Choice>>) -> Result<Ts<Import>, JsValue> {
        let table = match &self.0 {
            Input::Scene(document) => {
                return Ok(typed(&Import { scene: Some(document.to_json()), ..Import::default() }));
            }
            Input::Table(table) => table,
        };
        let previewed = |choice: &Choice| {
            let preview = table.preview(choice);
            (table.points(&preview.choice), Some(preview))
        };
        let (reading, preview) = match choice.map(given).ok_or_else(|| table.points(&Choice::default())) {
            Ok(choice) => previewed(&choice),
            Err(Err(error)) if error.needs_choice() => previewed(&Choice::default()),
            Err(reading) => (reading, None),
        };
        Ok(typed(&match reading {
            Ok(reading) => Import {
                points: reading.y.len(),
                skipped: Some(reading.skipped.clone()),
                scene: Some(Document::from(Scene::from_table(reading).map_err(refusal)?).to_json()),
                error: None,
                preview,
            },
            Err(error) => Import { error: Some(error), preview, ..Import::default() },
        }))
    }
}

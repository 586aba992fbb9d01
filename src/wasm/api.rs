//! What `api/` wraps. Errors are thrown as `Error`s with a `code`.

use js_sys::{Array, Error, Float64Array, Int8Array, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{plain, typed};
use crate::wording::plainly;
use crate::{
    Answer, Kernel, Model, PairAnswer, Problem, ProblemError, Rule, Solver, Status, Step, Task, labels,
};

pub(super) fn thrown(error: impl Serialize + ToString) -> JsValue {
    Object::assign(&Error::new(&error.to_string()), plain(&error).unchecked_ref()).into()
}

/// An argument from the user, refused under its `name` if it has the wrong form.
pub(super) fn checked<T: Tsify + DeserializeOwned>(name: &str, value: Ts<T>) -> Result<T, JsValue>
where
    T::JsType: Clone,
{
    serde_wasm_bindgen::from_value(value.js_value()).map_err(|error| {
        let refusal = Error::new(&format!("{name}: {}", plainly(&error.to_string())));
        _ = Reflect::set(&refusal, &"code".into(), &name.into());
        refusal.into()
    })
}

#[wasm_bindgen(typescript_custom_section)]
const COURIER: &str = "
/** Adds an answer's long arrays to it. Those that it is given are views of the module's memory. */
export interface Courier {
  arrays(answer: Answer, alpha: Float64Array, margins: Float64Array): void;
  pair(answer: Answer, negative: number, positive: number, rows: Uint32Array, own: Answer): void;
}";

// JavaScript sets these fields much faster than `Reflect` can, which shows in the 45 answers of ten classes.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Courier")]
    pub type Courier;

    #[wasm_bindgen(method)]
    fn arrays(this: &Courier, answer: &JsValue, alpha: &[f64], margins: &[f64]);

    #[wasm_bindgen(method)]
    fn pair(this: &Courier, answer: &JsValue, negative: i8, positive: i8, rows: &[usize], own: JsValue);
}

fn deliver(mut answer: Answer, courier: &Courier) -> JsValue {
    let (alpha, margins) = (std::mem::take(&mut answer.alpha), std::mem::take(&mut answer.margins));
    let pairs = std::mem::take(&mut answer.pairs);
    let object = plain(&answer);
    courier.arrays(&object, &alpha, &margins);
    for PairAnswer { classes: [negative, positive], rows, answer } in pairs {
        courier.pair(&object, negative, positive, &rows, deliver(answer, courier));
    }
    object
}

/// Refuses a length before an array of it is copied.
#[wasm_bindgen(js_name = checkLength)]
pub fn check_length(length: f64, limit: Option<usize>) -> Result<(), JsValue> {
    let limit = limit.unwrap_or(Problem::MAX_POINTS);
    if length > limit as f64 { Err(thrown(ProblemError::TooMany { limit })) } else { Ok(()) }
}

/// A checked problem. Each method consumes it.
#[wasm_bindgen]
pub struct RawProblem(pub(super) Problem);

#[wasm_bindgen]
impl RawProblem {
    #[wasm_bindgen(constructor)]
    pub fn new(
        x1: Vec<f64>,
        x2: Vec<f64>,
        y: &[f64],
        task: Ts<Task>,
        kernel: Ts<Kernel>,
        c: f64,
    ) -> Result<Self, JsValue> {
        labels::problem([x1, x2], y, checked("task", task)?, checked("kernel", kernel)?, c)
            .map(Self)
            .map_err(thrown)
    }

    pub fn solve(self, courier: &Courier) -> Ts<Answer> {
        Ts::new_unchecked(deliver(crate::solve(&self.0), courier))
    }

    /// `alpha` holds the multipliers of every dual, one dual after another.
    #[wasm_bindgen(unchecked_return_type = "[f: Float64Array, labels: Int8Array, tied: Int8Array]")]
    pub fn predict(self, mut alpha: &[f64], b: &[f64], x1: &[f64], x2: &[f64]) -> Result<Array, JsValue> {
        let (duals, mismatch) = (self.0.duals(), || thrown(ProblemError::AnswerMismatch));
        let mut models = Vec::new();
        for (dual, &b) in duals.iter().zip(b) {
            let own = alpha.split_off(..dual.len()).filter(|own| dual.is_feasible(own) && b.is_finite());
            models.push(Model::new(dual, own.ok_or_else(mismatch)?, b));
        }
        if !alpha.is_empty() || b.len() != duals.len() {
            return Err(mismatch());
        }
        let said = self.0.predict(&models, x1, x2).map_err(thrown)?;
        let tied: Vec<i8> = said.tied.into_iter().map(i8::from).collect();
        Ok(Array::of3(
            &Float64Array::from(&said.f[..]),
            &Int8Array::from(&said.labels[..]),
            &Int8Array::from(&tied[..]),
        ))
    }

    /// `classes` is empty, or names the two to step on.
    pub fn stepper(self, rule: Ts<Rule>, seed: u32, classes: &[f64]) -> Result<RawSolver, JsValue> {
        let (problem, rule) = (&self.0, checked("rule", rule)?);
        let is_chosen = |&dual: &usize| match (problem.class_pair(dual), classes) {
            (_, []) => problem.duals().len() == 1,
            (Some(pair), [_, _]) => pair.iter().all(|&label| classes.contains(&label.into())),
            _ => false,
        };
        let Some(dual) = (0..problem.duals().len()).find(is_chosen) else {
            return Err(Error::new(&match problem.class_pair(0) {
                Some(_) => format!(
                    "classes must be two of {:?}: SMO steps on one pair of classes",
                    problem.classes()
                ),
                None => "classes is only for a task that classifies".into(),
            })
            .into());
        };
        Ok(RawSolver(Solver::new(&problem.duals()[dual]).with_rule(rule, seed.into())))
    }
}

#[wasm_bindgen]
pub struct RawSolver(Solver);

#[wasm_bindgen]
impl RawSolver {
    pub fn step(&mut self) -> Option<Ts<Step>> {
        self.0.next().as_ref().map(typed)
    }

    /// Calls `step` this many times, without the records.
    pub fn skip(&mut self, steps: f64) {
        self.0.by_ref().take(steps as usize).for_each(drop);
    }

    pub fn step_pair(&mut self, i: usize, j: usize) -> Result<Ts<Step>, JsValue> {
        self.0.step_pair(i, j).map(|step| typed(&step)).map_err(thrown)
    }

    pub fn status(&self) -> Ts<Status> {
        typed(&self.0.status())
    }

    pub fn answer(&self, courier: &Courier) -> Ts<Answer> {
        Ts::new_unchecked(deliver(self.0.answer(), courier))
    }

    pub fn variables(&self) -> usize {
        self.0.alpha().len()
    }
}

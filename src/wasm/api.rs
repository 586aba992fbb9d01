//! What `api/index.ts` wraps. Errors are thrown as `Error`s with a `code`.

use js_sys::{Error, Float64Array, Object, Reflect};
use serde::Serialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{plain, typed};
use crate::{Answer, Kernel, Problem, Rule, Solver, Status, Step};

fn thrown(error: impl Serialize + ToString) -> JsValue {
    Object::assign(&Error::new(&error.to_string()), plain(&error).unchecked_ref()).into()
}

/// Serialises the two long arrays as one copy each.
fn deliver(mut answer: Answer) -> Result<Ts<Answer>, JsValue> {
    let arrays =
        [("alpha", std::mem::take(&mut answer.alpha)), ("margins", std::mem::take(&mut answer.margins))];
    let object = plain(&answer);
    for (key, values) in arrays {
        Reflect::set(&object, &key.into(), &Float64Array::from(&values[..]))?;
    }
    Ok(Ts::new_unchecked(object))
}

/// A checked problem. Each method consumes it.
#[wasm_bindgen]
pub struct RawProblem(Problem);

#[wasm_bindgen]
impl RawProblem {
    #[wasm_bindgen(constructor)]
    pub fn new(x1: Vec<f64>, x2: Vec<f64>, y: &[f64], kernel: Ts<Kernel>, c: f64) -> Result<Self, JsValue> {
        let kernel = kernel.to_rust().map_err(|error| Error::new(&format!("kernel: {error}")))?;
        Problem::new(x1, x2, Problem::labels(y), kernel, c).map(Self).map_err(thrown)
    }

    pub fn solve(self) -> Result<Ts<Answer>, JsValue> {
        deliver(crate::solve(&self.0))
    }

    pub fn stepper(self, rule: Ts<Rule>, seed: u32) -> Result<RawSolver, JsValue> {
        let rule = rule.to_rust().map_err(|error| Error::new(&format!("rule: {error}")))?;
        Ok(RawSolver(Solver::new(&self.0).with_rule(rule, seed.into())))
    }
}

#[wasm_bindgen]
pub struct RawSolver(Solver);

#[wasm_bindgen]
impl RawSolver {
    pub fn step(&mut self) -> Option<Ts<Step>> {
        self.0.next().as_ref().map(typed)
    }

    pub fn step_pair(&mut self, i: usize, j: usize) -> Result<Ts<Step>, JsValue> {
        self.0.step_pair(i, j).map(|step| typed(&step)).map_err(thrown)
    }

    pub fn status(&self) -> Ts<Status> {
        typed(&self.0.status())
    }

    pub fn answer(&self) -> Result<Ts<Answer>, JsValue> {
        deliver(self.0.answer())
    }
}

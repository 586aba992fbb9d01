//! What the page's module and the worker's share.

use js_sys::Float64Array;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::plain;
use crate::{Kernel, Status, Task};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// A panic ends in a trap, which the shell catches; its message goes to the console first.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

/// An argument from the shell, whose type TypeScript has checked.
pub fn given<T: Tsify + for<'de> Deserialize<'de>>(value: Ts<T>) -> T
where
    T::JsType: Clone,
{
    value.to_rust().expect("the shell sends what its types say")
}

/// An error for the shell to translate by its `code`.
pub fn refusal(error: impl Serialize) -> JsValue {
    plain(&error)
}

/// A problem and some iterates, on their way to the worker.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Job {
    /// x1, x2 and y, one after another.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    pub(super) columns: Float64Array,
    pub(super) task: Task,
    pub(super) kernel: Kernel,
    /// Each dual's C, which spares the worker a search for ν.
    pub(super) c: Vec<f64>,
    /// The index of the dual being stepped.
    pub(super) stepped: usize,
    /// The indices of those that wait for a test of separability.
    pub(super) undecided: Vec<usize>,
    /// The iterates of those that wait for a solve.
    pub(super) pending: Vec<Packed>,
}

/// One dual's iterate.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Packed {
    pub(super) index: usize,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    pub(super) alpha: Float64Array,
    pub(super) state: Status,
}

/// The ends of long tests of separability, on their way back: each dual's index, and its witness or an empty one.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Decision(pub(super) Vec<(usize, Vec<(usize, f64)>)>);

/// The ends of long solves, on their way back.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Solutions(pub(super) Vec<Packed>);

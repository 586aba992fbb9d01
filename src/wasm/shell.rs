//! What the page's module and the worker's share.

use js_sys::Float64Array;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::plain;
use crate::{Kernel, Status};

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

/// A problem and an iterate, on their way to the worker.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Job {
    /// x1, x2, y and α, one after another.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    pub(super) columns: Float64Array,
    pub(super) kernel: Kernel,
    pub(super) c: f64,
}

/// The end of a long test of separability, on its way back.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Decision {
    pub(super) witness: Option<Vec<(usize, f64)>>,
}

/// The end of a long solve, on its way back.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Landing {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    pub(super) alpha: Float64Array,
    pub(super) state: Status,
}

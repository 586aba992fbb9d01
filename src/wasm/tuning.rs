//! The worker's part in the Test panel. `training` is a scene file of the training points and the task.

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::shell::{given, refusal};
use super::{plain, typed};
use crate::data::{Document, MapRequest, Setting, TuneMap};
use crate::tune::TuneError;
use crate::{Problem, largest_certifiable_c};

fn read(training: &str) -> Result<Problem, JsValue> {
    Document::from_json(training).map(|document| document.scene.problem).map_err(refusal)
}

/// Reports the map after each cell. Gives the reason if there can be none.
#[wasm_bindgen(js_name = fillMap)]
pub fn fill_map(
    training: &str,
    setting: Ts<Setting>,
    request: Ts<MapRequest>,
    #[wasm_bindgen(unchecked_param_type = "(map: TuneMap) => void")] report: &Function,
) -> Result<Option<Ts<TuneError>>, JsValue> {
    let problem = given(setting).applied_to(&read(training)?).map_err(refusal)?;
    let outcome =
        TuneMap::fill(&problem, &given(request), &mut |map| _ = report.call1(&JsValue::NULL, &plain(map)));
    Ok(outcome.err().as_ref().map(typed))
}

#[wasm_bindgen]
pub fn train(
    training: &str,
    settings: Vec<Ts<Setting>>,
    #[wasm_bindgen(unchecked_param_type = "(trained: Trained) => void")] report: &Function,
) -> Result<(), JsValue> {
    let problem = read(training)?;
    for setting in settings {
        report.call1(&JsValue::NULL, &plain(&given(setting).train(&problem)))?;
    }
    Ok(())
}

#[wasm_bindgen(js_name = largestC)]
pub fn largest_c(training: &str) -> Result<Option<f64>, JsValue> {
    Ok(largest_certifiable_c(&read(training)?))
}

//! What `api/tune.ts` wraps.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::api::{RawProblem, checked, thrown};
use super::typed;
use crate::tune::{Table, TuneError, TuneOptions};

#[wasm_bindgen]
impl RawProblem {
    pub fn tune(self, options: Ts<TuneOptions>) -> Result<Ts<Table>, JsValue> {
        match crate::tune::tune(&self.0, &checked("options", options)?) {
            Ok(table) => Ok(typed(&table)),
            Err(TuneError::Problem { error }) => Err(thrown(error)),
            Err(error) => Err(thrown(error)),
        }
    }
}

//! What lessons ask of a scene.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Lab, given, refusal, typed};
use crate::data::{Document, link};
use crate::explain::{Objection, Quantity, Selection, Verdict, Which};

#[derive(Serialize, Tsify)]
pub struct Route {
    pairs: Vec<[usize; 2]>,
}

#[wasm_bindgen]
impl Lab {
    pub fn quantity(&self, name: &str, fractions: Option<bool>) -> Option<Ts<Quantity>> {
        Quantity::named(&self.session, name, fractions.unwrap_or(false)).as_ref().map(typed)
    }

    #[wasm_bindgen(js_name = markQuantity)]
    pub fn mark_quantity(&self, name: &str, text: &str) -> Ts<Verdict> {
        typed(&Quantity::mark(&self.session, name, text))
    }

    #[wasm_bindgen(js_name = pointsThatAre)]
    pub fn points_that_are(&self, which: Ts<Which>) -> Ts<Selection> {
        typed(&Selection::of(self.session.run(), given(which)))
    }

    pub fn suffices(&self, points: &[usize]) -> bool {
        Selection::suffices(self.session.run(), points)
    }

    pub fn objection(&self, w1: f64, w2: f64, b: f64) -> Option<Ts<Objection>> {
        Objection::to([w1, w2], b, self.session.run()).as_ref().map(typed)
    }

    pub fn route(&self, steps: usize) -> Option<Ts<Route>> {
        self.session.run().route(steps).map(|pairs| typed(&Route { pairs }))
    }

    /// Solves on this thread, however long that takes.
    #[wasm_bindgen(js_name = solveNow)]
    pub fn solve_now(&mut self) {
        self.session.solve();
        self.session.wait();
    }
}

/// Why a text is not a scene file, or undefined if it is one.
#[wasm_bindgen(js_name = sceneFault)]
pub fn scene_fault(json: &str) -> JsValue {
    Document::from_json(json).err().map_or(JsValue::UNDEFINED, refusal)
}

#[wasm_bindgen(js_name = packLink)]
pub fn pack_link(json: &str, version: u32) -> Result<String, JsValue> {
    link::pack(json, version).map_err(refusal)
}

#[wasm_bindgen(js_name = unpackLink)]
pub fn unpack_link(text: &str, newest: u32) -> Result<String, JsValue> {
    link::unpack(text, newest).map_err(refusal)
}

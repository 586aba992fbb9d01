//! From pixels to the data and back.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Lab, given, typed};
use crate::Kernel;
use crate::data::gallery::scatter;
use crate::plot::{point_at_bar, position_at};
use crate::session::suitable_kernel;

#[derive(Deserialize, Serialize, Tsify)]
pub struct Xy(pub(super) [f64; 2]);

#[wasm_bindgen]
impl Lab {
    /// The place in the data under a pixel of the plot.
    pub fn locate(&self, at: Ts<Xy>, snap: bool) -> Ts<Xy> {
        typed(&Xy(self.stage.camera.locate(given(at).0, snap)))
    }

    /// The pixel of the plot at a place in the data.
    pub fn project(&self, at: Ts<Xy>) -> Ts<Xy> {
        typed(&Xy(self.stage.camera.projection()(given(at).0)))
    }

    /// The nearest point within `radius` pixels.
    pub fn hit(&self, at: Ts<Xy>, radius: f64) -> Option<usize> {
        self.stage.camera.hit(self.session.run().problem(), given(at).0, radius)
    }

    /// Every point within `radius` pixels of the stretch between two pixels.
    pub fn swept(&self, from: Ts<Xy>, to: Ts<Xy>, radius: f64) -> Vec<usize> {
        let problem = self.session.run().problem();
        self.stage.camera.swept(problem.len(), &|k| problem.point(k), [given(from).0, given(to).0], radius)
    }

    /// Places in the data scattered within `radius` pixels.
    pub fn spray(&self, at: Ts<Xy>, radius: f64, count: usize, snap: bool) -> Vec<Ts<Xy>> {
        let (at, seed) = (given(at).0, self.session.run().problem().len() as u64);
        let place = |offset: [f64; 2]| {
            self.stage.camera.locate([0, 1].map(|axis| at[axis] + radius * offset[axis]), snap)
        };
        scatter(count, seed).map(|offset| typed(&Xy(place(offset)))).collect()
    }

    /// A kernel of the same type as `like`, with parameters that suit the points.
    #[wasm_bindgen(js_name = suitableKernel)]
    pub fn suitable_kernel(&self, like: Ts<Kernel>) -> Ts<Kernel> {
        typed(&suitable_kernel(self.session.run().problem(), given(like)))
    }

    /// The position in the history under a pixel of the progress chart.
    #[wasm_bindgen(js_name = positionAt)]
    pub fn position_at(&self, size: Ts<Xy>, x: f64) -> usize {
        position_at(given(size).0, self.session.run(), x)
    }

    /// The point under a pixel of the bar chart.
    #[wasm_bindgen(js_name = pointAtBar)]
    pub fn point_at_bar(&self, size: Ts<Xy>, x: f64) -> Option<usize> {
        point_at_bar(given(size).0, self.session.run(), x)
    }
}

#[wasm_bindgen(js_name = parseNumber)]
pub fn parse_number(text: &str) -> Option<f64> {
    crate::explain::parse_number(text)
}

#[wasm_bindgen]
pub fn decimal(value: f64, digits: usize) -> String {
    crate::explain::decimal(value, digits)
}

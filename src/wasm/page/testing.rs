//! The Test panel: test points, the assessment, and the results of tuning on their way in from the worker.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::pointer::Xy;
use super::{Lab, given, refusal, typed};
use crate::data::{Document, Names, Scene, Setting, Trained, TuneMap};
use crate::explain::{Assessment, Language, Score};
use crate::plot::{View, cell_at, error_text, setting_text, tile_at};
use crate::session::{Fit, TestEdit};

#[derive(Deserialize, Serialize, Tsify)]
pub struct MapCell([usize; 2]);

/// What there is of test points.
#[derive(Serialize, Tsify)]
pub struct TestFacts {
    points: usize,
    held_out: usize,
    fresh: bool,
    can_draw: bool,
    names: Names,
}

/// A row of the table that compares fits.
#[derive(Serialize, Tsify)]
pub struct Rival {
    setting: Setting,
    training: Option<Score>,
    test: Option<Score>,
    support: usize,
}

#[wasm_bindgen]
impl Lab {
    /// Throws a `ProblemError`, and then changes nothing.
    #[wasm_bindgen(js_name = editTest)]
    pub fn edit_test(&mut self, edit: Ts<TestEdit>, gesture: Option<u32>) -> Result<(), JsValue> {
        self.session.edit_test(&given(edit), gesture).map_err(refusal)
    }

    #[wasm_bindgen(js_name = testFacts)]
    pub fn test_facts(&self) -> Ts<TestFacts> {
        let test = self.session.test();
        typed(&TestFacts {
            points: test.points().len(),
            held_out: test.points().iter().filter(|point| point.row.is_some()).count(),
            fresh: test.is_fresh(),
            can_draw: test.source().is_some(),
            names: self.session.names().clone(),
        })
    }

    /// Every test point within `radius` pixels of the stretch between two pixels.
    #[wasm_bindgen(js_name = sweptTest)]
    pub fn swept_test(&self, from: Ts<Xy>, to: Ts<Xy>, radius: f64) -> Vec<usize> {
        let points = self.session.test().points();
        self.stage.camera.swept(points.len(), &|k| points[k].at, [given(from).0, given(to).0], radius)
    }

    pub fn assessment(&mut self) -> Option<Ts<Assessment>> {
        let problem = self.session.run().problem();
        self.stage.tuning.follow(problem);
        let validated = self.stage.tuning.fresh_map().and_then(|map| map.error_at(Setting::of(problem)));
        Assessment::new(&self.session, validated).as_ref().map(typed)
    }

    /// Changes with the training points and the task, but not with C or the kernel.
    #[wasm_bindgen(js_name = tuningBasis)]
    pub fn tuning_basis(&mut self) -> u32 {
        self.stage.tuning.follow(self.session.run().problem())
    }

    /// The training points and the task as a scene file. The test points never reach the worker.
    #[wasm_bindgen(js_name = trainingText)]
    pub fn training_text(&self) -> Result<String, JsValue> {
        let problem = self.session.run().problem();
        Ok(Document::from(Scene::from(Setting::of(problem).applied_to(problem).map_err(refusal)?)).to_json())
    }

    /// Takes a map of the present points, or with none takes away the one on show.
    #[wasm_bindgen(js_name = setMap)]
    pub fn set_map(&mut self, map: Option<Ts<TuneMap>>) {
        (self.stage.tuning.map, self.stage.tuning.is_stale) = (map.map(given), false);
    }

    /// Says whether the map on show is of another kernel or other folds than are now wanted.
    #[wasm_bindgen(js_name = outdateMap)]
    pub fn outdate_map(&mut self, is_stale: bool) {
        self.stage.tuning.is_stale = is_stale;
    }

    #[wasm_bindgen(js_name = wantedFits)]
    pub fn wanted_fits(&self, view: Ts<View>) -> Vec<Ts<Setting>> {
        self.stage.tuning.wanted(given(view), self.session.run().problem()).iter().map(typed).collect()
    }

    #[wasm_bindgen(js_name = hasFit)]
    pub fn has_fit(&self, setting: Ts<Setting>) -> bool {
        self.stage.tuning.has(given(setting))
    }

    #[wasm_bindgen(js_name = receiveFit)]
    pub fn receive_fit(&mut self, trained: Ts<Trained>) {
        self.stage.tuning.receive(self.session.run().problem(), &given(trained));
    }

    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, size: Ts<Xy>, at: Ts<Xy>) -> Option<Ts<MapCell>> {
        cell_at(given(size).0, self.stage.tuning.map.as_ref()?, given(at).0).map(|cell| typed(&MapCell(cell)))
    }

    #[wasm_bindgen(js_name = tileAt)]
    pub fn tile_at(&self, size: Ts<Xy>, at: Ts<Xy>) -> Option<Ts<Setting>> {
        tile_at(given(size).0, self.session.run().problem(), given(at).0).as_ref().map(typed)
    }

    /// Keeps the fit on screen for comparison, or lets the kept one go.
    pub fn pin(&mut self, is_kept: bool) {
        self.stage.tuning.pinned = Fit::on_screen(&self.session).filter(|_| is_kept);
    }

    /// The pinned fit, on its own training points and on the present test points.
    pub fn pinned(&self) -> Option<Ts<Rival>> {
        let fit = self.stage.tuning.pinned.as_ref()?;
        let (training, test) = (fit.training_score(), fit.test_score(self.session.test()));
        Some(typed(&Rival { setting: Setting::of(&fit.problem), training, test, support: fit.support }))
    }
}

#[wasm_bindgen(js_name = errorText)]
pub fn error_in_words(error: f64, is_mean: bool) -> String {
    error_text(error, is_mean)
}

#[wasm_bindgen(js_name = settingText)]
pub fn setting_in_words(setting: Ts<Setting>, language: Ts<Language>) -> String {
    setting_text(given(setting), given(language))
}

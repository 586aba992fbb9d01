//! Scenes in and out. Whatever fails throws a `DataError` and leaves the session as it was.

use std::hash::{DefaultHasher, Hasher};

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Lab, given, refusal, typed};
use crate::Problem;
use crate::data::gallery::{Example, Published, Shape};
use crate::data::{DataError, Document, Names, SavedView, Scene, Source, TestSet, link};
use crate::explain::{Language, Worksheet, csv, python};
use crate::plot::{Camera, Stage};
use crate::session::SAVED_STEPS;

/// An item of the gallery.
#[derive(Deserialize, Tsify)]
#[serde(untagged)]
pub enum Pick {
    Fixed {
        example: Example,
        /// What to call its axes and classes, in the reader's language.
        #[tsify(optional)]
        names: Option<Names>,
    },
    Saved {
        scene: String,
    },
    Generated {
        shape: Shape,
        size: usize,
        noise: f64,
        seed: u32,
    },
}

impl Pick {
    pub(super) fn problem(&self) -> Result<Problem, DataError> {
        match *self {
            Self::Fixed { example, .. } => Ok(example.problem()),
            Self::Saved { ref scene } => Ok(Document::from_json(scene)?.scene.problem),
            Self::Generated { shape, size, noise, seed } => Ok(shape.problem(size, noise, seed.into())?),
        }
    }
}

#[wasm_bindgen]
impl Lab {
    /// Gives the view that was saved with the scene, if one was.
    fn open(&mut self, document: Result<Document, DataError>) -> Result<Option<Ts<SavedView>>, JsValue> {
        let document = document.map_err(refusal)?;
        let view = document.view.clone();
        self.session.open(document);
        self.stage = Stage::new(self.session.run(), self.stage.camera.size(), view.as_ref());
        Ok(view.as_ref().map(typed))
    }

    #[wasm_bindgen(js_name = openPick)]
    pub fn open_pick(&mut self, pick: Ts<Pick>) -> Result<Option<Ts<SavedView>>, JsValue> {
        let pick = given(pick);
        let names =
            if let Pick::Fixed { names: Some(names), .. } = &pick { names.clone() } else { Names::default() };
        let test = match pick {
            Pick::Generated { shape, noise, seed, .. } => {
                TestSet::fresh(Source { shape, noise, seed }).map_err(refusal)?
            }
            _ => TestSet::default(),
        };
        self.open(pick.problem().map(|problem| Scene { problem, names, test }.into()))
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, text: &str) -> Result<Option<Ts<SavedView>>, JsValue> {
        self.open(link::decode(text))
    }

    #[wasm_bindgen(js_name = openScene)]
    pub fn open_scene(&mut self, json: &str) -> Result<Option<Ts<SavedView>>, JsValue> {
        self.open(Document::from_json(json))
    }

    /// Forgets what could be undone, so that a restored page does not undo to the welcome scene.
    #[wasm_bindgen(js_name = forgetUndo)]
    pub fn forget_undo(&mut self) {
        self.session.forget_undo();
    }

    /// Differs between scenes, and comes back with a scene on Undo and Redo.
    #[wasm_bindgen(js_name = sceneNumber)]
    pub fn scene_number(&self) -> u32 {
        self.session.scene_number()
    }

    /// Changes with the points, names and settings, but not with the step or the view.
    pub fn fingerprint(&self) -> String {
        let mut hasher = DefaultHasher::new();
        hasher.write(Document::from(self.session.scene()).to_json().as_bytes());
        format!("{:x}", hasher.finish())
    }

    fn document(&self, view: &SavedView, steps: usize) -> Document {
        let camera = self.stage.camera;
        let fitted = Camera::fitting(self.session.run().problem(), camera.size(), camera.is_stretched());
        let view = SavedView {
            stretch: camera.is_stretched(),
            window: (camera != fitted).then(|| camera.saved()),
            ..view.clone()
        };
        Document { view: Some(view), ..self.session.document(steps) }
    }

    /// The text of a scene file. The camera fills in its own part of `view`.
    pub fn scene(&self, view: Ts<SavedView>) -> String {
        self.document(&given(view), SAVED_STEPS).to_json()
    }

    pub fn link(&self, view: Ts<SavedView>) -> Result<String, JsValue> {
        let view = given(view);
        link::encode_shedding(&|steps| self.document(&view, steps), SAVED_STEPS).map_err(refusal)
    }

    pub fn csv(&self) -> String {
        csv(&self.session)
    }

    pub fn python(&self) -> String {
        python(&self.session)
    }

    fn sheet(&self, fractions: bool, language: Ts<Language>, resume: bool) -> Option<Worksheet> {
        let make = if resume { Worksheet::resuming } else { Worksheet::new };
        make(self.session.run(), fractions, given(language))
    }

    /// With `resume`, it starts from the α that the last edit left, and not from 0.
    pub fn worksheet(&self, fractions: bool, language: Ts<Language>, resume: bool) -> Option<Ts<Worksheet>> {
        self.sheet(fractions, language, resume).as_ref().map(typed)
    }

    pub fn latex(&self, fractions: bool, language: Ts<Language>, resume: bool) -> Option<String> {
        self.sheet(fractions, language, resume).map(|sheet| sheet.latex())
    }

    /// Whether a worksheet that resumes would differ from one that starts afresh.
    #[wasm_bindgen(js_name = canResume)]
    pub fn can_resume(&self) -> bool {
        !self.session.run().is_from_start() && !self.session.run().log().is_empty()
    }

    /// The textbook's answer, if the points and settings on screen are a textbook's.
    pub fn published(&self) -> Option<Ts<Published>> {
        Example::published_for(self.session.run().problem()).as_ref().map(typed)
    }
}

#[wasm_bindgen(js_name = qrCode)]
pub fn qr_code(text: &str) -> Option<String> {
    crate::plot::qr_svg(text)
}

#[derive(Serialize, Tsify)]
pub struct Limits {
    bytes: usize,
    points: usize,
    worksheet: usize,
}

#[wasm_bindgen]
pub fn limits() -> Ts<Limits> {
    let (bytes, points) = (crate::data::MAX_BYTES, Problem::MAX_POINTS);
    typed(&Limits { bytes, points, worksheet: Worksheet::MAX_POINTS })
}

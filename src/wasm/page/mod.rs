//! The page's module: commands in, a constant-size snapshot out, and errors as codes.

mod canvas;
mod files;
mod jobs;
mod lessons;
mod panels;
mod pointer;
mod snapshot;
mod study;
mod testing;

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::shell::{given, refusal};
use super::typed;
use crate::Rule;
use crate::data::gallery::Example;
use crate::data::{Document, Scene};
use crate::plot::{Camera, Stage};
use crate::session::{Edit, Session};

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    Edit {
        edit: Edit,
        #[tsify(optional)]
        gesture: Option<u32>,
        playing: bool,
    },
    Undo,
    Redo,
    Step,
    Back,
    Seek {
        position: usize,
    },
    Pair {
        i: usize,
        j: usize,
    },
    /// Turns the controls to another pair of classes.
    ClassPair {
        index: usize,
    },
    Reset,
    BeginPlay,
    Solve,
    Cancel,
    Rule {
        rule: Rule,
    },
    Fit {
        stretch: bool,
    },
    Look {
        about: [f64; 2],
        factor: f64,
        shift: [f64; 2],
    },
}

/// One person's session, and the stage that shows it.
#[wasm_bindgen]
pub struct Lab {
    session: Session,
    stage: Stage,
    sorted: panels::Sorted,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let welcome = Document::from(Scene::from(Example::Welcome.problem()));
        let session = Session::new(welcome);
        let stage = Stage::new(session.run(), [800.0, 500.0], None);
        Self { session, stage, sorted: panels::Sorted::default() }
    }

    /// Throws a `DataError` or a `Stuck`, and then changes nothing.
    pub fn send(&mut self, command: Ts<Command>) -> Result<(), JsValue> {
        let (session, camera) = (&mut self.session, &mut self.stage.camera);
        match given(command) {
            Command::Edit { edit, gesture, playing } => {
                session.edit(&edit, gesture, playing).map_err(refusal)?
            }
            Command::Undo => self.undo(false),
            Command::Redo => self.undo(true),
            Command::Step => session.step(),
            Command::Back => session.seek(session.run().position().saturating_sub(1)),
            Command::Seek { position } => session.seek(position),
            Command::Pair { i, j } => session.step_pair(i, j).map_err(refusal)?,
            Command::ClassPair { index } => session.choose_pair(index),
            Command::Reset => session.reset(),
            Command::BeginPlay => session.begin_play(),
            Command::Solve => session.solve(),
            Command::Cancel => session.cancel(),
            Command::Rule { rule } => session.set_rule(rule),
            Command::Fit { stretch } => {
                *camera = Camera::fitting(session.run().problem(), camera.size(), stretch)
            }
            Command::Look { about, factor, shift } => *camera = camera.moved(about, factor, shift),
        }
        Ok(())
    }

    /// Undoing a whole change of scene brings its points back into view.
    fn undo(&mut self, redo: bool) {
        let (scene, before) = (self.session.scene_number(), self.session.run().problem().clone());
        self.session.undo(redo);
        let after = self.session.run().problem();
        let is_another = self.session.scene_number() != scene && !after.is_empty();
        if is_another || self.stage.camera.loses(&before, after) {
            self.stage = Stage::new(self.session.run(), self.stage.camera.size(), None);
        }
    }

    /// Plays up to `steps` steps and returns how many; it stops early after about a millisecond.
    pub fn play(&mut self, steps: usize) -> usize {
        self.session.play(steps)
    }

    /// Lets `seconds` pass at Play's own pace, and returns the steps taken. It too stops early.
    #[wasm_bindgen(js_name = playFor)]
    pub fn play_for(&mut self, seconds: f64) -> usize {
        self.session.play_for(seconds)
    }

    /// The seconds that Play's own pace gives the step on screen.
    pub fn dwell(&self) -> f64 {
        self.session.dwell()
    }

    pub fn snapshot(&self, fractions: bool) -> Ts<snapshot::Snapshot> {
        typed(&snapshot::Snapshot::new(&self.session, &self.stage.camera, fractions))
    }
}

//! One person's work: edits, undo, the history of steps and its exact replay.
//!
//! A session has one [`Run`] for each dual of its problem. With more than two classes the controls act on
//! one of them, the pair being stepped, and the others are kept solved.

mod background;
mod controls;
mod edit;
mod fit;
mod history;
mod pace;
mod part;
mod race;
mod reading;
mod replay;
mod route;
mod run;
mod shown;
mod testing;
mod undo;
mod what_if;
mod whole;

pub use edit::{Edit, suitable_kernel};
pub use fit::Fit;
pub use history::{Entry, JumpKind, Move};
pub use race::{Lap, Race};
pub use reading::{Noise, Reading, denoised};
pub use run::{ExactStep, Run};
pub use shown::Tally;
pub use testing::TestEdit;

use crate::data::{Document, Names, SavedRun, Scene, TestSet};
use crate::{ProblemError, Rule, Status};
use pace::Pace;
use part::{Part, WarmStart};
use undo::Undo;

/// The work, in rough nanoseconds, that a solve or a test of separability may take before it is left to a worker.
const FRAME_BUDGET: u64 = 25_000_000;
/// How many steps on each side of the present one are saved with it.
pub const SAVED_STEPS: usize = 500;

/// The scene being edited and the runs on it.
pub struct Session {
    names: Names,
    test: TestSet,
    runs: Vec<Run>,
    /// The index of the run that the controls act on, and the revision at which it was chosen.
    stepped: (usize, u32),
    /// Whether each edit is solved at once.
    following: bool,
    /// The drag or slide that made the present run, and the α from before it.
    before_gesture: Option<(u32, WarmStart)>,
    pace: Pace,
    undo: Undo,
}

impl Session {
    /// Opens a document at its saved step, or else solved.
    pub fn new(document: Document) -> Self {
        Self::opened(document, Rule::default(), Undo::default())
    }

    /// `rule` serves a document that has no run of its own.
    fn opened(Document { scene, run: saved, .. }: Document, rule: Rule, undo: Undo) -> Self {
        let parts = Part::all(scene.problem, FRAME_BUDGET);
        let restore = |saved: SavedRun| Some((Run::restore(parts.get(saved.pair)?, &saved)?, !saved.manual));
        let restored = saved.and_then(restore);
        let rule = restored.as_ref().map_or(rule, |(run, _)| run.rule());
        let mut session = Self {
            names: scene.names,
            test: scene.test,
            runs: parts.iter().map(|part| Run::start(part, rule)).collect(),
            stepped: (0, 0),
            following: true,
            before_gesture: None,
            pace: Pace::default(),
            undo,
        };
        if let Some((run, following)) = restored {
            (session.stepped.0, session.following) = (run.index(), following);
            *session.run_mut() = run;
            session.solve_others();
        } else {
            session.solve();
        }
        session
    }

    fn load(&mut self, document: Document) {
        *self = Self::opened(document, self.run().rule(), std::mem::take(&mut self.undo));
    }

    /// Replaces the scene, in a way that can be undone.
    pub fn open(&mut self, document: Document) {
        self.remember(None);
        self.undo.begin_scene();
        self.load(document);
    }

    fn remember(&mut self, gesture: Option<u32>) {
        let before = self.undo.begins_entry(gesture).then(|| self.document(SAVED_STEPS));
        self.undo.remember(gesture, before);
    }

    /// The scene and the present step, with up to `steps` of history on each side.
    pub fn document(&self, steps: usize) -> Document {
        // A solve that is unfinished or failed is saved as unsolved, so that it is tried when opened.
        let has_failed = self.following && matches!(self.run().status(), Status::Stopped(_));
        let run = (!self.run().is_pending() && !has_failed)
            .then(|| SavedRun { manual: !self.following, ..self.run().save(steps) });
        Document { run, ..self.scene().into() }
    }

    /// The points, settings and names.
    pub fn scene(&self) -> Scene {
        Scene { problem: self.run().problem().clone(), names: self.names.clone(), test: self.test.clone() }
    }

    /// What the axes and classes are called.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The run that the controls act on.
    pub fn run(&self) -> &Run {
        &self.runs[self.stepped.0]
    }

    fn run_mut(&mut self) -> &mut Run {
        &mut self.runs[self.stepped.0]
    }

    /// One run for each dual, in the problem's order.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Whether each edit is solved at once.
    pub fn is_following(&self) -> bool {
        self.following
    }

    /// Changes the problem and continues from the present α. Edits of one `gesture` undo together.
    /// While `playing`, Play absorbs the edit at its own pace.
    pub fn edit(&mut self, edit: &Edit, gesture: Option<u32>, playing: bool) -> Result<(), ProblemError> {
        let scene = edit.apply(self.scene(), self.stepped.0)?;
        if edit::is_same(&scene, &self.scene()) {
            return Ok(());
        }
        self.remember(gesture);
        if matches!(edit, Edit::Clear) {
            self.undo.begin_scene();
        }
        let survivors = edit.survivors(self.run().problem().len());
        let warm = |run: &Run| WarmStart {
            part: run.part.clone(),
            alpha: run.alpha().to_vec(),
            survivors: survivors.clone(),
        };
        let earlier = self.before_gesture.take().filter(|(of, _)| Some(*of) == gesture);
        let earliest =
            earlier.map_or_else(|| warm(self.run()), |(_, start)| start.through(survivors.as_deref()));

        let parts = Part::all(scene.problem, FRAME_BUDGET);
        let stepped = parts.iter().position(|part| part.continues(&self.run().part));
        let carried = |part: &Part| {
            let alpha = match self.runs.iter().find(|run| part.continues(&run.part)) {
                // A small scene's history holds the whole gesture. A large one keeps up by going on from the last frame.
                Some(_) if Some(part.index) == stepped && part.dual().precision().polish => {
                    earliest.alpha_for(part)
                }
                // Among many classes, an edit to one leaves most pairs alone.
                Some(run) if Some(part.index) != stepped && run.dual() == part.dual() => {
                    return run.renewed(part);
                }
                Some(run) => warm(run).alpha_for(part),
                None => part.dual().start(),
            };
            Run::new(part, self.run().rule(), alpha, None, 0)
        };
        let runs = parts.iter().map(carried).collect();
        // Where there was nothing to step through, or it is gone, there is no control to keep.
        self.following |= matches!(edit, Edit::Clear)
            || stepped.is_none()
            || matches!(self.run().status(), Status::NeedsBothClasses | Status::NotSeparable);
        (self.names, self.test, self.runs, self.stepped.0) =
            (scene.names, scene.test, runs, stepped.unwrap_or(0));
        self.before_gesture = gesture.filter(|_| !playing).map(|gesture| (gesture, earliest));
        self.pace = Pace::default();
        self.solve_others();
        if self.following && !playing {
            self.solve_stepped();
        }
        Ok(())
    }

    /// Goes back over the last edit, or with `redo` forward again.
    pub fn undo(&mut self, redo: bool) {
        let present = self.document(SAVED_STEPS);
        if let Some(document) = self.undo.swap(redo, present) {
            self.load(document);
        }
    }

    /// Forgets all that could be undone or redone.
    pub fn forget_undo(&mut self) {
        self.undo.forget();
    }

    /// Tells this scene from others. Edits keep it, opening and clearing change it, and undoing brings it back.
    pub fn scene_number(&self) -> u32 {
        self.undo.scene_number()
    }

    /// Whether there is something to undo, and to redo.
    pub fn can_undo(&self) -> [bool; 2] {
        self.undo.available()
    }
}

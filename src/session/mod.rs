//! One person's work: edits, undo, the history of steps and its exact replay.

mod edit;
mod history;
mod pace;
mod race;
mod reading;
mod replay;
mod run;
mod undo;
mod what_if;

pub use edit::{Edit, suitable_kernel};
pub use history::{Entry, JumpKind, Move};
pub use race::{Lap, Race};
pub use reading::{Noise, Reading, denoised};
pub use run::{ExactStep, Run, Tally};

use crate::data::{Document, Names, SavedRun, Scene};
use crate::solver::{POLISHED, solve_from};
use crate::{Problem, ProblemError, Rule, Status, StopReason, Stuck};
use pace::Pace;
use undo::Undo;

/// The work, in rough nanoseconds, that a solve or a test of separability may take before it is left to a worker.
const FRAME_BUDGET: u64 = 25_000_000;
/// Solve takes up to this many pair steps before it jumps, and fewer on a large problem.
const MAX_SHOWN_STEPS: usize = 300;
/// How many steps on each side of the present one are saved with it.
pub const SAVED_STEPS: usize = 500;

/// The scene being edited and the run on it.
pub struct Session {
    names: Names,
    run: Run,
    /// Whether each edit is solved at once.
    following: bool,
    /// Whether a solve was too long for a frame, and waits for [`Session::land`].
    pending: bool,
    /// Whether the test of separability was too long for a frame. The problem passes as separable meanwhile.
    undecided: bool,
    /// The α from before the drag or slide that made the present run, on its points but not yet repaired.
    before_gesture: Option<(u32, Vec<f64>)>,
    pace: Pace,
    undo: Undo,
}

/// The problem, passing as separable if testing that would take longer than a frame, and whether it does.
fn defer_search(problem: Problem) -> (Problem, bool) {
    let is_slow = problem.as_ref().search_work() > FRAME_BUDGET;
    (if is_slow { problem.with_witness(0, None) } else { problem }, is_slow)
}

impl Session {
    /// Opens a document at its saved step, or else solved.
    pub fn new(document: Document) -> Self {
        Self::opened(document, Rule::default(), Undo::default())
    }

    /// `rule` serves a document that has no run of its own.
    fn opened(Document { scene, run: saved, .. }: Document, rule: Rule, undo: Undo) -> Self {
        let Scene { problem, names } = scene;
        let (problem, undecided) = defer_search(problem);
        let restored = saved.and_then(|saved| Some((Run::restore(&problem, &saved)?, !saved.manual)));
        let is_new = restored.is_none();
        let (run, following) = restored.unwrap_or_else(|| (Run::from_zero(&problem, rule), true));
        let mut session = Self {
            names,
            run,
            following,
            pending: false,
            undecided,
            before_gesture: None,
            pace: Pace::default(),
            undo,
        };
        if is_new {
            session.solve();
        }
        session
    }

    fn load(&mut self, document: Document) {
        *self = Self::opened(document, self.run.rule(), std::mem::take(&mut self.undo));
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
        let has_failed = self.following && matches!(self.run.status(), Status::Stopped(_));
        let run = (!self.pending && !has_failed)
            .then(|| SavedRun { manual: !self.following, ..self.run.save(steps) });
        Document { scene: self.scene(), run, view: None }
    }

    /// The points, settings and names.
    pub fn scene(&self) -> Scene {
        Scene { problem: self.run.problem().clone(), names: self.names.clone() }
    }

    /// What the axes and classes are called.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The run on the present problem.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whether each edit is solved at once.
    pub fn is_following(&self) -> bool {
        self.following
    }

    /// Whether a long solve waits for [`Session::land`].
    pub fn is_pending(&self) -> bool {
        self.pending
    }

    /// Changes the problem and continues from the present α. Edits of one `gesture` undo together.
    /// While `playing`, Play absorbs the edit at its own pace.
    pub fn edit(&mut self, edit: &Edit, gesture: Option<u32>, playing: bool) -> Result<(), ProblemError> {
        let mut scene = edit.apply(self.scene())?;
        if edit::is_same(&scene, &self.scene()) {
            return Ok(());
        }
        self.remember(gesture);
        if matches!(edit, Edit::Clear) {
            self.undo.begin_scene();
        }
        (scene.problem, self.undecided) = defer_search(scene.problem);
        let latest = edit.carry(self.run.alpha());
        let earlier = self.before_gesture.take().filter(|(of, _)| Some(*of) == gesture);
        let earliest = earlier.map_or_else(|| latest.clone(), |(_, alpha)| edit.carry(&alpha));
        self.before_gesture = gesture.filter(|_| !playing).map(|gesture| (gesture, earliest.clone()));
        // Where there was nothing to step through, there was no control to keep.
        self.following |= matches!(edit, Edit::Clear)
            || matches!(self.run.status(), Status::NeedsBothClasses | Status::NotSeparable);
        // A small scene's history holds the whole gesture. A large one keeps up by going on from the last frame.
        self.restart(&scene.problem, if scene.problem.len() <= POLISHED { earliest } else { latest });
        (self.names, self.pending, self.pace) = (scene.names, false, Pace::default());
        if self.following && !playing {
            self.pursue();
        }
        Ok(())
    }

    fn restart(&mut self, problem: &Problem, mut alpha: Vec<f64>) {
        problem.as_ref().repair(&mut alpha);
        self.run = Run::new(problem, self.run.rule(), alpha, None, 0);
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

    /// The run, for a move that takes control from the solver.
    fn by_hand(&mut self) -> &mut Run {
        (self.following, self.pending, self.before_gesture) = (false, false, None);
        &mut self.run
    }

    /// Goes one step on, through the history or by the rule. After the last, it polishes the digits.
    pub fn step(&mut self) {
        if self.run.status() == Status::Running {
            self.by_hand().forward();
        } else if !self.run.is_finished() {
            self.pursue();
        }
    }

    /// Steps on a chosen pair, dropping any later steps.
    pub fn step_pair(&mut self, i: usize, j: usize) -> Result<(), Stuck> {
        self.by_hand().step_pair(i, j)
    }

    /// Goes to a position in the history.
    pub fn seek(&mut self, position: usize) {
        if position.min(self.run.log().len()) != self.run.position() {
            self.by_hand().seek(position);
        }
    }

    /// Sets every α to 0.
    pub fn reset(&mut self) {
        *self.by_hand() = Run::from_zero(self.run.problem(), self.run.rule());
    }

    /// Chooses pairs by another rule from the step on screen.
    pub fn set_rule(&mut self, rule: Rule) {
        self.run.set_rule(rule);
    }

    /// Gets ready to play. A finished run starts over: from before the last edit or drag, or from zero if that took no
    /// pair steps.
    pub fn begin_play(&mut self) {
        self.pace = Pace::new(self.run.status() != Status::Running);
        match self.before_gesture.take() {
            _ if self.run.status() == Status::Running => {}
            Some((_, alpha)) => self.restart(&self.run.problem().clone(), alpha),
            None => self.run.seek(0),
        }
        self.run.drop_jumps();
        if self.run.status() != Status::Running {
            self.reset();
        }
        (self.following, self.pending) = (true, false);
    }

    /// Plays up to `steps` steps, and no more than fit a millisecond or so. Returns how many.
    pub fn play(&mut self, steps: usize) -> usize {
        (0..steps.min(self.affordable_steps())).take_while(|_| self.play_one()).count()
    }

    /// Lets `seconds` pass, and plays the steps that Play's own pace makes due. Returns how many. It stops
    /// after a millisecond or so, and can be called again with 0 for the rest.
    pub fn play_for(&mut self, seconds: f64) -> usize {
        self.pace.pass(seconds);
        if self.pace.is_overdue() && self.run.problem().len() <= POLISHED && self.can_play() {
            self.pursue();
            return 1;
        }
        let mut taken = 0;
        // A rule that gives up counts as a step too, since the status changes.
        while taken < self.affordable_steps() && self.pace.is_due() && self.can_play() {
            self.play_one();
            self.pace.took(self.run.record().map_or(0.0, |step| step.update.gain));
            taken += 1;
        }
        taken
    }

    /// The seconds that Play's own pace gives the step on screen.
    pub fn dwell(&self) -> f64 {
        self.pace.dwell
    }

    fn affordable_steps(&self) -> usize {
        1 + 100_000 / (100 + self.run.problem().len())
    }

    fn can_play(&self) -> bool {
        !self.pending && !self.run.is_finished()
    }

    fn play_one(&mut self) -> bool {
        if !self.can_play() {
            return false;
        }
        if self.run.status() == Status::Running {
            return self.run.forward();
        }
        self.pursue();
        true
    }

    /// Goes to the optimum, or becomes pending if that takes longer than a frame.
    pub fn solve(&mut self) {
        self.following = true;
        self.pursue();
    }

    /// Takes the first pair steps, then jumps. On a small scene that also removes the error that the tolerance leaves.
    fn pursue(&mut self) {
        let run = &mut self.run;
        run.seek(usize::MAX);
        let shown = (60_000 / run.problem().len().max(1)).min(MAX_SHOWN_STEPS);
        (0..shown).take_while(|_| run.forward()).count();
        let wanted = match run.status() {
            Status::Running | Status::Stopped(_) => true,
            Status::Optimal => !run.is_finished(),
            Status::NotSeparable | Status::NeedsBothClasses => false,
        };
        self.pending = wanted;
        if wanted && run.certificate().work <= FRAME_BUDGET / 4 {
            let done = solve_from(run.problem(), run.alpha().to_vec(), Some(FRAME_BUDGET), &mut |_| ());
            let is_final = match done.status {
                Status::Stopped(reason) => reason != StopReason::Budget && !self.undecided,
                _ => true,
            };
            if is_final {
                self.pending = false;
                run.jump(done.alpha, Some(done.certificate), done.status);
            }
        }
    }

    /// Takes the result of a pending solve. It is certified again here.
    pub fn land(&mut self, mut alpha: Vec<f64>, status: Status) {
        if std::mem::take(&mut self.pending) && alpha.len() == self.run.problem().len() {
            self.run.problem().as_ref().repair(&mut alpha);
            self.run.jump(alpha, None, status);
        }
    }

    /// Whether the test of separability was too long for a frame, and waits for [`Session::decide`].
    pub fn is_undecided(&self) -> bool {
        self.undecided && self.run.status() != Status::Optimal
    }

    /// Takes the witness that the classes cannot be separated, or word that there is none.
    pub fn decide(&mut self, witness: Option<Vec<(usize, f64)>>) {
        if std::mem::take(&mut self.undecided) && witness.is_some() {
            let problem = self.run.problem().with_witness(0, witness);
            (self.run, self.pending) = (Run::from_zero(&problem, self.run.rule()), false);
        }
    }

    /// Does on this thread whatever was left to a worker.
    pub fn wait(&mut self) {
        if self.is_undecided() {
            self.decide(self.run.problem().as_ref().search());
        }
        if self.pending {
            let done = solve_from(self.run.problem(), self.run.alpha().to_vec(), None, &mut |_| ());
            self.land(done.alpha, done.status);
        }
    }

    /// Abandons a pending solve.
    pub fn cancel(&mut self) {
        self.by_hand();
    }
}

use serde::Serialize;
use tsify::Tsify;

use crate::explain::{Iterate, Language, Summary, decimal, sentence, sentence_mid_step};
use crate::plot::Camera;
use crate::session::{JumpKind, Run, Session};
use crate::{Kernel, Rule, Status, Task};

const LANGUAGES: [Language; 2] = [Language::En, Language::Zh];

/// A vote at every point costs a frame beyond about this many, so their errors are then counted at the optimum only.
const MAX_LIVE_VOTES: usize = 5000;

/// One class of the scene.
#[derive(Serialize, Tsify)]
pub struct ClassInfo {
    y: i8,
    /// Its name in the user's file, or "".
    name: String,
    count: usize,
    /// The factor on its C.
    weight: f64,
}

/// All that the controls and the status line show.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Changes with each edit, and on Reset.
    run: u32,
    /// Changes whenever the iterate on screen does.
    revision: u32,
    points: usize,
    task: Task,
    /// The classes that have points, by label. Other tasks keep them, unseen.
    classes: Vec<ClassInfo>,
    /// With more than two classes, the labels that are y = −1 and y = +1 in each pair.
    class_pairs: Vec<[i8; 2]>,
    /// The index of the pair being stepped.
    class_pair: usize,
    /// One class's ν, or the ν that the optimum of two unweighted classes has.
    nu: Option<f64>,
    kernel: Kernel,
    c: f64,
    rule: Rule,
    state: Status,
    step: u64,
    position: usize,
    length: usize,
    /// Why many α changed at once on the way to this step, and how many.
    jump: Option<(JumpKind, usize)>,
    /// Whether the run began at α = 0 and every step up to here was picked by hand.
    all_by_hand: bool,
    /// Whether Play has nothing left to show.
    finished: bool,
    /// What is happening, in English and in Chinese.
    sentence: [String; 2],
    /// The same without the step's outcome, for while its beats are being told.
    sentence_mid_step: Option<[String; 2]>,
    summary: Summary,
    b_range: Option<[String; 2]>,
    alpha_not_unique: bool,
    zigzagging: bool,
    following: bool,
    pending: bool,
    undecided: bool,
    can_undo: [bool; 2],
    stretched: bool,
    unequal_scales: bool,
}

impl Snapshot {
    pub(super) fn new(session: &Session, camera: &Camera, fractions: bool) -> Self {
        let (run, problem) = (session.run(), session.run().problem());
        let can_count = session.runs().len() == 1
            || problem.len() <= MAX_LIVE_VOTES
            || session.status() == Status::Optimal;
        let class = |&y: &i8| ClassInfo {
            y,
            name: session.names().class(y).into(),
            count: problem.dataset().count(y),
            weight: problem.task().weight(problem.dataset(), y),
        };
        Self {
            run: run.id(),
            revision: session.revision(),
            points: problem.len(),
            task: problem.task().clone(),
            classes: problem.classes().iter().map(class).collect(),
            class_pairs: session
                .runs()
                .iter()
                .filter(|_| session.runs().len() > 1)
                .filter_map(Run::classes)
                .collect(),
            class_pair: run.index(),
            nu: session.nu(),
            kernel: problem.kernel(),
            c: if run.classes().is_some() { run.dual().c() } else { problem.c() },
            rule: run.rule(),
            state: session.status(),
            step: run.step_at(run.position()),
            position: run.position(),
            length: run.log().len(),
            jump: run.jumped(),
            all_by_hand: run.is_all_by_hand(),
            finished: !session.can_play(),
            sentence: LANGUAGES.map(|language| sentence(session, language)),
            sentence_mid_step: run
                .record()
                .map(|_| LANGUAGES.map(|language| sentence_mid_step(run, language).unwrap_or_default())),
            summary: Summary {
                wrong: can_count.then(|| session.wrong()),
                ..Iterate::new(run, fractions).summary()
            },
            b_range: run.uniqueness().b_range.map(|range| range.map(|b| decimal(run.noise().f(b), 4))),
            alpha_not_unique: run.uniqueness().alpha_not_unique,
            zigzagging: run.is_zigzagging(),
            following: session.is_following(),
            pending: session.is_pending(),
            undecided: session.is_undecided(),
            can_undo: session.can_undo(),
            stretched: camera.is_stretched(),
            unequal_scales: !run.dual().is_doubled() && Camera::wants_stretch(problem),
        }
    }
}

use serde::Serialize;
use tsify::Tsify;

use crate::explain::{Iterate, Summary, decimal};
use crate::plot::Camera;
use crate::session::{JumpKind, Move, Session};
use crate::{Kernel, Rule, Status};

/// All that the controls and the status line show.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Changes with each edit, and on Reset.
    run: u32,
    /// Changes whenever the iterate on screen does.
    revision: u32,
    points: usize,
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
        Self {
            run: run.id(),
            revision: run.revision(),
            points: problem.len(),
            kernel: problem.kernel(),
            c: problem.c(),
            rule: run.rule(),
            state: run.status(),
            step: run.step_at(run.position()),
            position: run.position(),
            length: run.log().len(),
            jump: run.entry().and_then(|entry| match &entry.taken {
                Move::Jump { kind, changes, .. } => Some((*kind, changes.len())),
                Move::Pair(_) => None,
            }),
            all_by_hand: run.is_all_by_hand(),
            summary: Iterate::new(run, fractions).summary(),
            b_range: run.uniqueness().b_range.map(|range| range.map(|b| decimal(b, 4))),
            alpha_not_unique: run.uniqueness().alpha_not_unique,
            zigzagging: run.is_zigzagging(),
            following: session.is_following(),
            pending: session.is_pending(),
            undecided: session.is_undecided(),
            can_undo: session.can_undo(),
            stretched: camera.is_stretched(),
            unequal_scales: Camera::wants_stretch(problem),
        }
    }
}

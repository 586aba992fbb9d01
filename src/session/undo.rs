use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::data::Document;

/// The memory that earlier states may hold.
const BUDGET_BYTES: usize = 48 << 20;

/// Tells one scene from another. Edits keep it; opening or clearing gives a new one, which no session has had.
#[derive(Clone, Copy)]
struct SceneNumber(u32);

impl Default for SceneNumber {
    fn default() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Earlier and undone states. The oldest are forgotten first.
#[derive(Default)]
pub(super) struct Undo {
    past: VecDeque<(SceneNumber, Document)>,
    future: Vec<(SceneNumber, Document)>,
    scene: SceneNumber,
    gesture: Option<u32>,
}

fn bytes((_, document): &(SceneNumber, Document)) -> usize {
    let run = document.run.as_ref().map_or(0, |run| 32 * run.moves.len());
    512 + 48 * (document.scene.problem.len() + document.scene.test.points().len()) + run
}

impl Undo {
    /// Whether an edit is undone on its own, and not together with the last.
    pub fn begins_entry(&self, gesture: Option<u32>) -> bool {
        gesture.is_none() || gesture != self.gesture
    }

    /// Notes an edit, with the state before it if it begins an entry.
    pub fn remember(&mut self, gesture: Option<u32>, before: Option<Document>) {
        if let Some(before) = before {
            self.past.push_back((self.scene, before));
            while self.past.len() > 1 && self.past.iter().map(bytes).sum::<usize>() > BUDGET_BYTES {
                self.past.pop_front();
            }
        }
        self.future.clear();
        self.gesture = gesture;
    }

    /// Trades the present state for the one before it, or with `redo` the one after.
    pub fn swap(&mut self, redo: bool, present: Document) -> Option<Document> {
        self.gesture = None;
        let present = (self.scene, present);
        let (scene, document) = if redo {
            self.future.pop().inspect(|_| self.past.push_back(present))
        } else {
            self.past.pop_back().inspect(|_| self.future.push(present))
        }?;
        self.scene = scene;
        Some(document)
    }

    /// Notes that the present state is the first of another scene.
    pub fn begin_scene(&mut self) {
        self.scene = SceneNumber::default();
    }

    pub fn scene_number(&self) -> u32 {
        self.scene.0
    }

    /// Forgets every state but the present one.
    pub fn forget(&mut self) {
        *self = Self { scene: self.scene, past: VecDeque::new(), future: Vec::new(), gesture: None };
    }

    pub fn available(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }
}

//! The log of a run. It holds old and new α, so going back restores values and never subtracts.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Standing, Step};

/// The entries kept, about 8 MB. Beyond this the older half is condensed.
const MAX_ENTRIES: usize = 1 << 15;
/// How many entries the older half becomes.
const CONDENSED_ENTRIES: usize = 16;

/// Why many α changed at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum JumpKind {
    /// Solve's working sets and Newton moves.
    Solve,
    /// The move from an iterate that is optimal within the tolerance to the exact optimum.
    Polish,
    /// Old steps, merged to save memory.
    Condensed,
}

/// What took a run from one iterate to the next.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "nearly every entry is the large variant")]
pub enum Move {
    /// One SMO step.
    Pair(Step),
    /// Anything else.
    Jump {
        /// Why.
        kind: JumpKind,
        /// Each changed point with its old and new α.
        changes: Vec<(usize, [f64; 2])>,
        /// The iterate afterwards.
        after: Standing,
    },
}

/// A move and its step number.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The number of the step that this entry arrives at.
    pub step: u64,
    /// How it got there.
    pub taken: Move,
}

impl Entry {
    /// The iterate afterwards.
    pub fn after(&self) -> Standing {
        match &self.taken {
            Move::Pair(Step { after, .. }) | Move::Jump { after, .. } => *after,
        }
    }

    /// The step record, unless this is a jump.
    pub fn pair(&self) -> Option<&Step> {
        match &self.taken {
            Move::Pair(step) => Some(step),
            Move::Jump { .. } => None,
        }
    }

    /// Calls `visit` with each changed point and its old and new α.
    pub(super) fn for_each_change(&self, mut visit: impl FnMut(usize, [f64; 2])) {
        match &self.taken {
            Move::Pair(Step { update, .. }) => {
                (0..2).for_each(|side| {
                    visit(update.pair[side], [update.old_alpha[side], update.new_alpha[side]])
                });
            }
            Move::Jump { changes, .. } => changes.iter().for_each(|&(point, values)| visit(point, values)),
        }
    }
}

/// Turns the α at position `from` of the log into the α at position `to`.
pub(super) fn travel(log: &[Entry], alpha: &mut [f64], from: usize, to: usize) {
    if to >= from {
        log[from..to].iter().for_each(|entry| entry.for_each_change(|point, [_, new]| alpha[point] = new));
    } else {
        log[to..from]
            .iter()
            .rev()
            .for_each(|entry| entry.for_each_change(|point, [old, _]| alpha[point] = old));
    }
}

/// Keeps the log within its memory by merging old entries.
pub(super) fn condense(log: &mut Vec<Entry>) {
    if log.len() < MAX_ENTRIES {
        return;
    }
    let merge = |entries: &[Entry]| {
        let mut changes = BTreeMap::new();
        for entry in entries {
            entry.for_each_change(|point, values| changes.entry(point).or_insert(values)[1] = values[1]);
        }
        let last = &entries[entries.len() - 1];
        let changes = changes.into_iter().collect();
        Entry {
            step: last.step,
            taken: Move::Jump { kind: JumpKind::Condensed, changes, after: last.after() },
        }
    };
    let merged: Vec<_> =
        log[..MAX_ENTRIES / 2].chunks(MAX_ENTRIES / 2 / CONDENSED_ENTRIES).map(merge).collect();
    log.splice(..MAX_ENTRIES / 2, merged);
}

/// Whether the last steps go back and forth among a few points without the violation falling.
pub(super) fn is_zigzagging(log: &[Entry]) -> bool {
    [40, 400].into_iter().any(|window| {
        let Some(recent) = log.len().checked_sub(window).map(|start| &log[start..]) else { return false };
        let Some(steps) = recent.iter().map(Entry::pair).collect::<Option<Vec<_>>>() else { return false };
        let mut points: Vec<_> = steps.iter().flat_map(|step| step.update.pair).collect();
        points.sort_unstable();
        points.dedup();
        let least =
            |steps: &[&Step]| steps.iter().map(|step| step.after.violation).fold(f64::INFINITY, f64::min);
        points.len() <= window / 4 && least(&steps[window / 2..]) > 0.7 * least(&steps[..window / 2])
    })
}

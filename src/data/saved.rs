//! What a scene file holds beside the problem: where the solver stood, and what the page showed.

use serde::{Deserialize, Serialize};

use crate::{Reason, Rule};

/// The non-zero α, by point index.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sparse(Vec<(usize, f64)>);

impl Sparse {
    /// Leaves out the zeros.
    pub fn new(alpha: &[f64]) -> Self {
        Self(alpha.iter().copied().enumerate().filter(|&(_, alpha)| alpha != 0.0).collect())
    }

    /// All `len` values, or `None` if an index is beyond them.
    pub fn dense(&self, len: usize) -> Option<Vec<f64>> {
        let mut alpha = vec![0.0; len];
        for &(index, value) in &self.0 {
            *alpha.get_mut(index)? = value;
        }
        Some(alpha)
    }
}

/// One entry of a saved history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SavedMove {
    /// A pair step: i, j and why they were chosen.
    Pair(usize, usize, Reason),
    /// A jump by Solve.
    Jump {
        /// Where it landed.
        jump: Sparse,
    },
}

/// Where the solver stood, and the steps around that place.
///
/// Pairs and α are stored, not the recipe for finding them, so a later solver shows the same step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRun {
    /// The selection rule.
    pub rule: Rule,
    /// Whether the solver waits to be stepped instead of following edits.
    pub manual: bool,
    /// With more than two classes, the index of the pair being stepped. α and moves go by its dual's variables.
    #[serde(skip_serializing_if = "num_traits::Zero::is_zero")]
    pub pair: usize,
    /// The number of the step on screen.
    pub step: u64,
    /// α at that step.
    pub alpha: Sparse,
    /// b at that step.
    pub b: f64,
    /// α before the first of `moves`.
    pub start: Sparse,
    /// b before the first of `moves`.
    pub start_b: f64,
    /// The history.
    pub moves: Vec<SavedMove>,
    /// The pair's E at each pair step of `moves`, where a replay might find them slightly different.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<[f64; 2]>,
    /// How many of `moves` lead up to the step on screen.
    pub cursor: usize,
}

/// What the page was showing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct SavedView {
    /// The open panel.
    pub panel: String,
    /// The open topic of that panel. Scenes from before topics have none, and name their panels differently.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// What the topics remember, such as a hand-drawn line: the text of a JSON object that only the page reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub features: Option<String>,
    /// Whether the hulls were drawn.
    pub hulls: bool,
    /// Whether numbers were decimals even where fractions exist.
    pub decimals: bool,
    /// The beat on show, if steps were being taken a beat at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beat: Option<String>,
    /// Whether the axes had scales of their own.
    pub stretch: bool,
    /// The centre and size of the region in view, if it was zoomed or panned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<[f64; 4]>,
}

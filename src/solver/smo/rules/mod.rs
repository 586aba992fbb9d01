//! The ways to choose the next pair. All of them share the one pair update.

pub(in crate::solver) mod greedy;
mod platt;
mod simplified;

use super::iterate::Iterate;
use platt::Platt;
use simplified::Simplified;

/// How the next pair is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rule {
    /// Fan, Chen and Lin (2005), as in LIBSVM
    #[default]
    SecondOrder,
    /// The maximal violating pair of Keerthi and others (2001)
    MaxViolating,
    /// Platt's heuristics (1998)
    Platt,
    /// The random partner of CS229's simplified SMO, which can give up early
    Simplified,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 4] = [Self::SecondOrder, Self::MaxViolating, Self::Platt, Self::Simplified];
}

/// Why a step took its pair (i, j).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Reason {
    /// i violates KKT most, and j promises the largest gain with it.
    SecondOrder,
    /// i and j disagree most about b.
    MaxViolating,
    /// j was the next violator in Platt's sweep, and i the free point whose error differs most.
    PlattLargestStep,
    /// j was the next violator, and i the first free point, from a random start, that could move.
    PlattFreeScan,
    /// j was the next violator, and i the first of all points, from a random start, that could move.
    PlattFullScan,
    /// i was the next violator, and j was drawn at random.
    Random,
    /// The caller chose the pair.
    Hand,
}

/// A rule with whatever it remembers between steps.
pub(super) enum Selector {
    SecondOrder,
    MaxViolating,
    Platt(Platt),
    Simplified(Simplified),
}

impl Selector {
    pub fn new(rule: Rule, seed: u64) -> Self {
        match rule {
            Rule::SecondOrder => Self::SecondOrder,
            Rule::MaxViolating => Self::MaxViolating,
            Rule::Platt => Self::Platt(Platt::new(seed)),
            Rule::Simplified => Self::Simplified(Simplified::new(seed)),
        }
    }

    /// The next pair, or `None` if the rule gives up.
    pub fn choose(&mut self, iterate: &mut Iterate, b: f64) -> Option<([usize; 2], Reason)> {
        match self {
            Self::SecondOrder => Some((greedy::second_order(iterate)?, Reason::SecondOrder)),
            Self::MaxViolating => Some((greedy::max_violating(iterate)?, Reason::MaxViolating)),
            Self::Platt(rule) => rule.choose(iterate, b),
            Self::Simplified(rule) => Some((rule.choose(iterate, b)?, Reason::Random)),
        }
    }
}

/// The test of the two rules that compare each point with b. Half the tolerance on each side of b keeps
/// any two points within the whole.
fn violates(iterate: &Iterate, k: usize, b: f64) -> bool {
    iterate.violation_at(k, b) > 0.499 * iterate.dual.tolerance()
}

/// A difference in gradient too small to be worth a step.
fn negligible(iterate: &Iterate) -> f64 {
    1e-3 * iterate.dual.tolerance()
}

/// Whether a step on the two points would make progress.
fn can_move(iterate: &Iterate, i: usize, j: usize) -> bool {
    [(i, j), (j, i)]
        .iter()
        .all(|&(k, other)| iterate.violation_at(k, iterate.gradient[other]) > negligible(iterate))
}

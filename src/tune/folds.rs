use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::TuneError;
use crate::solver::{Problem, Task};

/// How the points are divided. Each fold is held out in turn from a fit on all the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(expecting = "folds must be a count, \"loo\", or each point's fold from 0")
)]
pub enum Folds {
    /// Each point is a fold of its own.
    #[cfg_attr(feature = "serde", serde(rename = "loo"))]
    LeaveOneOut,
    /// This many folds of equal size, each with its share of every class.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Count(usize),
    /// Each point's fold.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Given(Vec<usize>),
}

impl Default for Folds {
    fn default() -> Self {
        Self::Count(5)
    }
}

impl Folds {
    /// Each point's fold. Whichever is held out, the rest have every class.
    pub(super) fn deal(&self, problem: &Problem, seed: u32) -> Result<Vec<usize>, TuneError> {
        let points = problem.len();
        let has_classes = matches!(problem.task(), Task::Classify { .. });
        let classes = if has_classes { problem.classes() } else { &[] };
        let (folds, least) = match *self {
            Self::Count(count) if count < 2 || !has_classes && count > points => {
                return Err(TuneError::FoldCount { points });
            }
            // As many folds as points is the usual way to ask for leave-one-out.
            Self::Count(count) if count != points => (stratified(problem, has_classes, count, seed), count),
            Self::Count(_) | Self::LeaveOneOut => ((0..points).collect(), 2),
            Self::Given(ref folds) if folds.len() == points => (folds.clone(), 2),
            Self::Given(ref folds) => return Err(TuneError::FoldsLength { folds: folds.len(), points }),
        };
        let counts = classes.iter().map(|&class| (problem.dataset().count(class), class));
        if let Some((count, class)) = counts.min().filter(|&(count, _)| count < least) {
            return Err(TuneError::ClassTooSmall { class, count, folds: least });
        }
        if folds.iter().all(|&fold| fold == folds[0]) {
            return Err(TuneError::FoldCount { points });
        }
        for &class in classes {
            let mut own = folds.iter().zip(problem.y()).filter(|&(_, &y)| y == class).map(|(&fold, _)| fold);
            if let Some(fold) = own.next().filter(|&first| own.all(|fold| fold == first)) {
                return Err(TuneError::ClassInOneFold { class, fold });
            }
        }
        Ok(folds)
    }
}

/// Shuffles the points, groups them by class, and deals them out like cards.
fn stratified(problem: &Problem, has_classes: bool, count: usize, seed: u32) -> Vec<usize> {
    let mut order: Vec<usize> = (0..problem.len()).collect();
    order.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(seed.into()));
    if has_classes {
        order.sort_by_key(|&k| problem.y()[k]);
    }
    let mut folds = vec![0; order.len()];
    order.into_iter().enumerate().for_each(|(turn, k)| folds[k] = turn % count);
    folds
}

/// The points of each fold that has any, in ascending order.
pub(super) fn members(folds: &[usize]) -> Vec<Vec<usize>> {
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    folds.iter().enumerate().for_each(|(k, &fold)| members.entry(fold).or_default().push(k));
    members.into_values().collect()
}

use crate::solver::ProblemError;

/// Why a grid search was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "code", rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "each message says it")]
pub enum TuneError {
    #[error("one class has no right answers, so there are no errors to cross-validate")]
    OneClass,
    #[error("cross-validation needs points of at least two classes")]
    NeedsBothClasses,
    #[error("there must be at least 2 folds, and no more than the {points} points")]
    FoldCount { points: usize },
    #[error("there are {folds} fold numbers for {points} points")]
    FoldsLength { folds: usize, points: usize },
    /// `folds` is the fewest points that a class must have.
    #[error("{}", too_small(&format!("class {class}"), *count, *folds))]
    ClassTooSmall { class: i8, count: usize, folds: usize },
    #[error("all of class {class} is in fold {fold}, so the fit without that fold would never see it")]
    ClassInOneFold { class: i8, fold: usize },
    #[error("the list of {axis} is empty")]
    EmptyAxis { axis: &'static str },
    #[error("this kernel has no {axis} to search")]
    NeedlessAxis { axis: &'static str },
    #[error("search either gamma or degree, not both")]
    TwoAxes,
    #[error("the search would take more than {limit} fits; use fewer values or fewer folds")]
    TooManyFits { limit: usize },
    #[error(transparent)]
    Problem {
        #[from]
        error: ProblemError,
    },
}

fn too_small(class: &str, count: usize, folds: usize) -> String {
    if count < 2 {
        format!("{class} has only 1 point, which cannot be both trained on and tested")
    } else {
        format!(
            "{class} has only {count} points, too few for {folds} folds; use {count} folds, or leave one out"
        )
    }
}

impl TuneError {
    /// The message, with a class called by the name that `name` gives its label.
    pub fn naming(&self, name: impl Fn(i8) -> String) -> String {
        match *self {
            Self::ClassTooSmall { class, count, folds } => {
                too_small(&format!("class {}", name(class)), count, folds)
            }
            _ => self.to_string(),
        }
    }
}

use super::dataset::{Dataset, check_finite};
use super::kinds::Task;
use super::problem::Problem;
use crate::solver::dual::Model;
use crate::solver::error::ProblemError;
use crate::solver::numeric::Points;
use crate::solver::proof::Answer;

/// What a trained SVM says of some points. A list that the task has no use for is empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Prediction {
    /// f at each point, unless there are more than two classes.
    pub f: Vec<f64>,
    /// Each point's label, except in regression. For one class it is 1 inside the region and −1 outside.
    pub labels: Vec<i8>,
    /// For classes, whether several shared the most votes. The least label among them is then given.
    pub tied: Vec<bool>,
}

/// What the answer to a problem says of new points. Regression ignores `x2`, which may then be empty.
pub fn predict(
    problem: &Problem,
    answer: &Answer,
    x1: &[f64],
    x2: &[f64],
) -> Result<Prediction, ProblemError> {
    problem.predict(&answer.models(), x1, x2)
}

impl Problem {
    /// What `models`, one for each dual, say of new points.
    pub fn predict(&self, models: &[Model], x1: &[f64], x2: &[f64]) -> Result<Prediction, ProblemError> {
        if !models.iter().map(|model| model.dual().len()).eq(self.duals().iter().map(|dual| dual.len())) {
            return Err(ProblemError::AnswerMismatch);
        }
        let x2 = if matches!(self.task(), Task::Regress { .. }) { vec![0.0; x1.len()] } else { x2.to_vec() };
        if x1.len() != x2.len() {
            return Err(ProblemError::Lengths { x1: x1.len(), x2: x2.len(), y: x1.len() });
        }
        check_finite(x1, &x2)?;
        let points = Points::new(x1.to_vec(), x2);
        self.kernel().check(&points)?;
        let mut values: Vec<Vec<f64>> = models.iter().map(|model| model.values(x1, &points.x2)).collect();
        let (labels, tied) = match self.task() {
            Task::Classify { .. } => (0..x1.len()).map(|k| self.vote(|dual| values[dual][k])).unzip(),
            Task::Regress { .. } => Default::default(),
            // The free support vectors lie on the edge, and rounding should not make outliers of them.
            Task::OneClass { .. } => {
                let label = |&f: &f64| if f >= -self.as_ref().tolerance() { 1 } else { -1 };
                (values[0].iter().map(label).collect(), Vec::new())
            }
        };
        Ok(Prediction { f: if values.len() == 1 { values.remove(0) } else { Vec::new() }, labels, tied })
    }

    /// The label with the most votes, given each dual's f at a point, and whether another has as many. Each
    /// pair votes for its greater label if f is positive, and a tie goes to the least label.
    pub fn vote(&self, f: impl Fn(usize) -> f64) -> (i8, bool) {
        let classes = self.classes();
        let (mut votes, mut dual) = ([0; Dataset::MAX_CLASSES], 0);
        for low in 0..classes.len() {
            for high in low + 1..classes.len() {
                votes[if f(dual) > 0.0 { high } else { low }] += 1;
                dual += 1;
            }
        }
        let most = votes.into_iter().max();
        let mut winners = classes.iter().zip(votes).filter(|&(_, count)| Some(count) == most);
        (winners.next().map_or(1, |(&label, _)| label), winners.next().is_some())
    }
}

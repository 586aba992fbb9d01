//! Is it any good? A fit's errors on its own points and on new ones, and what they show.

use serde::Serialize;

use crate::data::{TestPoint, TestSet};
use crate::session::{Fit, Session};
use crate::{Prediction, Problem, Status, Task};

/// Standard errors in a one-sided 95% bound.
const CONFIDENCE: f64 = 1.645;
/// How many neighbours the yardstick asks, of how many points, about how many: a few milliseconds' work.
const NEIGHBOURS: usize = 3;
const MAX_KNOWN: usize = 1500;
const MAX_ASKED: usize = 300;

/// How a fit does on some points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Score {
    /// The share misclassified; for one class, the share called outliers; in regression, the mean |error|.
    pub error: f64,
    /// How many points were judged.
    pub count: usize,
    /// How many of them were not exactly right.
    pub wrong: usize,
    /// The bounds on the error that such points have in the long run.
    #[serde(skip)]
    range: [f64; 2],
}

impl Score {
    /// From each point's loss. Counts get the interval of Agresti and Coull (1998), which holds near zero.
    fn new(losses: &[f64], is_count: bool) -> Option<Self> {
        let (count, n) = (losses.len(), losses.len() as f64);
        let error = losses.iter().sum::<f64>() / n;
        let (centre, variance) = if is_count {
            let padded = n + CONFIDENCE * CONFIDENCE;
            let share = (error * n + CONFIDENCE * CONFIDENCE / 2.0) / padded;
            (share, share * (1.0 - share) / padded)
        } else {
            (error, losses.iter().map(|loss| (loss - error).powi(2)).sum::<f64>() / (n * (n - 1.0)))
        };
        // One measured error has a variance of NaN, and so bounds that show nothing.
        let range = [-1.0, 1.0].map(|side| centre + side * CONFIDENCE * variance.sqrt());
        (count > 0).then(|| Self {
            error,
            count,
            wrong: losses.iter().filter(|&&loss| loss > 0.0).count(),
            range,
        })
    }
}

/// A fault that the numbers show beyond chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Diagnosis {
    /// The error on unseen points is at least twice the training error, and more than a trifle above it.
    Overfitting,
    /// The training error is clearly above that of asking each point's nearest neighbours.
    Underfitting,
}

/// A row of the confusion table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Confusion {
    /// The true class.
    pub y: i8,
    /// How many of its points were given each class, in the order of the rows.
    pub predicted: Vec<usize>,
    /// The share given their own class, if it has any points.
    pub recall: Option<f64>,
}

/// All that the Test panel says of a fit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Assessment {
    /// On the training points.
    pub training: Score,
    /// On the test points whose truth is known, if there are any.
    pub test: Option<Score>,
    /// Of the test points, or without any of the training points. Empty unless there are classes.
    pub confusion: Vec<Confusion>,
    /// The number of support vectors. Its share of `points` bounds the leave-one-out error of an optimum.
    pub support: usize,
    /// The number of training points.
    pub points: usize,
    /// Whether the fit is a certified optimum. Only such a fit gets a verdict.
    pub optimal: bool,
    /// What the numbers show, if anything.
    pub verdict: Option<Diagnosis>,
    /// The error of the nearest neighbours, where that is the evidence.
    pub yardstick: Option<f64>,
}

fn training_points(problem: &Problem) -> Vec<TestPoint> {
    (0..problem.len())
        .map(|k| TestPoint { at: problem.point(k), y: Some(problem.y()[k]), row: None })
        .collect()
}

impl Fit {
    /// What it says of some points; nothing if they overflow its kernel.
    pub fn predict(&self, points: &[TestPoint]) -> Option<Prediction> {
        let [x1, x2]: [Vec<f64>; 2] = [0, 1].map(|axis| points.iter().map(|point| point.at[axis]).collect());
        self.problem.predict(&self.models, &x1, &x2).ok()
    }

    /// The loss at point `k` of a prediction, if its truth is known.
    pub fn loss(&self, point: &TestPoint, prediction: &Prediction, k: usize) -> Option<f64> {
        match self.problem.task() {
            Task::Classify { .. } => point.y.map(|y| f64::from(y != prediction.labels[k])),
            Task::OneClass { .. } => Some(f64::from(prediction.labels[k] < 0)),
            Task::Regress { .. } => Some((prediction.f[k] - point.at[1]).abs()).filter(|loss| !loss.is_nan()),
        }
    }

    /// The score on some points, and each labelled one's true and predicted class.
    fn judge(&self, points: &[TestPoint]) -> Option<(Score, Vec<[i8; 2]>)> {
        let points: Vec<_> = points.iter().copied().filter(|point| !point.at[1].is_nan()).collect();
        let prediction = self.predict(&points)?;
        let losses: Vec<_> =
            (0..points.len()).filter_map(|k| self.loss(&points[k], &prediction, k)).collect();
        let calls =
            points.iter().zip(&prediction.labels).filter_map(|(point, &label)| Some([point.y?, label]));
        Some((Score::new(&losses, !is_regression(&self.problem))?, calls.collect()))
    }

    /// The score on its own points.
    pub fn training_score(&self) -> Option<Score> {
        self.judge(&training_points(&self.problem)).map(|(score, _)| score)
    }

    /// The score on test points.
    pub fn test_score(&self, test: &TestSet) -> Option<Score> {
        self.judge(test.points()).map(|(score, _)| score)
    }
}

/// Whether a problem's errors are distances, and not counts.
pub fn is_regression(problem: &Problem) -> bool {
    matches!(problem.task(), Task::Regress { .. })
}

fn confusion(classes: &[i8], calls: &[[i8; 2]]) -> Vec<Confusion> {
    let mut labels: Vec<i8> = calls.iter().map(|call| call[0]).chain(classes.iter().copied()).collect();
    labels.sort_unstable();
    labels.dedup();
    let row = |(own, &y): (usize, &i8)| {
        let count = |&given: &i8| calls.iter().filter(|&&call| call == [y, given]).count();
        let predicted: Vec<usize> = labels.iter().map(count).collect();
        let all: usize = predicted.iter().sum();
        Confusion { y, recall: (all > 0).then(|| predicted[own] as f64 / all as f64), predicted }
    };
    labels.iter().enumerate().map(row).collect()
}

/// The leave-one-out score of the nearest neighbours' vote, or mean: what a flexible method can do here.
fn neighbours(problem: &Problem) -> Option<Score> {
    // An odd stride keeps both classes where labels alternate.
    let sample = |most: usize| (0..problem.len()).step_by((problem.len() / most) | 1);
    let [width, height] = problem.bounds().size().map(|side| if side > 0.0 { side.recip() } else { 0.0 });
    let height = if is_regression(problem) { 0.0 } else { height };
    let loss = |k: usize| {
        let mut nearest = [(f64::INFINITY, k); NEIGHBOURS];
        for other in sample(MAX_KNOWN).filter(|&other| other != k) {
            let (a, b) = (problem.point(k), problem.point(other));
            let distance = ((a[0] - b[0]) * width).powi(2) + ((a[1] - b[1]) * height).powi(2);
            if let Some(place) = nearest.iter().position(|&(known, _)| distance < known) {
                nearest[place..].rotate_right(1);
                nearest[place] = (distance, other);
            }
        }
        if is_regression(problem) {
            let mean = nearest.iter().map(|&(_, other)| problem.x2()[other]).sum::<f64>() / NEIGHBOURS as f64;
            return (mean - problem.x2()[k]).abs();
        }
        let agreeing = nearest.iter().filter(|&&(_, other)| problem.y()[other] == problem.y()[k]).count();
        f64::from(2 * agreeing < NEIGHBOURS)
    };
    let losses: Vec<_> = sample(MAX_ASKED).map(loss).collect();
    Score::new(&losses, !is_regression(problem)).filter(|_| problem.len() > 2 * NEIGHBOURS)
}

impl Assessment {
    /// Of the iterate on screen, unless there is none. `validated` is its cross-validation error, if that is
    /// known, which stands in for test points.
    pub fn new(session: &Session, validated: Option<f64>) -> Option<Self> {
        let fit = Fit::on_screen(session)?;
        let (problem, points) = (&fit.problem, fit.problem.len());
        let (training, own_calls) = fit.judge(&training_points(problem))?;
        let (test, calls) = fit.judge(session.test().points()).unzip();
        let optimal = session.runs().iter().all(|run| run.status() == Status::Optimal);
        let mut assessment = Self {
            training,
            test,
            confusion: Vec::new(),
            support: fit.support,
            points,
            optimal,
            verdict: None,
            yardstick: None,
        };
        if matches!(problem.task(), Task::Classify { .. }) {
            assessment.confusion = confusion(problem.classes(), &calls.unwrap_or(own_calls));
        }
        let validated = validated.filter(|_| !is_regression(problem)).and_then(|share| {
            let wrong = (share * points as f64).round() as usize;
            Score::new(&(0..points).map(|k| f64::from(k < wrong)).collect::<Vec<_>>(), true)
        });
        if optimal {
            assessment.diagnose(problem, test.or(validated));
        }
        Some(assessment)
    }

    fn diagnose(&mut self, problem: &Problem, unseen: Option<Score>) {
        // A difference that is real but too small to be called a fault.
        let trifle = match problem.task() {
            Task::Classify { .. } => 0.03,
            Task::Regress { .. } => 0.01 * problem.bounds().size()[1],
            Task::OneClass { .. } => return,
        };
        let training = self.training.error;
        if unseen.is_some_and(|unseen| unseen.range[0] > 2.0 * training + trifle) {
            self.verdict = Some(Diagnosis::Overfitting);
            return;
        }
        // Weights ask for more errors on one class, on purpose.
        let is_weighted =
            problem.classes().iter().any(|&y| problem.task().weight(problem.dataset(), y) != 1.0);
        let is_beaten = |by: &Score| !is_weighted && training > 1.25 * by.range[1] + trifle;
        self.yardstick = neighbours(problem).filter(is_beaten).map(|score| score.error);
        self.verdict = self.yardstick.map(|_| Diagnosis::Underfitting);
    }
}

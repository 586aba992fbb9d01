//! What a worker finds out about other settings: a fit at one, and the map of cross-validation error over many.

use serde::{Deserialize, Serialize};

use crate::tune::{Cell, Folds, Search, TuneError, TuneOptions};
use crate::{Answer, Kernel, Problem, ProblemError, Status, Task, solve};

/// A task with C left free: a ν of classes gives way.
pub(crate) fn without_nu(mut task: Task) -> Task {
    if let Task::Classify { nu, .. } = &mut task {
        *nu = None;
    }
    task
}

/// The settings that tuning varies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Setting {
    pub c: f64,
    pub kernel: Kernel,
}

impl Setting {
    /// A problem's own.
    pub fn of(problem: &Problem) -> Self {
        Self { c: problem.c(), kernel: problem.kernel() }
    }

    /// The same points and task under this setting.
    pub fn applied_to(self, problem: &Problem) -> Result<Problem, ProblemError> {
        Problem::with_task(problem.dataset().clone(), without_nu(problem.task().clone()), self.kernel, self.c)
    }

    /// Trains on a problem's points under this setting.
    pub fn train(self, problem: &Problem) -> Trained {
        let answer = self.applied_to(problem).ok().map(|problem| solve(&problem));
        let Some(answer) = answer.filter(|answer| answer.status == Status::Optimal) else {
            return Trained { setting: self, solutions: Vec::new(), margin: None };
        };
        let solution = |part: &Answer| (part.alpha.clone(), part.standing.b);
        let (solutions, margin) = match &answer.pairs[..] {
            [] => (vec![solution(&answer)], answer.standing.margin_width()),
            pairs => (pairs.iter().map(|pair| solution(&pair.answer)).collect(), None),
        };
        Trained { setting: self, solutions, margin }
    }
}

/// The outcome of [`Setting::train`] as plain data, which a worker can send.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Trained {
    /// What was asked for.
    pub setting: Setting,
    /// Each dual's α and b. Empty unless all were certified.
    pub(crate) solutions: Vec<(Vec<f64>, f64)>,
    /// 2/‖w‖, where there is one dual.
    pub(crate) margin: Option<f64>,
}

/// What a map is asked to vary, and how it is validated.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct MapRequest {
    /// Whether the kernel stays as it is.
    pub c_alone: bool,
    /// How the points are split.
    pub folds: Folds,
}

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Its turn has not come.
    Waiting,
    /// Some fold's fit was not certified, so it has no score.
    Stopped,
    /// The share of points misclassified while held out; in regression, their mean error.
    Error(f64),
}

impl Outcome {
    /// Its score, if it has one.
    pub fn error(self) -> Option<f64> {
        if let Self::Error(error) = self { Some(error) } else { None }
    }
}

/// Rows are values of C, and columns are kernels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct TuneMap {
    /// In ascending order.
    pub c: Vec<f64>,
    /// In ascending order of γ or degree.
    pub kernels: Vec<Kernel>,
    /// By row and column.
    pub cells: Vec<Vec<Outcome>>,
    /// The row and column of the least error so far; of equals, the simplest model.
    pub best: Option<[usize; 2]>,
}

/// Whether each axis has mean 0 and variance 1, as Standardise leaves it.
fn is_standardised(problem: &Problem) -> bool {
    let mean =
        |values: &[f64], power| values.iter().map(|x| x.powi(power)).sum::<f64>() / values.len() as f64;
    [problem.x1(), problem.x2()].iter().all(|x| mean(x, 1).abs() < 1e-9 && (mean(x, 2) - 1.0).abs() < 1e-9)
}

impl TuneMap {
    /// Fills in the map of a problem's training points, and reports it after each cell.
    pub fn fill(
        problem: &Problem,
        request: &MapRequest,
        report: &mut dyn FnMut(&Self),
    ) -> Result<Self, TuneError> {
        // Standardising again inside each fold undoes what the held-out part gave to the mean and variance.
        let (standardise, folds) = (is_standardised(problem), request.folds.clone());
        let mut options = TuneOptions { folds, standardise, ..TuneOptions::default() };
        match problem.kernel() {
            Kernel::Rbf { gamma } if request.c_alone => options.gamma = Some(vec![gamma]),
            Kernel::Polynomial { degree, .. } if request.c_alone => options.degree = Some(vec![degree]),
            _ => {}
        }
        let search = Search::new(problem, &options)?;
        let (c, kernels) = (search.c().to_vec(), search.kernels().to_vec());
        let mut map =
            Self { cells: vec![vec![Outcome::Waiting; kernels.len()]; c.len()], c, kernels, best: None };
        let is_regression = matches!(problem.task(), Task::Regress { .. });
        let points = if is_regression { 1.0 } else { problem.len() as f64 };
        let mut done: Vec<Cell> = Vec::new();
        report(&map);
        for cell in search.cells() {
            let outcome = cell.error.map_or(Outcome::Stopped, |error| Outcome::Error(error / points));
            map.cells[cell.row][cell.column] = outcome;
            done.push(cell);
            map.best = search.table(&done).best.map(|best| [best.row, best.column]);
            report(&map);
        }
        Ok(map)
    }

    /// The settings of a cell, if there is such a cell.
    pub fn setting(&self, [row, column]: [usize; 2]) -> Option<Setting> {
        Some(Setting { c: *self.c.get(row)?, kernel: *self.kernels.get(column)? })
    }

    /// The score of the cell with just these settings.
    pub fn error_at(&self, Setting { c, kernel }: Setting) -> Option<f64> {
        let row = self.c.iter().position(|&each| each == c)?;
        self.cells[row][self.kernels.iter().position(|&each| each == kernel)?].error()
    }
}

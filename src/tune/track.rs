//! The fits of one kernel on some folds. Each starts from the optimum at the C before it, and neither the
//! order of the tracks nor their threads can change a result.

use std::ops::Range;

use super::Search;
use crate::Scale;
use crate::solver::{
    Bounds, Dataset, DualProblem, Kernel, Model, Problem, ProblemError, Reach, Solution, Status, StopReason,
    Task, solve_after, solve_from,
};

/// Up to this many folds, each follows C by itself. More folds than this each leave out so little that the fit
/// on all points is the nearer start, and they share this many tracks.
pub(super) const MOST_TRACKS: usize = 16;

/// An error in f that leaves about one held-out point in a hundred in doubt.
const ROUGH: f64 = 0.005;

/// The held-out points' errors added up, or why a fit was not certified.
pub(super) type Score = Result<f64, Status>;

/// The sum, or the first failure. Every score is drawn, so that no track falls behind.
pub(super) fn total(scores: impl Iterator<Item = Score>) -> Score {
    scores.reduce(|sum, score| Ok(sum? + score?)).unwrap_or(Ok(0.0))
}

/// The grid was checked on all points, so only standardising a fold can put a value beyond f64.
fn overflow(_: ProblemError) -> Status {
    Status::Stopped(StopReason::Precision)
}

/// Each dual of a problem with its solution.
type Fit = Vec<(DualProblem, Solution)>;

/// The points that a fold trains on and those that it is tested on, as the kernel sees them.
struct Split {
    training: Dataset,
    testing: Dataset,
    /// The index of each training point among all.
    rows: Vec<usize>,
}

pub(super) struct Track<'a> {
    search: &'a Search,
    column: usize,
    folds: Range<usize>,
    /// The split of a track's only fold, once made.
    split: Option<Split>,
    /// At the C before: the fit of the only fold, or else that on all points.
    last: Fit,
}

impl<'a> Track<'a> {
    pub fn new(search: &'a Search, column: usize, folds: Range<usize>) -> Self {
        Self { search, column, folds, split: None, last: Vec::new() }
    }

    /// The score at a row's C. Rows are to be taken from the least C upward.
    pub fn score(&mut self, row: usize) -> Score {
        let (kernel, c) = (self.search.kernels()[self.column], self.search.c()[row]);
        if self.search.held_out.len() > MOST_TRACKS {
            let whole = self.search.problem_at(row, self.column);
            self.advance(&whole);
            return self.folds.clone().map(|fold| self.without(fold, &whole)).sum();
        }
        let split = self.split.take().map_or_else(|| self.search.split(self.folds.start), Ok)?;
        let score = self.search.train_on(&split, kernel, c).and_then(|problem| {
            self.advance(&problem);
            test(&problem, &self.last, &split.testing)
        });
        self.split = Some(split);
        score
    }

    fn advance(&mut self, problem: &Problem) {
        let mut earlier = std::mem::take(&mut self.last).into_iter();
        for dual in problem.duals().iter().map(DualProblem::without_polish) {
            let solution = match earlier.next() {
                Some((before, solution)) => solve_after(&dual, &before, solution),
                None => solve_from(&dual, dual.start(), None, &mut |_| ()),
            };
            self.last.push((dual, solution));
        }
    }

    /// The score of one fold, starting from the fit on all points.
    fn without(&self, fold: usize, whole: &Problem) -> Score {
        let held_out = &self.search.held_out[fold];
        // Points with α = 0 can go without changing the optimum, so long as a free α pins b and nothing else is
        // fitted to the data.
        let is_unmoved = |(dual, solution): &(DualProblem, Solution)| {
            let mut variables = held_out.iter().flat_map(|&row| dual.variables_of(row));
            solution.status == Status::Optimal
                && solution.certificate.free > 0
                && variables.all(|k| solution.alpha[k] == 0.0)
        };
        let is_refitted =
            self.search.standardise || matches!(whole.task(), Task::Classify { balanced: true, .. });
        if !is_refitted && self.last.iter().all(is_unmoved) {
            return test(whole, &self.last, &whole.dataset().subset(held_out));
        }
        let split = self.search.split(fold)?;
        let problem = self.search.train_on(&split, whole.kernel(), whole.c())?;
        let refit = |(dual, (before, solution)): (&DualProblem, &(DualProblem, Solution))| {
            let dual = dual.without_polish();
            let alpha = dual.carry(before, &solution.alpha, |row| Some(split.rows[row]));
            let solution = solve_from(&dual, alpha, None, &mut |_| ());
            (dual, solution)
        };
        test(&problem, &problem.duals().iter().zip(&self.last).map(refit).collect(), &split.testing)
    }
}

impl Search {
    fn split(&self, fold: usize) -> Result<Split, Status> {
        let (data, held_out) = (self.problem.dataset(), &self.held_out[fold]);
        let rows: Vec<usize> =
            (0..data.len()).filter(|&k| self.folds[k] != self.folds[held_out[0]]).collect();
        let (mut training, mut testing) = (data.subset(&rows), data.subset(held_out));
        if self.standardise {
            let scale = Scale::of(&training, self.problem.task());
            training = scale.standardise(&training).map_err(overflow)?;
            testing = scale.standardise(&testing).map_err(overflow)?;
        }
        Ok(Split { training, testing, rows })
    }

    /// Balanced weights are worked out here, from the training points alone.
    fn train_on(&self, split: &Split, kernel: Kernel, c: f64) -> Result<Problem, Status> {
        Problem::with_task(split.training.clone(), self.problem.task().clone(), kernel, c).map_err(overflow)
    }
}

/// The errors of a fit on `points`, added up.
fn test(problem: &Problem, fit: &Fit, points: &Dataset) -> Score {
    if let Some((_, stopped)) = fit.iter().find(|(_, solution)| solution.status != Status::Optimal) {
        return Err(stopped.status);
    }
    let (x1, x2) = (points.x1(), points.x2());
    if let (Task::Regress { .. }, [(dual, solution)]) = (problem.task(), &fit[..]) {
        let f = Model::new(dual, &solution.alpha, solution.certificate.standing.b).values(x1, x2);
        return Ok(f.iter().zip(x2).map(|(f, x2)| (f - x2).abs()).sum());
    }
    let sides: Vec<_> = fit.iter().map(|(dual, solution)| sides(dual, solution, x1, x2)).collect();
    Ok((0..points.len()).filter(|&k| problem.vote(|dual| sides[dual][k]).0 != points.y()[k]).count() as f64)
}

/// Values with the signs that `predict` would find. A rough sum settles all but those nearest the boundary.
fn sides(
    dual: &DualProblem,
    Solution { alpha, certificate, .. }: &Solution,
    x1: &[f64],
    x2: &[f64],
) -> Vec<f64> {
    let reach = Reach { bounds: Bounds::around(x1, x2), targets: x1.len(), accuracy: ROUGH };
    let (sum, b) = (dual.expansion(alpha, reach), certificate.standing.b);
    let mut f: Vec<f64> = sum.values(x1, x2).into_iter().map(|value| value + b).collect();
    let doubtful: Vec<usize> = (0..f.len()).filter(|&k| f[k].abs() <= sum.error + dual.tolerance()).collect();
    if !doubtful.is_empty() {
        let [x1, x2] = [x1, x2].map(|axis| Vec::from_iter(doubtful.iter().map(|&k| axis[k])));
        doubtful.iter().zip(Model::new(dual, alpha, b).values(&x1, &x2)).for_each(|(&k, value)| f[k] = value);
    }
    f
}

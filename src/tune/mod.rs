//! Cross-validation over a grid of settings.
//!
//! | File    | Job                                                           |
//! | ------- | ------------------------------------------------------------- |
//! | `folds` | Which points are held out together                            |
//! | `grid`  | The values of C, and the kernels, to try                      |
//! | `track` | The fits of one kernel on some folds, from the least C upward |
//! | `table` | The results, and the best of them                             |

mod error;
mod folds;
mod grid;
mod table;
mod track;

use std::ops::Range;

pub use error::TuneError;
pub use folds::Folds;
use grid::Grid;
pub use table::{Best, Cell, Table};
use track::{Score, Track};

use crate::{Kernel, Problem, Scale, Task};

/// Enough to leave out each of 20,000 points on the usual grid.
const MAX_FITS: usize = 3_000_000;

/// What to search, and how to test it. The default suits the data's scale, with five folds.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct TuneOptions {
    /// The table's rows.
    pub c: Option<Vec<f64>>,
    /// Its columns, under the RBF or the polynomial kernel.
    pub gamma: Option<Vec<f64>>,
    /// Its columns, under the polynomial kernel. They are 1 to 6 unless either list is given.
    pub degree: Option<Vec<u32>>,
    /// How the points are divided.
    #[cfg_attr(feature = "wasm", tsify(type = "number | \"loo\" | number[]"))]
    pub folds: Folds,
    /// Chooses among the ways to deal a count of folds.
    pub seed: u32,
    /// Standardises the features of each fit, on its training points alone.
    pub standardise: bool,
}

/// Cross-validates every setting of a grid, on one thread. The problem's own C, or ν, plays no part.
///
/// ```
/// use smolab::tune::{TuneOptions, tune};
/// use smolab::{Kernel, Problem};
///
/// let x1: Vec<f64> = (0..40).map(f64::from).collect();
/// let y = x1.iter().map(|&x| if (10.0..30.0).contains(&x) { 1 } else { -1 }).collect();
/// let problem = Problem::new(x1, vec![0.0; 40], y, Kernel::Rbf { gamma: 1.0 }, 1.0)?;
/// let options = TuneOptions { c: Some(vec![10.0]), gamma: Some(vec![0.01, 100.0]), ..Default::default() };
/// assert_eq!(tune(&problem, &options)?.best.and_then(|best| best.gamma), Some(0.01));
/// # Ok::<(), smolab::tune::TuneError>(())
/// ```
pub fn tune(problem: &Problem, options: &TuneOptions) -> Result<Table, TuneError> {
    let search = Search::new(problem, options)?;
    Ok(search.table(&search.cells().collect::<Vec<_>>()))
}

/// A checked grid search, ready to run whole or cell by cell. Every way of running it gives the same table.
#[derive(Clone, Debug)]
pub struct Search {
    problem: Problem,
    standardise: bool,
    /// The problem on all points, as a fit sees them.
    whole: Problem,
    grid: Grid,
    /// Each point's fold.
    folds: Vec<usize>,
    /// The points of each fold that has any.
    held_out: Vec<Vec<usize>>,
}

impl Search {
    /// Checks the options and deals the folds. It solves nothing.
    pub fn new(problem: &Problem, options: &TuneOptions) -> Result<Self, TuneError> {
        match problem.task() {
            Task::OneClass { .. } => return Err(TuneError::OneClass),
            Task::Classify { .. } if problem.classes().len() < 2 => return Err(TuneError::NeedsBothClasses),
            _ => {}
        }
        let problem = problem.with_c(1.0)?;
        let folds = options.folds.deal(&problem, options.seed)?;
        let mut whole = problem.clone();
        if options.standardise {
            let data = Scale::of(problem.dataset(), problem.task()).standardise(problem.dataset())?;
            whole = Problem::with_task(data, problem.task().clone(), problem.kernel(), 1.0)?;
        }
        let (grid, held_out) = (Grid::new(&whole, options)?, folds::members(&folds));
        if grid.c.len().saturating_mul(grid.kernels.len()).saturating_mul(held_out.len()) > MAX_FITS {
            return Err(TuneError::TooManyFits { limit: MAX_FITS });
        }
        grid.check(&whole)?;
        Ok(Self { problem, standardise: options.standardise, whole, grid, folds, held_out })
    }

    /// Each row's C.
    pub fn c(&self) -> &[f64] {
        &self.grid.c
    }

    /// Each column's kernel.
    pub fn kernels(&self) -> &[Kernel] {
        &self.grid.kernels
    }

    /// Each point's fold.
    pub fn folds(&self) -> &[usize] {
        &self.folds
    }

    /// The problem on all the points, standardised if the folds are, with the settings of one cell.
    pub fn problem_at(&self, row: usize, column: usize) -> Problem {
        let (data, task) = (self.whole.dataset().clone(), self.whole.task().clone());
        Problem::with_task(data, task, self.kernels()[column], self.c()[row]).expect("the grid is checked")
    }

    /// Works out the cells as they are asked for, coarse to fine: the middle column first, then those that
    /// halve the gaps. Each column goes from its least C upward.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        grid::coarse_to_fine(self.kernels().len()).into_iter().flat_map(move |column| {
            let mut tracks: Vec<_> = self.shares().map(|folds| Track::new(self, column, folds)).collect();
            let cell = move |row| self.cell(row, column, tracks.iter_mut().map(|track| track.score(row)));
            self.grid.rising().into_iter().map(cell)
        })
    }

    /// Works out all cells on several threads. `report` hears how many steps are done, and out of how many.
    #[cfg(not(target_family = "wasm"))]
    pub fn cells_in_parallel(&self, threads: usize, report: &(dyn Fn(usize, usize) + Sync)) -> Vec<Cell> {
        use std::sync::OnceLock;
        use std::sync::atomic::{AtomicUsize, Ordering};

        let (shares, rows) = (Vec::from_iter(self.shares()), self.grid.rising());
        let results = vec![OnceLock::<Vec<Score>>::new(); self.kernels().len() * shares.len()];
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            // The last columns are as a rule the slowest, so they start first.
            while let Some(index) = (results.len() - 1).checked_sub(taken.fetch_add(1, Ordering::Relaxed)) {
                let mut track = Track::new(self, index / shares.len(), shares[index % shares.len()].clone());
                let step = |&row: &usize| {
                    let score = track.score(row);
                    report(done.fetch_add(1, Ordering::Relaxed) + 1, results.len() * rows.len());
                    score
                };
                results[index].get_or_init(|| rows.iter().map(step).collect());
            }
        };
        std::thread::scope(|scope| {
            (1..threads.min(results.len())).for_each(|_| _ = scope.spawn(work));
            work();
        });
        let mut cells = Vec::new();
        for (column, tracks) in results.chunks(shares.len()).enumerate() {
            let scores = |step: usize| tracks.iter().filter_map(OnceLock::get).map(move |track| track[step]);
            cells.extend(rows.iter().enumerate().map(|(step, &row)| self.cell(row, column, scores(step))));
        }
        cells
    }

    /// The table of the given cells, in any order. Those that are missing have no error.
    pub fn table(&self, cells: &[Cell]) -> Table {
        Table::new(&self.grid, cells, self.folds.clone())
    }

    /// The folds of each of a column's tracks.
    fn shares(&self) -> impl Iterator<Item = Range<usize>> {
        let count = self.held_out.len();
        let each = count.div_ceil(track::MOST_TRACKS);
        (0..count).step_by(each).map(move |first| first..count.min(first + each))
    }

    fn cell(&self, row: usize, column: usize, scores: impl Iterator<Item = Score>) -> Cell {
        let is_mean = matches!(self.problem.task(), Task::Regress { .. });
        let divisor = if is_mean { self.problem.len() as f64 } else { 1.0 };
        Cell::new(row, column, track::total(scores).map(|sum| sum / divisor))
    }
}

use super::grid::Grid;
use super::track::Score;
use crate::solver::Status;

/// Mean errors this close, relatively, differ only by rounding. Counts are never so close.
const TIE: f64 = 1e-9;

/// How one setting did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Cell {
    /// The index of its C.
    pub row: usize,
    /// The index of its kernel.
    pub column: usize,
    /// The points that were misclassified while held out or, in regression, their mean absolute error. There is
    /// none unless every fit was certified.
    pub error: Option<f64>,
    /// Optimal, or else the status of the first fit that was not.
    pub status: Status,
}

impl Cell {
    pub(super) fn new(row: usize, column: usize, score: Score) -> Self {
        Self { row, column, error: score.ok(), status: score.err().unwrap_or(Status::Optimal) }
    }
}

/// The setting with the least error. A tie goes to the simpler model: the least C, then the least γ or degree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Best {
    /// The index of its C.
    pub row: usize,
    /// The index of its kernel.
    pub column: usize,
    /// Its C.
    pub c: f64,
    /// Its γ, if that was searched.
    pub gamma: Option<f64>,
    /// Its degree, if that was searched.
    pub degree: Option<u32>,
    /// Its entry in the table.
    pub error: f64,
}

/// The result of a grid search.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Table {
    /// Each row's C.
    pub c: Vec<f64>,
    /// Each column's γ, if that was searched.
    pub gamma: Option<Vec<f64>>,
    /// Each column's degree, if that was searched. With neither list there is one column.
    pub degree: Option<Vec<u32>>,
    /// Each cell's error, by row and then by column.
    pub errors: Vec<Vec<Option<f64>>>,
    /// The cells that have no error because a fit was not certified.
    pub stopped: Vec<Cell>,
    /// Absent if no cell has an error.
    pub best: Option<Best>,
    /// Each point's fold.
    pub folds: Vec<usize>,
}

impl Table {
    pub(super) fn new(grid: &Grid, cells: &[Cell], folds: Vec<usize>) -> Self {
        let mut errors = vec![vec![None; grid.kernels.len()]; grid.c.len()];
        cells.iter().for_each(|cell| errors[cell.row][cell.column] = cell.error);
        let mut stopped: Vec<Cell> = cells.iter().filter(|cell| cell.error.is_none()).copied().collect();
        stopped.sort_by_key(|cell| (cell.row, cell.column));
        let Grid { c, gamma, degree, .. } = grid.clone();

        let least = cells.iter().filter_map(|cell| cell.error).fold(f64::INFINITY, f64::min);
        let tied = cells.iter().filter_map(|&Cell { row, column, error, .. }| {
            let (gamma, degree) =
                (gamma.as_ref().map(|all| all[column]), degree.as_ref().map(|all| all[column]));
            let error = error.filter(|&error| error <= least * (1.0 + TIE))?;
            Some(Best { row, column, c: c[row], gamma, degree, error })
        });
        let rank = |best: &Best| (best.c, best.gamma, best.degree, best.row, best.column);
        let best = tied.reduce(|best, next| if rank(&next) < rank(&best) { next } else { best });
        Self { c, gamma, degree, errors, stopped, best, folds }
    }
}

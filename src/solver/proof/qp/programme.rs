//! The matrices of the primal and the dual.

use clarabel::algebra::CscMatrix;

use crate::solver::dual::DualProblem;
use crate::solver::kernel::{Family, Monomials};

/// Which of the two quadratic programmes to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Form {
    /// Variables (w, b, ξ). Under RBF, w is written as Σβᵢφ(xᵢ) and the variables are (β, b, ξ).
    Primal,
    /// Variables α.
    Dual,
}

/// Minimise ½zᵀPz + qᵀz subject to Gz ≤ h and Az = b.
#[derive(Clone, Debug, Default)]
pub struct Programme {
    /// P, by rows.
    pub p: Vec<Vec<f64>>,
    /// q.
    pub q: Vec<f64>,
    /// G, by rows.
    pub g: Vec<Vec<f64>>,
    /// h.
    pub h: Vec<f64>,
    /// A, by rows.
    pub a: Vec<Vec<f64>>,
    /// b, which is 0 except for one class.
    pub b: Vec<f64>,
}

impl Programme {
    /// The matrices of one form of a problem, as the textbook writes them.
    pub fn new(problem: &impl AsRef<DualProblem>, form: Form) -> Self {
        let dual = problem.as_ref();
        let kernel = |i: usize, j: usize| dual.kernel().value(dual.point(i), dual.point(j));
        let space = Space::features(dual).filter(|_| form == Form::Primal);
        let svm = Svm {
            space: space.unwrap_or_else(|| Space::gram(dual.len(), kernel)),
            y: dual.y().iter().map(|&y| y.into()).collect(),
            target: dual.target().to_vec(),
            upper: dual.upper().to_vec(),
            total: dual.total(),
        };
        let Sparse { p, q, g, h, a, b } = svm.programme(form, false);
        let dense = |rows: Vec<Row>| {
            let row = |entries: Row| {
                let mut row = vec![0.0; q.len()];
                entries.into_iter().for_each(|(column, value)| row[column] = value);
                row
            };
            rows.into_iter().map(row).collect()
        };
        Self { p: dense(p), g: dense(g), a: dense(a), q, h, b }
    }
}

/// The columns and values of a row's entries.
pub(super) type Row = Vec<(usize, f64)>;

/// A [`Programme`] without its zeros.
pub(super) struct Sparse {
    pub p: Vec<Row>,
    pub q: Vec<f64>,
    pub g: Vec<Row>,
    pub h: Vec<f64>,
    pub a: Vec<Row>,
    pub b: Vec<f64>,
}

/// Rows in Clarabel's format.
pub(super) fn compressed<'a>(rows: impl Iterator<Item = &'a Row>, width: usize) -> CscMatrix {
    let (mut columns, mut height) = (vec![Vec::new(); width], 0);
    for row in rows {
        row.iter()
            .filter(|entry| entry.1 != 0.0)
            .for_each(|&(column, value)| columns[column].push((height, value)));
        height += 1;
    }
    let ends = columns.iter().scan(0, |end, column| {
        *end += column.len();
        Some(*end)
    });
    let starts = [0].into_iter().chain(ends).collect();
    let (rows, values) = columns.into_iter().flatten().unzip();
    CscMatrix::new(height, width, starts, rows, values)
}

/// The points in feature space.
#[derive(Clone)]
pub(super) struct Space {
    /// One column for each feature, or else the Gram matrix. Either way f − b is a weighted sum of columns.
    pub columns: Vec<Vec<f64>>,
    pub is_gram: bool,
}

impl Space {
    pub fn features(dual: &DualProblem) -> Option<Self> {
        let Family::Finite(kernel) = dual.kernel().family() else { return None };
        Some(Self { columns: Monomials::of(kernel).features(dual.x1(), dual.x2()), is_gram: false })
    }

    pub fn gram(size: usize, kernel: impl Fn(usize, usize) -> f64) -> Self {
        Self {
            columns: (0..size).map(|i| (0..size).map(|j| kernel(i, j)).collect()).collect(),
            is_gram: true,
        }
    }

    pub fn kernel(&self, i: usize, j: usize) -> f64 {
        if self.is_gram { self.columns[i][j] } else { self.columns.iter().map(|x| x[i] * x[j]).sum() }
    }
}

/// The numbers of a [`DualProblem`], in any units.
pub(super) struct Svm {
    pub space: Space,
    pub y: Vec<f64>,
    pub target: Vec<f64>,
    pub upper: Vec<f64>,
    pub total: f64,
}

impl Svm {
    /// With `tame`, a bound above 1 is divided out of its row or its slack, so that no entry is huge.
    pub fn programme(&self, form: Form, tame: bool) -> Sparse {
        let Self { space, y, target, upper, total } = self;
        let all = || 0..y.len();
        let soft = 0..if upper.iter().all(|upper| upper.is_finite()) { y.len() } else { 0 };
        let divisor = |k: usize| if tame { upper[k].max(1.0) } else { 1.0 };
        let bounds = soft.clone().map(|k| upper[k] / divisor(k));
        let linear = all().map(|k| 0.0 - y[k] * target[k]);
        if form == Form::Dual {
            let caps = soft.clone().map(|k| vec![(k, 1.0 / divisor(k))]);
            return Sparse {
                p: all().map(|i| all().map(|j| (j, y[i] * y[j] * space.kernel(i, j))).collect()).collect(),
                q: linear.collect(),
                g: all().map(|k| vec![(k, -1.0)]).chain(caps).collect(),
                h: all().map(|_| 0.0).chain(bounds).collect(),
                a: vec![all().zip(y.iter().copied()).collect()],
                b: vec![*total],
            };
        }
        let width = space.columns.len();
        let curvature = |row: usize| match space.columns.get(row) {
            Some(kernels) if space.is_gram => kernels.iter().copied().enumerate().collect(),
            Some(_) => vec![(row, 1.0)],
            None => Vec::new(),
        };
        let margin = |k: usize| {
            let own = space.columns.iter().map(|column| column[k]).chain([1.0]).map(|value| -y[k] * value);
            own.enumerate().chain(soft.contains(&k).then(|| (width + 1 + k, -1.0 / divisor(k)))).collect()
        };
        Sparse {
            p: (0..width + 1 + soft.len()).map(curvature).collect(),
            q: (0..width).map(|_| 0.0).chain([*total]).chain(bounds).collect(),
            g: all().map(margin).chain(soft.clone().map(|k| vec![(width + 1 + k, -1.0)])).collect(),
            h: linear.chain(soft.clone().map(|_| 0.0)).collect(),
            a: Vec::new(),
            b: Vec::new(),
        }
    }
}

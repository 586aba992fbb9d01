//! The Gram matrix of the kernel, and that of a function which is no kernel.

use super::eigen::least_eigenvalue;
use super::{Fit, Member, Xy, dot};
use crate::explain::{decimal, parse_number};

/// The most rows. Beyond this a cell is too small to see, and the eigenvalue too slow for a frame.
const MAX_ROWS: usize = 64;

/// A function's value on every two of some points.
pub struct Gram {
    /// The points, by class and then from left to right.
    pub members: Vec<Member>,
    /// Row by row.
    pub values: Vec<f64>,
    /// Never negative for a kernel.
    pub least_eigenvalue: f64,
}

impl Gram {
    /// The kernel's matrix. A large scene is sampled, and the sample has the step's pair.
    pub fn new(fit: &Fit) -> Self {
        Self::of(rows(fit, fit.pair.as_slice().as_flattened()), &|x, z| fit.kernel.value(x, z))
    }

    fn of(members: Vec<Member>, function: &dyn Fn(Xy, Xy) -> f64) -> Self {
        let row = |x: Xy| members.iter().map(move |z| function(x, z.input));
        let values: Vec<f64> = members.iter().flat_map(|x| row(x.input)).collect();
        Self { least_eigenvalue: least_eigenvalue(&values, members.len()), members, values }
    }

    /// The entry in a row and column.
    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.values[row * self.members.len() + column]
    }

    /// The rows of the step's pair.
    pub fn rows_of_pair(&self, fit: &Fit) -> Option<[usize; 2]> {
        let row = |k: usize| self.members.iter().position(|member| member.point == fit.members[k].point);
        Some([row(fit.pair?[0])?, row(fit.pair?[1])?])
    }

    /// η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ of two rows: their squared distance in feature space, if there is one.
    pub fn eta(&self, [i, j]: [usize; 2]) -> f64 {
        self.at(i, i) + self.at(j, j) - 2.0 * self.at(i, j)
    }

    /// The mean size of the entries off the diagonal, as a share of the mean on it: 1 if flat, 0 if diagonal.
    pub fn flatness(&self) -> f64 {
        let n = self.members.len();
        let diagonal: f64 = (0..n).map(|k| self.at(k, k).abs()).sum();
        let all: f64 = self.values.iter().map(|value| value.abs()).sum();
        if n > 1 && diagonal > 0.0 { (all - diagonal).max(0.0) / diagonal / (n - 1) as f64 } else { 1.0 }
    }
}

fn rows(fit: &Fit, kept: &[usize]) -> Vec<Member> {
    let sample = fit.sample(MAX_ROWS, kept);
    let mut order: Vec<(f64, usize)> = sample.iter().map(|member| -member.at[0]).zip(0..).collect();
    super::sort_descending(&mut order);
    let class = |y: i8| order.iter().map(|&(_, k)| sample[k]).filter(move |member| member.y == y);
    class(1).chain(class(-1)).collect()
}

/// tanh(γ x·z + coef0), with parameters that show it to be no kernel on these points if any tried do.
pub struct Sigmoid {
    /// Its γ.
    pub gamma: f64,
    /// Its constant.
    pub coef0: f64,
    /// Its matrix.
    pub gram: Gram,
    /// The two rows with the least η, if that is negative.
    pub pair: Option<[usize; 2]>,
}

impl Sigmoid {
    /// A negative η implies a negative eigenvalue, so the search is for that. It needs two points at
    /// different distances from the origin. Failing that, the last parameters make the diagonal negative.
    pub fn new(fit: &Fit) -> Self {
        /// γ times the points' mean squared length, and coef0.
        const TRIALS: [Xy; 5] = [[1.0, 0.0], [1.0, 1.0], [4.0, 1.0], [0.25, 1.0], [0.5, -2.0]];
        let members = rows(fit, &[]);
        let n = members.len();
        let square = members.iter().map(|member| dot(member.input, member.input)).sum::<f64>() / n as f64;
        let attempt = |[strength, coef0]: Xy| {
            let gamma = parse_number(&decimal(strength / square, 1))
                .filter(|gamma: &f64| gamma.is_normal())
                .unwrap_or(1.0);
            let gram = Gram::of(members.clone(), &|x, z| (gamma * dot(x, z) + coef0).tanh());
            let pairs = (0..n).flat_map(|i| (i + 1..n).map(move |j| [i, j]));
            let pair = pairs.min_by(|&a, &b| gram.eta(a).total_cmp(&gram.eta(b)));
            // Entries are at most 1 in size, so this is far beyond their rounding.
            Self { gamma, coef0, pair: pair.filter(|&pair| gram.eta(pair) < -1e-9), gram }
        };
        TRIALS
            .into_iter()
            .map(attempt)
            .find(|found| found.pair.is_some())
            .unwrap_or_else(|| attempt(TRIALS[4]))
    }
}

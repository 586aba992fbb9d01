use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{TuneError, TuneOptions};
use crate::solver::{Kernel, Problem, Task};

/// The usual values, in half decades about the one that suits the data's scale. They run from a fit that is
/// all but constant to one that follows single points.
const C_STEPS: RangeInclusive<i32> = -4..=8;
const GAMMA_STEPS: RangeInclusive<i32> = -4..=5;
const DEGREES: RangeInclusive<u32> = 1..=6;

/// The settings to try.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub c: Vec<f64>,
    /// What the columns vary, if anything.
    pub gamma: Option<Vec<f64>>,
    pub degree: Option<Vec<u32>>,
    pub kernels: Vec<Kernel>,
}

impl Grid {
    /// The problem's kernel gives what the columns do not vary.
    pub fn new(problem: &Problem, options: &TuneOptions) -> Result<Self, TuneError> {
        let (kernel, spread) = (problem.kernel(), spread(problem));
        let (mut gamma, mut degree) = (options.gamma.clone(), options.degree.clone());
        let kernels = match (kernel, gamma.is_some(), degree.is_some()) {
            (Kernel::Polynomial { .. }, true, true) => return Err(TuneError::TwoAxes),
            (Kernel::Polynomial { degree, coef0, .. }, true, _) => {
                gamma.iter().flatten().map(|&gamma| Kernel::Polynomial { gamma, degree, coef0 }).collect()
            }
            (Kernel::Polynomial { gamma, coef0, .. }, ..) => {
                let degrees = degree.get_or_insert_with(|| DEGREES.collect());
                degrees.iter().map(|&degree| Kernel::Polynomial { gamma, degree, coef0 }).collect()
            }
            (_, _, true) => return Err(TuneError::NeedlessAxis { axis: "degree" }),
            (Kernel::Rbf { .. }, ..) => {
                let gammas = gamma.get_or_insert_with(|| round_steps(1.0 / spread, GAMMA_STEPS));
                gammas.iter().map(|&gamma| Kernel::Rbf { gamma }).collect()
            }
            (_, true, _) => return Err(TuneError::NeedlessAxis { axis: "gamma" }),
            _ => vec![kernel],
        };
        let c = options.c.clone().unwrap_or_else(|| round_steps(natural_c(problem, spread), C_STEPS));
        let columns = if gamma.is_some() { "gamma" } else { "degree" };
        if let Some((axis, _)) =
            [("c", c.len()), (columns, kernels.len())].into_iter().find(|axis| axis.1 == 0)
        {
            return Err(TuneError::EmptyAxis { axis });
        }
        Ok(Self { c, gamma, degree, kernels })
    }

    /// Refuses a setting that `problem` cannot take.
    pub fn check(&self, problem: &Problem) -> Result<(), TuneError> {
        self.c.iter().try_for_each(|&c| problem.with_c(c).map(drop))?;
        Ok(self.kernels.iter().try_for_each(|&kernel| problem.with_kernel(kernel).map(drop))?)
    }

    /// The rows, from the least C to the greatest.
    pub fn rising(&self) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.c.len()).collect();
        rows.sort_by(|&a, &b| self.c[a].total_cmp(&self.c[b]));
        rows
    }
}

/// The variance, judged by the median squared deviation so that strays and missing-value codes do not sway it.
fn robust_variance(values: &[f64]) -> f64 {
    /// The median of the square of a standard normal variable.
    const NORMAL_MEDIAN: f64 = 0.455;
    let median = |values: &mut [f64]| *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1;
    let middle = median(&mut values.to_vec());
    let mut squares: Vec<f64> = values.iter().map(|x| (x - middle).powi(2)).collect();
    let typical = median(&mut squares) / NORMAL_MEDIAN;
    if typical > 0.0 { typical } else { squares.iter().sum::<f64>() / values.len() as f64 }
}

/// The sum of the variances of the axes that the kernel sees, or 1 if they do not vary.
fn spread(problem: &Problem) -> f64 {
    let second =
        if matches!(problem.task(), Task::Regress { .. }) { 0.0 } else { robust_variance(problem.x2()) };
    Some(robust_variance(problem.x1()) + second).filter(|sum| sum.is_normal()).unwrap_or(1.0)
}

/// The C at which one α at its bound changes f by about as much as the targets vary.
fn natural_c(problem: &Problem, spread: f64) -> f64 {
    let is_regression = matches!(problem.task(), Task::Regress { .. });
    let targets = if is_regression { robust_variance(problem.x2()).sqrt() } else { 1.0 };
    let kernel = match problem.kernel() {
        Kernel::Rbf { .. } => 1.0,
        Kernel::Linear => spread,
        Kernel::Polynomial { gamma, .. } => gamma * spread,
        Kernel::Map { .. } => spread.max(spread * spread),
    };
    targets / kernel
}

/// Values from the series …0.3, 1, 3, 10…, counted from the one nearest `middle`.
fn round_steps(middle: f64, steps: RangeInclusive<i32>) -> Vec<f64> {
    let nearest =
        if middle.is_normal() { (2.0 * middle.log10()).round().clamp(-580.0, 580.0) as i32 } else { 0 };
    // Parsing gives the f64 nearest each decimal, which a power would miss.
    let value = |step: i32| format!("{}e{}", 1 + 2 * step.rem_euclid(2), step.div_euclid(2)).parse().ok();
    steps.filter_map(|step| value(nearest + step)).collect()
}

/// The numbers below `count`, each in the middle of the widest gap that the earlier ones leave.
pub(super) fn coarse_to_fine(count: usize) -> Vec<usize> {
    let (mut order, mut gaps) = (Vec::new(), VecDeque::from([(0, count)]));
    while let Some((start, end)) = gaps.pop_front() {
        if start < end {
            let middle = start.midpoint(end);
            order.push(middle);
            gaps.extend([(start, middle), (middle + 1, end)]);
        }
    }
    order
}

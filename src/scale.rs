//! The scale of the features: standardising them, and choosing a γ that suits them.

use crate::{Dataset, Kernel, ProblemError, Task};

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / count)
}

/// The mean and variance of each axis that the kernel sees: both, or in regression only x₁.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale(Vec<(f64, f64)>);

impl Scale {
    /// Measures the features of some points.
    pub fn of(data: &Dataset, task: &Task) -> Self {
        let features = if matches!(task, Task::Regress { .. }) { 1 } else { 2 };
        Self([data.x1(), data.x2()][..features].iter().map(|axis| mean_and_variance(axis)).collect())
    }

    /// Shifts and scales values of axis 0 or 1 as would give the measured points mean 0 and variance 1. Says
    /// whether it did: a constant axis and a regression's target stay as they are.
    pub fn standardise_axis(&self, axis: usize, values: &mut [f64]) -> bool {
        let Some(&(mean, variance)) = self.0.get(axis).filter(|(_, variance)| variance.is_normal()) else {
            return false;
        };
        values.iter_mut().for_each(|x| *x = (*x - mean) / variance.sqrt());
        true
    }

    /// Any points, [standardised](Self::standardise_axis) by the measured ones.
    pub fn standardise(&self, data: &Dataset) -> Result<Dataset, ProblemError> {
        let [mut x1, mut x2] = [data.x1().to_vec(), data.x2().to_vec()];
        self.standardise_axis(0, &mut x1);
        self.standardise_axis(1, &mut x2);
        Dataset::new(x1, x2, data.y().to_vec())
    }

    /// scikit-learn's `gamma="scale"`: 1 / (features × the variance of all their values pooled).
    pub fn pooled_gamma(&self) -> f64 {
        let pooled_mean = self.0.iter().map(|(mean, _)| mean).sum::<f64>() / self.0.len() as f64;
        let spread: f64 = self.0.iter().map(|(mean, variance)| variance + (mean - pooled_mean).powi(2)).sum();
        Some(spread.recip()).filter(|gamma| gamma.is_normal()).unwrap_or(1.0)
    }

    /// `kernel` with a γ of one digit that suits the points. A bump is then about as wide as half their spread,
    /// and γx·x is about 4, so that a polynomial's terms of every degree count.
    pub fn suitable_kernel(&self, kernel: Kernel) -> Kernel {
        let round = |gamma: f64| {
            format!("{gamma:.0e}").parse().ok().filter(|gamma: &f64| gamma.is_normal()).unwrap_or(1.0)
        };
        let variance: f64 = self.0.iter().map(|(_, variance)| variance).sum();
        match kernel {
            Kernel::Linear | Kernel::Map { .. } => kernel,
            Kernel::Rbf { .. } => Kernel::Rbf { gamma: round(2.0 / variance) },
            Kernel::Polynomial { degree, coef0, .. } => {
                let mean_square = variance + self.0.iter().map(|(mean, _)| mean * mean).sum::<f64>();
                Kernel::Polynomial { gamma: round(4.0 / mean_square), degree, coef0 }
            }
        }
    }
}

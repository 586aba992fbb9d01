use serde::Deserialize;

use crate::data::{Names, Scene};
use crate::{Kernel, Problem, ProblemError};

/// A change to the problem. Points are counted from 0; one that does not exist is passed over.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Edit {
    Add {
        at: Vec<[f64; 2]>,
        y: i8,
    },
    Move {
        point: usize,
        to: [f64; 2],
    },
    Relabel {
        point: usize,
    },
    Remove {
        point: usize,
    },
    Clear,
    SetC {
        c: f64,
    },
    SetKernel {
        kernel: Kernel,
    },
    /// Gives each axis mean 0 and standard deviation 1, and says so in its name.
    Standardise,
}

impl Edit {
    /// The edited scene, and the α that its points had. That α may no longer be feasible.
    pub(super) fn apply(
        &self,
        Scene { problem, mut names }: Scene,
        alpha: &[f64],
    ) -> Result<(Scene, Vec<f64>), ProblemError> {
        let (mut x1, mut x2, mut y) = (problem.x1().to_vec(), problem.x2().to_vec(), problem.y().to_vec());
        let (mut alpha, mut kernel, mut c) = (alpha.to_vec(), problem.kernel(), problem.c());
        match *self {
            Self::Move { point, .. } | Self::Relabel { point } | Self::Remove { point }
                if point >= y.len() => {}
            Self::Add { ref at, y: label } => {
                x1.extend(at.iter().map(|point| point[0]));
                x2.extend(at.iter().map(|point| point[1]));
                y.resize(x1.len(), label);
                alpha.resize(x1.len(), 0.0);
            }
            Self::Move { point, to } => [x1[point], x2[point]] = to,
            Self::Relabel { point } => (y[point], alpha[point]) = (-y[point], 0.0),
            Self::Remove { point } => {
                _ = (x1.remove(point), x2.remove(point), y.remove(point), alpha.remove(point))
            }
            Self::Clear => (x1, x2, y, alpha, names) = Default::default(),
            Self::SetC { c: new } => c = new,
            Self::SetKernel { kernel: new } => kernel = new,
            Self::Standardise => {
                let Names { x1: name1, x2: name2, .. } = &mut names;
                standardise(&mut x1, name1, "x₁");
                standardise(&mut x2, name2, "x₂");
            }
        }
        Ok((Scene { problem: Problem::new(x1, x2, y, kernel, c)?, names }, alpha))
    }
}

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / count)
}

/// `kernel` with a round γ that suits the points' scale, for when the user has just chosen its type.
pub fn suitable_kernel(problem: &Problem, kernel: Kernel) -> Kernel {
    let [(mean1, variance1), (mean2, variance2)] = [problem.x1(), problem.x2()].map(mean_and_variance);
    let round = |gamma: f64| {
        format!("{gamma:.0e}").parse().ok().filter(|gamma: &f64| gamma.is_normal()).unwrap_or(1.0)
    };
    match kernel {
        Kernel::Linear => kernel,
        Kernel::Rbf { .. } => Kernel::Rbf { gamma: round(2.0 / (variance1 + variance2)) },
        Kernel::Polynomial { degree, coef0, .. } => {
            let gamma = round(4.0 / (variance1 + variance2 + mean1 * mean1 + mean2 * mean2));
            Kernel::Polynomial { gamma, degree, coef0 }
        }
    }
}

fn standardise(values: &mut [f64], name: &mut String, unnamed: &str) {
    let (mean, variance) = mean_and_variance(values);
    let deviation = variance.sqrt();
    if deviation > 0.0 {
        values.iter_mut().for_each(|x| *x = (*x - mean) / deviation);
        *name = format!("z({})", if name.is_empty() { unnamed } else { name.as_str() });
    }
}

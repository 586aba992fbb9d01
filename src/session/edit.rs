use std::collections::BTreeSet;

use serde::Deserialize;

use super::denoised;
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
    /// Several at once, as when the eraser is dragged.
    RemoveAll {
        points: Vec<usize>,
    },
    Clear,
    SetC {
        c: f64,
    },
    SetKernel {
        kernel: Kernel,
    },
    /// Gives each axis mean 0 and standard deviation 1, says so in its name, and chooses γ anew.
    Standardise,
}

impl Edit {
    /// The α that the edited scene's points had. It may no longer be feasible.
    pub(super) fn carry(&self, alpha: &[f64]) -> Vec<f64> {
        let mut alpha = alpha.to_vec();
        match *self {
            Self::Add { ref at, .. } => alpha.resize(alpha.len() + at.len(), 0.0),
            Self::Relabel { point } if point < alpha.len() => alpha[point] = 0.0,
            Self::Remove { point } if point < alpha.len() => _ = alpha.remove(point),
            Self::RemoveAll { ref points } => remove(&mut alpha, points),
            Self::Clear => alpha.clear(),
            _ => {}
        }
        alpha
    }

    /// The edited scene.
    pub(super) fn apply(&self, Scene { problem, mut names }: Scene) -> Result<Scene, ProblemError> {
        let (mut x1, mut x2, mut y) = (problem.x1().to_vec(), problem.x2().to_vec(), problem.y().to_vec());
        let (mut kernel, mut c) = (problem.kernel(), problem.c());
        match *self {
            Self::Move { point, .. } | Self::Relabel { point } | Self::Remove { point }
                if point >= y.len() => {}
            Self::Add { ref at, y: label } => {
                x1.extend(at.iter().map(|point| point[0]));
                x2.extend(at.iter().map(|point| point[1]));
                y.resize(x1.len(), label);
            }
            Self::Move { point, to } => [x1[point], x2[point]] = to,
            Self::Relabel { point } => y[point] = -y[point],
            Self::Remove { point } => _ = (x1.remove(point), x2.remove(point), y.remove(point)),
            Self::RemoveAll { ref points } => {
                _ = (remove(&mut x1, points), remove(&mut x2, points), remove(&mut y, points))
            }
            Self::Clear => (x1, x2, y, names) = Default::default(),
            Self::SetC { c: new } => c = new,
            Self::SetKernel { kernel: new } => kernel = new,
            Self::Standardise => {
                let Names { x1: name1, x2: name2, .. } = &mut names;
                standardise(&mut x1, name1, "x₁");
                standardise(&mut x2, name2, "x₂");
                kernel = kernel_for([&x1, &x2], kernel);
            }
        }
        Ok(Scene { problem: Problem::new(x1, x2, y, kernel, c)?, names })
    }
}

fn remove<T>(values: &mut Vec<T>, points: &[usize]) {
    let (gone, mut places) = (points.iter().collect::<BTreeSet<_>>(), 0..);
    values.retain(|_| places.next().is_some_and(|place| !gone.contains(&place)));
}

pub(super) fn is_same(a: &Scene, b: &Scene) -> bool {
    let (p, q) = (&a.problem, &b.problem);
    (p.kernel(), p.c(), p.y(), p.x1(), p.x2(), &a.names)
        == (q.kernel(), q.c(), q.y(), q.x1(), q.x2(), &b.names)
}

fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / count)
}

/// `kernel` with a round γ that suits the points' scale, for when the user has just chosen its type.
pub fn suitable_kernel(problem: &Problem, kernel: Kernel) -> Kernel {
    kernel_for([problem.x1(), problem.x2()], kernel)
}

fn kernel_for(axes: [&[f64]; 2], kernel: Kernel) -> Kernel {
    let [(mean1, variance1), (mean2, variance2)] = axes.map(mean_and_variance);
    let round = |gamma: f64| {
        format!("{gamma:.0e}").parse().ok().filter(|gamma: &f64| gamma.is_normal()).unwrap_or(1.0)
    };
    match kernel {
        Kernel::Linear | Kernel::Map { .. } => kernel,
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
        values.iter_mut().for_each(|x| *x = denoised(*x - mean, mean.abs() + deviation) / deviation);
        *name = format!("z({})", if name.is_empty() { unnamed } else { name.as_str() });
    }
}

use std::collections::BTreeSet;

use serde::Deserialize;

use super::denoised;
use crate::data::{Scene, without_nu};
use crate::{Dataset, Kernel, Problem, ProblemError, Scale, Task};

/// Regression has no hard margin, so a scene that had one changes to this C, the page's first.
const SOFT_C: f64 = 10.0;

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
    /// Gives a point the next of the classes that are present.
    Relabel {
        point: usize,
    },
    RelabelAs {
        point: usize,
        y: i8,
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
    /// Keeps every label. A setting that the new task cannot use gives way to one that it can.
    SetTask {
        task: Task,
    },
    SetEpsilon {
        epsilon: f64,
    },
    /// Sets one class's ν. With classes, sets the C at which the pair being stepped has this ν.
    SetNu {
        nu: f64,
    },
    SetWeight {
        y: i8,
        weight: f64,
    },
    SetBalanced {
        balanced: bool,
    },
    /// Gives each axis that the kernel sees mean 0 and standard deviation 1, says so in its name, and chooses γ anew.
    Standardise,
}

impl Edit {
    /// If this removes some of `count` points, the indices of the others.
    pub(super) fn survivors(&self, count: usize) -> Option<Vec<usize>> {
        match self {
            Self::Remove { point } => Some(kept(count, &[*point])),
            Self::RemoveAll { points } => Some(kept(count, points)),
            Self::Clear => Some(Vec::new()),
            _ => None,
        }
    }

    /// The edited scene. `stepped` is the index of the dual being stepped.
    pub(super) fn apply(&self, scene: Scene, stepped: usize) -> Result<Scene, ProblemError> {
        let Scene { problem, mut names, mut test } = scene;
        let (mut x1, mut x2, mut y) = (problem.x1().to_vec(), problem.x2().to_vec(), problem.y().to_vec());
        let (mut task, mut kernel, mut c) = (problem.task().clone(), problem.kernel(), problem.c());
        match *self {
            Self::Move { point, .. } | Self::Relabel { point } | Self::RelabelAs { point, .. }
                if point >= y.len() => {}
            Self::Add { ref at, y: label } => {
                x1.extend(at.iter().map(|point| point[0]));
                x2.extend(at.iter().map(|point| point[1]));
                y.resize(x1.len(), label);
            }
            Self::Move { point, to } => [x1[point], x2[point]] = to,
            // A label that is not drawn must not change unseen.
            Self::Relabel { .. } | Self::RelabelAs { .. } if !matches!(task, Task::Classify { .. }) => {}
            Self::Relabel { point } => y[point] = next_class(problem.classes(), y[point]),
            Self::RelabelAs { point, y: label } => y[point] = label,
            Self::Remove { .. } | Self::RemoveAll { .. } => {
                let kept = self.survivors(problem.len()).unwrap_or_default();
                (x1, x2) = kept.iter().map(|&k| (x1[k], x2[k])).unzip();
                y = kept.iter().map(|&k| y[k]).collect();
            }
            Self::Clear => (x1, x2, y, names, test) = Default::default(),
            Self::SetC { c: new } => (task, c) = (without_nu(task), new),
            Self::SetKernel { kernel: new } => kernel = new,
            Self::SetTask { task: ref new } => {
                match new {
                    Task::Regress { .. } if c.is_infinite() => c = SOFT_C,
                    // A line cannot go around anything.
                    Task::OneClass { .. }
                        if kernel == Kernel::Linear && !matches!(task, Task::OneClass { .. }) =>
                    {
                        kernel =
                            Scale::of(problem.dataset(), new).suitable_kernel(Kernel::Rbf { gamma: 1.0 });
                    }
                    _ => {}
                }
                task = new.clone();
            }
            Self::SetEpsilon { epsilon } if matches!(task, Task::Regress { .. }) => {
                task = Task::Regress { epsilon }
            }
            Self::SetNu { nu } if matches!(task, Task::OneClass { .. }) => task = Task::OneClass { nu },
            Self::SetNu { nu } if matches!(task, Task::Classify { .. }) => {
                (task, c) = (without_nu(task), problem.c_for_nu(stepped, nu)?);
            }
            Self::SetWeight { y: class, weight } if matches!(task, Task::Classify { .. }) => {
                let weight_of = |label: i8| {
                    (label, if label == class { weight } else { task.weight(problem.dataset(), label) })
                };
                let others = problem.classes().iter().copied().filter(|&label| label != class);
                let mut weights: Vec<_> =
                    others.chain([class]).map(weight_of).filter(|&(_, w)| w != 1.0).collect();
                weights.sort_unstable_by_key(|&(label, _)| label);
                task = Task::Classify { weights, balanced: false, nu: None };
            }
            Self::SetBalanced { balanced } if matches!(task, Task::Classify { .. }) => {
                task = Task::Classify { weights: Vec::new(), balanced, nu: None };
            }
            Self::SetEpsilon { .. }
            | Self::SetNu { .. }
            | Self::SetWeight { .. }
            | Self::SetBalanced { .. } => {}
            Self::Standardise => {
                let scale = Scale::of(problem.dataset(), &task);
                test = test.standardised(&scale)?;
                for (axis, values) in [&mut x1, &mut x2].into_iter().enumerate() {
                    if scale.standardise_axis(axis, values) {
                        values.iter_mut().for_each(|x| *x = denoised(*x, 1.0));
                        names.mark_standardised(axis);
                    }
                }
                kernel = Scale::of(&Dataset::new(x1.clone(), x2.clone(), Vec::new())?, &task)
                    .suitable_kernel(kernel);
            }
        }
        let dataset = Dataset::new(x1, x2, y)?;
        let problem = match Problem::with_task(dataset.clone(), task.clone(), kernel, c) {
            // A scene file can fix ν. An edit that puts it out of range goes on with the C that it stood for.
            Err(ProblemError::NuRange { .. } | ProblemError::NoValidNu)
                if !matches!(self, Self::SetTask { .. }) =>
            {
                Problem::with_task(dataset, without_nu(task), kernel, c)
            }
            problem => problem,
        }?;
        Ok(Scene { problem, names, test })
    }
}

fn next_class(classes: &[i8], label: i8) -> i8 {
    match classes {
        [_] => {
            if label == 1 {
                -1
            } else {
                1
            }
        }
        _ => classes.iter().copied().find(|&class| class > label).unwrap_or(classes[0]),
    }
}

/// The indices below `count` that are not `gone`.
pub(super) fn kept(count: usize, gone: &[usize]) -> Vec<usize> {
    let gone: BTreeSet<_> = gone.iter().collect();
    (0..count).filter(|index| !gone.contains(index)).collect()
}

pub(super) fn is_same(a: &Scene, b: &Scene) -> bool {
    let (p, q) = (&a.problem, &b.problem);
    (p.kernel(), p.c(), p.task(), p.y(), p.x1(), p.x2(), &a.names)
        == (q.kernel(), q.c(), q.task(), q.y(), q.x1(), q.x2(), &b.names)
        && a.test.is_blank() == b.test.is_blank()
}

/// `kernel` with a round γ that suits the points' scale, for when the user has just chosen its type.
pub fn suitable_kernel(problem: &Problem, kernel: Kernel) -> Kernel {
    Scale::of(problem.dataset(), problem.task()).suitable_kernel(kernel)
}

//! The kinds of SVM, and the dual of each.

use std::sync::Arc;

use super::dataset::Dataset;
use crate::solver::dual::{DualProblem, Layout, POLISHED, Precision, TOLERANCE, Variables};
use crate::solver::error::ProblemError;
use crate::solver::kernel::Kernel;
use crate::solver::numeric::{Points, gather};

/// The least tolerance, as a share of the size of f: a few hundred units in the last place of an f64.
const RESOLUTION: f64 = 1e-13;

/// What is to be learnt from the data.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "type", rename_all = "snake_case", deny_unknown_fields))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Task {
    /// Tell the classes apart; more than two, one against one.
    Classify {
        /// Labels, each with a factor on its class's C. A label that no point has is passed over.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        weights: Vec<(i8, f64)>,
        /// Gives each class the weight n / (classes × its count).
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
        balanced: bool,
        /// Chooses C so that Σα = νnC: the ν-SVC of Schölkopf and others (2000).
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
        #[cfg_attr(feature = "wasm", tsify(optional))]
        nu: Option<f64>,
    },
    /// Fit x₂ as a function of x₁, with no loss inside a tube (Vapnik, 1995). Labels are ignored.
    Regress {
        /// The tube's half-width, not negative.
        #[cfg_attr(feature = "serde", serde(default = "Task::default_epsilon"))]
        epsilon: f64,
    },
    /// Find the region that holds most points (Schölkopf and others, 2001). Labels and C are ignored.
    OneClass {
        /// The greatest share of outliers and the least of support vectors: above 0, and at most 1.
        #[cfg_attr(feature = "serde", serde(default = "Task::default_nu"))]
        nu: f64,
    },
}

impl Default for Task {
    fn default() -> Self {
        Self::Classify { weights: Vec::new(), balanced: false, nu: None }
    }
}

impl Task {
    /// The usual ε, as in LIBSVM.
    pub const EPSILON: f64 = 0.1;
    /// The usual ν of one class, as in LIBSVM.
    pub const NU: f64 = 0.5;

    #[cfg(feature = "serde")]
    fn default_epsilon() -> f64 {
        Self::EPSILON
    }

    #[cfg(feature = "serde")]
    fn default_nu() -> f64 {
        Self::NU
    }

    /// The factor on C for the points of one label.
    pub fn weight(&self, data: &Dataset, label: i8) -> f64 {
        match self {
            Self::Classify { balanced: true, .. } if data.classes().contains(&label) => {
                data.len() as f64 / (data.classes().len() * data.count(label)) as f64
            }
            Self::Classify { weights, .. } => weights.iter().find(|w| w.0 == label).map_or(1.0, |w| w.1),
            _ => 1.0,
        }
    }

    /// Refuses parameters that are out of range or make no sense together.
    pub(super) fn check(&self, c: f64) -> Result<(), ProblemError> {
        let require = |holds: bool, error: ProblemError| if holds { Ok(()) } else { Err(error) };
        let check_nu = |nu: f64| require(nu > 0.0 && nu <= 1.0, ProblemError::Nu);
        require(c > 0.0, ProblemError::C)?;
        match *self {
            Self::Classify { ref weights, balanced, nu } => {
                for (index, &(class, weight)) in weights.iter().enumerate() {
                    let is_first = weights[..index].iter().all(|earlier| earlier.0 != class);
                    require(weight > 0.0 && weight.is_finite() && is_first, ProblemError::Weight { class })?;
                }
                require(weights.is_empty() || !balanced, ProblemError::WeightsAndBalanced)?;
                require(nu.is_none() || weights.is_empty() && !balanced, ProblemError::NuAndWeights)?;
                nu.map_or(Ok(()), check_nu)
            }
            Self::Regress { epsilon } => {
                require((0.0..f64::MAX / 4.0).contains(&epsilon), ProblemError::Epsilon)?;
                require(c.is_finite(), ProblemError::HardRegression)
            }
            Self::OneClass { nu } => check_nu(nu),
        }
    }

    /// One dual, or one for each pair of classes. A ν of classes is not yet turned into C.
    pub(super) fn duals(&self, data: &Dataset, kernel: Kernel, c: f64) -> Vec<DualProblem> {
        match *self {
            Self::Classify { .. } => {
                data.class_pairs().into_iter().map(|pair| self.class_dual(data, pair, kernel, c)).collect()
            }
            Self::Regress { epsilon } => vec![regression_dual(data, epsilon, kernel, c)],
            Self::OneClass { nu } => vec![one_class_dual(data, nu, kernel)],
        }
    }

    fn class_dual(&self, data: &Dataset, pair: [i8; 2], kernel: Kernel, c: f64) -> DualProblem {
        let signs = |labels: &[i8]| labels.iter().map(|&y| 2 * i8::from(y == pair[1]) - 1).collect();
        let (points, y, layout): (_, Vec<i8>, _) = if data.classes().len() <= 2 {
            (data.points.clone(), signs(data.y()), Layout::All)
        } else {
            let rows = data.rows_of(pair);
            (Arc::new(data.points.subset(&rows)), signs(&gather(data.y(), &rows)), Layout::Some(rows))
        };
        // A weight must not round a finite C to 0 or to ∞.
        let weighted = |label| (c * self.weight(data, label)).clamp(0f64.next_up(), c.max(f64::MAX));
        let bounds = pair.map(weighted);
        let precision = Precision { scale: 1.0, tolerance: TOLERANCE, polish: y.len() <= POLISHED };
        let target = y.iter().map(|&y| f64::from(y)).collect();
        let upper = y.iter().map(|&y| bounds[usize::from(y > 0)]).collect();
        DualProblem::new(Variables { points, y, target, upper, layout }, kernel, 0.0, c, precision)
    }
}

/// Each point has an α that lifts f towards x₂ − ε, and one that presses it down towards x₂ + ε.
fn regression_dual(data: &Dataset, epsilon: f64, kernel: Kernel, c: f64) -> DualProblem {
    let (n, values) = (data.len(), data.x2());
    let variables = Variables {
        points: Arc::new(Points::new(data.x1().repeat(2), vec![0.0; 2 * n])),
        y: [vec![1; n], vec![-1; n]].concat(),
        target: [-epsilon, epsilon].iter().flat_map(|edge| values.iter().map(move |x2| x2 + edge)).collect(),
        upper: vec![c; 2 * n],
        layout: Layout::Twice,
    };
    // LIBSVM's absolute tolerance would accept any fit to values in small units, so it shrinks with them.
    let mean = values.iter().sum::<f64>() / n as f64;
    let deviation = values.iter().map(|x2| (x2 - mean).abs()).sum::<f64>() / n as f64;
    let size = values.iter().fold(0.0, |size: f64, x2| size.max(x2.abs())) + epsilon;
    let scale = if deviation > RESOLUTION * size { deviation } else { 1.0 };
    let tolerance = (TOLERANCE * scale.min(1.0)).max(RESOLUTION * size);
    DualProblem::new(variables, kernel, 0.0, c, Precision { scale, tolerance, polish: n <= POLISHED })
}

/// LIBSVM's scaling, 0 ≤ α ≤ 1 and Σα = νn.
fn one_class_dual(data: &Dataset, nu: f64, kernel: Kernel) -> DualProblem {
    let (n, points) = (data.len(), &data.points);
    let variables = Variables {
        points: points.clone(),
        y: vec![1; n],
        target: vec![0.0; n],
        upper: vec![1.0; n],
        layout: Layout::All,
    };
    // 0.07 · 100 is 7.000000000000001, which would leave a crumb of α on an eighth point.
    let total = nu * n as f64;
    let total =
        if (total - total.round()).abs() <= 4.0 * f64::EPSILON * total { total.round() } else { total };
    // The mean α is ν, so f differs between points by ν times their squared distance in feature space, or more.
    let sample = || (0..n).step_by((n / 16) | 1).map(|k| points.get(k));
    let spread = sample().map(|x| kernel.distance_squared(x, points.get(0))).fold(0.0, f64::max);
    let spread = if spread > 0.0 { spread } else { 1.0 };
    let size = total * sample().map(|x| kernel.value(x, x)).fold(0.0, f64::max);
    let tolerance = (TOLERANCE * nu * spread.min(1.0)).max(RESOLUTION * size).max(f64::MIN_POSITIVE);
    let precision = Precision { scale: (nu * spread).max(tolerance), tolerance, polish: n <= POLISHED };
    DualProblem::new(variables, kernel, total, 1.0, precision)
}

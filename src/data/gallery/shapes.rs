use std::f64::consts::{PI, TAU};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{StandardNormal, UnitDisc};
use serde::{Deserialize, Serialize};

use crate::data::LABELS;
use crate::{Dataset, Kernel, Problem, ProblemError, Task};

/// The seeded generators. Each comes with a task, kernel and C that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Two clouds well apart.
    Blobs,
    /// Two clouds that overlap.
    Overlap,
    /// Two clouds, and one point among the other class.
    Outlier,
    /// One class six times the other.
    Imbalance,
    /// Four clouds, with opposite corners alike.
    Xor,
    /// A ring around a ring.
    Circles,
    /// Two interlocking arcs.
    Moons,
    /// Two interleaved spirals.
    Spirals,
    /// Four clouds, each a class of its own.
    FourClasses,
    /// Points along a line, for regression.
    Trend,
    /// Points along a sine wave, for regression.
    Wave,
    /// Two clouds and a few strays with no labels, for finding outliers.
    Strays,
}

/// Every so many points of `Shape::Strays`, one is a stray.
const STRAY_PERIOD: usize = 15;

/// Where the outlier lies: in the middle of the other class.
const OUTLIER: [f64; 2] = [-1.8, -1.2];
/// The radius that is kept empty around it, so that no other point's mark hides it.
const CLEARING: f64 = 0.45;

/// Moves a point straight away from the outlier, by less the farther it already is.
fn clear_of_outlier([x1, x2]: [f64; 2]) -> [f64; 2] {
    let (across, up) = (x1 - OUTLIER[0], x2 - OUTLIER[1]);
    let (distance, angle) = (across.hypot(up).hypot(CLEARING), up.atan2(across));
    [OUTLIER[0] + distance * angle.cos(), OUTLIER[1] + distance * angle.sin()]
}

impl Shape {
    /// `size` points, scattered by `noise`, for which 0.3 is usual and 1 is a lot.
    pub fn problem(self, size: usize, noise: f64, seed: u64) -> Result<Problem, ProblemError> {
        if size > Problem::MAX_POINTS {
            return Err(ProblemError::TooMany { limit: Problem::MAX_POINTS });
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let y: Vec<i8> = (0..size).map(|k| self.label(k)).collect();
        // Short decimals keep tables readable and links small.
        let grain = if size <= 400 { 1e2 } else { 1e4 };
        let points = y.iter().enumerate().map(|(k, &label)| {
            let (centre, spread) = self.skeleton(k, f64::from(label), random.random());
            let at = centre.map(|x| x + spread * noise * random.sample::<f64, _>(StandardNormal));
            let at = if self == Self::Outlier && k > 0 { clear_of_outlier(at) } else { at };
            at.map(|x| (x * grain).round() / grain)
        });
        let (x1, x2) = points.map(|[a, b]| (a, b)).unzip();
        let (kernel, c) = match self {
            Self::Blobs => (Kernel::Linear, 10.0),
            Self::Overlap | Self::Outlier | Self::Imbalance | Self::FourClasses | Self::Trend => {
                (Kernel::Linear, 1.0)
            }
            Self::Xor => (Kernel::Polynomial { gamma: 1.0, degree: 2, coef0: 1.0 }, 10.0),
            Self::Circles | Self::Moons | Self::Wave => (Kernel::Rbf { gamma: 0.5 }, 10.0),
            Self::Spirals => (Kernel::Rbf { gamma: 1.0 }, 10.0),
            Self::Strays => (Kernel::Rbf { gamma: 0.1 }, 1.0),
        };
        let task = match self {
            Self::Trend | Self::Wave => Task::Regress { epsilon: 0.4 },
            Self::Strays => Task::OneClass { nu: 0.15 },
            _ => Task::default(),
        };
        Problem::with_task(Dataset::new(x1, x2, y)?, task, kernel, c)
    }

    fn label(self, k: usize) -> i8 {
        let one_in = |period: usize| if k.is_multiple_of(period) { 1 } else { -1 };
        match self {
            Self::Imbalance => one_in(7),
            Self::FourClasses => LABELS[k % 4],
            Self::Trend | Self::Wave | Self::Strays => 1,
            _ => one_in(2),
        }
    }

    /// Where point `k` lies without noise, given `t` in [0, 1), and how much noise moves it.
    fn skeleton(self, k: usize, side: f64, t: f64) -> ([f64; 2], f64) {
        let polar = |radius: f64, angle: f64| [radius * angle.cos(), radius * angle.sin()];
        match self {
            Self::Outlier if k == 0 => (OUTLIER, 0.0),
            Self::Blobs | Self::Outlier => ([1.8 * side, 1.2 * side], 2.0),
            Self::Overlap => ([0.9 * side, 0.6 * side], 3.2),
            Self::Imbalance => ([1.3 * side, 0.9 * side], 2.8),
            Self::Xor => ([side, 1.0].map(|x| if k % 4 < 2 { 1.5 * x } else { -1.5 * x }), 1.8),
            Self::Circles => (polar(1.9 - 0.9 * side, TAU * t), 0.9),
            Self::Moons => {
                let [a, b] = polar(2.0, PI * t);
                ([side * (a - 1.0), side * (b - 0.5)], 0.9)
            }
            Self::Spirals => (polar(side * (0.4 + 3.0 * t.sqrt()), 2.5 * PI * t.sqrt()), 0.4),
            Self::FourClasses => ([[-2.6, -1.0], [-0.9, 1.6], [2.7, 1.1], [0.8, -1.5]][k % 4], 2.2),
            Self::Trend => ([8.0 * t - 4.0, 3.2 * t - 1.6], 1.2),
            Self::Wave => ([9.0 * t - 4.5, 1.6 * (9.0 * t - 4.5).sin()], 0.8),
            Self::Strays if k.is_multiple_of(STRAY_PERIOD) => (polar(3.6, TAU * t), 1.0),
            Self::Strays => ([[-1.2, -0.5], [1.2, 0.5]][k % 2], 1.9),
        }
    }
}

/// `count` seeded offsets spread evenly over the unit disc, for spraying points.
pub fn scatter(count: usize, seed: u64) -> impl Iterator<Item = [f64; 2]> {
    ChaCha8Rng::seed_from_u64(seed).sample_iter(UnitDisc).take(count)
}

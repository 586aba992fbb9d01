//! The kernels, and the explicit features of those that have finitely many.

mod gaussian_distances;
mod monomials;
mod power_distances;

use num_traits::{Num, pow};

use super::error::ProblemError;
use super::numeric::{Bounds, Points};
pub(super) use gaussian_distances::{RoughDistances, halving_scale};
pub(super) use monomials::{Monomial, Monomials, powers};
pub(super) use power_distances::PowerDistances;

/// The kernels, with LIBSVM's parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "type", rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Kernel {
    /// x·z
    #[default]
    Linear,
    /// (γ x·z + coef0)^degree
    Polynomial {
        /// Positive.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "lenient::number"))]
        gamma: f64,
        /// From 1 to [`Kernel::MAX_DEGREE`].
        #[cfg_attr(feature = "serde", serde(deserialize_with = "lenient::whole"))]
        degree: u32,
        /// Not negative.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "lenient::number"))]
        coef0: f64,
    },
    /// exp(−γ‖x−z‖²)
    Rbf {
        /// Positive.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "lenient::number"))]
        gamma: f64,
    },
    /// φ(x)·φ(z), for a map φ into three dimensions
    Map {
        /// Which φ.
        map: FeatureMap,
    },
}

/// The textbook's maps of the plane into three dimensions, named for the surface that the plane becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum FeatureMap {
    /// (x₁, x₂, x₁² + x₂²), whose flat cuts are circles and lines
    Paraboloid,
    /// (x₁, x₂, x₁x₂), whose flat cuts are hyperbolas and lines
    Saddle,
    /// (x₁², √2·x₁x₂, x₂²), whose kernel is (x·z)²
    Cone,
}

impl FeatureMap {
    /// Every map.
    pub const ALL: [Self; 3] = [Self::Paraboloid, Self::Saddle, Self::Cone];

    /// φ(x).
    pub fn features(self, [a, b]: [f64; 2]) -> [f64; 3] {
        match self {
            Self::Paraboloid => [a, b, a * a + b * b],
            Self::Saddle => [a, b, a * b],
            Self::Cone => [a * a, std::f64::consts::SQRT_2 * a * b, b * b],
        }
    }
}

/// Reads a parameter of the wrong type as an invalid number, so that the check refuses it by name.
#[cfg(feature = "serde")]
mod lenient {
    use serde::{Deserialize, Deserializer};

    pub fn number<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
        Ok(f64::deserialize(input).unwrap_or(f64::NAN))
    }

    pub fn whole<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
        number(input).map(|value| if value.fract() == 0.0 { value as u32 } else { 0 })
    }
}

/// A kernel with finitely many features, all polynomials in x.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Finite<T = f64> {
    /// (γ x·z + coef0)^degree, of which the linear kernel and the cone are special cases.
    Power {
        gamma: T,
        degree: u32,
        coef0: T,
    },
    Paraboloid,
    Saddle,
}

/// The two kinds of kernel that need different arithmetic.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Finite(Finite),
    Gaussian(f64),
}

impl<T: Num + Clone> Finite<T> {
    /// K(x, z), in floats or in fractions.
    #[inline(always)]
    pub fn value(&self, x: [T; 2], z: [T; 2]) -> T {
        let dot = |[a, b]: [T; 2], [p, q]: [T; 2]| a * p + b * q;
        let linear = dot(x.clone(), z.clone());
        match self {
            Self::Power { gamma, degree, coef0 } => {
                pow(gamma.clone() * linear + coef0.clone(), *degree as usize)
            }
            Self::Paraboloid => linear + dot(x.clone(), x) * dot(z.clone(), z),
            Self::Saddle => linear + x.into_iter().chain(z).fold(T::one(), T::mul),
        }
    }
}

impl Finite {
    /// The highest degree of a feature.
    pub fn degree(self) -> u32 {
        if let Self::Power { degree, .. } = self { degree } else { 2 }
    }

    /// A kernel with only some of this one's features, but about twice as many as `points`. Points whose
    /// features are independent there are independent here too, which is far dearer to show at a high degree.
    pub fn cheaper_for(self, points: usize) -> Option<Self> {
        let Self::Power { gamma, degree, coef0 } = self else { return None };
        let enough = (4 * points).isqrt() as u32;
        (coef0 > 0.0 && enough < degree).then_some(Self::Power { gamma, degree: enough, coef0 })
    }

    /// A centre and a scale for each axis, which bring `points` to about unit size and keep the set of
    /// boundaries that the kernel can draw. Medians keep strays from deciding them.
    pub fn frame(self, points: &Points) -> [(f64, f64); 2] {
        let median = |mut values: Vec<f64>| {
            let middle = values.len() / 2;
            (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
        };
        let is_homogeneous = matches!(self, Self::Power { degree: 2.., coef0: 0.0, .. });
        let frame = points.axes().map(|axis| {
            let sample = || axis.iter().copied().step_by(1 + axis.len() / 256);
            let centre = median(sample().collect()).filter(|_| !is_homogeneous).unwrap_or(0.0);
            let spread = median(sample().map(|x| (x - centre).abs()).filter(|&d| d > 0.0).collect());
            let farthest = axis.iter().fold(1e-300, |far: f64, x| far.max((x - centre).abs()));
            // The scale is a power of two, so exact, and keeps the highest power finite.
            let least = farthest * 1e-100f64.powf(1.0 / f64::from(self.degree()));
            (centre, 2f64.powi(-spread.unwrap_or(farthest).max(least).log2().ceil() as i32))
        });
        match self {
            // Circles stay circles only if both axes are scaled alike.
            Self::Paraboloid => frame.map(|(centre, _)| (centre, frame[0].1.min(frame[1].1))),
            _ => frame,
        }
    }
}

impl Kernel {
    /// The highest polynomial degree.
    pub const MAX_DEGREE: u32 = 20;

    /// K(x, z).
    pub fn value(self, x: [f64; 2], z: [f64; 2]) -> f64 {
        match self.family() {
            Family::Finite(finite) => finite.value(x, z),
            Family::Gaussian(gamma) => (-gamma * ((x[0] - z[0]).powi(2) + (x[1] - z[1]).powi(2))).exp(),
        }
    }

    pub(crate) fn family(self) -> Family {
        let power = |gamma, degree, coef0| Family::Finite(Finite::Power { gamma, degree, coef0 });
        match self {
            Self::Linear => power(1.0, 1, 0.0),
            Self::Polynomial { gamma, degree, coef0 } => power(gamma, degree, coef0),
            Self::Rbf { gamma } => Family::Gaussian(gamma),
            Self::Map { map: FeatureMap::Paraboloid } => Family::Finite(Finite::Paraboloid),
            Self::Map { map: FeatureMap::Saddle } => Family::Finite(Finite::Saddle),
            Self::Map { map: FeatureMap::Cone } => power(1.0, 2, 0.0),
        }
    }

    /// Checks the parameters, and that sums of kernel values over `points` stay finite.
    pub(crate) fn check(self, points: &Points) -> Result<(), ProblemError> {
        /// Leaves room below f64's 1e308 for a sum over all points, times a large α.
        const LARGEST: f64 = 1e280;
        let (gamma, degree, coef0) = match self.family() {
            Family::Finite(Finite::Power { gamma, degree, coef0 }) => (gamma, degree, coef0),
            Family::Finite(map) => (1.0, map.degree(), 1.0),
            Family::Gaussian(gamma) => (gamma, 1, 0.0),
        };
        if !(gamma > 0.0 && gamma.is_finite()) {
            return Err(ProblemError::Gamma);
        }
        if !(coef0 >= 0.0 && coef0.is_finite()) {
            return Err(ProblemError::Coef0);
        }
        let largest_norm = ((LARGEST.powf(1.0 / f64::from(degree)) - coef0) / gamma).min(LARGEST);
        let Bounds { min, max } = points.bounds;
        let corner: f64 = (0..2).map(|axis| min[axis].abs().max(max[axis].abs()).powi(2)).sum();
        if corner > largest_norm
            && let Some(index) =
                points.x1.iter().zip(&points.x2).position(|(a, b)| a * a + b * b > largest_norm)
        {
            return Err(ProblemError::Overflow { point: index + 1 });
        }
        if !(1..=Self::MAX_DEGREE).contains(&degree) {
            return Err(ProblemError::Degree { limit: Self::MAX_DEGREE });
        }
        Ok(())
    }

    /// The squared distance in feature space, K(x,x) + K(z,z) − 2K(x,z), to a few digits at worst.
    pub(crate) fn distance_squared(self, x: [f64; 2], z: [f64; 2]) -> f64 {
        match self.family() {
            Family::Finite(finite) => {
                let features = Monomials::of(finite).features::<f64>(&[x[0], z[0]], &[x[1], z[1]]);
                features.iter().map(|both| (both[0] - both[1]).powi(2)).sum()
            }
            Family::Gaussian(gamma) => {
                -2.0 * (-gamma * ((x[0] - z[0]).powi(2) + (x[1] - z[1]).powi(2))).exp_m1()
            }
        }
    }
}

use super::ProblemError;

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

/// (γ x·z + coef0)^degree, of which the linear kernel is a special case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Power {
    pub gamma: f64,
    pub degree: u32,
    pub coef0: f64,
}

/// The two kinds of kernel that need different arithmetic.
pub(crate) enum Family {
    Power(Power),
    Gaussian(f64),
}

impl Kernel {
    /// The highest polynomial degree.
    pub const MAX_DEGREE: u32 = 20;

    /// K(x, z).
    pub fn value(self, x: [f64; 2], z: [f64; 2]) -> f64 {
        match self.family() {
            Family::Power(Power { gamma, degree, coef0 }) => {
                (gamma * (x[0] * z[0] + x[1] * z[1]) + coef0).powi(degree.min(1 << 30) as i32)
            }
            Family::Gaussian(gamma) => (-gamma * ((x[0] - z[0]).powi(2) + (x[1] - z[1]).powi(2))).exp(),
        }
    }

    pub(crate) fn family(self) -> Family {
        match self {
            Self::Linear => Family::Power(Power { gamma: 1.0, degree: 1, coef0: 0.0 }),
            Self::Polynomial { gamma, degree, coef0 } => Family::Power(Power { gamma, degree, coef0 }),
            Self::Rbf { gamma } => Family::Gaussian(gamma),
        }
    }

    /// Checks the parameters, and that sums of kernel values over `points` stay finite.
    pub(crate) fn check(self, mut points: impl Iterator<Item = [f64; 2]>) -> Result<(), ProblemError> {
        const LARGEST: f64 = 1e280;
        let (gamma, degree, coef0) = match self.family() {
            Family::Power(power) => (power.gamma, power.degree, power.coef0),
            Family::Gaussian(gamma) => (gamma, 1, 0.0),
        };
        if !(gamma > 0.0 && gamma.is_finite()) {
            return Err(ProblemError::Gamma);
        }
        if !(coef0 >= 0.0 && coef0.is_finite()) {
            return Err(ProblemError::Coef0);
        }
        let largest_norm = ((LARGEST.powf(1.0 / f64::from(degree)) - coef0) / gamma).min(LARGEST);
        if let Some(index) = points.position(|[a, b]| a * a + b * b > largest_norm) {
            return Err(ProblemError::Overflow { point: index + 1 });
        }
        if !(1..=Self::MAX_DEGREE).contains(&degree) {
            return Err(ProblemError::Degree { limit: Self::MAX_DEGREE });
        }
        Ok(())
    }
}

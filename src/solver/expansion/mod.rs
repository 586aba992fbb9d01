//! Sums of the form ΣαᵢyᵢK(xᵢ,x), computed from α alone, with a bound on their error.
//!
//! The certificate, the finisher and the plot's shading all evaluate f through here.

mod gaussian;
mod grid;
mod polynomial;

use super::kernel::{Family, Power};
use super::lanes::{self, indices};
use super::monomials::Monomials;
use super::problem::{Bounds, gather};
use super::{Kernel, Problem, real};
use gaussian::GaussianSum;
pub(super) use gaussian::radius;
use grid::Grid;
use polynomial::Polynomial;
pub(super) use polynomial::horner;

/// Where and how well an expansion will be evaluated. The cheapest method that suffices is chosen.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub bounds: Bounds,
    pub targets: usize,
    /// The absolute error that would be acceptable.
    pub accuracy: f64,
}

/// The support vectors with their coefficients αy.
struct Sources {
    x1: Vec<f64>,
    x2: Vec<f64>,
    weight: Vec<f64>,
    /// Σ|α|.
    mass: f64,
}

enum Method {
    Polynomial(Polynomial),
    Direct(GaussianSum),
    Grid(Box<Grid>),
}

/// f without b.
pub(crate) struct Expansion {
    method: Method,
    /// The error within the reach, besides the rounding of each result.
    pub error: f64,
    /// Rough nanoseconds to build it and evaluate it on all targets.
    pub work: u64,
}

impl Expansion {
    /// Σ βᵢK(xᵢ,·) over the points `x1`, `x2`. Those whose coefficient is zero are skipped.
    pub fn of(kernel: Kernel, [x1, x2]: [&[f64]; 2], coefficients: &[f64], reach: Reach) -> Self {
        let support = indices(coefficients.iter().map(|&coefficient| coefficient != 0.0));
        let weight = gather(coefficients, &support);
        let mass = weight.iter().map(|weight| weight.abs()).sum();
        let sources = Sources { x1: gather(x1, &support), x2: gather(x2, &support), weight, mass };
        match kernel.family() {
            Family::Power(power) => Polynomial::expand(power, &sources, reach),
            Family::Gaussian(gamma) => gaussian::expand(gamma, sources, reach),
        }
    }

    pub fn new(problem: &Problem, alpha: &[f64], reach: Reach) -> Self {
        let signed = alpha.iter().zip(problem.y()).map(|(alpha, &y)| alpha * f64::from(y));
        Self::of(problem.kernel(), [problem.x1(), problem.x2()], &signed.collect::<Vec<_>>(), reach)
    }

    /// The values at the given points.
    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match &self.method {
            Method::Polynomial(polynomial) => polynomial.values(x1, x2),
            Method::Direct(sum) => sum.values(x1, x2),
            Method::Grid(grid) => grid.values(x1, x2),
        }
    }

    /// The values where every `x1` meets every `x2`, row by row.
    #[cfg(any(feature = "lab", test))]
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match &self.method {
            Method::Grid(grid) => grid.lattice(x1, x2),
            _ => x2.iter().flat_map(|&level| self.values(x1, &vec![level; x1.len()])).collect(),
        }
    }

    /// The gradient at the origin of a polynomial expansion: w under the linear kernel.
    pub fn slope(&self) -> Option<[f64; 2]> {
        match &self.method {
            Method::Polynomial(polynomial) => Some(polynomial.slope()),
            _ => None,
        }
    }
}

impl Problem {
    /// w = Σαᵢyᵢxᵢ, under the linear kernel only.
    pub(crate) fn weights(&self, alpha: &[f64]) -> Option<[f64; 2]> {
        let reach = Reach { bounds: self.bounds(), targets: 0, accuracy: 1e-9 };
        (self.kernel() == Kernel::Linear).then(|| Expansion::new(self, alpha, reach).slope())?
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::solver::Kernel;

    #[test]
    fn every_method_stays_within_its_stated_error() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut grids = 0;
        for case in 0..60 {
            let n = 600;
            let [x1, x2, alpha] = [(); 3].map(|()| (0..n).map(|_| random.random_range(0.0..4.0)).collect());
            let alpha: Vec<f64> = alpha;
            let y = (0..n).map(|k| if k % 3 == 0 { 1 } else { -1 }).collect();
            let kernel = match case % 6 {
                0 => Kernel::Polynomial { gamma: 0.3, degree: 1 + case / 6, coef0: f64::from(case % 4) },
                _ => Kernel::Rbf { gamma: 10f64.powf(random.random_range(-4.0..4.0)) },
            };
            let problem = Problem::new(x1, x2, y, kernel, 4.0).unwrap();
            let accuracy = 10f64.powf(random.random_range(-9.0..0.0));
            let sum =
                Expansion::new(&problem, &alpha, Reach { bounds: problem.bounds(), targets: n, accuracy });
            grids += usize::from(matches!(sum.method, Method::Grid(_)));
            for (k, got) in sum.values(problem.x1(), problem.x2()).into_iter().enumerate().step_by(7) {
                let terms = (0..n).map(|i| {
                    alpha[i] * f64::from(problem.y()[i]) * kernel.value(problem.point(i), problem.point(k))
                });
                let (want, size) = terms.fold((0.0, 0.0), |(sum, size), t| (sum + t, size + t.abs()));
                assert!((got - want).abs() <= sum.error + 1e-14 * size, "{kernel:?}: {got} for {want}");
            }
            let (across, up) = ([-1e3, -0.5, 0.0, 1.7, 4.2], [-0.3, 2.0, 3.9, 1e3]);
            for (k, got) in sum.lattice(&across, &up).into_iter().enumerate() {
                let want = sum.values(&[across[k % 5]], &[up[k / 5]])[0];
                assert!((got - want).abs() <= 1e-11 * (1.0 + want.abs()), "{kernel:?}: {got} for {want}");
            }
        }
        assert!(grids > 10);
    }
}

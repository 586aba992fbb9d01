//! Sums of the form ΣαᵢyᵢK(xᵢ,x), computed from α alone, with a bound on their error.
//!
//! The certificate, Solve and the plot's shading all evaluate f through here.

mod direct;
mod grid;
mod polynomial;
mod rough;
mod series;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use wide::f64x4;

use super::kernel::{Family, Finite, Kernel, Monomials};
use super::numeric::lanes::{self, places};
use super::numeric::{Bounds, gather, real};
use polynomial::Polynomial;
pub(super) use polynomial::horner;
use table::Table;
use tree::Tree;
pub(super) use tree::radius;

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

impl Sources {
    /// βᵢ is a coefficient times its point's `sign`. Points whose coefficient is zero are skipped.
    fn new([x1, x2]: [&[f64]; 2], coefficients: &[f64], sign: impl Fn(usize) -> f64) -> Self {
        let support = places(coefficients, |four| four.simd_ne(f64x4::ZERO));
        let weight: Vec<f64> = support.iter().map(|&k| sign(k) * coefficients[k]).collect();
        let mass = weight.iter().map(|weight| weight.abs()).sum();
        Self { x1: gather(x1, &support), x2: gather(x2, &support), weight, mass }
    }
}

/// Some of the sources, with their bounds.
struct Terms<'a> {
    x1: &'a [f64],
    x2: &'a [f64],
    weight: &'a [f64],
    bounds: Bounds,
}

impl Terms<'_> {
    fn len(&self) -> usize {
        self.weight.len()
    }

    /// Σ|β|.
    fn mass(&self) -> f64 {
        self.weight.iter().map(|weight| weight.abs()).sum()
    }
}

enum Method {
    Polynomial(Polynomial),
    Gaussian(Tree),
    /// A tree that is read through a table, with its Σ|β|.
    Tabulated {
        table: Table,
        tree: Tree,
        mass: f64,
    },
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
    #[cfg(any(feature = "lab", test))]
    pub fn of(kernel: Kernel, points: [&[f64]; 2], coefficients: &[f64], reach: Reach) -> Self {
        Self::signed(kernel, points, coefficients, |_| 1.0, reach)
    }

    /// The same, where βᵢ is a coefficient times its point's `sign`.
    pub fn signed(
        kernel: Kernel,
        points: [&[f64]; 2],
        coefficients: &[f64],
        sign: impl Fn(usize) -> f64,
        reach: Reach,
    ) -> Self {
        Self::expand(kernel, Sources::new(points, coefficients, sign), reach)
    }

    fn expand(kernel: Kernel, sources: Sources, reach: Reach) -> Self {
        match kernel.family() {
            Family::Finite(kernel) => Polynomial::expand(kernel, &sources, reach),
            Family::Gaussian(gamma) => {
                let (tree, error, work) = Tree::expand(gamma, sources, reach);
                Self { method: Method::Gaussian(tree), error, work }
            }
        }
    }

    /// Σ βᵢK(xᵢ,·) for known `targets`. It is quicker where those are crowded, and may then err by several times
    /// the accuracy asked for.
    pub fn towards(
        targets: [&[f64]; 2],
        kernel: Kernel,
        points: [&[f64]; 2],
        coefficients: &[f64],
        reach: Reach,
    ) -> Self {
        let sources = Sources::new(points, coefficients, |_| 1.0);
        let mass = sources.mass;
        if let Family::Gaussian(gamma) = kernel.family()
            && mass > 0.0
            && let Some(table) = Table::over(gamma, targets, reach.accuracy / mass)
        {
            let (tree, error, work) = Tree::expand(gamma, sources, table.reach(reach));
            let (error, work) = (table.error(error, mass), work + table.work(reach.targets));
            return Self { method: Method::Tabulated { table, tree, mass }, error, work };
        }
        Self::expand(kernel, sources, reach)
    }

    /// The values at the given points.
    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match &self.method {
            Method::Polynomial(polynomial) => polynomial.values(x1, x2),
            Method::Gaussian(tree) => tree.values(x1, x2),
            Method::Tabulated { table, tree, mass } => table.values(tree, *mass, x1, x2),
        }
    }

    /// The values where every `x1` meets every `x2`, row by row.
    #[cfg(any(feature = "lab", test))]
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match &self.method {
            Method::Gaussian(tree) => tree.lattice(x1, x2),
            _ => x2.iter().flat_map(|&level| self.values(x1, &vec![level; x1.len()])).collect(),
        }
    }

    /// The gradient at the origin of a polynomial expansion: w under the linear kernel.
    pub fn slope(&self) -> Option<[f64; 2]> {
        match &self.method {
            Method::Polynomial(polynomial) => polynomial.slope(),
            _ => None,
        }
    }
}

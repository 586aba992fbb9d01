//! Feature maps written out, so that φ(x)·φ(z) can be set beside K(x, z).

use super::{Fit, Xy, dot};
use crate::explain::decimal;
use crate::{FeatureMap, Kernel};

/// The largest γ‖x − centre‖² for which the Gaussian's series is summed in full. It then needs 140 degrees.
const SERIES_REACH: f64 = 25.0;

/// One coordinate of φ, at two points.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    /// It is `coefficient` × x₁^powers[0] × x₂^powers[1], and for the Gaussian × e^(−γ‖x‖²).
    /// `None` is the paraboloid's x₁² + x₂².
    pub powers: Option<[u32; 2]>,
    /// See `powers`.
    pub coefficient: f64,
    /// Its value at x and at z.
    pub values: Xy,
}

impl Feature {
    /// Its term of φ(x)·φ(z).
    pub fn product(&self) -> f64 {
        self.values[0] * self.values[1]
    }

    /// Its formula, without the Gaussian's common factor.
    pub fn name(&self) -> String {
        let Some(powers) = self.powers else { return "x₁² + x₂²".into() };
        let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize - '0' as usize);
        let factor = |(name, power): (&str, u32)| match power {
            0 => String::new(),
            1 => name.into(),
            _ => name.chars().chain(power.to_string().chars().filter_map(raised)).collect(),
        };
        let monomial: String = ["x₁", "x₂"].into_iter().zip(powers).map(factor).collect();
        let (plain, square) = (decimal(self.coefficient, 3), self.coefficient.powi(2));
        let is_root = plain.len() > 3
            && (2.0..1000.0).contains(&square.round())
            && (square - square.round()).abs() < 1e-9;
        match if is_root { format!("√{}", square.round()) } else { plain } {
            number if monomial.is_empty() => number,
            number if number == "1" => monomial,
            number => format!("{number}·{monomial}"),
        }
    }

    /// Its total degree.
    pub fn degree(&self) -> u32 {
        self.powers.map_or(2, |[a, b]| a + b)
    }
}

/// φ at two points, by rising degree.
pub struct Features {
    /// The coordinates; for the Gaussian, enough of the infinitely many to reach the last digit.
    pub list: Vec<Feature>,
    /// Under the Gaussian, the place from which x is measured. Any gives the same kernel.
    pub centre: Option<Xy>,
}

impl Features {
    /// `centre` is the middle of the scene, about which the Gaussian's series is shortest.
    pub fn new(kernel: Kernel, points: [Xy; 2], centre: Xy) -> Self {
        let list = match kernel {
            Kernel::Linear => monomials(1.0, 1, 0.0, points),
            Kernel::Polynomial { gamma, degree, coef0 } => monomials(gamma, degree, coef0, points),
            Kernel::Map { map } => mapped(map, points),
            Kernel::Rbf { gamma } => return gaussian(gamma, points, centre),
        };
        Self { list, centre: None }
    }

    /// φ(x)·φ(z), with what is only rounding shown as 0.
    pub fn inner_product(&self) -> f64 {
        let sum: f64 = self.list.iter().map(Feature::product).sum();
        let size: f64 = self.list.iter().map(|feature| feature.product().abs()).sum();
        if sum.abs() <= 1e-13 * size { 0.0 } else { sum }
    }
}

/// Powers of x₁ and x₂ up to a total degree.
fn powers(degree: u32) -> impl Iterator<Item = [u32; 2]> {
    (0..=degree).flat_map(|total| (0..=total).map(move |b| [total - b, b]))
}

/// The multinomial expansion of (γ x·z + coef0)^degree.
fn monomials(gamma: f64, degree: u32, coef0: f64, points: [Xy; 2]) -> Vec<Feature> {
    let factorial = |n: u32| (1..=n).map(f64::from).product::<f64>();
    let feature = |[a, b]: [u32; 2]| {
        let rest = degree - a - b;
        let count = factorial(degree) / (factorial(a) * factorial(b) * factorial(rest));
        let (constant, root) = (count.sqrt() * coef0.sqrt().powi(rest as i32), gamma.sqrt());
        Feature {
            powers: Some([a, b]),
            coefficient: constant * root.powi((a + b) as i32),
            values: points.map(|[p, q]| constant * (root * p).powi(a as i32) * (root * q).powi(b as i32)),
        }
    };
    powers(degree).filter(|[a, b]| coef0 > 0.0 || a + b == degree).map(feature).collect()
}

/// From the Taylor series of e^(2γ x·z): the features are e^(−γ‖x‖²) √((2γ)^(a+b) / a!b!) x₁^a x₂^b.
fn gaussian(gamma: f64, points: [Xy; 2], centre: Xy) -> Features {
    let from = |centre: Xy| points.map(|at| [0, 1].map(|axis| at[axis] - centre[axis]));
    let reach = |centre: Xy| from(centre).map(|x| gamma * dot(x, x)).into_iter().fold(0.0, f64::max);
    let midpoint = [0, 1].map(|axis| points[0][axis].midpoint(points[1][axis]));
    let centre = if reach(centre) <= SERIES_REACH { centre } else { midpoint };
    // By degree, the terms are bounded by a Poisson distribution with this mean. Out of reach, K is below
    // e^−100, and so is every early term.
    let mean = 2.0 * reach(centre);
    let degree = if mean <= 2.0 * SERIES_REACH { (mean + 10.0 * mean.sqrt()) as u32 + 20 } else { 3 };
    let series = |first: f64, t: f64| {
        let mut terms = vec![first];
        (1..=degree)
            .for_each(|a| terms.push(terms[a as usize - 1] * t * (2.0 * gamma / f64::from(a)).sqrt()));
        terms
    };
    let (bare, factors) =
        (series(1.0, 1.0), from(centre).map(|x| x.map(|t| series((-gamma * t * t).exp(), t))));
    let feature = |[a, b]: [u32; 2]| Feature {
        powers: Some([a, b]),
        coefficient: bare[a as usize] * bare[b as usize],
        values: [0, 1].map(|side| factors[side][0][a as usize] * factors[side][1][b as usize]),
    };
    Features { list: powers(degree).map(feature).collect(), centre: Some(centre) }
}

/// The three features of one of the textbook's maps.
fn mapped(map: FeatureMap, points: [Xy; 2]) -> Vec<Feature> {
    let third = match map {
        FeatureMap::Cone => return monomials(1.0, 2, 0.0, points),
        FeatureMap::Paraboloid => None,
        FeatureMap::Saddle => Some([1, 1]),
    };
    let feature =
        |(k, powers)| Feature { powers, coefficient: 1.0, values: points.map(|at| map.features(at)[k]) };
    [Some([1, 0]), Some([0, 1]), third]
        .into_iter()
        .enumerate()
        .map(|pair: (usize, _)| feature(pair))
        .collect()
}

/// The classifier as a flat sheet in a feature space of exactly three dimensions.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// φ is this map, times `factor`.
    pub map: FeatureMap,
    factor: f64,
    /// Σαyφ(x), or 0 if that is only rounding.
    pub w: [f64; 3],
    /// The bias.
    pub b: f64,
}

impl Sheet {
    /// `None` under a kernel with any other number of features.
    pub fn new(fit: &Fit) -> Option<Self> {
        let (map, factor) = match fit.kernel {
            Kernel::Map { map } => (map, 1.0),
            Kernel::Polynomial { gamma, degree: 2, coef0: 0.0 } => (FeatureMap::Cone, gamma),
            _ => return None,
        };
        let (mut sheet, mut size) = (Self { map, factor, w: [0.0; 3], b: fit.b }, [0.0; 3]);
        for member in &fit.members {
            for (axis, z) in sheet.lift(member.input).into_iter().enumerate() {
                sheet.w[axis] += member.weight * z;
                size[axis] += (member.weight * z).abs();
            }
        }
        sheet.w =
            [0, 1, 2].map(|axis| if sheet.w[axis].abs() > 1e-14 * size[axis] { sheet.w[axis] } else { 0.0 });
        Some(sheet)
    }

    /// φ(x).
    pub fn lift(&self, at: Xy) -> [f64; 3] {
        self.map.features(at).map(|z| self.factor * z)
    }

    /// Whether the first two features are x₁ and x₂, so that φ only raises each point.
    pub fn keeps_plane(&self) -> bool {
        self.map != FeatureMap::Cone
    }

    /// The features' formulas, up to the common factor.
    pub fn names(&self) -> [&'static str; 3] {
        match self.map {
            FeatureMap::Paraboloid => ["x₁", "x₂", "x₁² + x₂²"],
            FeatureMap::Saddle => ["x₁", "x₂", "x₁x₂"],
            FeatureMap::Cone => ["x₁²", "√2·x₁x₂", "x₂²"],
        }
    }

    /// w·z + b at a place in feature space.
    pub fn f(&self, z: [f64; 3]) -> f64 {
        dot(self.w, z) + self.b
    }
}

use super::Finite;
use super::Monomials;
use super::real::{Double, Real};
use super::{Expansion, Method, Reach, Sources};

/// Points handled together, so that the compiler vectorises across them.
const BLOCK: usize = 16;

/// An expansion collapsed to the coefficients of its polynomial, so that its cost per point does not
/// depend on the number of support vectors.
pub(super) struct Polynomial {
    scale: f64,
    /// `coefficients[a][b]` multiplies u₁ᵃu₂ᵇ, where u = scale·x.
    coefficients: Vec<Vec<Double>>,
    precise: bool,
}

impl Polynomial {
    pub fn expand(kernel: Finite, sources: &Sources, reach: Reach) -> Expansion {
        let monomials = Monomials::of(kernel);
        let [far1, far2] = [0, 1].map(|axis| reach.bounds.min[axis].abs().max(reach.bounds.max[axis].abs()));
        let largest_term = |k: usize| {
            sources.weight[k].abs() * kernel.value([far1, far2], [sources.x1[k].abs(), sources.x2[k].abs()])
        };
        let size: f64 = (0..sources.weight.len()).map(largest_term).sum();
        let error = f64::EPSILON * (BLOCK / 2 + 2 * monomials.degree + 2) as f64 * size;
        let precise = error > reach.accuracy;
        let sums = if precise {
            moments::<Double>(&monomials, sources)
        } else {
            moments::<f64>(&monomials, sources)
        };
        let mut coefficients: Vec<_> = sums.iter().map(|row| vec![Double::from(0.0); row.len()]).collect();
        for term in &monomials.terms {
            let moment = term.parts().fold(Double::default(), |sum, [a, b]| sum + sums[a][b]);
            term.parts().for_each(|[a, b]| coefficients[a][b] = term.weight * moment);
        }
        let operations = sources.weight.len() / BLOCK / 2 + 2 * monomials.degree + 4;
        let terms = (monomials.degree + 1) * (monomials.degree + 2) / 2;
        Expansion {
            method: Method::Polynomial(Self { scale: monomials.scale, coefficients, precise }),
            error: if precise { Double::EPSILON * operations as f64 * size } else { error },
            work: (3 * sources.weight.len() + reach.targets) as u64
                * (8 + terms as u64 * if precise { Double::COST } else { 1 })
                / 2,
        }
    }

    pub fn slope(&self) -> [f64; 2] {
        [self.coefficients[1][0], self.coefficients[0][1]]
            .map(|coefficient| coefficient.rounded() * self.scale)
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let horner = if self.precise { horner::<Double> } else { horner::<f64> };
        horner(&self.coefficients, self.scale, x1, x2)
    }
}

/// The values of a polynomial whose `coefficients[a][b]` multiplies (scale·x₁)ᵃ(scale·x₂)ᵇ.
pub(in crate::solver) fn horner<T: Real>(
    coefficients: &[Vec<Double>],
    scale: f64,
    x1: &[f64],
    x2: &[f64],
) -> Vec<f64> {
    let mut values = Vec::with_capacity(x1.len() + BLOCK);
    for (x1, x2) in x1.chunks(BLOCK).zip(x2.chunks(BLOCK)) {
        let (u1, u2) = (block(x1, scale), block(x2, scale));
        let mut outer = [T::from(0.0); BLOCK];
        for row in coefficients.iter().rev() {
            let mut inner = [T::narrowed(row[row.len() - 1]); BLOCK];
            for &coefficient in row.iter().rev().skip(1) {
                (0..BLOCK).for_each(|k| inner[k] = inner[k] * u2[k] + T::narrowed(coefficient));
            }
            (0..BLOCK).for_each(|k| outer[k] = outer[k] * u1[k] + inner[k]);
        }
        values.extend(outer.map(T::rounded));
    }
    values.truncate(x1.len());
    values
}

/// Up to a block of values, scaled and padded with zeros.
#[inline(always)]
fn block(values: &[f64], scale: f64) -> [f64; BLOCK] {
    let mut all = [0.0; BLOCK];
    match <&[f64; BLOCK]>::try_from(values) {
        Ok(whole) => all = *whole,
        Err(_) => all[..values.len()].copy_from_slice(values),
    }
    all.map(|value| value * scale)
}

/// Σ αy·u₁ᵃu₂ᵇ for every a + b up to the degree. Blocks are added up in double-double, so the error
/// does not grow with their number.
fn moments<T: Real>(monomials: &Monomials, sources: &Sources) -> Vec<Vec<Double>> {
    let mut sums: Vec<_> = (1..=monomials.degree + 1).rev().map(|n| vec![Double::from(0.0); n]).collect();
    let points = sources.x1.chunks(BLOCK).zip(sources.x2.chunks(BLOCK));
    for (weight, (x1, x2)) in sources.weight.chunks(BLOCK).zip(points) {
        let (u1, u2) = (block(x1, monomials.scale), block(x2, monomials.scale));
        let mut outer = block(weight, 1.0).map(T::from);
        for row in &mut sums {
            let mut inner = outer;
            for sum in row {
                let quarter = |k: usize| (inner[k] + inner[k + 4]) + (inner[k + 8] + inner[k + 12]);
                *sum = *sum + ((quarter(0) + quarter(2)) + (quarter(1) + quarter(3))).widened();
                (0..BLOCK).for_each(|k| inner[k] = inner[k] * u2[k]);
            }
            (0..BLOCK).for_each(|k| outer[k] = outer[k] * u1[k]);
        }
    }
    sums
}

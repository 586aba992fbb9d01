use super::Finite;
use super::Monomials;
use super::real::{Double, Real};
use super::{Expansion, Method, Reach, Sources};

/// Points handled together, so that the compiler vectorises across them.
const BLOCK: usize = 16;

/// A sum under a kernel with finitely many features.
pub(super) enum Polynomial {
    /// Collapsed to the coefficients of its polynomial, so that its cost per point does not depend on the
    /// number of support vectors. `coefficients[a][b]` multiplies u₁ᵃu₂ᵇ, where u = scale·x.
    Monomials { scale: f64, coefficients: Vec<Vec<Double>>, precise: bool },
    /// Term by term, which is quicker for a few support vectors under a high degree.
    Powers { gamma: f64, degree: u32, coef0: f64, terms: Vec<[f64; 3]> },
}

impl Polynomial {
    pub fn expand(kernel: Finite, sources: &Sources, reach: Reach) -> Expansion {
        let [far1, far2] = [0, 1].map(|axis| reach.bounds.min[axis].abs().max(reach.bounds.max[axis].abs()));
        let largest_term = |k: usize| {
            sources.weight[k].abs() * kernel.value([far1, far2], [sources.x1[k].abs(), sources.x2[k].abs()])
        };
        let size: f64 = (0..sources.weight.len()).map(largest_term).sum();
        if let Some(powers) = Self::by_powers(kernel, sources, size, reach) {
            return powers;
        }
        let monomials = Monomials::of(kernel);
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
            method: Method::Polynomial(Self::Monomials { scale: monomials.scale, coefficients, precise }),
            error: if precise { Double::EPSILON * operations as f64 * size } else { error },
            work: (3 * sources.weight.len() + reach.targets) as u64
                * (8 + terms as u64 * if precise { Double::COST } else { 1 })
                / 2,
        }
    }

    /// `size` bounds the sum of the terms' absolute values.
    fn by_powers(kernel: Finite, sources: &Sources, size: f64, reach: Reach) -> Option<Expansion> {
        let Finite::Power { gamma, degree: degree @ 2.., coef0 } = kernel else { return None };
        let (count, operations) = (sources.weight.len(), 4 + degree.ilog2() as usize);
        // The base is rounded four times and the power amplifies that by the degree, then the sum adds to it.
        let error = f64::EPSILON * (3 * degree as usize + count + 1) as f64 * size;
        let is_quicker = count * operations < ((degree + 1) * (degree + 2) / 2) as usize;
        (is_quicker && error <= reach.accuracy).then(|| {
            let terms = (0..count).map(|k| [sources.x1[k], sources.x2[k], sources.weight[k]]).collect();
            let method = Method::Polynomial(Self::Powers { gamma, degree, coef0, terms });
            Expansion { method, error, work: (reach.targets * (4 + count * operations / 2)) as u64 }
        })
    }

    /// The gradient at the origin, if the sum has been collapsed, as a linear one always is.
    pub fn slope(&self) -> Option<[f64; 2]> {
        let Self::Monomials { scale, coefficients, .. } = self else { return None };
        Some([coefficients[1][0], coefficients[0][1]].map(|coefficient| coefficient.rounded() * scale))
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match *self {
            // A plane has too few terms to pay for the blocks.
            Self::Monomials { scale, ref coefficients, precise: false } if coefficients.len() == 2 => {
                let [constant, up, across] =
                    [[0, 0], [0, 1], [1, 0]].map(|[a, b]| coefficients[a][b].rounded());
                x1.iter().zip(x2).map(|(a, b)| across * (a * scale) + (up * (b * scale) + constant)).collect()
            }
            Self::Monomials { scale, ref coefficients, precise } => {
                (if precise { horner::<Double> } else { horner::<f64> })(coefficients, scale, x1, x2)
            }
            Self::Powers { gamma, degree, coef0, ref terms } => by_blocks(x1, x2, 1.0, |u1, u2| {
                let mut sums = [0.0; BLOCK];
                for &[a, b, weight] in terms {
                    let base: [f64; BLOCK] = std::array::from_fn(|k| gamma * (a * u1[k] + b * u2[k]) + coef0);
                    let mut power = base;
                    for bit in (0..degree.ilog2()).rev() {
                        (0..BLOCK).for_each(|k| power[k] *= power[k]);
                        if degree >> bit & 1 == 1 {
                            (0..BLOCK).for_each(|k| power[k] *= base[k]);
                        }
                    }
                    (0..BLOCK).for_each(|k| sums[k] += weight * power[k]);
                }
                sums
            }),
        }
    }
}

/// The values of a function that takes a block of scaled points at a time.
#[inline(always)]
fn by_blocks(
    x1: &[f64],
    x2: &[f64],
    scale: f64,
    at: impl Fn([f64; BLOCK], [f64; BLOCK]) -> [f64; BLOCK],
) -> Vec<f64> {
    let mut values = Vec::with_capacity(x1.len() + BLOCK);
    for (x1, x2) in x1.chunks(BLOCK).zip(x2.chunks(BLOCK)) {
        values.extend_from_slice(&at(block(x1, scale), block(x2, scale)));
    }
    values.truncate(x1.len());
    values
}

/// The values of a polynomial whose `coefficients[a][b]` multiplies (scale·x₁)ᵃ(scale·x₂)ᵇ.
pub(in crate::solver) fn horner<T: Real>(
    coefficients: &[Vec<Double>],
    scale: f64,
    x1: &[f64],
    x2: &[f64],
) -> Vec<f64> {
    by_blocks(x1, x2, scale, |u1, u2| {
        let mut outer = [T::from(0.0); BLOCK];
        for row in coefficients.iter().rev() {
            let mut inner = [T::narrowed(row[row.len() - 1]); BLOCK];
            for &coefficient in row.iter().rev().skip(1) {
                (0..BLOCK).for_each(|k| inner[k] = inner[k] * u2[k] + T::narrowed(coefficient));
            }
            (0..BLOCK).for_each(|k| outer[k] = outer[k] * u1[k] + inner[k]);
        }
        outer.map(T::rounded)
    })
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

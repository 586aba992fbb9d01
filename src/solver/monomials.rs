use super::kernel::Power;
use super::real::{Double, Real};

/// A polynomial kernel written out: K(x,z) = Σ weight · (u₁ᵃu₂ᵇ)(v₁ᵃv₂ᵇ), where u = scale·x and
/// v = scale·z. The scale is a power of two near √γ, so it is exact and no power overflows.
#[derive(Clone, Debug)]
pub(super) struct Monomials {
    pub scale: f64,
    pub degree: usize,
    /// Those with a positive weight, the constant first if it has one.
    pub terms: Vec<Monomial>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Monomial {
    pub powers: [usize; 2],
    pub weight: Double,
}

impl Monomials {
    pub fn of(power: Power) -> Self {
        let scale = 2f64.powi((power.gamma.log2() / 2.0).round() as i32);
        let degree = power.degree as usize;
        let raised = |base: f64| powers(Double::from(base), degree).collect::<Vec<_>>();
        let (gammas, coef0s) = (raised(power.gamma / scale / scale), raised(power.coef0));
        let choose = |n: usize, k: usize| (0..k).fold(1, |product, i| product * (n - i) / (i + 1)) as f64;
        let terms = (0..=degree)
            .flat_map(|total| (0..=total).map(move |b| (total, b)))
            .map(|(total, b)| Monomial {
                powers: [total - b, b],
                weight: gammas[total] * coef0s[degree - total] * (choose(degree, total) * choose(total, b)),
            })
            .filter(|term| term.weight.rounded() > 0.0)
            .collect();
        Self { scale, degree, terms }
    }

    /// The terms that differ from point to point. The constant only shifts b.
    pub fn varying(&self) -> impl Iterator<Item = &Monomial> {
        self.terms.iter().filter(|term| term.powers != [0, 0])
    }

    /// One column for each varying term, such that K(x,z) is the dot product of two rows plus a constant.
    pub fn features<T: Real>(&self, x1: &[f64], x2: &[f64]) -> Vec<Vec<T>> {
        let column = |term: &Monomial| {
            let mut values = vec![T::narrowed(term.weight).sqrt(); x1.len()];
            for (axis, power) in [x1, x2].into_iter().zip(term.powers) {
                for _ in 0..power {
                    values.iter_mut().zip(axis).for_each(|(value, x)| *value = *value * (x * self.scale));
                }
            }
            values
        };
        self.varying().map(column).collect()
    }
}

/// base⁰ to base^degree.
pub(super) fn powers<T: Real>(base: T, degree: usize) -> impl Iterator<Item = T> {
    std::iter::successors(Some(T::from(1.0)), move |&power| Some(power * base)).take(degree + 1)
}

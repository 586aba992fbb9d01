use super::Finite;
use crate::solver::numeric::real::{Double, Real, add_scaled};

/// A polynomial kernel written out: K(x,z) = Σ weight · (u₁ᵃu₂ᵇ)(v₁ᵃv₂ᵇ), where u = scale·x and
/// v = scale·z. The scale is a power of two near √γ, so it is exact and no power overflows.
#[derive(Clone, Debug)]
pub(crate) struct Monomials {
    pub scale: f64,
    pub degree: usize,
    /// Those with a positive weight, the constant first if it has one.
    pub terms: Vec<Monomial>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Monomial {
    pub powers: [usize; 2],
    pub weight: Double,
    /// Whether the feature also has the monomial with its powers swapped, as x₁² + x₂² does.
    pub symmetric: bool,
}

impl Monomial {
    /// The powers of each monomial that the feature sums.
    pub fn parts(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        let [a, b] = self.powers;
        [[a, b], [b, a]].into_iter().take(1 + usize::from(self.symmetric))
    }
}

impl Monomials {
    pub fn of(kernel: Finite) -> Self {
        let map = |third: [usize; 2], symmetric: bool| {
            let term = |(powers, symmetric)| Monomial { powers, weight: 1.0.into(), symmetric };
            let terms = [([1, 0], false), ([0, 1], false), (third, symmetric)].map(term).to_vec();
            Self { scale: 1.0, degree: 2, terms }
        };
        match kernel {
            Finite::Power { gamma, degree, coef0 } => Self::binomial(gamma, degree as usize, coef0),
            Finite::Paraboloid => map([2, 0], true),
            Finite::Saddle => map([1, 1], false),
        }
    }

    /// (γ x·z + coef0)^degree, by the multinomial theorem.
    fn binomial(gamma: f64, degree: usize, coef0: f64) -> Self {
        let scale = 2f64.powi((gamma.log2() / 2.0).round() as i32);
        let raised = |base: f64| powers(Double::from(base), degree).collect::<Vec<_>>();
        let (gammas, coef0s) = (raised(gamma / scale / scale), raised(coef0));
        let mut choose = vec![vec![1.0]];
        for row in 0..degree {
            let inner = choose[row].windows(2).map(|two| two[0] + two[1]);
            choose.push([1.0].into_iter().chain(inner).chain([1.0]).collect());
        }
        let terms = (0..=degree)
            .flat_map(|total| (0..=total).map(move |b| (total, b)))
            .map(|(total, b)| Monomial {
                powers: [total - b, b],
                weight: gammas[total] * coef0s[degree - total] * (choose[degree][total] * choose[total][b]),
                symmetric: false,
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
        let monomial = |weight: Double, powers: [usize; 2]| {
            let mut values = vec![T::narrowed(weight).sqrt(); x1.len()];
            for (axis, power) in [x1, x2].into_iter().zip(powers) {
                for _ in 0..power {
                    values.iter_mut().zip(axis).for_each(|(value, x)| *value = *value * (x * self.scale));
                }
            }
            values
        };
        let column = |term: &Monomial| {
            let mut values = monomial(term.weight, term.powers);
            for powers in term.parts().skip(1) {
                add_scaled(&mut values, 1.0.into(), &monomial(term.weight, powers));
            }
            values
        };
        self.varying().map(column).collect()
    }
}

/// base⁰ to base^degree.
pub(crate) fn powers<T: Real>(base: T, degree: usize) -> impl Iterator<Item = T> {
    std::iter::successors(Some(T::from(1.0)), move |&power| Some(power * base)).take(degree + 1)
}

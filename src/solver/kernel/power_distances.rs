//! Squared feature-space distances under (γ x·z + coef0)^d, in O(log d) and not the O(d²) of its features.
//!
//! Let X = (√γ x, √coef0), so that K(x,z) = (X·Z)^d, and let p = ‖X‖ and q = ‖Z‖. Then
//!
//! K(x,x) + K(z,z) − 2K(x,z) = (p^d − q^d)² + 2((pq)^d − (X·Z)^d).
//!
//! The left side cancels when x is near z. On the right, p − q comes from x − z, pq − |X·Z| from Lagrange's
//! identity, and a difference of powers from the difference of their bases, so nothing does.

use crate::solver::numeric::real::Real;

/// Points handled together, so that the compiler vectorises across them.
const BLOCK: usize = 4;

pub(crate) struct PowerDistances<T> {
    gamma: f64,
    degree: u32,
    coef0: f64,
    /// Whole blocks of the two coordinates, and of ‖X‖.
    x1: Vec<f64>,
    x2: Vec<f64>,
    norms: Vec<T>,
}

/// u^d − v^d and v^d, given u, v and u − v, by repeated squaring. The bases are not negative.
#[inline(always)]
fn power_gap<T: Real, const N: usize>(u: [T; N], v: [T; N], gap: [T; N], degree: u32) -> ([T; N], [T; N]) {
    let (mut high, mut low, mut difference) = (u, v, gap);
    for bit in (0..degree.ilog2()).rev() {
        for k in 0..N {
            (difference[k], high[k], low[k]) =
                (difference[k] * (high[k] + low[k]), high[k] * high[k], low[k] * low[k]);
        }
        if degree >> bit & 1 == 1 {
            for k in 0..N {
                (difference[k], high[k], low[k]) =
                    (difference[k] * u[k] + low[k] * gap[k], high[k] * u[k], low[k] * v[k]);
            }
        }
    }
    (difference, low)
}

impl<T: Real> PowerDistances<T> {
    /// The coordinates are whole vectors of four.
    pub fn new(gamma: f64, degree: u32, coef0: f64, [x1, x2]: [Vec<f64>; 2]) -> Self {
        let norm = |(&a, &b): (&f64, &f64)| ((T::from(a) * a + T::from(b) * b) * gamma + coef0.into()).sqrt();
        Self { gamma, degree, coef0, norms: x1.iter().zip(&x2).map(norm).collect(), x1, x2 }
    }

    /// The number of features, without a constant one.
    pub fn dimension(&self) -> usize {
        let degree = self.degree as usize;
        if self.coef0 > 0.0 { degree * (degree + 3) / 2 } else { degree + 1 }
    }

    /// ‖X‖² − ‖Z‖².
    #[inline(always)]
    fn square_gap(&self, [a, b]: [f64; 2], [r, s]: [f64; 2]) -> T {
        let along = |x: f64, z: f64| (T::from(x) - z.into()) * (T::from(x) + z.into());
        (along(a, r) + along(b, s)) * self.gamma
    }

    /// Kᵢᵢ − Kⱼⱼ.
    pub fn diagonal_gap(&self, i: usize, j: usize) -> T {
        let [p, q] = [i, j].map(|k| [self.norms[k] * self.norms[k]]);
        power_gap(p, q, [self.square_gap([self.x1[i], self.x2[i]], [self.x1[j], self.x2[j]])], self.degree).0
            [0]
    }

    /// The squared distance from point `i` to each point.
    pub fn fill_row(&self, i: usize, row: &mut [T]) {
        let (a, b, p, tiny) = (self.x1[i], self.x2[i], self.norms[i], T::from(f64::MIN_POSITIVE));
        let points = self.x1.as_chunks::<BLOCK>().0.iter().zip(self.x2.as_chunks::<BLOCK>().0);
        // Under an odd degree, the power of a negative X·Z adds to the distance.
        let if_opposed = if self.degree % 2 == 1 { 4.0 } else { 0.0 };
        for ((out, (r, s)), &q) in
            row.as_chunks_mut::<BLOCK>().0.iter_mut().zip(points).zip(self.norms.as_chunks::<BLOCK>().0)
        {
            let [mut norm_gap, mut product, mut dot, mut dot_gap] = [[T::default(); BLOCK]; 4];
            for k in 0..BLOCK {
                let (across, up) = (T::from(r[k]) - a.into(), T::from(s[k]) - b.into());
                let cross = (up * a - across * b) * self.gamma;
                norm_gap[k] = self.square_gap([a, b], [r[k], s[k]]) / (p + q[k] + tiny);
                product[k] = p * q[k];
                dot[k] = (T::from(a) * r[k] + T::from(b) * s[k]) * self.gamma + self.coef0.into();
                let area = cross * cross + (across * across + up * up) * self.gamma * self.coef0;
                dot_gap[k] = area / (product[k] + dot[k].abs() + tiny);
            }
            let radial = power_gap([p; BLOCK], q, norm_gap, self.degree).0;
            let (angular, kernel) = power_gap(product, dot.map(T::abs), dot_gap, self.degree);
            for k in 0..BLOCK {
                let opposed = kernel[k] * if dot[k].rounded() < 0.0 { if_opposed } else { 0.0 };
                out[k] = radial[k] * radial[k] + angular[k] * 2.0 + opposed;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::kernel::{Finite, Monomials};
    use crate::solver::numeric::real::Double;

    #[test]
    fn they_are_the_distances_between_the_features_however_near_the_points() {
        let x1 = vec![1.3, 1.3, -2.1 + 1e-9, -2.1, 0.0, 40.0, -1.3, 0.7];
        let x2 = vec![-0.4, -0.4, 0.9 + 3e-9, 0.9, 0.0, 25.0, 0.4, 2.2];
        for (degree, coef0) in (1..=20).flat_map(|degree| [(degree, 0.0), (degree, 0.6)]) {
            let kernel = Finite::Power { gamma: 0.3, degree, coef0 };
            let features = Monomials::of(kernel).features::<Double>(&x1, &x2);
            let distances = PowerDistances::<f64>::new(0.3, degree, coef0, [x1.clone(), x2.clone()]);
            assert_eq!(distances.dimension(), features.len());
            for i in 0..8 {
                let mut row = [0.0; 8];
                distances.fill_row(i, &mut row);
                for (j, got) in row.into_iter().enumerate() {
                    let sum = |sign: f64| {
                        features.iter().map(|x| ((x[i] - x[j]) * (x[i] + x[j] * sign)).rounded()).sum::<f64>()
                    };
                    assert!(
                        (got - sum(-1.0)).abs() <= 1e-13 * sum(-1.0),
                        "degree {degree}, points {i} and {j}"
                    );
                    assert!(
                        (distances.diagonal_gap(i, j) - sum(1.0)).abs() <= 1e-12 * sum(1.0).abs() + 1e-20
                    );
                }
            }
        }
    }
}

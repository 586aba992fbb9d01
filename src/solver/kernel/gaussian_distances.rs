//! Squared distances in a Gaussian's feature space, 2 − 2K, in f32 throughout.

use wide::{f32x4, f64x4};

use crate::solver::numeric::Points;
use crate::solver::numeric::lanes::{narrowed, split_halvings, vectors, widened};

/// The factor on lengths that makes the Gaussian 2^(−distance²).
pub(crate) fn halving_scale(gamma: f64) -> f64 {
    gamma.sqrt() * std::f64::consts::LOG2_E.sqrt()
}

/// A set of points, prepared for finding the distances from one of them to all.
pub(crate) struct RoughDistances {
    /// On each axis the nearest f32 and the remainder, after [`halving_scale`]. With the remainder,
    /// neighbours far from the origin keep the digits of their difference.
    points: Vec<[[f32x4; 2]; 2]>,
}

impl RoughDistances {
    /// The widest set, in units of 1/√γ, whose coordinates two f32 can hold to a thousandth of that unit.
    pub const WIDEST: f64 = 1e11;

    pub fn new(gamma: f64, points: &Points) -> Self {
        let scale = halving_scale(gamma);
        let [x1, x2] = [0, 1].map(|axis| {
            let origin = 0f64.max(points.bounds.min[axis]).min(points.bounds.max[axis]);
            let mut places = Vec::from_iter(points.axes()[axis].iter().map(|x| (x - origin) * scale));
            places.resize(points.len().next_multiple_of(8), 0.0);
            places
        });
        let split = |x: f64x4| [narrowed(x), narrowed(x - widened(narrowed(x)))];
        Self { points: vectors(&x1).zip(vectors(&x2)).map(|(a, b)| [split(a), split(b)]).collect() }
    }

    /// The distances from point `i`, four at a time, padded to a multiple of eight.
    #[inline(always)]
    pub fn row(&self, i: usize) -> Vec<[f32; 4]> {
        let own = self.points[i / 4].map(|axis| axis.map(|part| f32x4::splat(part.as_array()[i % 4])));
        let squared = |four: &[[f32x4; 2]; 2]| {
            let [a, b] = [0, 1].map(|axis| (four[axis][0] - own[axis][0]) + (four[axis][1] - own[axis][1]));
            (a * a + b * b).to_array()
        };
        // Two short loops are quicker than one long chain of dependent steps.
        let mut row: Vec<[f32; 4]> = self.points.iter().map(squared).collect();
        for four in &mut row {
            let (scale, fraction) = split_halvings((*four).into());
            *four = ((2.0 - (scale + scale)) - (scale + scale) * fraction).to_array();
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_keep_their_digits_however_near_the_points_and_far_the_origin() {
        for offset in [0.0, -300.0, 1e4] {
            let mut x1 =
                Vec::from_iter((0..1000).map(|step| offset + 10f64.powf(f64::from(step) * 5e-3 - 3.0)));
            x1.extend([offset, 0.0]);
            let points = Points::new(x1.clone(), vec![7.0; x1.len()]);
            let distances = RoughDistances::new(0.5, &points);
            for (got, x) in distances.row(1000).into_iter().flatten().zip(&x1) {
                let want = -2.0 * (-0.5 * (x - offset).powi(2)).exp_m1();
                assert!((f64::from(got) - want).abs() <= 4.0 * f64::from(f32::EPSILON) * want, "at {x}");
            }
        }
    }
}

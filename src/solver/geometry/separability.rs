//! Two classes can be separated exactly when their convex hulls do not meet in feature space.

use super::cone::Columns;
use crate::solver::kernel::{Family, Kernel};
use crate::solver::numeric::Points;

/// Weights on points, summing to 1 in each class, whose two weighted means coincide in feature space.
pub(crate) type Witness = Vec<(usize, f64)>;

/// How far a witness's sums may be from 1, and its means from each other relative to their size. A true
/// witness misses by rounding alone, which is far less.
const SLACK: f64 = 1e-7;

/// A checked witness, if one is found. Hulls count as meeting when only the rounding of the coordinates to
/// f64 parts them.
pub(in crate::solver) fn find_witness(points: &Points, y: &[i8], kernel: Kernel) -> Option<Witness> {
    let Family::Finite(kernel) = kernel.family() else {
        // Gaussian features of distinct points are independent, so only a shared place can be in the way.
        return shared_place(points, y);
    };
    let columns = Columns::new(points, kernel, |k| f64::from(y[k]));
    checked(&columns, y, columns.null_combination(0)?).or_else(|| shared_place(points, y))
}

/// The witness that a vanishing combination of columns stands for, if it really is one.
fn checked(columns: &Columns, y: &[i8], mut weights: Witness) -> Option<Witness> {
    weights.retain(|&(_, weight)| weight > 0.0);
    let vanishes =
        columns.length_of(&weights) <= SLACK * weights.iter().map(|&(_, weight)| weight).sum::<f64>();
    weights.iter_mut().for_each(|(k, weight)| *weight *= columns.factor[*k].abs());
    let half = weights.iter().map(|&(_, weight)| weight).sum::<f64>() / 2.0;
    weights.iter_mut().for_each(|(_, weight)| *weight /= half);
    weights.retain(|&(_, weight)| weight > 0.0);
    weights.sort_unstable_by_key(|&(k, _)| k);
    let positive: f64 = weights.iter().filter(|&&(k, _)| y[k] > 0).map(|&(_, weight)| weight).sum();
    (vanishes && (positive - 1.0).abs() <= SLACK).then_some(weights)
}

/// Two points of opposite classes at one place.
fn shared_place(points: &Points, y: &[i8]) -> Option<Witness> {
    points.coincident().into_iter().find_map(|place| {
        let other = *place.iter().find(|&&k| y[k] != y[place[0]])?;
        Some(vec![(place[0], 1.0), (other, 1.0)])
    })
}

/// Rough nanoseconds that [`find_witness`] takes on classes that overlap.
#[cfg(feature = "lab")]
pub(in crate::solver) fn search_work(points: usize, kernel: Kernel) -> u64 {
    let points = points as u64;
    let Family::Finite(kernel) = kernel.family() else { return 100 * points };
    let terms = u64::from((kernel.degree() + 1) * (kernel.degree() + 2) / 2);
    50 * points * terms + 40 * terms * terms * terms.min(points / 4)
}

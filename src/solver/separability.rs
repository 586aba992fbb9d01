use super::Problem;
use super::cone::Columns;
use super::kernel::Family;

/// Weights, summing to 1 in each class, at which the classes' hulls meet in feature space. Hulls count
/// as meeting when only the rounding of the coordinates to f64 parts them.
pub(super) fn find_witness(problem: &Problem) -> Option<Vec<(usize, f64)>> {
    let y = problem.y();
    let Family::Power(power) = problem.kernel().family() else {
        // Gaussian features of distinct points are independent, so only a shared place can be in the way.
        let clash = coincident(problem).into_iter().find(|&[i, j]| y[i] != y[j])?;
        return Some(clash.map(|k| (k, 1.0)).to_vec());
    };
    let columns = Columns::new(problem, power, |k| f64::from(y[k]));
    let mut weights = columns.null_combination(0)?;
    weights.iter_mut().for_each(|(k, weight)| *weight *= columns.factor[*k].abs());
    let half = weights.iter().map(|&(_, weight)| weight).sum::<f64>() / 2.0;
    weights.iter_mut().for_each(|(_, weight)| *weight /= half);
    weights.retain(|&(_, weight)| weight > 0.0);
    weights.sort_unstable_by_key(|&(k, _)| k);
    Some(weights)
}

/// Rough nanoseconds that [`find_witness`] takes on classes that overlap.
#[cfg(feature = "lab")]
pub(super) fn search_work(problem: &Problem) -> u64 {
    let points = problem.len() as u64;
    let Family::Power(power) = problem.kernel().family() else { return 100 * points };
    let terms = u64::from((power.degree + 1) * (power.degree + 2) / 2);
    50 * points * terms + 40 * terms * terms * terms.min(points / 4)
}

/// Pairs of points at one place: enough of them to chain each group together.
pub(super) fn coincident(problem: &Problem) -> Vec<[usize; 2]> {
    // Adding zero makes −0 and 0 one key.
    let mut places: Vec<_> =
        (0..problem.len()).map(|k| (problem.point(k).map(|x| (x + 0.0).to_bits()), k)).collect();
    places.sort_unstable();
    places.windows(2).filter(|two| two[0].0 == two[1].0).map(|two| [two[0].1, two[1].1]).collect()
}

//! The two rules that look at every point. Ties go to the lowest index.

use wide::f64x4;

use crate::solver::numeric::lanes::{first_reaching, vectors};
use crate::solver::smo::iterate::Iterate;

/// Scores this close, relatively, differ only by rounding. Counting them as ties gives the pairs that
/// exact arithmetic gives.
const TIE: f64 = 1e-9;

/// The point that most wants yα to rise.
#[inline]
fn most_violating(iterate: &Iterate) -> Option<usize> {
    let gradients =
        vectors(&iterate.gradient).zip(vectors(&iterate.rise_mask)).map(|(gradient, mask)| gradient + mask);
    first_reaching(gradients, iterate.floor - TIE * iterate.violation().abs())
}

pub(in crate::solver) fn max_violating(iterate: &Iterate) -> Option<[usize; 2]> {
    let gradients = vectors(&iterate.gradient)
        .zip(vectors(&iterate.fall_mask))
        .map(|(gradient, mask)| -(gradient + mask));
    Some([
        most_violating(iterate)?,
        first_reaching(gradients, -iterate.ceiling - TIE * iterate.violation().abs())?,
    ])
}

/// The partner is the one whose unclipped gain, (Eᵢ − Eⱼ)²/2η, is greatest.
#[inline]
pub(in crate::solver) fn second_order(iterate: &mut Iterate) -> Option<[usize; 2]> {
    let i = most_violating(iterate)?;
    let (own, mut best) = (f64x4::splat(iterate.gradient[i]), f64x4::ZERO);
    let partners =
        vectors(&iterate.gradient).zip(vectors(&iterate.fall_mask)).zip(vectors(iterate.rows.row(i)));
    for (out, ((gradient, mask), eta)) in iterate.scores.as_chunks_mut().0.iter_mut().zip(partners) {
        let slope = (own - (gradient + mask)).fast_max(f64x4::ZERO);
        let score = slope * slope / (eta + f64::MIN_POSITIVE);
        best = best.fast_max(score);
        *out = score.to_array();
    }
    let best = best.fast_reduce_max();
    Some([i, first_reaching(vectors(&iterate.scores), best * (1.0 - TIE)).filter(|_| best > 0.0)?])
}

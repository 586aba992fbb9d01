//! The two rules that look at every point. Ties go to the lowest index.

use wide::f64x4;

use crate::solver::dual::Dual;
use crate::solver::lanes::{first_reaching, vectors};

/// Scores this close, relatively, differ only by rounding. Counting them as ties gives the pairs that
/// exact arithmetic gives.
const TIE: f64 = 1e-9;

/// The point that most wants yα to rise.
#[inline]
fn most_violating(dual: &Dual) -> Option<usize> {
    let pulls = vectors(&dual.pull).zip(vectors(&dual.rise_mask)).map(|(pull, mask)| pull + mask);
    first_reaching(pulls, dual.floor - TIE * dual.violation().abs())
}

pub(in crate::solver) fn max_violating(dual: &Dual) -> Option<[usize; 2]> {
    let pulls = vectors(&dual.pull).zip(vectors(&dual.fall_mask)).map(|(pull, mask)| -(pull + mask));
    Some([most_violating(dual)?, first_reaching(pulls, -dual.ceiling - TIE * dual.violation().abs())?])
}

/// The partner is the one whose unclipped gain, (Eᵢ − Eⱼ)²/2η, is greatest.
#[inline]
pub(in crate::solver) fn second_order(dual: &mut Dual) -> Option<[usize; 2]> {
    let i = most_violating(dual)?;
    let (own, mut best) = (f64x4::splat(dual.pull[i]), f64x4::ZERO);
    let partners = vectors(&dual.pull).zip(vectors(&dual.fall_mask)).zip(vectors(dual.rows.row(i)));
    for (out, ((pull, mask), eta)) in dual.scores.as_chunks_mut().0.iter_mut().zip(partners) {
        let slope = (own - (pull + mask)).fast_max(f64x4::ZERO);
        let score = slope * slope / (eta + f64::MIN_POSITIVE);
        best = best.fast_max(score);
        *out = score.to_array();
    }
    let best = best.fast_reduce_max();
    Some([i, first_reaching(vectors(&dual.scores), best * (1.0 - TIE)).filter(|_| best > 0.0)?])
}

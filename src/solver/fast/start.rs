//! Where Solve starts when there is no earlier α.

use super::decomposition::{Decomposition, ROUGH, Solution};
use super::effort::{Effort, Progress};
use super::{multilevel, primal};
use crate::solver::dual::{DualProblem, POLISHED};
use crate::solver::expansion::Reach;
use crate::solver::kernel::Kernel;
use crate::solver::numeric::gather;

/// The violation, in margins, to which a stand-in of up to `COARSE` variables is solved. Merging or sampling moves f
/// by about this much anyway. That error falls with a group's area, so a larger stand-in is solved more closely in
/// proportion: what it leaves undone would take the next level four times the moves.
const ROUGHLY: f64 = 0.3;
const COARSE: f64 = 300.0;

/// The sizes of the sample that is tried as a start, and of the one that it is checked on.
const SAMPLED: usize = 32;
const CHECKED: usize = 256;

/// An α that is nearly right, except along the margin.
pub(super) struct Guess {
    /// Within its bounds, but not yet balanced.
    pub alpha: Vec<f64>,
    /// How far each variable will be from its margin. The f of this α is no guide to that.
    pub distance: Vec<f64>,
    /// How many of the nearest are in doubt, if that is known.
    pub band: Option<usize>,
}

pub(super) fn solve(
    mut method: Decomposition,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    let alpha = start(&mut method, effort, report).unwrap_or_else(|| method.dual.start());
    method.run_from(alpha, effort, report)
}

/// Solves a smaller problem that stands in for another.
pub(super) fn solve_roughly(
    dual: &DualProblem,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    let margins = ROUGHLY * (COARSE / dual.len() as f64).min(1.0);
    let enough = (margins * dual.precision().scale).max(2.0 * dual.tolerance());
    solve(Decomposition::new(dual, enough), effort, report)
}

/// The first of the starts that suits the problem, from the cheapest up.
fn start(
    method: &mut Decomposition,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Option<Vec<f64>> {
    let dual = method.dual;
    if effort.is_spent() || dual.point_count() <= POLISHED {
        return None;
    }
    if let Some(alpha) = isolated(dual).or_else(|| sampled(dual, effort)) {
        return Some(alpha);
    }
    // Where the primal has failed, it would fail on the merged problems too.
    let guess = if dual.is_clustered() { None } else { primal::guess(dual, effort) };
    let Guess { mut alpha, distance, band } = guess.or_else(|| multilevel::guess(method, effort, report))?;
    dual.rebalance(&mut alpha);
    if !effort.is_spent() {
        method.working.band = band.unwrap_or(method.working.band);
        let members = method.working.follow(dual, &alpha, distance);
        let points = &members.points;
        let reach =
            Reach { bounds: dual.bounds(), targets: points.len(), accuracy: ROUGH * dual.precision().scale };
        let f = dual.expansion(&alpha, reach);
        effort.work += f.work;
        let values = f.values(&gather(dual.x1(), points), &gather(dual.x2(), points));
        let gradient = points.iter().zip(values).map(|(&k, f)| dual.target()[k] - f).collect();
        method.relax(&mut alpha, &members, gradient, effort);
    }
    Some(alpha)
}

/// If a Gaussian is so narrow that most points feel no other, the α that would be optimal if none did.
/// Columns in large units make this common. Merging would be of no use, and pair steps would take one for each α.
fn isolated(dual: &DualProblem) -> Option<Vec<f64>> {
    let (Kernel::Rbf { gamma }, n) = (dual.kernel(), dual.point_count()) else { return None };
    let has_neighbour = |&k: &usize| {
        let ([a, b], points) = (dual.point(k), dual.x1()[..n].iter().zip(dual.x2()));
        points.filter(|&(p, q)| gamma * ((p - a) * (p - a) + (q - b) * (q - b)) < 0.5).nth(1).is_some()
    };
    if (0..16).map(|k| k * n / 16).filter(has_neighbour).nth(8).is_some() {
        return None;
    }
    // With K = I, each α is y(t − b) clipped to its box, and Σαy falls as b rises.
    let at = |b: f64| {
        let given = dual.y().iter().zip(dual.target()).zip(dual.upper());
        given.map(move |((&y, target), &upper)| (f64::from(y) * (target - b)).clamp(0.0, upper))
    };
    let (mut low, mut high) = (dual.target_range().0 - dual.total().min(1.0), dual.target_range().1);
    for _ in 0..40 {
        let b = low.midpoint(high);
        let sum: f64 = at(b).zip(dual.y()).map(|(alpha, &y)| alpha * f64::from(y)).sum();
        *(if sum > dual.total() { &mut low } else { &mut high }) = b;
    }
    let mut alpha: Vec<f64> = at(low).collect();
    dual.rebalance(&mut alpha);
    Some(alpha)
}

/// The α of a small sample, if its f leaves no variable of a larger sample a whole margin on the wrong
/// side. Then few points will be support vectors, and merging all of them would cost
/// more than it saves. This is the first step of Clarkson's algorithm (1995).
fn sampled(dual: &DualProblem, effort: &mut Effort) -> Option<Vec<f64>> {
    let n = dual.point_count();
    // On fewer points the primal's passes cost about as little, and suit more problems.
    let least = if dual.kernel() == Kernel::Linear && dual.c().is_finite() { 16 } else { 4 } * CHECKED;
    if n < least || dual.total() != 0.0 || dual.is_clustered() {
        return None;
    }
    // The stride is odd, since files often alternate the classes.
    let every = |count: usize| {
        let points = (0..n).step_by((n / count) | 1);
        Vec::from_iter(points.flat_map(|k| (k..dual.len()).step_by(n)))
    };
    let (few, more) = (every(SAMPLED), every(CHECKED));
    let sample = Some(dual.subset(&few)).filter(|sample| !sample.is_trivial())?;
    let done = solve_roughly(&sample, effort, &mut |_| ());
    // A tube that the sample already overflows will have support vectors all along it.
    if dual.is_doubled() && sample.fullest(&done.alpha).1 >= 1.0 {
        return None;
    }
    let scale = dual.precision().scale;
    let reach = Reach { bounds: dual.bounds(), targets: more.len(), accuracy: ROUGHLY * scale / 4.0 };
    let values =
        sample.expansion(&done.alpha, reach).values(&gather(dual.x1(), &more), &gather(dual.x2(), &more));
    let b = done.certificate.standing.b;
    let is_near = |(&k, f): (&usize, f64)| f64::from(dual.y()[k]) * (dual.target()[k] - f - b) < scale;
    more.iter().zip(values).all(is_near).then(|| {
        let mut alpha = vec![0.0; dual.len()];
        few.iter().zip(done.alpha).for_each(|(&k, value)| alpha[k] = value);
        alpha
    })
}

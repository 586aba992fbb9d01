use wide::f64x4;

use super::block::LARGEST;
use super::tiles::Tiling;
use crate::solver::dual::DualProblem;
use crate::solver::kernel::Kernel;
use crate::solver::numeric::lanes::{Places, places};
use crate::solver::proof::Certificate;

/// Up to this size every round moves all variables, under any kernel and from any start.
const SMALL: usize = 256;
/// Up to this many free α, Newton moves on all of them together cost less than the sweeps that tiles need.
const CROWD: usize = 250;
/// The side of a cell in units of 1/√γ: points this far apart have a kernel value of 0.85.
const CELL: f64 = 0.4;
/// Among tiles, a point counts as a violator if it is within this share of the violation of being one. Where f is
/// flat, each cell then has a point in the set that keeps f from sagging there. From 0.03 to 0.1 did alike.
const NEARLY: f64 = 0.06;

/// Whether a problem is so small that choosing among its variables would cost more than it saves. A Gaussian
/// frees more of them, and its certificate is dearer.
pub(super) fn is_single_block(dual: &DualProblem) -> bool {
    dual.len() <= if matches!(dual.kernel(), Kernel::Rbf { .. }) { 800 } else { SMALL }
}

/// Chooses each round's points: the free ones, the worst violators, and those nearest the margin.
pub(super) struct WorkingSet {
    /// How many points near the margin to take.
    pub band: usize,
    /// Each point's distance from its margin, |E|, under the best f so far. A block that is too narrow
    /// can throw f far off, and the margin of that f would be no guide.
    distance: Vec<f64>,
    best_primal: f64,
    rounds: usize,
    /// Some of the last round's violators. Under a kernel that reaches everywhere, far groups can take turns at
    /// violating, and are cured only together.
    earlier: Vec<usize>,
    /// Whether a Gaussian leaves hardly any α at its bound. Points then trade places on it round after round, so
    /// rounds are kept small and rough.
    pub mostly_free: bool,
}

/// The points of one round.
pub(super) struct Members {
    pub points: Vec<usize>,
    /// How to cut them up, if too many are free for one block.
    pub tiling: Option<Tiling>,
}

impl Members {
    fn all(dual: &DualProblem) -> Self {
        Self { points: (0..dual.len()).collect(), tiling: None }
    }
}

/// The most free α that are solved for as one block. The cost of pair steps grows more slowly with their number
/// than that of Newton moves.
fn crowd(by_newton: bool) -> usize {
    if by_newton { CROWD } else { 2 * CROWD }
}

/// The `count` lowest-scored points.
fn lowest(mut scored: Vec<(f64, usize)>, count: usize) -> impl Iterator<Item = usize> {
    if count < scored.len() {
        scored.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
    }
    scored.into_iter().take(count).map(|(_, k)| k)
}

/// Each of the points once, in order. All are below `end`. Marking them in a bit set is quicker than sorting.
fn ascending(points: &[usize], end: usize) -> Vec<usize> {
    let mut words = vec![0u64; end.div_ceil(64)];
    points.iter().for_each(|k| words[k / 64] |= 1 << (k % 64));
    let mut sorted = Vec::with_capacity(points.len());
    for (index, mut word) in words.into_iter().enumerate() {
        while word != 0 {
            sorted.push(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
    sorted
}

/// Up to `count` of the lowest-scored violators, from all over the plane. Under a Gaussian the worst are mostly
/// neighbours, of which one would cure the rest, so four in five are each the worst in a cell of its own.
/// Under other kernels the worst can all be one far cluster, so one in four is from an even sample.
fn spread_out(dual: &DualProblem, mut scored: Vec<(f64, usize)>, count: usize) -> Vec<usize> {
    if scored.len() <= count {
        return lowest(scored, count).collect();
    }
    let Kernel::Rbf { gamma } = dual.kernel() else {
        let mut chosen =
            Vec::from_iter(scored.iter().step_by(scored.len().div_ceil(count / 4)).map(|&(_, k)| k));
        chosen.extend(lowest(scored, count - count / 4));
        return chosen;
    };
    let (worst, ..) = scored.select_nth_unstable_by(count / 5, |a, b| a.0.total_cmp(&b.0));
    let mut chosen: Vec<usize> = worst.iter().map(|&(_, k)| k).collect();
    // Cells are hashed by Fibonacci hashing. Two that collide only compete for one place.
    let mut cells = vec![(f64::INFINITY, 0); 4 * count];
    let (scale, slots) = (gamma.sqrt() / CELL, cells.len() as u64);
    for (score, k) in scored {
        let [a, b] = dual.point(k).map(|x| (x * scale) as i32 as u32);
        let hash = a.wrapping_add(b << 16).wrapping_mul(0x9e37_79b9);
        let cell = &mut cells[((u64::from(hash) * slots) >> 32) as usize];
        if score < cell.0 {
            *cell = (score, k);
        }
    }
    cells.retain(|cell| cell.0 < f64::INFINITY);
    chosen.extend(lowest(cells, count - count / 5));
    chosen
}

impl WorkingSet {
    pub fn new(dual: &DualProblem) -> Self {
        Self {
            // A margin is a curve, so about √n of n points in the plane lie along it.
            band: 32 + 3 * dual.len().isqrt(),
            distance: Vec::new(),
            best_primal: f64::INFINITY,
            rounds: 0,
            earlier: Vec::new(),
            mostly_free: false,
        }
    }

    /// How to cut up the next round, if so many α are `free` that it needs that.
    fn tiling(&self, dual: &DualProblem, free: usize, by_newton: bool) -> Option<Tiling> {
        // Small tiles are quick, but α that are coupled beyond them settle slowly, so tiles grow.
        let size = (128 + 12 * self.rounds).min(LARGEST / 2);
        let is_crowded =
            matches!(dual.kernel(), Kernel::Rbf { .. }) && free > (2 * size).max(crowd(by_newton));
        is_crowded.then_some(Tiling { size, round: self.rounds })
    }

    /// The first round's points, from a guess at each point's distance from its margin.
    pub fn follow(&mut self, dual: &DualProblem, alpha: &[f64], distance: Vec<f64>) -> Members {
        if dual.len() <= SMALL {
            return Members::all(dual);
        }
        self.distance = distance;
        let mut free = Places::new(dual.len());
        dual.for_each_four(alpha, alpha, |four| {
            let (rises, falls) = four.freedom();
            free.note(rises & falls);
        });
        let free = Vec::from_iter(free.finish().into_iter().map(|k| (0.0, k)));
        self.assemble(dual, self.tiling(dual, free.len(), false), free, [Vec::new(), Vec::new()])
    }

    /// A later round's points. `by_newton` tells whether pair steps have been given up.
    pub fn choose(
        &mut self,
        dual: &DualProblem,
        alpha: &[f64],
        certificate: &Certificate,
        by_newton: bool,
    ) -> Members {
        if dual.len() <= SMALL || is_single_block(dual) && certificate.free <= crowd(by_newton) {
            return Members::all(dual);
        }
        let (b, primal) =
            (certificate.standing.b, certificate.standing.primal_objective.unwrap_or(f64::INFINITY));
        // Until the duality gap is small beside the objective, the guess that the rounds began with is the better.
        let objective = certificate.standing.dual_objective;
        let is_close = primal - objective <= 0.3 * objective.abs()
            || self.best_primal.is_finite()
            || dual.c().is_infinite();
        if primal <= self.best_primal && is_close || self.distance.is_empty() {
            self.distance = certificate.gradient.iter().map(|gradient| (gradient - b).abs()).collect();
            self.best_primal = primal;
        }
        let (mut free, mut rising, mut falling) =
            (Vec::with_capacity(certificate.free), Vec::new(), Vec::new());
        let [floor, ceiling] = certificate.b_range;
        let (high, low) = (floor.min(b + dual.tolerance() / 4.0), ceiling.max(b - dual.tolerance() / 4.0));
        let tiling = self.tiling(dual, certificate.free, by_newton);
        let nearly = if tiling.is_some() { NEARLY * certificate.standing.violation } else { 0.0 };
        let (high, low) = (high - nearly, low + nearly);
        let mut noted = Places::new(dual.len());
        dual.for_each_four(alpha, &certificate.gradient, |four| {
            let (rises, falls) = four.freedom();
            let matters = rises & (falls | four.gradient.simd_ge(f64x4::splat(high)))
                | falls & four.gradient.simd_le(f64x4::splat(low));
            noted.note(matters);
        });
        for k in noted.finish() {
            let (gradient, (rises, falls)) = (certificate.gradient[k], dual.freedom(k, alpha[k]));
            if rises & falls {
                free.push((-(gradient - b).abs(), k));
            }
            if rises & (gradient >= high) {
                rising.push((-gradient, k));
            } else if falls & (gradient <= low) {
                falling.push((gradient, k));
            }
        }
        if tiling.is_none() && self.rounds > 0 && rising.len() + falling.len() > self.band / 2 + free.len() {
            self.band = (self.band + self.band / 5).min(dual.len());
        }
        self.assemble(dual, tiling, free, [rising, falling])
    }

    /// Each list is scored so that its lowest points matter most.
    fn assemble(
        &mut self,
        dual: &DualProblem,
        tiling: Option<Tiling>,
        free: Vec<(f64, usize)>,
        violators: [Vec<(f64, usize)>; 2],
    ) -> Members {
        self.rounds += 1;
        let (most, band, nearest) = if tiling.is_some() {
            // A wider set saves rounds on a large problem. On heavy tails an eighth to a sixteenth did alike.
            let band = (self.band + free.len() / 2).min(3 * free.len() / 2).max(dual.len() / 12);
            // Points that nearly violate are among the violators here, so few more are needed.
            (usize::MAX, band, band / 5)
        } else {
            let band = (self.band + if self.mostly_free { 0 } else { free.len() }).min(LARGEST / 2);
            (LARGEST, band, band)
        };
        let mut members =
            Vec::from_iter(violators.into_iter().flat_map(|side| spread_out(dual, side, band / 2)));
        if !matches!(dual.kernel(), Kernel::Rbf { .. }) {
            let sample = members.iter().copied().step_by(4).collect();
            members.extend(std::mem::replace(&mut self.earlier, sample));
        }
        members.extend(lowest(free, most - members.len()));
        members.extend(self.nearest(nearest, most - members.len()));
        Members { points: ascending(&members, dual.len()), tiling }
    }

    /// About `count` points nearest the margin, and no more than `most`. A sample tells how far to look.
    fn nearest(&self, count: usize, most: usize) -> impl Iterator<Item = usize> {
        let stride = (count / 20).max(4) | 1;
        let mut sample: Vec<f64> = self.distance.iter().copied().step_by(stride).collect();
        let rank = (count / stride).min(sample.len() - 1);
        let limit = *sample.select_nth_unstable_by(rank, f64::total_cmp).1;
        let near = places(&self.distance, |distances| distances.simd_le(f64x4::splat(limit)));
        lowest(near.into_iter().map(|k| (self.distance[k], k)).collect(), most.min(3 * count / 2))
    }
}

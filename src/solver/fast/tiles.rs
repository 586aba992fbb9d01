//! A working set with too many free points for one block, under a Gaussian.
//!
//! So many can be free only if the kernel is narrow beside the data. Then α is coupled mainly to its
//! neighbours, and the set is relaxed tile by tile: block Gauss–Seidel, with cuts that move between sweeps.
//! The one far coupling is Σαy, so each block joins a tile that wants a high b to one that wants a low b, and
//! they trade.

use super::active_set::{ActiveSet, violation_and_free};
use super::block::{self, LARGEST};
use super::decomposition::ROUGH;
use super::effort::Effort;
use crate::solver::dual::{Bias, DualProblem};
use crate::solver::expansion::{Reach, radius};
use crate::solver::numeric::lanes::indices;
use crate::solver::numeric::{Bounds, gather};
use crate::solver::smo::Iterate;

/// About the most α that a Gaussian frees in a square of side 1/√γ, however many points it holds. A dense patch
/// is thus cheap to solve whole, and a cut through it would part the points that are coupled most.
const FREE_PER_AREA: f64 = 5.0;
/// The rows of a tile's free α fit the cache if they have up to this many entries, whatever its partner's have.
const CACHED: f64 = 4e5;
/// From this many points in such a square, pair steps zigzag and Newton moves are the quicker.
const DENSE: f64 = 10.0;
/// A block whose violation is this many times less than the sweep's is left alone. The others will disturb it.
const CALM: f64 = 60.0;

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    /// The most points in a tile, unless they lie so close that fewer can be free.
    pub size: usize,
    pub round: usize,
}

struct Tile {
    points: Vec<usize>,
    bounds: Bounds,
    is_dense: bool,
}

/// The state of a working set between its blocks.
pub(super) struct Sweep<'a> {
    pub set: &'a DualProblem,
    pub gamma: f64,
    pub alpha: &'a mut [f64],
    pub gradient: Vec<f64>,
    pub tolerance: f64,
    /// Whether rounding has got in the way, so that blocks need f64 and pair steps.
    pub precise: bool,
}

impl Sweep<'_> {
    /// Solves each tile once. That leaves `gradient` out of date.
    pub fn run(&mut self, Tiling { size, round }: Tiling, effort: &mut Effort) {
        let (mut points, mut tiles) = (Vec::from_iter(0..self.set.len()), Vec::new());
        self.cut(&mut points, size, 0.618 * round as f64, &mut tiles);
        effort.work += 150 * points.len() as u64;
        let mut ranked: Vec<_> = tiles.iter().map(|tile| (self.wanted_bias(tile), tile)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let violation =
            violation_and_free(self.set, self.alpha, &self.gradient).0.min(self.set.precision().scale);
        let accuracy = (self.tolerance / 20.0).max(if self.precise { 0.0 } else { violation * ROUGH });
        self.tolerance = self.tolerance.max(violation / CALM);
        let empty = Tile { points: Vec::new(), ..tiles[0] };
        let order = in_pairs(&Vec::from_iter(ranked.into_iter().map(|(_, tile)| tile)), &empty);
        let mut waiting = &order[..];
        while let [first, last, rest @ ..] = waiting
            && !effort.is_spent()
        {
            waiting = rest;
            let members = [&first.points[..], &last.points[..]].concat();
            let (alpha, gradient) = self.solve_block(&members, first.is_dense || last.is_dense, effort);
            let (own, other) = alpha.split_at(first.points.len());
            self.store(first, own, waiting, accuracy, effort);
            self.store(last, other, waiting, accuracy, effort);
            members.iter().zip(gradient).for_each(|(&k, gradient)| self.gradient[k] = gradient);
        }
    }

    /// Cuts `points` across their longer side until no part can free more than about `size` α. `turn` moves the
    /// cuts, so that neighbours parted in one sweep meet in the next.
    fn cut(&self, points: &mut [usize], size: usize, turn: f64, tiles: &mut Vec<Tile>) {
        let [x1, x2] = [self.set.x1(), self.set.x2()];
        let bounds = Bounds::around(&gather(x1, points), &gather(x2, points));
        let area: f64 = bounds.size().iter().map(|side| 1.0 + side * self.gamma.sqrt()).product();
        let free = FREE_PER_AREA * area;
        let is_cached = points.len() <= LARGEST / 2 || points.len() as f64 * free <= CACHED;
        if points.len() <= size || is_cached && free <= size as f64 {
            return tiles.push(Tile {
                points: points.to_vec(),
                bounds,
                is_dense: DENSE * area <= points.len() as f64,
            });
        }
        let axis = if bounds.size()[0] > bounds.size()[1] { x1 } else { x2 };
        let middle = (points.len() as f64 * (0.3 + 0.4 * turn.fract())) as usize;
        points.select_nth_unstable_by(middle, |&a, &b| axis[a].total_cmp(&axis[b]));
        let (low, high) = points.split_at_mut(middle);
        self.cut(low, size, turn * 1.7, tiles);
        self.cut(high, size, turn * 1.9, tiles);
    }

    /// The new α and gradients of two tiles.
    fn solve_block(&self, members: &[usize], is_dense: bool, effort: &mut Effort) -> (Vec<f64>, Vec<f64>) {
        let set = self.set.subset(members);
        let (mut alpha, mut gradient) = (gather(self.alpha, members), gather(&self.gradient, members));
        let violation = violation_and_free(&set, &alpha, &gradient).0;
        let goal = block::interim_goal(&set, violation, self.tolerance);
        if violation <= goal {
            return (alpha, gradient);
        }
        let all = Vec::from_iter(0..members.len());
        if !self.precise
            && ActiveSet::new(is_dense).solve(&set, &all, &mut alpha, &mut gradient, goal, effort)
        {
            return (alpha, gradient);
        }
        let mut iterate = Iterate::new(set, alpha, gradient);
        block::solve(&mut iterate, goal, false, effort);
        (iterate.alpha, iterate.gradient)
    }

    /// The best b for a tile alone. One whose α can only rise, or only fall, wants b as far as it can go.
    fn wanted_bias(&self, tile: &Tile) -> f64 {
        let bias =
            Bias::of(tile.points.iter().map(|&k| (self.gradient[k], self.set.freedom(k, self.alpha[k]))));
        match (bias.floor, bias.ceiling) {
            (None, _) => f64::NEG_INFINITY,
            (_, None) => f64::INFINITY,
            _ => bias.best().unwrap_or(0.0),
        }
    }

    /// Takes a tile's new α, and passes the change on to the gradients of `tiles` within its range.
    fn store(&mut self, tile: &Tile, alpha: &[f64], tiles: &[&Tile], accuracy: f64, effort: &mut Effort) {
        let stored = tile.points.iter().zip(alpha);
        let change: Vec<f64> =
            stored.map(|(&k, &new)| new - std::mem::replace(&mut self.alpha[k], new)).collect();
        let mass = change.iter().map(|change| change.abs()).sum();
        if mass == 0.0 {
            return;
        }
        let radius = radius(self.gamma, mass, accuracy);
        let Bounds { min, max } = tile.bounds;
        let meets = |low: [f64; 2], high: [f64; 2]| {
            let on = |axis: usize| (low[axis] <= max[axis] + radius) & (high[axis] >= min[axis] - radius);
            on(0) & on(1)
        };
        let others = tiles.iter().filter(|&other| !std::ptr::eq(*other, tile));
        let near =
            others.filter(|other| meets(other.bounds.min, other.bounds.max)).flat_map(|other| &other.points);
        let near: Vec<usize> = near.copied().collect();
        let is_near = |&k: &usize| meets(self.set.point(k), self.set.point(k));
        let near = gather(&near, &indices(near.iter().map(is_near)));
        let reach = Reach { bounds: self.set.bounds(), targets: near.len(), accuracy };
        let f = self.set.subset(&tile.points).expansion(&change, reach);
        effort.work += f.work + 30 * tile.points.len() as u64 + 3 * tiles.len() as u64;
        let values = f.values(&gather(self.set.x1(), &near), &gather(self.set.x2(), &near));
        near.iter().zip(values).for_each(|(&k, value)| self.gradient[k] -= value);
    }
}

/// The order in which to solve tiles, two at a time, given their order by the b that they want.
///
/// The two ends always meet. Among the others, dense tiles meet dense ones, since a sparse partner would only swell
/// their Cholesky factor. A tile left over shares the first one's partner, and a lone tile has an `empty` one.
fn in_pairs<'a>(ranked: &[&'a Tile], empty: &'a Tile) -> Vec<&'a Tile> {
    let [lowest, middle @ .., highest] = ranked else { return vec![ranked[0], empty] };
    let (mut order, mut left_over) = (vec![*lowest, *highest], Vec::new());
    for is_dense in [false, true] {
        let alike = Vec::from_iter(middle.iter().copied().filter(|tile| tile.is_dense == is_dense));
        let mut rest = &alike[..];
        while let [low, between @ .., high] = rest {
            order.extend([low, high]);
            rest = between;
        }
        left_over.extend(rest);
    }
    if left_over.len() == 1 {
        left_over.push(*highest);
    }
    [order, left_over].concat()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::solver::proof::Certificate;
    use crate::solver::{Kernel, Problem};

    #[test]
    fn every_tile_gets_a_partner_other_than_itself() {
        let tile = |is_dense| Tile { points: Vec::new(), bounds: Bounds::around(&[], &[]), is_dense };
        let empty = tile(false);
        for count in 1..8 {
            for kinds in 0..1 << count {
                let tiles = Vec::from_iter((0..count).map(|k| tile(kinds >> k & 1 == 1)));
                let order = in_pairs(&Vec::from_iter(&tiles), &empty);
                assert_eq!(order.len(), count + count % 2);
                assert!(order.chunks(2).all(|pair| !std::ptr::eq(pair[0], pair[1])));
                assert!(tiles.iter().all(|tile| order.iter().any(|&met| std::ptr::eq(met, tile))));
                assert!(order.chunks(2).filter(|pair| pair[0].is_dense != pair[1].is_dense).count() <= 2);
            }
        }
    }

    #[test]
    fn a_sweep_keeps_the_balance_and_gains_whatever_the_number_of_tiles() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for side in [1.0, 5.0, 7.0, 9.0, 20.0] {
            let [x1, x2] = [(); 2].map(|()| (0..400).map(|_| random.random_range(0.0..side)).collect());
            let y = (0..400).map(|_| if random.random() { 1 } else { -1 }).collect();
            let problem = Problem::new(x1, x2, y, Kernel::Rbf { gamma: 1.0 }, 1.0).unwrap();
            let (set, mut alpha) = (problem.as_ref(), vec![0.0; 400]);
            let gradient = set.target().to_vec();
            Sweep { set, gamma: 1.0, alpha: &mut alpha, gradient, tolerance: 1e-3, precise: false }
                .run(Tiling { size: 128, round: 0 }, &mut Effort::new(u64::MAX));
            assert!(set.coefficients(&alpha).iter().sum::<f64>().abs() < 1e-3, "side {side}");
            let best = crate::solve(&problem).standing.dual_objective;
            assert!(Certificate::new(set, &alpha).standing.dual_objective > 0.8 * best, "side {side}");
        }
    }
}

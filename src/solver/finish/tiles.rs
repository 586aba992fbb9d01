//! A working set with too many free points for one block, under a Gaussian.
//!
//! So many can be free only if the kernel is narrow beside the data. Then α is coupled mainly to its
//! neighbours, and the set is relaxed tile by tile. The one far coupling is Σαy = 0, so each block joins
//! a tile that wants a high b to one that wants a low b, and they trade.

use super::{Effort, block};
use crate::solver::Problem;
use crate::solver::dual::{Dual, freedom};
use crate::solver::expansion::{Expansion, Reach, radius};
use crate::solver::lanes::greater;
use crate::solver::problem::{Bounds, gather};

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    /// The most points in a tile.
    pub size: usize,
    pub round: usize,
}

struct Tile {
    points: Vec<usize>,
    bounds: Bounds,
}

/// Cuts `points` across their longer side until no part exceeds `size`. `turn` moves the cuts, so that
/// neighbours parted in one sweep meet in the next.
fn cut(set: &Problem, points: &mut [usize], size: usize, turn: f64, tiles: &mut Vec<Tile>) {
    let bounds = Bounds::around(&gather(set.x1(), points), &gather(set.x2(), points));
    if points.len() <= size {
        return tiles.push(Tile { points: points.to_vec(), bounds });
    }
    let axis = if bounds.size()[0] > bounds.size()[1] { set.x1() } else { set.x2() };
    let middle = (points.len() as f64 * (0.3 + 0.4 * turn.fract())) as usize;
    points.select_nth_unstable_by(middle, |&a, &b| axis[a].total_cmp(&axis[b]));
    let (low, high) = points.split_at_mut(middle);
    cut(set, low, size, turn * 1.7, tiles);
    cut(set, high, size, turn * 1.9, tiles);
}

/// The state of a working set between its blocks.
pub(super) struct Sweep<'a> {
    pub set: &'a Problem,
    pub gamma: f64,
    pub alpha: &'a mut [f64],
    pub pull: Vec<f64>,
    pub tolerance: f64,
}

impl Sweep<'_> {
    /// Solves each tile once.
    pub fn run(&mut self, Tiling { size, round }: Tiling, effort: &mut Effort) {
        let (mut points, mut tiles) = (Vec::from_iter(0..self.set.len()), Vec::new());
        cut(self.set, &mut points, size, 0.618 * round as f64, &mut tiles);
        effort.work += 150 * points.len() as u64;
        let mut ranked: Vec<_> = tiles.iter().map(|tile| (self.wanted_bias(tile), tile)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        for rank in 0..ranked.len().div_ceil(2) {
            if effort.is_spent() {
                return;
            }
            // The middle tile of an odd number shares the first one's partner.
            let partner = ranked.len() - 1 - if 2 * rank + 1 == ranked.len() { 0 } else { rank };
            let pair = [ranked[rank].1, ranked[partner].1];
            let members = [&pair[0].points[..], &pair[1].points[..]].concat();
            let (alpha, pull) = (gather(self.alpha, &members), gather(&self.pull, &members));
            let mut dual = Dual::new(self.set.subset(&members), alpha, pull);
            let goal = block::interim_goal(&dual, self.tolerance);
            block::solve(&mut dual, goal, false, effort);
            let (first, second) = dual.alpha.split_at(pair[0].points.len());
            self.store(pair[0], first, &tiles, effort);
            self.store(pair[1], second, &tiles, effort);
            members.iter().zip(&dual.pull).for_each(|(&k, &pull)| self.pull[k] = pull);
        }
    }

    /// The mean pull of a tile's free points, or else the middle of its range for b.
    fn wanted_bias(&self, tile: &Tile) -> f64 {
        let (mut floor, mut ceiling, mut sum, mut free) = (-1e9, 1e9, 0.0, 0.0);
        for &k in &tile.points {
            match freedom(self.set.y()[k], self.alpha[k], self.set.c()) {
                (true, true) => (sum, free) = (sum + self.pull[k], free + 1.0),
                (true, false) => floor = greater(floor, self.pull[k]),
                _ => ceiling = -greater(-ceiling, -self.pull[k]),
            }
        }
        if free > 0.0 { sum / free } else { floor.midpoint(ceiling) }
    }

    /// Takes a tile's new α, and passes the change on to the pulls within its reach.
    fn store(&mut self, tile: &Tile, alpha: &[f64], tiles: &[Tile], effort: &mut Effort) {
        let stored = tile.points.iter().zip(alpha);
        let change: Vec<f64> =
            stored.map(|(&k, &new)| new - std::mem::replace(&mut self.alpha[k], new)).collect();
        let (mass, accuracy) = (change.iter().map(|change| change.abs()).sum(), self.tolerance / 20.0);
        if mass == 0.0 {
            return;
        }
        let radius = radius(self.gamma, mass, accuracy);
        let Bounds { min, max } = tile.bounds;
        let meets = |low: [f64; 2], high: [f64; 2]| {
            (0..2).all(|axis| low[axis] <= max[axis] + radius && high[axis] >= min[axis] - radius)
        };
        let others = tiles.iter().filter(|&other| !std::ptr::eq(other, tile));
        let near =
            others.filter(|other| meets(other.bounds.min, other.bounds.max)).flat_map(|other| &other.points);
        let near: Vec<usize> =
            near.copied().filter(|&k| meets(self.set.point(k), self.set.point(k))).collect();
        let reach = Reach { bounds: self.set.bounds(), targets: near.len(), accuracy };
        let f = Expansion::new(&self.set.subset(&tile.points), &change, reach);
        effort.work += f.work + 30 * tile.points.len() as u64 + 3 * tiles.len() as u64;
        let values = f.values(&gather(self.set.x1(), &near), &gather(self.set.x2(), &near));
        near.iter().zip(values).for_each(|(&k, value)| self.pull[k] -= value);
    }
}

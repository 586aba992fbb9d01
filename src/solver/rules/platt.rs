use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{NEGLIGIBLE, Reason, can_move, violates};
use crate::solver::dual::Dual;

/// The two loops of Platt (1998), turned inside out so that they yield one pair at a time.
///
/// Sweeps over all points alternate with repeated sweeps over the free ones.
pub(in crate::solver) struct Platt {
    next: usize,
    all_points: bool,
    moved: bool,
    random: ChaCha8Rng,
}

impl Platt {
    pub fn new(seed: u64) -> Self {
        Self { next: 0, all_points: true, moved: false, random: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn choose(&mut self, dual: &Dual, b: f64) -> Option<([usize; 2], Reason)> {
        loop {
            while self.next < dual.len() {
                let j = self.next;
                self.next += 1;
                if (self.all_points || dual.is_free(j))
                    && violates(dual, j, b)
                    && let Some((i, reason)) = self.partner(dual, j)
                {
                    self.moved = true;
                    return Some(([i, j], reason));
                }
            }
            if self.all_points && !self.moved {
                return None;
            }
            self.all_points = !self.all_points && !self.moved;
            (self.next, self.moved) = (0, false);
        }
    }

    fn partner(&mut self, dual: &Dual, j: usize) -> Option<(usize, Reason)> {
        let (n, own) = (dual.len(), dual.pull[j]);
        // The extremes tell at once when the scans below would find nobody.
        if (own + dual.rise_mask[j] - dual.ceiling).max(dual.floor - own - dual.fall_mask[j]) <= NEGLIGIBLE {
            return None;
        }
        let distance = |&i: &usize| (dual.pull[i] - own).abs();
        let free = (0..n).rev().filter(|&i| dual.is_free(i));
        let farthest = free.max_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(i) = farthest.filter(|&i| can_move(dual, i, j)) {
            return Some((i, Reason::PlattLargestStep));
        }
        [Reason::PlattFreeScan, Reason::PlattFullScan].into_iter().find_map(|reason| {
            let start = self.random.random_range(0..n as u32) as usize;
            let eligible = |i| reason == Reason::PlattFullScan || dual.is_free(i);
            (start..n).chain(0..start).find(|&i| eligible(i) && can_move(dual, i, j)).map(|i| (i, reason))
        })
    }
}

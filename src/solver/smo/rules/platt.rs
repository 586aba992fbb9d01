use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Reason, can_move, negligible, violates};
use crate::solver::smo::iterate::Iterate;

/// The two loops of Platt (1998), turned inside out so that they yield one pair at a time.
///
/// Sweeps over all points alternate with repeated sweeps over the free ones.
pub(in crate::solver::smo) struct Platt {
    next: usize,
    all_points: bool,
    moved: bool,
    random: ChaCha8Rng,
}

impl Platt {
    pub fn new(seed: u64) -> Self {
        Self { next: 0, all_points: true, moved: false, random: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn choose(&mut self, iterate: &Iterate, b: f64) -> Option<([usize; 2], Reason)> {
        loop {
            while self.next < iterate.len() {
                let j = self.next;
                self.next += 1;
                if (self.all_points || iterate.is_free(j))
                    && violates(iterate, j, b)
                    && let Some((i, reason)) = self.partner(iterate, j)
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

    fn partner(&mut self, iterate: &Iterate, j: usize) -> Option<(usize, Reason)> {
        let (n, own) = (iterate.len(), iterate.gradient[j]);
        // The extremes tell at once when the scans below would find nobody.
        if (own + iterate.rise_mask[j] - iterate.ceiling).max(iterate.floor - own - iterate.fall_mask[j])
            <= negligible(iterate)
        {
            return None;
        }
        let distance = |&i: &usize| (iterate.gradient[i] - own).abs();
        let free = (0..n).rev().filter(|&i| iterate.is_free(i));
        let farthest = free.max_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(i) = farthest.filter(|&i| can_move(iterate, i, j)) {
            return Some((i, Reason::PlattLargestStep));
        }
        [Reason::PlattFreeScan, Reason::PlattFullScan].into_iter().find_map(|reason| {
            let start = self.random.random_range(0..n as u32) as usize;
            let eligible = |i| reason == Reason::PlattFullScan || iterate.is_free(i);
            (start..n).chain(0..start).find(|&i| eligible(i) && can_move(iterate, i, j)).map(|i| (i, reason))
        })
    }
}

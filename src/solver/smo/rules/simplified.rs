use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{can_move, violates};
use crate::solver::smo::iterate::Iterate;

/// Sweeps without a move after which the rule gives up.
const MAX_PASSES: usize = 5;

/// The simplified SMO of Stanford's CS229: each violator in turn tries one random partner.
pub(in crate::solver::smo) struct Simplified {
    next: usize,
    random: ChaCha8Rng,
}

impl Simplified {
    pub fn new(seed: u64) -> Self {
        Self { next: 0, random: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn choose(&mut self, iterate: &Iterate, b: f64) -> Option<[usize; 2]> {
        let n = iterate.len();
        let rest_of_sweep = (n - self.next) % n;
        (0..rest_of_sweep + MAX_PASSES * n).find_map(|_| {
            let i = self.next;
            self.next = (i + 1) % n;
            let j =
                violates(iterate, i, b).then(|| (i + self.random.random_range(1..n as u32) as usize) % n)?;
            can_move(iterate, i, j).then_some([i, j])
        })
    }
}

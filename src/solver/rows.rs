use wide::f64x4;

use super::Problem;
use super::kernel::Family;
use super::lanes::{exp_m1, padded, vectors};
use super::monomials::Monomials;

/// Enough for every row of the finisher's largest block. A problem too large to fit whole gets a third.
const CACHE_BYTES: usize = 48 << 20;
const ABSENT: u32 = u32::MAX;

/// Cached rows of squared feature-space distances, Dᵢₖ = Kᵢᵢ + Kₖₖ − 2Kᵢₖ.
///
/// Because Σαy = 0, the dual sees the kernel only through these distances. Computed directly they lose
/// nothing to far offsets or flat kernels, and η = Dᵢⱼ is exactly 0 for coincident points.
pub(super) struct Rows {
    /// Explicit features, or the two coordinates under a Gaussian.
    columns: Vec<Vec<f64>>,
    gaussian: Option<f64>,
    slots: Vec<(usize, Vec<f64>)>,
    slot_of: Vec<u32>,
    /// The next slot to be reused.
    hand: usize,
    /// Rough nanoseconds spent on computing rows.
    pub work: u64,
}

impl Rows {
    pub fn new(problem: &Problem) -> Self {
        let [x1, x2] = [problem.x1(), problem.x2()]
            .map(|axis| padded(axis.iter().copied(), axis.first().copied().unwrap_or(0.0)));
        let (columns, gaussian) = match problem.kernel().family() {
            Family::Power(power) => (Monomials::of(power).features(&x1, &x2), None),
            Family::Gaussian(gamma) => (vec![x1, x2], Some(gamma)),
        };
        Self { columns, gaussian, slots: Vec::new(), slot_of: vec![ABSENT; problem.len()], hand: 0, work: 0 }
    }

    pub fn row(&mut self, i: usize) -> &[f64] {
        self.pair(i, i).0
    }

    pub fn pair(&mut self, i: usize, j: usize) -> (&[f64], &[f64]) {
        let first = self.load(i, j);
        let second = self.load(j, i);
        (&self.slots[first].1, &self.slots[second].1)
    }

    /// The most points that can be affinely independent in feature space.
    pub fn rank(&self) -> u64 {
        self.gaussian.map_or(self.columns.len() as u64 + 1, |_| u64::MAX)
    }

    /// Kᵢᵢ − Kⱼⱼ.
    pub fn lift(&self, i: usize, j: usize) -> f64 {
        match self.gaussian {
            Some(_) => 0.0,
            None => self.columns.iter().map(|x| (x[i] - x[j]) * (x[i] + x[j])).sum(),
        }
    }

    /// The slot of row `i`, filled if need be without evicting row `keep`.
    fn load(&mut self, i: usize, keep: usize) -> usize {
        if self.slot_of[i] != ABSENT {
            return self.slot_of[i] as usize;
        }
        let width = self.columns[0].len();
        let (slot, mut row) = if self.slots.len()
            < if 8 * width * width <= CACHE_BYTES { width } else { CACHE_BYTES / (24 * width) }
        {
            self.slots.push((i, Vec::new()));
            (self.slots.len() - 1, vec![0.0; width])
        } else {
            let slot = (self.hand + usize::from(self.slots[self.hand].0 == keep)) % self.slots.len();
            self.hand = (slot + 1) % self.slots.len();
            self.slot_of[self.slots[slot].0] = ABSENT;
            let mut row = std::mem::take(&mut self.slots[slot].1);
            row.fill(0.0);
            (slot, row)
        };
        self.fill(i, &mut row);
        self.slots[slot] = (i, row);
        self.slot_of[i] = slot as u32;
        slot
    }

    fn fill(&mut self, i: usize, row: &mut [f64]) {
        self.work += (row.len() * self.gaussian.map_or(self.columns.len().div_ceil(2), |_| 3)) as u64;
        if let (Some(gamma), [x1, x2]) = (self.gaussian, &self.columns[..]) {
            let (a, b) = (f64x4::splat(x1[i]), f64x4::splat(x2[i]));
            for (out, (p, q)) in row.as_chunks_mut().0.iter_mut().zip(vectors(x1).zip(vectors(x2))) {
                *out = (exp_m1(((p - a) * (p - a) + (q - b) * (q - b)) * -gamma) * -2.0).abs().to_array();
            }
            return;
        }
        for column in &self.columns {
            let own = column[i];
            row.iter_mut().zip(column).for_each(|(sum, x)| *sum += (x - own) * (x - own));
        }
    }
}
